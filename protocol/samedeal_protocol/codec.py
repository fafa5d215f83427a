"""Frames to messages and back."""

from typing import Annotated

import msgpack
from pydantic import Field, TypeAdapter, ValidationError

from .errors import Rejected
from .events import Event
from .requests import ClientMessage

MAX_FRAME_BYTES = 4096
"""The most that a client may send at once. Its largest honest message is under a quarter of it."""

_validate = TypeAdapter[ClientMessage](
    Annotated[ClientMessage, Field(discriminator="type")]
).validator.validate_python
_pack = msgpack.Packer().pack


class Malformed(Rejected):
    """A message that could not be read. `ref` is its own, if that much was legible."""

    def __init__(self, message: str, ref: object = None) -> None:
        super().__init__("malformed", message)
        self.ref = ref if type(ref) is int else None


def decode_message(frame: bytes | bytearray | memoryview) -> ClientMessage:
    if len(frame) > MAX_FRAME_BYTES:
        raise Rejected("too_large", f"A message can have at most {MAX_FRAME_BYTES} bytes.")
    try:
        # Messages are flat, so an array is refused before it can nest.
        fields = msgpack.unpackb(frame, max_array_len=0, max_map_len=16)
    except ValueError:
        raise Malformed("A frame must hold one msgpack map of plain values.") from None
    try:
        message: ClientMessage = _validate(fields)
    except ValidationError as error:
        ref = fields.get("ref") if isinstance(fields, dict) else None
        raise Malformed(describe(error), ref) from None
    return message


def encode_event(event: Event) -> bytes:
    """Encode one event. A frame is any number of these, end to end."""
    return _pack(event)


def decode_events(frame: bytes) -> list[Event]:
    unpacker = msgpack.Unpacker()
    unpacker.feed(frame)
    return list(unpacker)


def describe(error: ValidationError) -> str:
    """Name the first thing wrong, in one line."""
    first = error.errors(include_url=False, include_input=False)[0]
    place = ".".join(str(part) for part in first["loc"])
    return f"{place}: {first['msg']}"[:400].removeprefix(": ")
