// Written by generate.py from samedeal_protocol. Do not edit.

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const DECK_SIZE = 52;
export const UNSEEN = "??";
export const TURN = "s";
export const UNDO = "u";
export const MAX_NAME_CHARS = 32;
export const CODE_LENGTH = 6;

export interface GameFacts {
  name: string;
  title: string;
  piles: string[];
  proved_deals: boolean;
  race_s: number;
  race_range_s: [number, number];
  daily_s: number;
  solo_s: number;
}

export type GameName = "golf" | "canfield";

export const GAMES: Record<GameName, GameFacts> = {
  golf: {"name": "golf", "title": "Golf rush", "piles": ["1", "2", "3", "4", "5", "6", "7", "s", "w"], "proved_deals": false, "race_s": 180, "race_range_s": [5, 600], "daily_s": 180, "solo_s": 180},
  canfield: {"name": "canfield", "title": "Canfield", "piles": ["1", "2", "3", "4", "r", "s", "w", "fC", "fD", "fH", "fS"], "proved_deals": true, "race_s": 900, "race_range_s": [5, 3600], "daily_s": 3600, "solo_s": 86400},
};
