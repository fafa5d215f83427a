import { COLUMNS, chain, HEIGHT } from "../../rules/golf";
import {
  type Arrangement,
  byPile,
  CARD_HEIGHT,
  columnStyles,
  INDEX_HEIGHT,
  type Layout,
  type Place,
  STOCK,
} from "./base";

const GAP = 0.06;
const EDGE = 0.1;
const PITCH = 1 + GAP;
const ROW = 2 * EDGE + COLUMNS.length * PITCH - GAP;
const TOP = 0.24;
const COVERED = HEIGHT - 1;

/** A column's whole lane is its target, so a finger need not follow the cards up. */
function columns(piles: string[], y: number, step: number, bottom: number): Record<string, Place> {
  return byPile(piles, (index) => {
    const x = EDGE + index * PITCH;
    return {
      x,
      y,
      fan: { step, room: CARD_HEIGHT + COVERED * step },
      reach: { x: x - GAP / 2, y: y - TOP, width: PITCH, height: bottom - y + TOP },
    };
  });
}

const stacked: Arrangement = {
  width: ROW,
  minHeight: 5.4,
  // With the pile in the middle, the eye has least far to travel.
  amplePx: 84,
  place(height, across) {
    // A tall screen spends its spare height on a larger stock and pile, and a looser fan.
    const spare = height - stacked.minHeight;
    const scale = Math.min(1 + spare * 0.22, 2);
    const step = Math.min(INDEX_HEIGHT + spare * 0.08, 0.8);
    const between = Math.min(0.28 + spare * 0.12, 1);
    const fan = CARD_HEIGHT + COVERED * step;
    const tall = scale * CARD_HEIGHT;
    const top = TOP + (height - TOP - fan - between - tall - 0.16) * 0.6;
    const y = top + fan + between;
    const divide = y - between / 2;
    const x = (ROW - scale) / 2;
    const beside = x + scale + 0.15;
    const stock = Math.min(beside + 0.35, ROW - EDGE - scale);
    const reach = { x: beside, y: divide, width: ROW - beside, height: height - divide };
    return {
      places: {
        ...columns(across(COLUMNS), top, step, divide),
        s: { x: stock, y, scale, reach },
        w: { x, y, scale },
      },
      panel: { x: ROW - stock - scale - 0.1, y, width: scale + 0.3, height: tall },
    };
  },
};

const sideways: Arrangement = {
  width: ROW + 1.4,
  minHeight: 4,
  place(height, across) {
    const tall = Math.min(height - TOP - 0.16, 4.4);
    const y = TOP + (height - TOP - 0.16 - tall) / 2;
    const x = ROW + 0.22;
    const stock = y + tall - CARD_HEIGHT;
    const reach = { x: ROW, y: stock - 0.1, width: 1.4, height: height - stock + 0.1 };
    const panel = tall - 2 * CARD_HEIGHT - 0.2;
    return {
      places: {
        ...columns(across(COLUMNS), y, (tall - CARD_HEIGHT) / COVERED, height),
        s: { x, y: stock, reach },
        w: { x, y: y + panel },
      },
      panel: { x: ROW, y: y - 0.12, width: 1.4, height: panel + 0.06 },
    };
  },
};

export const golf: Layout = {
  arrangements: [stacked, sideways],
  piles: { ...columnStyles(COLUMNS), s: STOCK, w: { name: "the pile" } },
  chain,
};
