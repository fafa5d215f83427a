"""A real room, put through seeded sequences of steps beside a model of what it should show."""

import time
from contextlib import ExitStack
from dataclasses import dataclass

import msgpack
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from websockets.sync.client import connect

from samedeal_protocol.codec import decode_events
from samedeal_protocol.games import GAMES
from samedeal_protocol.secrecy import KnownCards
from samedeal_server.play.dealer import COUNTDOWN_MS

from ..servers import PATIENCE_S
from .scraping import get

NAMES = ("Ann", "Bob", "Cat")
ROUND_S = 600


@dataclass
class Member:
    present: bool = True
    ready: bool = False
    played: int = 0
    wins: int = 0


class Model:
    """Each step returns the code of the error that it expects, if any."""

    def __init__(self):
        self.members, self.connected, self.host = {}, set(), None
        self.round, self.cards, self.racing = 0, {}, set()

    def join(self, name):
        self.members.setdefault(name, Member()).present = True
        self.connected.add(name)

    def leave(self, name):
        if name in self.connected:
            self.finish({name})
            self.connected.remove(name)
            del self.members[name]

    def start(self, name):
        if name not in self.connected:
            return "not_in_room"
        if name != self.host:
            return "not_host"
        return "wrong_phase" if self.racing else self._deal()

    def rematch(self, name, after):
        if name not in self.connected:
            return "not_in_room"
        if not self.round or after > self.round or (after == self.round and self.racing):
            return "wrong_phase"
        self.members[name].ready |= after == self.round
        return None

    def finish(self, names):
        closes = self.racing and self.racing <= names
        self.racing -= names
        for name in self.cards.keys() & self.members.keys() if closes else ():
            self.members[name].played += 1
            self.members[name].wins += len({*self.cards.values()}) > 1 and self._rank(name) == 1

    def wait_long(self):
        self.finish(set(NAMES))
        for name, member in self.members.items():
            member.present = name in self.connected

    def settle(self):
        present = [name for name, member in self.members.items() if member.present]
        if self.host not in (present or self.members):
            self.host = next(iter(present), None)
        if present and not self.racing and all(self.members[name].ready for name in present):
            self._deal()

    def view(self):
        phase = "racing" if self.racing else "results" if self.round else "lobby"
        seats = [
            (name, None if name in self.racing else (cards, self._rank(name)))
            for name, cards in self.cards.items()
        ]
        return phase, self.round, self.host, list(self.members.items()), seats

    def _deal(self):
        self.round += 1
        self.cards = {name: 0 for name, member in self.members.items() if member.present}
        self.racing = set(self.cards)
        for member in self.members.values():
            member.ready = False

    def _rank(self, name):
        ended = (cards for each, cards in self.cards.items() if each not in self.racing)
        return 1 + sum(cards > self.cards[name] for cards in ended)


def shown(room):
    """The server's view of a room, in the model's terms."""
    names = {member["player"]: member["name"] for member in room["members"]}
    members = [
        (each["name"], Member(each["present"], each["ready"], each["played"], each["wins"]))
        for each in room["members"]
    ]
    round = room["round"] or {"number": 0, "seats": []}
    seats = [
        (seat["name"], seat["result"] and (seat["result"]["cards"], seat["rank"]))
        for seat in round["seats"]
    ]
    return room["phase"], round["number"], names.get(room["host"]), members, seats


class Tab:
    def __init__(self, socket, name):
        self._socket, self.last = socket, {}
        self.ask("hello", name=name)
        self.token = self.last["welcome"]["token"]

    def ask(self, type, answers=("done", "error"), **fields):
        self._socket.send(msgpack.packb({"type": type, **fields}))
        return (
            self.hear(lambda: self.last.keys() & answers, forget=answers)
            .get("error", {})
            .get("code")
        )

    def hear(self, enough, forget=()):
        for type in forget:
            self.last.pop(type, None)
        while not enough():
            frame = self._socket.recv(PATIENCE_S)
            self.last |= {event["type"]: event for event in decode_events(frame)}
        return self.last


