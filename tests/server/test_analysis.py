"""What the solver does for players: proved deals, typed seeds, hints, reviews and replays."""

import pytest

from samedeal_client import Rejected
from samedeal_protocol.games import GAMES
from samedeal_protocol.shuffle import seeded_shoe

from ..servers import eventually
from .plays import UNWINNABLE, WINNABLE, gather_room, golf_line, in_phase, play_all, start


@pytest.fixture
def site(open_site):
    site = open_site(solver_workers=1, analyses_per_minute=1000)
    eventually(site.gateway.house.solver.ready.is_set, patience_s=180)
    return site


async def test_a_stocked_deal_is_won_by_following_hints(site, guest):
    run = await (await (await guest("Ann")).practise("canfield")).run()
    while not run.board.won:
        hint = await run.hint()
        assert (hint["verdict"], hint["seq"]) == ("winnable", len(run.moves))
        await run.play(hint["move"])
        site.call(lambda gateway: [socket.charge(-10) for socket in gateway.sessions])
    assert (await run.finished())["ending"] == "won"
    eventually(lambda: site.redis.scard("samedeal:stock:canfield") == site.settings.stock_deals)


async def test_a_typed_canfield_seed_is_proved_or_refused_and_used_once(site, guest):
    ann = await guest("Ann")
    with pytest.raises(Rejected, match="cannot be won"):
        await ann.create_room("canfield", seed=UNWINNABLE)
    room = await ann.create_room("canfield", seed=f" {WINNABLE} ")
    assert room.view["typed_seed"]
    await (await start(site, [room]))[0].resign()
    view = await room.until(in_phase("results"))
    assert (view["round"]["seed"], view["typed_seed"]) == (WINNABLE, False)


async def test_a_golf_review_replay_and_practice_from_a_position(site, guest, http):
    ann = await guest("Ann")
    rooms = await gather_room([ann, await guest("Bob")], seed="known")
    runs = await start(site, rooms)
    await play_all(runs[0], golf_line("known", 60))
    for run in runs:
        await run.resign()

    review = (await http.get(f"/api/runs/{runs[0].id}/review")).json()
    own, rival = review["scores"]
    assert (sum(own["cards"]), rival["name"], rival["cards"]) == (runs[0].cards, "Bob", [0])
    assert len(review["best"]) == len(own["cards"]) == 2
    assert all(
        cards <= best <= 35 for cards, best in zip(own["cards"], review["best"], strict=True)
    )

    replay = (await http.get(f"/api/runs/{runs[0].id}/replay")).json()
    piles = {}
    for count, frame in enumerate(replay["frames"]):
        piles |= frame["piles"]
        board = GAMES["golf"].fold(seeded_shoe("known"), runs[0].moves[:count])
        assert piles == {name: list(pile) for name, pile in board.piles().items()}
    assert (count, [each["run"] for each in replay["rivals"]]) == (60, [runs[1].id])

    practice = await (await ann.practise("golf", run=runs[0].id, moves=55)).run()
    assert (practice.moves, practice.board.deal) == (runs[0].moves[:55], 2)
    assert (await practice.hint())["move"] in practice.legal_moves


async def test_analysis_is_rationed_for_each_player(open_site, guest):
    site = open_site(analyses_per_minute=2)
    runs = [await (await (await guest(name, site)).practise("golf")).run() for name in "AB"]
    codes = []
    for run in (runs[0], runs[0], runs[0], runs[1]):
        with pytest.raises(Rejected) as refusal:
            await run.hint()
        codes.append(refusal.value.code)
    assert codes == ["busy", "busy", "rate_limited", "busy"]
