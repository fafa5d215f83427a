// What a screen reader is told as a run changes: each move, and each card that it uncovers.

import { TURN, UNDO, UNSEEN } from "../generated/facts";
import type { Card, Ending } from "../generated/protocol";
import { cardIn } from "../rules/base";
import type { Change, Run } from "../run/run";
import type { Choice } from "./hand";
import { layoutOf } from "./layouts";
import { cardCount, cardName, moveWords, pileName, sentence } from "./words";

const ENDINGS: Record<Ending, string> = {
  won: "You won",
  time: "Time is up",
  resigned: "You resigned",
};

export class Narrator {
  /** The top card of each pile, as the player last heard it. */
  private heard = new Map<string, Card | undefined>();
  private deal = 0;
  private readonly run: Run;

  constructor(run: Run) {
    this.run = run;
  }

  /** Whatever the player has not heard yet. At first that is the whole table. */
  news(): string {
    const { position, view } = this.run;
    const layout = layoutOf(view.game);
    const lines: string[] = [];
    if (position.deal !== this.deal) {
      this.deal = position.deal;
      this.heard.clear();
      if (layout.chain) lines.push(`deal ${position.deal}`);
    }
    for (const [pile, { name, faceDown }] of Object.entries(layout.piles)) {
      const top = cardIn(position, pile);
      const card = top && faceDown === "all" ? "face down" : top;
      if (card === UNSEEN || card === this.heard.get(pile)) continue;
      this.heard.set(pile, card);
      if (!card) lines.push(`${name} is empty`);
      else if (card === top) lines.push(`${name} shows ${cardName(card)}`);
    }
    return lines.map(sentence).join(" ");
  }

  about(change: Change): string {
    const { position, rules, view } = this.run;
    if (view.result) return `${ENDINGS[view.result.ending]}, with ${cardCount(view.result.cards)}.`;
    if (change.kind !== "moved") return this.news();
    const { before, move } = change;
    if (move !== UNDO) {
      const { from, to } = rules.route(before, move);
      // The move itself names the card that lands, unless it was face down.
      if (from !== TURN && cardIn(position, to) === cardIn(before, from)) {
        this.heard.set(to, cardIn(position, to));
      }
    }
    return `${sentence(moveWords(view.game, before.deck, before.piles, move))} ${this.news()}`.trim();
  }

  offer({ moves }: Choice): string {
    const { position, rules, view } = this.run;
    const targets = moves.map((move) => pileName(view.game, rules.route(position, move).to));
    return `Choose ${targets.join(" or ")}.`;
  }

  refusal(pile: string): string {
    return pile === UNDO
      ? "Nothing to undo."
      : `No move from ${pileName(this.run.view.game, pile)}.`;
  }
}
