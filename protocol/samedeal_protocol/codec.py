"""Frames to messages and back."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import msgpack
import msgspec
from pydantic import Field, TypeAdapter, ValidationError

from .errors import Rejected
from .events import Event
from .requests import AnyRequest, ClientMessage, Ping, Play

MAX_FRAME_BYTES = 4096
"""The most that a client may send at once. Its largest honest message is under a quarter of it."""
_MAX_CAUSE_CHARS = 400

_read_beat = msgspec.msgpack.Decoder[Play | Ping](Play | Ping).decode
_BEATS = [beat.__struct_config__.tag for beat in (Play, Ping)]
_REQUEST = TypeAdapter[AnyRequest](Annotated[AnyRequest, Field(discriminator="type")])

encode_event: Callable[[Event], bytes] = msgspec.msgpack.Encoder().encode
"""Encode one event. A frame is any number of these, end to end."""


class Malformed(Rejected):
    """A message that could not be read. `ref` is its own, if that much was legible."""

    def __init__(self, message: str, ref: object = None) -> None:
        super().__init__("malformed", message)
        self.ref = ref if type(ref) is int else None


def decode_message(frame: bytes | bytearray | memoryview) -> ClientMessage:
    if len(frame) > MAX_FRAME_BYTES:
        raise Rejected("too_large", f"A message can have at most {MAX_FRAME_BYTES} bytes.")
    try:
        return _read_beat(frame)
    except (ValueError, RecursionError) as error:
        fields = _flat_map(frame)
        if fields.get("type") in _BEATS:
            raise Malformed(str(error)[:_MAX_CAUSE_CHARS]) from None
    try:
        return _REQUEST.validate_python(fields)
    except ValidationError as error:
        raise Malformed(describe(error), fields.get("ref")) from None


def _flat_map(frame: bytes | bytearray | memoryview) -> dict[object, object]:
    with suppress(ValueError):
        # An array is refused before it can nest.
        if isinstance(fields := msgpack.unpackb(frame, max_array_len=0, max_map_len=16), dict):
            return fields
    raise Malformed("A frame must hold one msgpack map of plain values.")


def decode_events(frame: bytes) -> list[Event]:
    unpacker = msgpack.Unpacker()
    unpacker.feed(frame)
    return list(unpacker)


def describe(error: ValidationError) -> str:
    """Name the first thing wrong, in one line."""
    first = error.errors(include_url=False, include_input=False)[0]
    place = ".".join(str(part) for part in first["loc"])
    return f"{place}: {first['msg']}"[:_MAX_CAUSE_CHARS].removeprefix(": ")
