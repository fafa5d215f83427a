import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_protocol.errors import Rejected
from samedeal_protocol.records import MAX_RECORD_BYTES, check_record, parse_record
from samedeal_protocol.shuffle import seed_hash
from tests.protocol.mutations import damaged
from tests.protocol.recorded import bot_record, canfield_record

GOLF = bot_record("golf")
WIN = canfield_record(won=True)
LOSS = canfield_record(won=False)

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


def verify(record, shown_hash=None):
    check_record(parse_record(json.dumps(record).encode()), shown_hash)


def last_move_at(time_ms):
    return {"times_ms": [*GOLF["times_ms"][:-1], time_ms]}


def test_true_records_pass():
    assert (WIN["cards"], LOSS["score"]) == (52, None)
    for record in (GOLF, WIN, LOSS):
        verify(record, f" {record['seed_hash'].upper()}\n")


def test_a_run_with_no_moves_passes():
    verify(GOLF | {"deals": GOLF["deals"][:1], "moves": [], "times_ms": [], "cards": 0, "score": 0})


def test_a_move_in_flight_at_the_deadline_counts():
    verify(GOLF | last_move_at(180_250))


def test_a_byte_order_mark_and_extra_fields_are_ignored():
    assert parse_record(json.dumps(GOLF | {"note": "mine"}).encode("utf-8-sig")) == GOLF


@pytest.mark.parametrize(
    ("record", "change", "cause"),
    [
        (GOLF, {"game": "spider"}, "Unknown game 'spider'"),
        (GOLF, {"shuffle": 2}, "shuffle 2"),
        (GOLF, {"seed": "other"}, "does not match seed_hash"),
        (GOLF, {"seed": "other", "seed_hash": seed_hash("other")}, r"Move \d+ is illegal"),
        (GOLF, {"deals": GOLF["deals"][::-1]}, "Deal 1 is not the one"),
        (GOLF, {"deals": GOLF["deals"][:1]}, "the run lists 1"),
        (GOLF, {"moves": ["u", *GOLF["moves"][1:]]}, "Move 1 is illegal. 'u' is not a Golf move"),
        (GOLF, {"times_ms": []}, "but 0 times"),
        (GOLF, {"times_ms": [-1, *GOLF["times_ms"][1:]]}, "Move 1 goes back in time"),
        (GOLF, last_move_at(5), "goes back in time"),
        (GOLF, last_move_at(180_251), "past the limit of 180000 ms"),
        (GOLF, {"limit_ms": 0}, "must be positive"),
        (GOLF, {"cards": 999}, "claims 999"),
        (GOLF, {"score": 999}, "claims 999"),
        (GOLF, {"cards": "12"}, "cards: Input should be a valid integer"),
        (WIN, {"score": WIN["score"] - 1}, f"a score of {WIN['score']}"),
        (LOSS, {"score": 1000}, "claims 1000"),
        (
            WIN,
            {"moves": [*WIN["moves"], "u"], "times_ms": [*WIN["times_ms"], WIN["score"]]},
            "after the win",
        ),
    ],
)
def test_an_untrue_record_is_refused_with_its_cause(record, change, cause):
    with pytest.raises(Rejected, match=cause):
        verify(record | change)


def test_a_true_record_of_another_seed_than_was_shown_is_refused():
    with pytest.raises(Rejected, match="the hash that was shown"):
        verify(GOLF, seed_hash("other"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "Invalid JSON"),
        (b"\xff", "Invalid JSON"),
        (b"[" * 100_000, "Invalid JSON"),
        (b'{"seed": "\\ud800"}', "Invalid JSON"),
        (b"[]", "should be an object"),
        (b"{}", "game: Field required"),
        (b" " * (MAX_RECORD_BYTES + 1), "at most"),
    ],
    ids=range(7),
)
def test_what_is_not_a_record_is_refused_with_its_cause(data, cause):
    with pytest.raises(Rejected, match=cause):
        parse_record(data)


@pytest.mark.parametrize("record", [GOLF, WIN], ids=["golf", "canfield"])
def test_damage_is_refused_or_changes_no_claim(record):
    rng, data = Random(1), json.dumps(record).encode()
    for _ in range(1000):
        with suppress(Rejected):
            check_record(found := parse_record(damaged(data, rng)))
            for claim in ("game", "seed", "deals", "cards", "score"):
                assert found[claim] == record[claim]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.sampled_from(sorted(set(GOLF) - {"limit_ms"})), json_values)
def test_any_other_value_in_a_field_is_refused_in_one_line(field, value):
    if json.dumps(value) != json.dumps(GOLF[field]):
        with pytest.raises(Rejected) as refusal:
            verify(GOLF | {field: value})
        assert refusal.value.message.isprintable()
