// The table in words, for screen readers and for reviews.

import { TURN, UNDO, UNSEEN } from "../generated/facts";
import type { Card, Move } from "../generated/protocol";
import { rulesOf } from "../rules";
import { cardIn, type Piles, type Spread, slotsOf } from "../rules/base";
import { layoutOf } from "./layouts";
import type { Place } from "./layouts/base";
import { cardName } from "./names";

export { cardName };

export function sentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}

export function pileName(game: string, pile: string): string {
  return layoutOf(game).piles[pile]?.name ?? pile;
}

export function cardCount(count: number): string {
  return count === 1 ? "1 card" : `${count} cards`;
}

/** A move that is about to be made: "6 of hearts from the waste to column 3". */
export function moveWords(game: string, deck: readonly Card[], piles: Piles, move: Move): string {
  if (move === UNDO) return "undo";
  const spread = { deal: 1, deck, piles };
  const { from, to, count } = rulesOf(game).route(spread, move);
  if (move === TURN) return from === TURN ? "turn the stock" : "redeal the waste";
  const card = cardName(cardIn(spread, from, -count) ?? UNSEEN);
  const lifted = count > 1 ? `${card} and ${count - 1} more` : card;
  return `${lifted} from ${pileName(game, from)} to ${pileName(game, to)}`;
}

/** A pile's name and what shows of it, top card first: "Column 2: 9 of clubs, on 10 of hearts". */
export function pileLabel(game: string, spread: Spread, pile: string, { fan }: Place): string {
  const layout = layoutOf(game);
  const slots = slotsOf(spread, pile);
  const style = layout.piles[pile];
  const parts: string[] = [];
  if (!slots.length) {
    const vacancy = layout.vacancy?.(spread, pile);
    parts.push("empty");
    if (vacancy) parts.push(vacancy === "redeal" ? "redeals" : `waits for ${cardName(vacancy)}`);
  } else {
    if (style?.faceDown !== "all") {
      const showing = slots.slice(fan ? -(fan.most ?? slots.length) : -1).reverse();
      parts.push(showing.map((slot) => cardName(spread.deck[slot] ?? UNSEEN)).join(", on "));
    }
    if (style?.counted) parts.push(cardCount(slots.length));
  }
  return sentence(`${pileName(game, pile).replace(/^the /, "")}: ${parts.join(", ")}`);
}
