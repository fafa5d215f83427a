// Turns taps, drops and keys into moves, in the order they were made. It knows nothing of the page.

import { TURN, UNDO } from "../generated/facts";
import type { Move } from "../generated/protocol";
import type { Change, Run } from "../run/run";

/** Nobody reacts to a new deal this fast, so an earlier tap was meant for the old one. */
export const REACTION_MS = 250;
/** Taps on the stock with no longer pause between them are one burst, aimed at one deal. */
export const BURST_PAUSE_MS = 450;
/** Gestures past this many, all waiting for a card, are refused. */
const MAX_WAITING = 64;

export interface Gesture {
  readonly pile: string;
  /** It touched a card that another covers. */
  readonly buried?: boolean;
  /** Offer every legal move, not just the one that a tap prefers. */
  readonly choose?: boolean;
  /** Where a drag ended. */
  readonly to?: string;
}

export interface Choice {
  readonly from: string;
  readonly moves: readonly Move[];
}

export interface Reactions {
  /** The choice or the waiting gestures may have changed. */
  changed(): void;
  refused(pile: string): void;
}

export class Hand {
  /** The moves that the next tap chooses between. */
  choice: Choice | null = null;
  /** The first of these needs a card that is still on its way, and the rest keep their turn. */
  waiting: Gesture[] = [];

  private deal: number;
  private dealtAt = -Infinity;
  private burst = { deal: 0, lastAt: -Infinity };
  private readonly run: Run;
  private readonly reactions: Reactions;

  constructor(run: Run, reactions: Reactions) {
    this.run = run;
    this.reactions = reactions;
    this.deal = run.position.deal;
  }

  act(gesture: Gesture, at: number): void {
    if (this.run.over || this.meantForOldDeal(gesture, at)) return;
    if (this.waiting.length < MAX_WAITING) this.waiting.push(gesture);
    else this.reactions.refused(gesture.pile);
    this.drain();
  }

  cancel(): void {
    this.choice = null;
    this.waiting = [];
    this.reactions.changed();
  }

  /** Drop the choice, as a tap on the bare table does. */
  putDown(): void {
    this.choice = null;
    this.reactions.changed();
  }

  /** Follow a change in the run. */
  notice({ kind }: Change, at: number): void {
    const { deal } = this.run.position;
    if (deal !== this.deal) {
      this.deal = deal;
      this.dealtAt = at;
      this.cancel();
    } else if (kind === "corrected" || this.run.over) this.cancel();
    else if (kind === "answered" && this.waiting.length) this.drain();
  }

  /** The moves out of a pile that are known to be legal. */
  legalFrom(pile: string, buried: boolean): Move[] {
    const moves = this.run.rules.meanings(pile, buried).flat();
    return moves.filter((move) => typeof this.run.judge(move) !== "string");
  }

  private meantForOldDeal({ pile }: Gesture, at: number): boolean {
    const tooSoon = at < this.dealtAt + REACTION_MS;
    if (pile !== TURN) {
      if (!tooSoon) this.burst.lastAt = -Infinity;
      return tooSoon;
    }
    if (tooSoon) this.burst.deal = this.deal - 1;
    else if (at - this.burst.lastAt > BURST_PAUSE_MS) this.burst.deal = this.deal;
    this.burst.lastAt = at;
    return this.burst.deal !== this.deal;
  }

  private drain(): void {
    for (let gesture = this.waiting[0]; gesture; gesture = this.waiting[0]) {
      const moves = this.movesFor(gesture);
      if (moves === "unseen") break;
      this.waiting.shift();
      const cancels = this.choice !== null && !gesture.to;
      const [move] = moves;
      this.choice = moves.length > 1 ? { from: gesture.pile, moves } : null;
      if (move && !this.choice) this.run.play(move);
      else if (!move && !cancels) this.reactions.refused(gesture.pile);
    }
    this.reactions.changed();
  }

  private movesFor({ pile, buried = false, choose, to }: Gesture): Move[] | "unseen" {
    const { rules } = this.run;
    let groups = rules.meanings(pile, buried);
    if (to) {
      groups = [groups.flat().filter((move) => move === rules.aim(pile, to))];
    } else if (this.choice && pile !== UNDO) {
      const chosen = rules.aim(this.choice.from, pile);
      groups = [this.choice.moves.filter((move) => move === chosen)];
    } else if (choose) {
      groups = [groups.flat()];
    }
    for (const group of groups) {
      const outcomes = group.map((move) => this.run.judge(move));
      if (outcomes.includes("unseen")) return "unseen";
      const legal = group.filter((_, index) => outcomes[index] !== "illegal");
      if (legal.length) return legal;
    }
    return [];
  }
}
