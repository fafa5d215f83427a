// Fingers and mice. A touch finds its pile by where the cards belong, never by the card under it,
// so a card in flight cannot catch a tap that was meant for another.

import type { Move } from "../generated/protocol";
import { slotsOf } from "../rules/base";
import type { Run } from "../run/run";
import type { Hand } from "./hand";
import type { Motion } from "./motion";
import { contains, type LaidPile, overlap } from "./plan";

/** A finger may wander this far before its cards follow it. */
const SLOP_PX = 8;
/** A drag that ends nowhere, having strayed no more than this share of a card, was a tap. */
const CLUMSY_TAP = 0.3;
/** The share of a dragged card that must be over a target that the finger itself has missed. */
const ENOUGH_OVERLAP = 0.25;
/** A click this soon after a pointer event is that same gesture, reported again. */
const ECHO_MS = 400;

interface Grip {
  readonly pointer: number;
  readonly pile: LaidPile;
  readonly buried: boolean;
  readonly x: number;
  readonly y: number;
  strayed: number;
  /** The cards that follow the finger, once it has left the slop. */
  slots?: readonly number[];
}

export class Pointer {
  grip: Grip | null = null;

  private lastAt = -Infinity;
  private readonly run: Run;
  private readonly hand: Hand;
  private readonly motion: Motion;
  private readonly changed: () => void;

  constructor(run: Run, hand: Hand, motion: Motion, changed: () => void) {
    this.run = run;
    this.hand = hand;
    this.motion = motion;
    this.changed = changed;
  }

  /** The legal moves of the cards being dragged. */
  get offers(): Move[] {
    return this.grip?.slots ? this.hand.legalFrom(this.grip.pile.name, this.grip.buried) : [];
  }

  /** The pile whose top card is under a finger that has not moved yet. */
  get pressed(): string | undefined {
    return this.grip?.slots || this.grip?.buried ? undefined : this.grip?.pile.name;
  }

  down(event: PointerEvent): void {
    this.lastAt = event.timeStamp;
    // No other finger is down, so a grip that remains has lost its release.
    if (event.isPrimary) this.drop();
    if (this.run.over || event.button === 1 || this.grip?.slots) return;
    // A second finger lands before the first has lifted, when two thumbs play fast.
    if (this.grip) this.release(this.grip, event);
    const [x, y] = locate(event);
    // A screen reader presses the pile itself, at no particular point.
    const touched = event.target as HTMLElement;
    const bare = touched.matches(".pile");
    const pile = this.motion.piles.find(({ name, reach }) =>
      bare ? name === touched.dataset.pile : contains(reach, x, y),
    );
    if (!pile) {
      this.hand.putDown();
      return;
    }
    const top = pile.spots.at(-1);
    const buried = !bare && pile.spots.some(({ fanned }) => fanned) && y < (top?.y ?? 0);
    const choose = event.button === 2;
    const { choice } = this.hand;
    const chosen = choice?.moves.includes(this.run.rules.aim(choice.from, pile.name));
    // With nowhere else to drag it, there is no reason to wait for the finger to lift.
    if (!top || choose || chosen || this.run.rules.meanings(pile.name, buried).flat().length < 2) {
      this.hand.act({ pile: pile.name, buried, choose }, event.timeStamp);
      return;
    }
    this.grip = { pointer: event.pointerId, pile, buried, x, y, strayed: 0 };
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.changed();
  }

  move(event: PointerEvent): void {
    const { grip } = this;
    if (grip?.pointer !== event.pointerId) return;
    const [x, y] = locate(event);
    grip.strayed = Math.max(grip.strayed, Math.hypot(x - grip.x, y - grip.y));
    if (grip.strayed <= SLOP_PX) return;
    if (!grip.slots) {
      grip.slots = this.lifted(grip);
      this.hand.putDown();
    }
    this.motion.carry(grip.slots, x - grip.x, y - grip.y);
  }

  up(event: PointerEvent): void {
    this.lastAt = event.timeStamp;
    const { grip } = this;
    if (grip?.pointer !== event.pointerId) return;
    this.release(grip, event);
  }

  cancel(event: PointerEvent): void {
    if (this.grip?.pointer === event.pointerId) this.drop();
  }

  /** A press by Enter or by a screen reader, which comes with no pointer. */
  click(pile: string, event: MouseEvent): void {
    if (event.timeStamp - this.lastAt > ECHO_MS) {
      this.hand.act({ pile, choose: event.shiftKey }, event.timeStamp);
    }
  }

  /** Let go of whatever is held, without a move. */
  drop(): void {
    if (!this.grip) return;
    this.grip = null;
    this.motion.release();
    this.changed();
  }

  private release(grip: Grip, event: PointerEvent): void {
    const { pile, buried, slots, strayed } = grip;
    const to = slots && this.target(grip, ...locate(event));
    const tapped = !slots || strayed < CLUMSY_TAP * pile.base.width;
    this.drop();
    if (to || tapped) this.hand.act({ pile: pile.name, buried, to }, event.timeStamp);
  }

  private lifted({ pile, buried }: Grip): readonly number[] {
    const { position, rules } = this.run;
    const move =
      this.hand.legalFrom(pile.name, buried)[0] ?? rules.meanings(pile.name, buried).flat().at(-1);
    return slotsOf(position, pile.name).slice(-rules.route(position, move as Move).count);
  }

  /** The legal target that the drag comes closest to, or else any other pile under the finger. */
  private target(grip: Grip, x: number, y: number): string | undefined {
    const { pile: source, slots } = grip;
    const lead = source.spots.find(({ slot }) => slot === slots?.[0]) ?? source.base;
    const card = { ...source.base, x: lead.x + x - grip.x, y: lead.y + y - grip.y };
    if (overlap(card, { ...source.base, y: lead.y }) > 0.5) return undefined;
    const others = this.motion.piles.filter(({ name }) => name !== source.name);
    const { offers } = this;
    const [best] = others
      .filter(({ name }) => offers.includes(this.run.rules.aim(source.name, name)))
      .map(({ name, lane }) => ({ name, fit: overlap(card, lane) + Number(contains(lane, x, y)) }))
      .filter(({ fit }) => fit >= ENOUGH_OVERLAP)
      .sort((one, other) => other.fit - one.fit);
    return (best ?? others.find(({ reach }) => contains(reach, x, y)))?.name;
  }
}

function locate(event: PointerEvent): [number, number] {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}
