from random import Random
from typing import get_args

import msgpack
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_protocol.codec import Malformed, decode_events, decode_message, encode_event
from samedeal_protocol.requests import AnyRequest, Ping, Play
from tests.protocol.mutations import damaged

SAMPLES = {"seq": 1, "round": 1, "level": "easy", "period": "daily"}


def least_message(model):
    required = [name for name, field in model.model_fields.items() if field.is_required()]
    (kind,) = get_args(model.model_fields["type"].annotation)
    return {name: SAMPLES.get(name, "text") for name in required} | {"type": kind}


MOVE = {"type": "move", "run": "text", "seq": 1, "move": "s"}
REQUESTS = [least_message(model) for model in get_args(AnyRequest)]
MESSAGES = [MOVE, {"type": "ping"}, *REQUESTS]
FIELDS = sorted(
    {name for model in get_args(AnyRequest) for name in model.model_fields}
    | {*Play.__struct_fields__}
)

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text()
    | st.binary()
    | st.builds(msgpack.ExtType, st.integers(0, 127), st.binary())
    | st.builds(msgpack.Timestamp, st.integers(-(2**63), 2**63 - 1)),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


def read_or_refuse(frame):
    """Anything but a message or a short `Malformed`, each fit to be sent on, fails the test."""
    try:
        msgspec.msgpack.encode(decode_message(frame), enc_hook=dict)
    except Malformed as error:
        assert 0 < len(error.message) <= 400
        encode_event({"type": "error", "ref": error.ref, "code": error.code, "message": str(error)})


@pytest.mark.parametrize("message", REQUESTS, ids=lambda message: message["type"])
def test_every_request_is_read(message):
    assert decode_message(msgpack.packb(message)).model_dump(exclude_unset=True) == message


def test_moves_and_pings_are_read_whatever_the_order_of_their_fields():
    assert decode_message(msgpack.packb({"type": "ping"})) == Ping()
    for fields in (MOVE, dict(reversed(MOVE.items()))):
        assert decode_message(msgpack.packb(fields)) == Play("text", 1, "s", deal=1, lazy=False)


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (b"", "one msgpack map"),
        (msgpack.packb({"type": "ping"}) * 2, "one msgpack map"),
        (b"\x91" * 4000, "one msgpack map"),
        (b"\x81\xa1a" * 1300, "one msgpack map"),
        (b"\xdf\xff\xff\xff\xff", "one msgpack map"),
        (b"\x81\x80\x00", "one msgpack map"),
        (b"\x81\xa4type\xa1\xff", "one msgpack map"),
        (msgpack.packb({"type": "cheat"}), "cheat"),
        (msgpack.packb({"type": "join"}), "code: Field required"),
        (msgpack.packb({"type": "join", "code": b"B"}), "code: Input should be a valid string"),
        (msgpack.packb({"type": "rematch", "round": True}), "round: Input should be a valid int"),
        (msgpack.packb({"type": "start", "score": 9}), "score: Extra inputs"),
        (b"\x82\xa1a" + b"\x91" * 4000 + b"\x00\xa4type\xa4ping", "one msgpack map"),
        (msgpack.packb(MOVE | {"seq": True}), "Expected `int`, got `bool`.*seq"),
        (msgpack.packb(MOVE | {"seq": -1}), ">= 0.*seq"),
        (msgpack.packb(MOVE | {"move": "far too long"}), "length <= 8.*move"),
        (msgpack.packb(MOVE | {"score": 9}), "unknown field `score`"),
        (msgpack.packb({"type": "move"}), "missing required field `run`"),
    ],
    ids=range(18),
)
def test_a_malformed_frame_is_refused_with_its_cause(frame, cause):
    with pytest.raises(Malformed, match=cause):
        decode_message(frame)


def test_a_malformed_request_keeps_its_ref():
    with pytest.raises(Malformed) as refusal:
        decode_message(msgpack.packb({"type": "join", "ref": 7}))
    assert refusal.value.ref == 7


def test_damaged_and_random_frames_are_read_or_refused():
    rng = Random(1)
    frames = [msgpack.packb(message) for message in MESSAGES]
    for _ in range(10_000):
        read_or_refuse(damaged(rng.choice(frames), rng))
        read_or_refuse(rng.randbytes(rng.randrange(12)))


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(MESSAGES), st.sampled_from(FIELDS) | st.text() | st.binary(), values)
def test_any_value_in_any_field_is_read_or_refused(message, field, value):
    read_or_refuse(msgpack.packb(message | {field: value}))


def test_one_frame_holds_many_events():
    events = [{"type": "ack", "seq": 3, "turned": [[36, "TH"]]}, {"type": "done", "ref": 1}]
    assert decode_events(b"".join(map(encode_event, events))) == events
