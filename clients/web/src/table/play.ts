// Joins a run to the player's senses: input goes to the hand, and changes to sight, sound and speech.

import { TURN, UNDO } from "../generated/facts";
import { slotsOf } from "../rules/base";
import type { Change, Presenter, Run } from "../run/run";
import { type CueOptions, cue } from "./cues";
import { type Choice, Hand } from "./hand";
import { keyListener } from "./keys";
import { layoutOf } from "./layouts";
import { Motion } from "./motion";
import { Narrator } from "./narrator";
import { afterPaint } from "./paint";
import { lay } from "./plan";
import { Pointer } from "./pointer";

/** A move and the card that it turns up are told apart, and may come within one frame. */
const KEPT_LINES = 3;

export class Play {
  readonly motion = new Motion();
  readonly hand: Hand;
  readonly pointer: Pointer;
  /** The latest announcements, numbered: a screen reader speaks each as it joins the page. */
  said: { number: number; words: string }[] = [];
  options: CueOptions = { sound: false, vibration: false };

  private deal: number;
  /** Cards are on the move, ahead of the rest of the page. */
  private leading = false;
  private offered: Choice | null = null;
  private readonly narrator: Narrator;
  private readonly run: Run;
  private readonly draw: () => void;

  constructor(run: Run, draw: () => void) {
    this.run = run;
    this.draw = draw;
    this.deal = run.position.deal;
    this.narrator = new Narrator(run);
    this.hand = new Hand(run, {
      changed: () => this.handChanged(),
      refused: (pile) => this.refused(pile),
    });
    this.pointer = new Pointer(run, this.hand, this.motion, () => this.redraw());
  }

  /** Start following the run and the keyboard. Returns the way to stop. */
  start(): () => void {
    const onKey = keyListener(this.run, this.hand, this.pointer);
    addEventListener("keydown", onKey);
    const presenter: Presenter = (change, shown) => {
      this.runChanged(change);
      if (change.kind === "moved") afterPaint(shown);
      else shown();
    };
    this.run.presenter = presenter;
    this.say(this.narrator.news());
    return () => {
      removeEventListener("keydown", onKey);
      if (this.run.presenter === presenter) this.run.presenter = null;
    };
  }

  private runChanged(change: Change): void {
    if (change.kind !== "answered") this.pointer.drop();
    if (change.kind === "moved") this.lead();
    this.sound(change);
    this.say(this.narrator.about(change));
    this.hand.notice(change, performance.now());
    this.redraw();
  }

  /** The first frame after a move only sets its cards going. Redrawing can wait for the second. */
  private lead(): void {
    const { plan, piles } = this.motion;
    const { position, view } = this.run;
    if (!plan || this.motion.deal !== position.deal) return;
    this.motion.lead(plan, lay(layoutOf(view.game), plan, position, piles), position.deal);
    if (this.leading) return;
    this.leading = true;
    afterPaint(() => {
      this.leading = false;
      this.motion.restack();
      this.draw();
    });
  }

  private redraw(): void {
    // The gesture that asks may be about to make a move.
    queueMicrotask(() => this.leading || this.draw());
  }

  private sound(change: Change): void {
    const { position, view } = this.run;
    const dealt = position.deal > this.deal;
    this.deal = position.deal;
    if (dealt) cue("deal", this.options);
    if (change.kind !== "moved") return;
    if (position.won) cue("win", this.options);
    else if (position.cards > change.before.cards) {
      const chain = layoutOf(view.game).chain?.(position) ?? 0;
      cue("score", this.options, Math.max(0, chain - 1));
    } else cue(change.move === TURN || change.move === UNDO ? "turn" : "place", this.options);
  }

  private handChanged(): void {
    const { choice } = this.hand;
    if (choice && choice !== this.offered) this.say(this.narrator.offer(choice));
    this.offered = choice;
    this.redraw();
  }

  private refused(pile: string): void {
    const { position, rules } = this.run;
    const widest = rules.meanings(pile, false).flat().at(-1);
    const count = widest && pile !== UNDO ? rules.route(position, widest).count : 1;
    this.motion.shake(slotsOf(position, pile).slice(-count));
    cue("refuse", this.options);
    this.say(this.narrator.refusal(pile));
  }

  private say(words: string): void {
    if (!words) return;
    const number = (this.said.at(-1)?.number ?? 0) + 1;
    this.said = [...this.said.slice(1 - KEPT_LINES), { number, words }];
    this.redraw();
  }
}
