import { slotsOf } from "../../rules/base";
import { awaited, COLUMNS, FOUNDATIONS, TURNED_AT_ONCE } from "../../rules/canfield";
import { suitName } from "../names";
import {
  type Arrangement,
  type Box,
  byPile,
  CARD_HEIGHT,
  columnStyles,
  INDEX_HEIGHT,
  type Layout,
  type Place,
  STOCK,
} from "./base";

const GAP = 0.08;
const EDGE = 0.1;
const PITCH = 1 + GAP;
/** The space between piles of different kinds. */
const AISLE = 0.22;
const TOP = 0.2;
const ROW = CARD_HEIGHT + AISLE;
const BLOCK = COLUMNS.length * PITCH - GAP;
const RIM = 0.1;
const WASTE = CARD_HEIGHT + (TURNED_AT_ONCE - 1) * INDEX_HEIGHT;
const TALON = WASTE + AISLE + CARD_HEIGHT;

function tray(x: number, y: number, width: number, height: number): Box {
  return { x: x - RIM, y: y - RIM, width: width + 2 * RIM, height: height + 2.6 * RIM };
}

function columns(piles: string[], x: number, y: number, height: number): Record<string, Place> {
  const fan = { step: INDEX_HEIGHT, room: height - y - EDGE };
  return byPile(piles, (index) => ({ x: x + index * PITCH, y, fan }));
}

/** The waste, with the stock under it and so nearest the thumb. */
function talon(x: number, y: number): Record<string, Place> {
  return {
    s: { x, y: y + WASTE + AISLE },
    w: { x, y, fan: { step: INDEX_HEIGHT, room: WASTE, most: TURNED_AT_ONCE } },
  };
}

// Only the foundations sit above the columns, which leaves room for a column of twenty.
const upright: Arrangement = {
  width: 2 * EDGE + BLOCK + AISLE + 1 + RIM / 2,
  minHeight: TOP + 2 * ROW + TALON + 2 * RIM,
  place(height, across) {
    const spare = height - upright.minHeight;
    const y = TOP + Math.min(spare * 0.15, 0.4);
    const rail = EDGE + BLOCK + AISLE;
    const waste = y + 2 * ROW + Math.min(spare * 0.2, 0.4);
    return {
      places: {
        ...columns(across(COLUMNS), EDGE, y + ROW, height),
        r: { x: rail, y: y + ROW },
        ...talon(rail, waste),
        ...byPile(across(FOUNDATIONS), (index) => ({ x: EDGE + index * PITCH, y })),
      },
      panel: { x: rail, y: y + 0.2, width: 1, height: 1 },
      trays: [tray(rail, y + ROW, 1, waste + TALON - y - ROW)],
    };
  },
};

const PAIR = 2 * PITCH - GAP;

const sideways: Arrangement = {
  width: 2 * (EDGE + PAIR + AISLE) + BLOCK + GAP + RIM,
  minHeight: TOP + TALON + 2 * RIM,
  place(height, across) {
    const y = TOP + Math.min((height - sideways.minHeight) * 0.2, 0.4);
    const edge = EDGE + RIM / 2;
    const left = edge + PAIR + AISLE;
    const rail = left + BLOCK + AISLE;
    const square = [...across(FOUNDATIONS.slice(0, 2)), ...across(FOUNDATIONS.slice(2))];
    return {
      places: {
        ...columns(across(COLUMNS), left, y, height),
        r: { x: rail, y },
        ...talon(rail + PITCH + GAP, y),
        ...byPile(square, (index) => ({
          x: edge + (index % 2) * PITCH,
          y: y + Math.floor(index / 2) * (CARD_HEIGHT + GAP),
        })),
      },
      panel: { x: rail, y: y + WASTE + AISLE + 0.2, width: 1, height: 1 },
      trays: [tray(edge, y, PAIR, 2 * CARD_HEIGHT), tray(rail, y, PAIR + GAP, TALON)],
    };
  },
};

export const canfield: Layout = {
  arrangements: [upright, sideways],
  piles: {
    ...columnStyles(COLUMNS),
    r: { name: "the reserve", key: "R", faceDown: "buried", counted: true },
    s: STOCK,
    w: { name: "the waste", key: "W" },
    ...byPile(FOUNDATIONS, (_, pile) => ({ name: `the ${suitName(pile)} foundation`, key: "F" })),
  },
  vacancy(spread, pile) {
    if (FOUNDATIONS.includes(pile)) return awaited(spread, pile, 0);
    return pile === "s" && slotsOf(spread, "w").length ? "redeal" : undefined;
  },
  keyHelp: "Shift with a key: choose where the card goes",
};
