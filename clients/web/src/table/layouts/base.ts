// What a game's layout must provide. Its lengths are in card widths.

import type { Card } from "../../generated/protocol";
import type { Spread } from "../../rules/base";

export const CARD_HEIGHT = 1.4;
/** How much of a card must show for its index to be read at full size. */
export const INDEX_HEIGHT = 0.48;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Where a pile lies: `x` and `y` are the corner of its first card. */
export interface Place {
  readonly x: number;
  readonly y: number;
  readonly scale?: number;
  /** Spread downwards by `step`, or tighter to stay within `room`; only the top `most` cards. */
  readonly fan?: { readonly step: number; readonly room: number; readonly most?: number };
  /** What a finger may touch to mean this pile. By default, its cards and a little more. */
  readonly reach?: Box;
}

/** One way to lay a game out, for a right hand. */
export interface Arrangement {
  readonly width: number;
  readonly minHeight: number;
  /** Cards this many pixels wide are large enough to keep it, whatever another would give. */
  readonly amplePx?: number;
  /** `across` orders a row of piles so that it still reads left to right once it is mirrored. */
  place(height: number, across: (piles: string[]) => string[]): Placing;
}

export interface Placing {
  readonly places: Readonly<Record<string, Place>>;
  /** Room for Undo, or for the deal and the chain. */
  readonly panel: Box;
  /** Darker patches that set some piles apart from the columns. */
  readonly trays?: readonly Box[];
}

export interface PileStyle {
  /** As it reads in a sentence: "the waste", "column 3". */
  readonly name: string;
  readonly key?: string;
  readonly faceDown?: "all" | "buried";
  /** Whether its size is shown. */
  readonly counted?: boolean;
}

export interface Layout {
  /** The one that gives the largest cards is used, or the first whose cards are ample. */
  readonly arrangements: readonly [Arrangement, ...Arrangement[]];
  readonly piles: Readonly<Record<string, PileStyle>>;
  /** What an empty pile shows: the card that it waits for, or that a tap redeals. */
  vacancy?(spread: Spread, pile: string): Card | "redeal" | undefined;
  /** Present in a game of many deals, whose panel shows it with the deal's number. */
  chain?(spread: Spread): number;
  /** Help with the keys that no pile shows. */
  readonly keyHelp?: string;
}

export const STOCK: PileStyle = { name: "the stock", key: "Space", faceDown: "all", counted: true };

export function columnStyles(columns: string[]): Record<string, PileStyle> {
  return byPile(columns, (_, key) => ({ name: `column ${key}`, key }));
}

export function byPile<T>(
  piles: string[],
  make: (index: number, pile: string) => T,
): Record<string, T> {
  return Object.fromEntries(piles.map((pile, index) => [pile, make(index, pile)]));
}
