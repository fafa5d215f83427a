import { UNSEEN } from "../generated/facts";
import type { Card } from "../generated/protocol";

const RANK_NAMES: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES: Record<string, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** The suit of a card, or of a foundation: both have it as their second letter. */
export function suitName(card: string): string | undefined {
  return SUIT_NAMES[card.charAt(1)];
}

export function cardName(card: Card): string {
  if (card === UNSEEN) return "a hidden card";
  const rank = card.charAt(0);
  return `${RANK_NAMES[rank] ?? rank} of ${suitName(card)}`;
}
