"""Known deals for the table's tests, and ways to compare the page with the rules."""

import httpx

from samedeal_protocol.games import GAMES
from samedeal_protocol.shuffle import seeded_shoe

from . import pages

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

WINNABLE = "win 2753"
"""Its base is a 2."""
WINNING = (
    "13 21 s wf s w4 s wf s s s wf wf 1f s w3 43 r4 s s s wf 3f s s s s s s wf wf 1f rf rf 21 24 "
    "r2 w1 s w1 wf rf rf 3f 3f 4f 4f 3f 3f 4f 1f w4 s wf wf w1 s s wf 4f w4 s wf w2 w3 s s s wf "
    "wf 1f 2f s s wf 1f 1f wf 3f wf 4f w4 s wf 4f wf wf 2f 2f 1f 3f w1 wf 1f wf s wf"
)

TWO_WAYS = "ways 1025"
"""Its base is a 9, and the reserve's jack of hearts fits column 1 or 2. Nothing else plays."""
EVERY_WAY = "ways 618"
"""The reserve's ace of diamonds fits its foundation, column 1 and column 4."""

TWELVE = "tall 592", "23 32 r3 s w2 s s s s w2 42 s s w1 r1 w1 s s s s s s s w2 s s s w3 s w2 12"
"""These moves leave twelve cards in column 2, which fit on column 1."""
TWENTY = (
    "tall 1128",
    "12 s w3 s s w2 s s s w3 w2 r2 r4 34 s s s w4 24 r3 s s s s s w1 w2 32 21 21 r2 24 14",
)
"""These moves leave twenty cards in column 4."""


def canfield(site, page, seed, moves=""):
    """From the home page to a solo table on this seed, with these moves made."""
    site.stock(seed)
    table = pages.solo(page, "canfield")
    table.play_all(moves.split(), "key")
    return table


def golf(site, page, seed):
    pages.race(page, "golf", seed=seed)
    return pages.start(site, page)[0]


def face_up(game, seed, moves):
    """What `Table.piles` should read after these moves."""
    board = GAMES[game].fold(seeded_shoe(seed), moves)
    piles = {pile: [board.deck[slot] for slot in slots] for pile, slots in board.piles().items()}
    hidden = {"s": [], "r": piles.get("r", [])[-1:]}
    return {pile: hidden.get(pile, cards) for pile, cards in piles.items()}


def stored_runs(site, page):
    """Each finished run of the page's player: its result, and its moves as the server has them."""
    token = page.evaluate("JSON.parse(localStorage['samedeal.guest']).token")
    headers = {"Authorization": f"Bearer {token}"}
    export = httpx.get(f"{site.url}/api/me/export", headers=headers, trust_env=False).json()
    return [
        (result, [move for _, move in export["moves"][result["run"]]])
        for result in export["history"]
    ]
