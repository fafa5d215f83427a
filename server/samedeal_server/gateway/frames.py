"""The one kind of frame that bypasses `websockets`: whole, binary and small (RFC 6455, 5.2).

Nearly every read is one such frame, and the library's general parser and serialiser were a
quarter of a move's CPU. It still does everything else, and a test holds these to it.
"""

from websockets.frames import BINARY, Frame, apply_mask  # type: ignore[attr-defined]

_WHOLE_BINARY = 0x82
_MASKED = 0x80
_TWO_BYTE_LENGTH = 126
_TABLED_BYTES = 2048


def _serialized(payload: bytes) -> bytes:
    return Frame(BINARY, payload).serialize(mask=False)


_HEADS = [_serialized(bytes(size)).removesuffix(bytes(size)) for size in range(_TABLED_BYTES)]


def lone_payload(data: bytes) -> bytes | None:
    """The message, if `data` is exactly one such frame from a client."""
    length = len(data) - 6
    if 0 < length < _TWO_BYTE_LENGTH and data[1] == _MASKED + length and data[0] == _WHOLE_BINARY:
        return apply_mask(data[6:], data[2:6])
    return None


def framed(payload: bytes) -> bytes:
    size = len(payload)
    return _HEADS[size] + payload if size < _TABLED_BYTES else _serialized(payload)


def least_size(frame: Frame) -> int:
    """The fewest bytes in which a client can have sent this frame."""
    length = len(frame.data)
    return length + (6 if length < _TWO_BYTE_LENGTH else 8)
