// The twin of samedeal_protocol/games/canfield.py.

import { DECK_SIZE, RANKS, SUITS, TURN, UNDO, UNSEEN } from "../generated/facts";
import { BUILDS_ON } from "../generated/fits";
import type { Card } from "../generated/protocol";
import {
  cardIn,
  carry,
  type Outcome,
  type Position,
  type Route,
  type Rules,
  range,
  type Spread,
  slotsOf,
} from "./base";

export const COLUMNS = [..."1234"];
export const FOUNDATIONS = [...SUITS].map((suit) => `f${suit}`);
export const TURNED_AT_ONCE = 3;
/** The slot of the card that starts a foundation. The reserve is the slots before it. */
const BASE = 13;
const STOCK = BASE + 1 + COLUMNS.length;
const SOURCES = ["r", "w", ...COLUMNS];

/** The card that a foundation takes when it already holds `height` cards. */
export function awaited(spread: Spread, foundation: string, height: number): Card {
  const base = RANKS.indexOf((spread.deck[BASE] ?? UNSEEN).charAt(0));
  return RANKS.charAt((base + height) % RANKS.length) + foundation.charAt(1);
}

function objection(spread: Spread, { from, to, count }: Route): "illegal" | "unseen" | null {
  const card = cardIn(spread, from, -count);
  if (!card) return "illegal";
  const under = cardIn(spread, to);
  if (COLUMNS.includes(to) && !under) return from === "w" ? null : "illegal";
  if (card === UNSEEN || under === UNSEEN) return "unseen";
  const fits = COLUMNS.includes(to)
    ? under && BUILDS_ON[card]?.includes(under)
    : card === awaited(spread, to, slotsOf(spread, to).length);
  return fits ? null : "illegal";
}

function turn(position: Position): Outcome {
  const route = canfield.route(position, TURN);
  if (!route.count) return "illegal";
  return { ...position, piles: carry(position.piles, route, true), previous: position };
}

export const canfield: Rules = {
  start(shoe) {
    const deck = shoe(1);
    const piles = Object.fromEntries([
      ...COLUMNS.map((name, index) => [name, [BASE + 1 + index]]),
      ["r", range(0, BASE)],
      ["s", range(STOCK, DECK_SIZE).reverse()],
      ["w", []],
      ...FOUNDATIONS.map((name) => [name, name[1] === deck[BASE]?.[1] ? [BASE] : []]),
    ]);
    return { deal: 1, deck, piles, cards: 1, won: false };
  },

  play(position, move) {
    if (move === TURN) return turn(position);
    if (move === UNDO) return position.previous ?? "illegal";
    const meant = canfield.meanings(move.charAt(0), false).flat();
    if (!meant.includes(move)) return "illegal";
    const route = canfield.route(position, move);
    const objected = objection(position, route);
    if (objected) return objected;
    let piles = carry(position.piles, route);
    if (COLUMNS.includes(route.from) && !piles[route.from]?.length) {
      piles = carry(piles, { from: "r", to: route.from, count: 1 });
    }
    const cards = position.cards + (COLUMNS.includes(route.to) ? 0 : 1);
    return { ...position, piles, cards, won: cards === DECK_SIZE, previous: position };
  },

  settle: (position) => position,

  route(spread, move) {
    const [from = "", to = ""] = move;
    const size = slotsOf(spread, from).length;
    if (move === TURN) {
      return size
        ? { from, to: "w", count: Math.min(size, TURNED_AT_ONCE) }
        : { from: "w", to: from, count: slotsOf(spread, "w").length };
    }
    if (to === "f") return { from, to: to + (cardIn(spread, from) ?? UNSEEN).charAt(1), count: 1 };
    return { from, to, count: COLUMNS.includes(from) ? size : 1 };
  },

  meanings(pile, buried) {
    if (pile === TURN || pile === UNDO) return [[pile]];
    if (!SOURCES.includes(pile)) return [];
    const builds = COLUMNS.filter((column) => column !== pile).map((column) => pile + column);
    return buried && COLUMNS.includes(pile) ? [builds] : [[`${pile}f`], builds];
  },

  // Any foundation will do: the card finds its own suit.
  aim: (from, to) => from + to.charAt(0),
};
