// Runs on made-up decks, and a stand-in for the server's answers.

import { RANKS, SUITS, UNSEEN } from "../../clients/web/src/generated/facts";
import type { Play, RunView } from "../../clients/web/src/generated/protocol";
import { Run } from "../../clients/web/src/run/run";

export function viewOf(game: string, decks: string[][], moves: string[] = []): RunView {
  return { run: "R", game, decks, moves, result: null } as RunView;
}

export function start(game: string, decks: string[][], moves: string[] = []) {
  const sent: Play[] = [];
  const run = new Run(viewOf(game, decks, moves), (message) => sent.push(message));
  /** Acknowledge every move so far, turning up the given cards. */
  const answer = (...turned: [number, string][]) =>
    run.ack({ type: "ack", seq: run.moves.length, turned });
  return { run, sent, answer };
}

function deckWith(cards: Record<number, string>, filler: (slot: number) => string): string[] {
  return Array.from({ length: 52 }, (_, slot) => cards[slot] ?? filler(slot));
}

/** Columns 1 to 3 expose a 2, a 3 and a 7, the pile is an ace, and all else in view is a 10. */
export const GOLF = deckWith({ 4: "2C", 9: "3C", 14: "7C", 35: "AC" }, (slot) =>
  slot < 35 ? "TC" : UNSEEN,
);

/** The reserve's top, the base, and then the four columns. */
export function canfieldDeck(cards: string): string[] {
  const shown = Object.fromEntries(cards.split(" ").map((card, index) => [12 + index, card]));
  return deckWith(shown, () => UNSEEN);
}

export const ORDERED = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
