// What a game's predictor must provide. As in the Python rules, piles hold slots (a card's index
// in its deck), so a position can be folded over a deck whose hidden cards are `UNSEEN`.

import type { Card, Move } from "../generated/protocol";

/** Each pile by name, from its most buried slot to its top. */
export type Piles = Readonly<Record<string, readonly number[]>>;

/** The deck of each deal, counted from 1. Its cards fill in as they are turned. */
export type Shoe = (deal: number) => readonly Card[];

/** Cards on a table: all that it takes to draw one. */
export interface Spread {
  readonly deal: number;
  readonly deck: readonly Card[];
  readonly piles: Piles;
}

export interface Position extends Spread {
  /** The cards removed, or on the foundations, over the whole run. */
  readonly cards: number;
  readonly won: boolean;
  /** The deal before this one was played to its last card. */
  readonly cleared?: boolean;
  /** Where an undo leads. */
  readonly previous?: Position;
}

/** A move's result. It is `unseen` when it depends on a card that has yet to arrive. */
export type Outcome = Position | "illegal" | "unseen";

export interface Route {
  readonly from: string;
  readonly to: string;
  readonly count: number;
}

export interface Rules {
  start(shoe: Shoe): Position;
  play(position: Position, move: Move): Outcome;
  /** Move on to the next deal, once the cards are here to show that this one is over. */
  settle(position: Position, shoe: Shoe): Position;
  /** What a move other than undo carries, and where. */
  route(spread: Spread, move: Move): Route;
  /** The moves that touching a pile could mean, in groups. A tap takes the first that is legal. */
  meanings(pile: string, buried: boolean): Move[][];
  /** The move that takes cards from one pile to another. */
  aim(from: string, to: string): Move;
}

export function slotsOf(spread: Spread, pile: string): readonly number[] {
  return spread.piles[pile] ?? [];
}

/** The card at `index` in a pile, by default its top. */
export function cardIn(spread: Spread, pile: string, index = -1): Card | undefined {
  const slot = slotsOf(spread, pile).at(index);
  return slot === undefined ? undefined : spread.deck[slot];
}

export function range(first: number, end: number): number[] {
  return Array.from({ length: end - first }, (_, index) => first + index);
}

/** Carry cards along a route. Those that are turned over land in the reverse order. */
export function carry(piles: Piles, { from, to, count }: Route, turned = false): Piles {
  const source = piles[from] ?? [];
  const lifted = source.slice(-count);
  if (turned) lifted.reverse();
  return { ...piles, [from]: source.slice(0, -count), [to]: [...(piles[to] ?? []), ...lifted] };
}
