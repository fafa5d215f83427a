// Fits a game's layout to a box, and works out where every card lies. Lengths here are pixels.

import { type Spread, slotsOf } from "../rules/base";
import {
  type Box,
  CARD_HEIGHT,
  INDEX_HEIGHT,
  type Layout,
  type Place,
  type Placing,
} from "./layouts/base";

/** A phone's table runs to its edges. A larger one keeps this share of what it has to spare. */
const PHONE_PX = 420;
const INSET = 0.07;
/** Cards of a stack that are drawn: enough to leave some in view while others are in flight. */
const DRAWN_DEPTH = 7;
/** In card widths: the rise of each card in a counted stack, and the margin of a touch. */
const THICKNESS = 0.012;
const MARGIN = 0.04;

export interface Plan extends Placing {
  /** The width of a card. */
  readonly unit: number;
  readonly width: number;
  readonly height: number;
}

export interface Spot {
  readonly slot: number;
  readonly x: number;
  readonly y: number;
  readonly scale: number;
  readonly faceUp: boolean;
  /** Another card lies squarely on it. */
  readonly covered: boolean;
  /** Only its top strip shows. */
  readonly fanned: boolean;
  readonly drawn: boolean;
  /** The size of its index, below 1 in a tight fan. */
  readonly index: number;
}

export interface LaidPile {
  readonly name: string;
  readonly place: Place;
  /** The outline of its first card. */
  readonly base: Box;
  readonly reach: Box;
  /** All that its cards could come to cover: where a drop lands on it. */
  readonly lane: Box;
  readonly slots: readonly number[];
  readonly spots: readonly Spot[];
}

export function planFor(layout: Layout, width: number, height: number, mirrored: boolean): Plan {
  const inset = Math.max(0, Math.min(width, height) - PHONE_PX) * INSET;
  const { arrangement, unit } = layout.arrangements
    .map((each) => ({
      arrangement: each,
      unit: Math.min((width - 2 * inset) / each.width, (height - 2 * inset) / each.minHeight),
    }))
    .reduce((best, next) => {
      const ample = best.unit >= (best.arrangement.amplePx ?? Infinity);
      return !ample && next.unit > best.unit ? next : best;
    });
  const margin = (width - arrangement.width * unit) / 2;
  const fit = (box: Box): Box => ({
    x: margin + (mirrored ? arrangement.width - box.x - box.width : box.x) * unit,
    y: inset + box.y * unit,
    width: box.width * unit,
    height: box.height * unit,
  });
  const laid = arrangement.place((height - 2 * inset) / unit, (row) =>
    mirrored ? [...row].reverse() : row,
  );
  const places: Record<string, Place> = {};
  for (const [name, { x, y, scale = 1, fan, reach }] of Object.entries(laid.places)) {
    const corner = fit({ x, y, width: scale, height: 0 });
    places[name] = {
      x: corner.x,
      y: corner.y,
      scale,
      fan: fan && { ...fan, step: fan.step * unit, room: fan.room * unit },
      reach: reach && fit(reach),
    };
  }
  return { unit, width, height, places, panel: fit(laid.panel), trays: laid.trays?.map(fit) };
}

/** How much of each card shows below the one before it. The top card's own share is zero. */
function steps({ fan }: Place, size: number, cardHeight: number): number[] {
  const fanned = fan ? Math.min(size, fan.most ?? size) - 1 : 0;
  const all = Array<number>(size).fill(0);
  if (!fan || fanned < 1) return all;
  const room = fan.room - cardHeight;
  // A column moves by its first card, so that one stays the easiest to read.
  const first = Math.min(fan.step, (2 * room) / (fanned + 1));
  const rest = Math.min(fan.step, (room - first) / (fanned - 1 || 1));
  all.fill(rest, size - 1 - fanned, size - 1);
  all[size - 1 - fanned] = first;
  return all;
}

/** A pile that has not changed since `before`, laid to the same plan, is the same object. */
export function lay(
  layout: Layout,
  plan: Plan,
  spread: Spread,
  before: readonly LaidPile[] = [],
): LaidPile[] {
  return Object.entries(plan.places).map(([name, place], order) => {
    const slots = slotsOf(spread, name);
    if (before[order]?.slots === slots) return before[order];
    const { faceDown, counted } = layout.piles[name] ?? {};
    const { x, y, scale = 1, fan } = place;
    const width = plan.unit * scale;
    const base = { x, y, width, height: width * CARD_HEIGHT };
    const shares = steps(place, slots.length, base.height);
    let drop = 0;
    const spots = slots.map((slot, height): Spot => {
      const share = shares[height] ?? 0;
      const depth = slots.length - 1 - height;
      const rise = counted ? Math.min(depth, DRAWN_DEPTH - 1) * THICKNESS * width : 0;
      const spot = {
        slot,
        x,
        y: y + drop + rise,
        scale,
        faceUp: !faceDown || (faceDown === "buried" && !depth),
        covered: depth > 0 && !share,
        fanned: share > 0,
        drawn: share > 0 || depth < DRAWN_DEPTH,
        index: share ? Math.min(1, share / (INDEX_HEIGHT * width)) : 1,
      };
      drop += share;
      return spot;
    });
    const around = (height: number): Box => ({
      x: x - MARGIN * width,
      y: y - 2 * MARGIN * width,
      width: width * (1 + 2 * MARGIN),
      height: height + 4 * MARGIN * width,
    });
    const lane = around(fan?.room ?? base.height);
    const reach = place.reach ?? (fan?.most ? lane : around(drop + base.height));
    return { name, place, base, reach, lane, slots, spots };
  });
}

export function contains(box: Box, x: number, y: number): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/** The share of `box` that lies within `other`. */
export function overlap(box: Box, other: Box): number {
  const across = Math.min(box.x + box.width, other.x + other.width) - Math.max(box.x, other.x);
  const down = Math.min(box.y + box.height, other.y + other.height) - Math.max(box.y, other.y);
  return (Math.max(0, across) * Math.max(0, down)) / (box.width * box.height);
}
