"""Golf's table while the server is slow or away, and from one deal to the next."""

from playwright.sync_api import expect

from samedeal_protocol.games import GAMES, TURN
from samedeal_protocol.shuffle import seeded_shoe

from . import deals, pages
from .table import NEW_DEAL_PAUSE_MS

SEED = "slow 11"


class Gate:
    """Stands in a page's socket, and can hold back what the server sends."""

    def __init__(self, page):
        self._held = None
        page.route_web_socket("**/ws", self._connect)
        page.reload()

    def hold(self):
        self._held = []

    def release(self):
        held, self._held = self._held, None
        for frame in held:
            self._socket.send(frame)

    def _connect(self, socket):
        self._socket = socket
        socket.connect_to_server().on_message(self._pass)

    def _pass(self, frame):
        (self._socket.send if self._held is None else self._held.append)(frame)


def first_deal(prefer):
    """Moves to the end of the first deal: `min` plays a card when it can, and `max` flips."""
    board, moves = GAMES["golf"].start(seeded_shoe(SEED)), []
    while board.deal == 1:
        moves.append(prefer(board.legal_moves()))
        board = board.play(moves[-1])
    return moves


def test_known_cards_never_wait_and_taps_behind_a_flip_are_kept_in_order(site, visit):
    page = visit()
    gate = Gate(page)
    table = deals.golf(site, page, SEED)
    moves = first_deal(min)[:14]
    known = moves.index(TURN)
    assert known > 0

    gate.hold()
    for move in moves:
        table.press(move)
    expect(page.locator("[data-score]")).to_have_attribute("data-score", str(known))
    expect(table.root.locator(".card-awaited").first).to_be_attached()
    assert table.moves < len(moves)

    gate.release()
    table.settle(len(moves))
    assert table.piles() == deals.face_up("golf", SEED, moves)


def test_moves_made_while_the_server_is_away_are_kept_and_resent(site, visit):
    page = visit()
    table = deals.golf(site, page, SEED)
    moves = first_deal(min)[:10]
    site.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    for move in moves:
        table.press(move, "key")
    site.start()
    table.settle(len(moves))
    pages.resign(page)
    assert deals.stored_runs(site, page)[0][1] == moves


def test_a_held_key_burns_one_deal_and_leaves_the_next_stock_whole(site, visit):
    page = visit()
    table = deals.golf(site, page, SEED)
    moves = first_deal(max)
    assert moves == [TURN] * 16
    while table.deal == 1:
        page.keyboard.down("Space")
    # A pause alone would end a burst of taps, but the key is still down.
    page.wait_for_timeout(NEW_DEAL_PAUSE_MS)
    page.keyboard.down("Space")
    page.keyboard.up("Space")
    assert table.settle() == [16, 2]
    expect(table.root).to_contain_text("Deal 2")
    table.play(TURN, "key")


def test_the_chain_counts_the_cards_since_the_last_flip(site, visit):
    table = deals.golf(site, visit(), SEED)
    moves = first_deal(min)
    chain = moves.index(TURN)
    table.play_all(moves[:chain])
    expect(table.root).to_contain_text(f"Chain {chain}")
    table.play(TURN)
    expect(table.root).to_contain_text("Chain 0")