class RoomSteps(RuleBasedStateMachine):
    def __init__(self, site):
        super().__init__()
        self.site, self.model, self.sockets = site, Model(), ExitStack()
        url = site.url.replace("http", "ws") + "/ws"
        self.tabs = {
            name: Tab(self.sockets.enter_context(connect(url, max_queue=None)), name)
            for name in NAMES
        }
        self.tabs["Ann"].ask("create", game="golf", seconds=ROUND_S)
        self.code = self.tabs["Ann"].last["room"]["room"]["code"]
        self.model.join("Ann")
        self.join("Bob")
        self.model.settle()
        self.countdowns = set()

    def teardown(self):
        self.sockets.close()

    @rule(name=st.sampled_from(NAMES))
    def join(self, name):
        assert self.tabs[name].ask("join", code=self.code) == self.model.join(name)

    @rule(name=st.sampled_from(NAMES))
    def drop(self, name):
        """Saying hello again detaches exactly as a lost link does, and is answered."""
        self.tabs[name].ask("hello", token=self.tabs[name].token)
        self.model.connected.discard(name)

    @rule(name=st.sampled_from(NAMES))
    def leave(self, name):
        assert self.tabs[name].ask("leave") == self.model.leave(name)

    @rule(name=st.sampled_from(NAMES))
    def start(self, name):
        assert self.tabs[name].ask("start") == self.model.start(name)

    @rule(name=st.sampled_from(NAMES), off_by=st.sampled_from((0, 0, 0, -1, 1)))
    def rematch(self, name, off_by):
        after = max(self.model.round + off_by, 0)
        assert self.tabs[name].ask("rematch", round=after) == self.model.rematch(name, after)

    # Skipping too many countdowns would add up to a lease, and the model has no clock.
    @precondition(
        lambda self: self.model.racing & self.model.connected and len(self.countdowns) < 4
    )
    @rule(pick=st.integers(0, 5), cards=st.integers(0, 2), resign=st.booleans())
    def play(self, pick, cards, resign):
        names = sorted(self.model.racing & self.model.connected)
        name = names[pick % len(names)]
        if self.model.round not in self.countdowns:
            self.countdowns.add(self.model.round)
            self.site.advance(COUNTDOWN_MS)
        self.model.cards[name] += cards
        while (board := self._board(name)).cards < self.model.cards[name]:
            run = self.tabs[name].last["snapshot"]["run"]
            move = {
                "seq": len(run["moves"]) + 1,
                "move": board.legal_moves()[0],
                "deal": board.deal,
            }
            self.tabs[name].ask("move", ("ack",), run=run["run"], **move)
        if resign:
            self.tabs[name].ask("resign", run=self.tabs[name].last["snapshot"]["run"]["run"])
            self.model.finish({name})

    @rule()
    def wait_long(self):
        self.site.advance(2 * ROUND_S * 1000)
        for tab in self.tabs.values():
            tab.ask("ping", ("pong",))
        self.model.wait_long()
        self.countdowns.clear()

    @invariant()
    def shows_what_the_model_does(self):
        self.model.settle()
        expected, give_up = self.model.view(), time.monotonic() + PATIENCE_S
        # Only the passing of time has effects that nobody waits for.
        for name in (*sorted(self.model.connected), None):
            while (view := self._view(name)) != expected and time.monotonic() < give_up:
                time.sleep(0.01)
            assert view == expected

    def _view(self, name):
        """What was last pushed to a member, or with no name what a visitor would be given."""
        if name is None:
            return shown(get(f"{self.site.url}/api/rooms/{self.code}").json())
        self.tabs[name].ask("ping", ("pong",))
        return shown(self.tabs[name].last["room"]["room"])

    def _board(self, name):
        tab = self.tabs[name]
        tab.ask("ping", ("pong",))
        tab.last.pop("snapshot", None)
        tab.ask("join", code=self.code)
        run = tab.last["snapshot"]["run"]
        return GAMES["golf"].fold(KnownCards(run["decks"]), run["moves"])


def test_a_room_follows_its_model(site):
    site.advance(ROUND_S * 1000)
    run_state_machine_as_test(
        lambda: RoomSteps(site),
        settings=settings(
            max_examples=30,
            stateful_step_count=30,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
        ),
    )


def test_being_ready_does_not_outlast_a_round_that_was_missed(site):
    site.advance(ROUND_S * 1000)
    steps = RoomSteps(site)
    with steps.sockets:
        for step in (
            lambda: steps.start("Ann"),
            steps.wait_long,
            lambda: steps.rematch("Bob", 0),
            lambda: steps.drop("Bob"),
            steps.wait_long,
            lambda: steps.rematch("Ann", 0),
        ):
            step()
            steps.shows_what_the_model_does()
    assert steps.model.round == 2
