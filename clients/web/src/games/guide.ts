/** What the pages need to know of a game, beyond its rules and its table. */
export interface Guide {
  /** Whether a run is one deal, scored by the time taken to win it. Otherwise cards count. */
  timed: boolean;
  /** The cards that count as soon as they are dealt. */
  dealtCards: number;
  pitch: string;
  /** The lengths of race that a host is offered, in seconds. */
  lengths: number[];
  /** Enough to start playing. A figure is cards and signs, with spaces between. */
  steps: { figure: string; title: string; text: string }[];
  rules: string[];
  advice: string[];
  keys: [string, string][];
}
