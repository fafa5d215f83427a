// The twin of samedeal_protocol/games/golf.py.

import { DECK_SIZE, TURN, UNSEEN } from "../generated/facts";
import { PLAYS_ON } from "../generated/fits";
import {
  cardIn,
  carry,
  type Position,
  type Rules,
  range,
  type Shoe,
  type Spread,
  slotsOf,
} from "./base";

export const COLUMNS = [..."1234567"];
export const HEIGHT = 5;
const STOCK = COLUMNS.length * HEIGHT;

function dealt(shoe: Shoe, deal = 1, cards = 0): Position {
  const columns = COLUMNS.map((name, index) => [name, range(index * HEIGHT, (index + 1) * HEIGHT)]);
  const piles = {
    ...Object.fromEntries(columns),
    s: range(STOCK + 1, DECK_SIZE).reverse(),
    w: [STOCK],
  };
  return { deal, deck: shoe(deal), piles, cards, won: false };
}

function plays(spread: Spread, column: string): boolean {
  const tops = PLAYS_ON[cardIn(spread, column) ?? UNSEEN];
  return tops?.includes(cardIn(spread, "w") ?? UNSEEN) ?? false;
}

function isCleared(spread: Spread): boolean {
  return COLUMNS.every((column) => !cardIn(spread, column));
}

function isOver(spread: Spread): boolean {
  if (isCleared(spread)) return true;
  if (cardIn(spread, "s") || cardIn(spread, "w") === UNSEEN) return false;
  return !COLUMNS.some((column) => plays(spread, column));
}

/** How many column cards have been played since the last flip. */
export function chain(spread: Spread): number {
  return [...slotsOf(spread, "w")].reverse().findIndex((slot) => slot >= STOCK);
}

export const golf: Rules = {
  start: dealt,

  play(position, move) {
    // The server is already on the next deal, whose cards are on their way.
    if (isOver(position)) return "unseen";
    const flips = move === TURN;
    if (!(flips || COLUMNS.includes(move)) || !cardIn(position, move)) return "illegal";
    if (!flips && cardIn(position, "w") === UNSEEN) return "unseen";
    if (!flips && !plays(position, move)) return "illegal";
    const piles = carry(position.piles, golf.route(position, move));
    return { ...position, piles, cards: position.cards + (flips ? 0 : 1) };
  },

  settle(position, shoe) {
    const next = position.deal + 1;
    if (!isOver(position) || shoe(next)[STOCK] === UNSEEN) return position;
    return { ...dealt(shoe, next, position.cards), cleared: isCleared(position) };
  },

  route: (_, move) => ({ from: move, to: "w", count: 1 }),
  meanings: (pile) => (pile === TURN || COLUMNS.includes(pile) ? [[pile]] : []),
  aim: (from) => from,
};
