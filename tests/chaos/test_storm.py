import asyncio

from .storm import storm


def test_no_race_is_lost_through_one_fault_of_each_kind(tmp_path):
    ledger = asyncio.run(storm(tmp_path, seed=1, servers=2, racers=40, faults=8, longest_s=7))
    assert {promise: cases for promise, cases in ledger.broken.items() if cases} == {}
    assert ledger.counts["moves acknowledged"] > 100
    assert ledger.counts["moves sent while Redis was away"]
    assert ledger.counts["rounds"]
    assert ledger.counts["leaderboard rows"]
