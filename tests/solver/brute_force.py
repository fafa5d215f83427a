"""Small random positions, and their answers by trying every legal move of the rules."""

from samedeal_protocol.cards import CARDS, DECK_SIZE, RANKS, SUITS
from samedeal_protocol.games.canfield import BASE, COLUMNS, STOCK, Canfield


def can_be_won(opening):
    boards, met = [opening], set()
    while boards:
        board = boards.pop()
        if board.won:
            return True
        position = (board.reserve, board.columns, board.talon, board.waste)
        if position not in met:
            met.add(position)
            boards += map(board.play, reversed(board.legal_moves()))
    return False


def most_cards(opening):
    boards, met, most = [opening], set(), 0
    while boards:
        board = boards.pop()
        most = max(most, board.cards)
        position = (board.heights, board.flips, board.pile[-1])
        if board.deal == 1 and position not in met:
            met.add(position)
            boards += map(board.play, board.legal_moves())
    return most


def wander(board, steps, random):
    """Play random moves, staying on the first deal."""
    for _ in range(steps):
        choices = [next for next in map(board.play, board.legal_moves()) if next.deal == 1]
        board = random.choice(choices or [board])
    return board


def canfield_ending(random):
    """Most cards are home. Often one suit has not begun, so that its base card can be buried."""
    base = random.randrange(len(RANKS))
    if random.random() < 0.5:
        heights = [0, *(random.randint(9, 12) for _ in range(3))]
    else:
        heights = [random.randint(7, 10) for _ in SUITS]
    random.shuffle(heights)
    homes = [
        [RANKS[(base + rank) % len(RANKS)] + suit for rank in range(height)]
        for suit, height in zip(SUITS, heights, strict=True)
    ]
    home = [card for pile in homes for card in pile]
    left = [card for card in CARDS if card not in home]
    random.shuffle(left)
    reserve = random.randint(0, 6)
    talon = sorted(random.sample(range(STOCK, DECK_SIZE), len(left) - reserve - COLUMNS))
    in_play = [*range(reserve), *range(BASE + 1, STOCK), *talon]
    cards = dict(zip(in_play, left, strict=True)) | {BASE: home.pop(0)}
    random.shuffle(home)
    deck = [cards.get(slot) or home.pop() for slot in range(DECK_SIZE)]
    board = Canfield.dealt(lambda number: deck)._replace(
        reserve=reserve,
        foundations=tuple(tuple(map(deck.index, pile)) for pile in homes),
        talon=tuple(talon),
    )
    return wander(board, random.randrange(8), random)
