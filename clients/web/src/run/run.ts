// The player's run, ahead of the server: moves show at once and are kept until they are stored.

import { DECK_SIZE, UNSEEN } from "../generated/facts";
import type { Ack, Card, Move, Play, Refused, Result, RunView } from "../generated/protocol";
import { rulesOf } from "../rules";
import type { Outcome, Position, Rules } from "../rules/base";

/** The server takes no more than this ahead of its acknowledgements. */
export const MAX_UNANSWERED = 256;

export type Change =
  | { kind: "moved"; move: Move; before: Position }
  /** The server stored moves, and may have shown cards. */
  | { kind: "answered" }
  /** The server's moves replaced ours. */
  | { kind: "corrected" }
  | { kind: "ended" };

/** Hears of a change first, and calls `shown` when the subscribers may hear of it too. */
export type Presenter = (change: Change, shown: () => void) => void;

export class Run {
  readonly rules: Rules;
  view: RunView;
  position: Position;
  /** Every move made, stored or not. */
  moves: Move[] = [];
  /** The table sets this, so that no subscriber's work can delay a card. */
  presenter: Presenter | null = null;

  /** The position in which each move was made. */
  private befores: Position[] = [];
  private stored = 0;
  private stopped = false;
  private readonly decks: Card[][] = [];
  private readonly listeners = new Set<(change: Change) => void>();
  private readonly send: (message: Play) => void;

  /** `send` may drop moves while the link is down: `sync` sends them again. */
  constructor(view: RunView, send: (message: Play) => void) {
    this.rules = rulesOf(view.game);
    this.send = send;
    this.view = view;
    this.read(view);
    this.position = this.fold(view.moves);
  }

  get unanswered(): number {
    return this.moves.length - this.stored;
  }

  get over(): boolean {
    return this.stopped || this.position.won || this.view.result !== null;
  }

  subscribe(listener: (change: Change) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** What `play` would make of a move. */
  judge(move: Move): Outcome {
    if (this.over) return "illegal";
    return this.unanswered < MAX_UNANSWERED ? this.rules.play(this.position, move) : "unseen";
  }

  /** Make and send a move, if it is known to be legal. */
  play(move: Move): boolean {
    const before = this.position;
    const after = this.judge(move);
    if (typeof after === "string") return false;
    this.step(move, after);
    this.transmit(this.moves.length - 1);
    this.tell({ kind: "moved", move, before });
    return true;
  }

  ack({ seq, turned }: Ack): void {
    for (const [index, card] of turned) {
      this.shoe(Math.floor(index / DECK_SIZE) + 1)[index % DECK_SIZE] = card;
    }
    this.stored = Math.max(this.stored, Math.min(seq, this.moves.length));
    this.answered();
  }

  /** Take a later snapshot of this run: send what it lacks if it leads here, or else adopt it. */
  sync(view: RunView): void {
    const leadsHere = view.moves.every((move, index) => move === this.moves[index]);
    if (!leadsHere || this.stopped || view.result) {
      this.stopped = false;
      this.adopt(view);
      return;
    }
    this.read(view);
    for (let index = this.stored; index < this.moves.length; index++) this.transmit(index);
    this.answered();
  }

  refused({ run }: Refused): void {
    this.adopt(run);
  }

  /** Take no more moves until the next `sync`. */
  stop(): void {
    this.stopped = true;
    this.tell({ kind: "ended" });
  }

  finish(result: Result): void {
    this.view = { ...this.view, result };
    // Moves that missed the deadline go back, so that the table agrees with the result.
    while (this.unanswered && this.position.cards !== result.cards) {
      this.moves.pop();
      this.position = this.befores.pop() ?? this.position;
    }
    this.stored = this.moves.length;
    this.tell({ kind: "ended" });
  }

  private readonly shoe = (deal: number): Card[] => {
    this.decks[deal - 1] ??= Array(DECK_SIZE).fill(UNSEEN);
    return this.decks[deal - 1] as Card[];
  };

  private read(view: RunView): void {
    this.view = view;
    this.stored = view.moves.length;
    view.decks.forEach((deck, index) => {
      deck.forEach((card, slot) => {
        if (card !== UNSEEN) this.shoe(index + 1)[slot] = card;
      });
    });
  }

  private adopt(view: RunView): void {
    this.read(view);
    this.fold(view.moves);
    this.tell({ kind: "corrected" });
  }

  private fold(moves: Move[]): Position {
    this.moves = [];
    this.befores = [];
    this.position = this.rules.start(this.shoe);
    for (const move of moves) {
      const after = this.rules.play(this.position, move);
      if (typeof after === "string") throw new Error(`The stored move ${move} is ${after} here.`);
      this.step(move, after);
    }
    return this.position;
  }

  private step(move: Move, after: Position): void {
    this.moves.push(move);
    this.befores.push(this.position);
    this.position = this.rules.settle(after, this.shoe);
  }

  private transmit(index: number): void {
    this.send({
      type: "move",
      run: this.view.run,
      seq: index + 1,
      move: this.moves[index] as Move,
      deal: (this.befores[index] as Position).deal,
      // Nobody should wait to hear that they have won.
      lazy: !this.position.won,
    });
  }

  private answered(): void {
    this.position = this.rules.settle(this.position, this.shoe);
    this.tell({ kind: "answered" });
  }

  private tell(change: Change): void {
    const shown = () => {
      for (const listener of [...this.listeners]) listener(change);
    };
    if (this.presenter) this.presenter(change, shown);
    else shown();
  }
}
