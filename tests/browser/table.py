"""Plays on the page's table as a person would, and reads it back."""

from playwright.sync_api import Page, expect

from samedeal_protocol.cards import ranks_above
from samedeal_protocol.games import TURN, UNDO
from samedeal_protocol.games.golf import PLAYS_ON

LIVE = ".table-live"
NEW_DEAL_PAUSE_MS = 500
"""The table ignores taps that come too soon after a new deal to have been meant for it."""

_PILES = """table => Object.fromEntries([...table.querySelectorAll('.pile')].map(pile => [
    pile.dataset.pile, [...pile.querySelectorAll('[data-card]')].map(card => card.dataset.card)
]))"""

# The table draws a move one frame after its cards set off, so this always lets a frame pass.
_SETTLE = """async ([live, least]) => {
    for (const giveUp = performance.now() + 20000; performance.now() < giveUp; ) {
        await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        const shown = document.querySelector(`${live}:not(:has(.card-awaited))`)?.dataset;
        if (+shown?.moves >= least) return [+shown.moves, +shown.deal];
    }
    throw new Error(`The table never showed move ${least} with every face.`);
}"""

# Where the cards are bound for, not where they are in flight. One that has just set off stays
# in its old pile's element for a frame.
_POINT = """(pile, buried) => {
    const [table, box, base] = [pile.closest('.table'), pile, pile.querySelector('.pile-base')]
        .map(element => element.getBoundingClientRect());
    const x = base.x + base.width / 2;
    const middles = [...pile.querySelectorAll('.card')].map(card => {
        const { e, f } = new DOMMatrix(card.style.transform);
        return [table.x + e + card.offsetWidth / 2, table.y + f + card.offsetHeight / 2];
    });
    const here = ([across, down]) => Math.abs(across - x) < 2 && down > box.y && down < box.bottom;
    const top = middles.findLast(here);
    return buried ? [x, base.y + 3] : top ?? [x, base.y + base.height / 2];
}"""


class Table:
    """Moves are made `by` "tap" or "drag" with a mouse, "touch" or "swipe" with a finger, or "key".

    A finger needs a page with ``has_touch``.
    """

    def __init__(self, page: Page):
        self.page = page
        self.root = page.locator(LIVE)
        self._devtools = None

    def wait(self, timeout_ms=30_000):
        """Wait for a table in play, and for every face-up card's face."""
        self.page.wait_for_selector(
            f"{LIVE}:not(.table-over, :has(.card-awaited)) .pile", timeout=timeout_ms
        )
        return self

    def settle(self, moves=0):
        """Wait until this many moves show, with every card's face. Returns the moves and deal."""
        return self.page.evaluate(_SETTLE, [LIVE, moves])

    def pile(self, name):
        return self.root.locator(f'.pile[data-pile="{name}"]')

    def piles(self):
        """Each pile's face-up cards, from the most buried to the top."""
        return self.page.eval_on_selector(LIVE, _PILES)

    @property
    def moves(self):
        """How many moves the page has made, undos included."""
        return int(self.root.get_attribute("data-moves"))

    @property
    def deal(self):
        return int(self.root.get_attribute("data-deal"))

    def point(self, pile, buried=False):
        """The middle of a pile's top card, or the strip that shows of its first."""
        return self.page.evaluate(
            f"([pile, buried]) => ({_POINT})(document.querySelector(pile), buried)",
            [f'{LIVE} .pile[data-pile="{pile}"]', buried],
        )

    def press(self, pile, by="tap", buried=False):
        """Tap one pile, or Undo, whatever comes of it."""
        finger = by in ("touch", "swipe")
        if by == "key":
            self.page.keyboard.press("Space" if pile == TURN else pile[0])
        elif pile == UNDO:
            box = self.root.get_by_role("button", name="Undo").bounding_box()
            self._press_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, finger)
        else:
            self._press_at(*self.point(pile, buried), finger)

    def drag(self, start, end, finger=False):
        middle = [(one + other) / 2 for one, other in zip(start, end, strict=True)]
        if finger:
            self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
            steps = ("touchStart", [start]), ("touchMove", [middle]), ("touchMove", [end])
            for kind, points in (*steps, ("touchEnd", [])):
                touches = [{"x": x, "y": y} for x, y in points]
                self._devtools.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches}
                )
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end)
            self.page.mouse.up()

    def play(self, move, by="tap"):
        """Make one legal move. Where a tap would choose the foundation instead, drag or Shift."""
        self.play_all([move], by)

    def play_all(self, moves, by="tap"):
        made, deal = self.settle()
        for move in moves:
            if len(move) == 1:
                self.press(move, by)
            else:
                self._carry(move[0], move[1], by)
            before = deal
            made, deal = self.settle(made + 1)
            if deal != before:
                self.page.wait_for_timeout(NEW_DEAL_PAUSE_MS)

    def golf_move(self):
        """A column that plays, or else the stock."""
        while True:
            self.settle()
            piles = self.piles()
            top = piles["w"][-1]
            for column in "1234567":
                if piles[column] and top in PLAYS_ON[piles[column][-1]]:
                    return column
            if self.pile(TURN).locator(".card").count() and any(map(piles.get, "1234567")):
                return TURN
            # The deal is over, and the next is on its way.
            expect(self.pile("w").locator(".card")).to_have_count(1)
            self.page.wait_for_timeout(NEW_DEAL_PAUSE_MS)

    def _press_at(self, x, y, finger):
        (self.page.touchscreen.tap if finger else self.page.mouse.click)(x, y)

    def _carry(self, source, target, by):
        piles = self.piles()
        card = piles[source][-1]
        foundation = f"f{card[1]}"
        whole = source.isdigit() and target != "f" and len(piles[source]) > 1
        tap_differs = target != "f" and self._goes_up(card, piles)
        target = foundation if target == "f" else target
        if by in ("drag", "swipe") or (tap_differs and not whole and by != "key"):
            self.drag(self.point(source, whole), self.point(target), by in ("touch", "swipe"))
            return
        if by == "key" and tap_differs:
            self.page.keyboard.press(f"Shift+{source}")
        else:
            self.press(source, by, whole)
        if target != foundation:
            self.settle()
            if self.root.locator(".pile-target").count() > 1:
                self.press(target, by)

    @staticmethod
    def _goes_up(card, piles):
        foundations = [cards for name, cards in piles.items() if name[0] == "f" and cards]
        return ranks_above(card, foundations[0][0]) == len(piles[f"f{card[1]}"])
