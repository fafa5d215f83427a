// Written by generate.py from samedeal_protocol. Do not edit.

export type Card = string;
export type Move = string;

export type ErrorCode = "malformed" | "too_large" | "rate_limited" | "bad_name" | "bad_token" | "signed_out" | "not_host" | "unknown_room" | "room_full" | "not_in_room" | "seat_in_use" | "wrong_phase" | "bad_setting" | "unwinnable_seed" | "illegal_move" | "stale" | "out_of_order" | "voided" | "run_over" | "too_many_moves" | "unknown_game" | "bad_date" | "bad_page" | "not_found" | "still_secret" | "busy" | "store_away" | "internal";

export type BotLevel = "easy" | "medium" | "hard";

export type Period = "daily" | "weekly" | "alltime";

export type RoomMode = "race" | "solo" | "practice" | "ghost";

export type Mode = RoomMode | "daily";

export type Racer = "human" | "bot" | "ghost";

export type Ending = "won" | "time" | "resigned";

export type Verdict = "winnable" | "unwinnable" | "unknown";

export interface Result {
  run: string | null;
  game: string;
  mode: Mode;
  started_at: number;
  limit_ms: number;
  ending: Ending;
  cards: number;
  score: number | null;
  reached_ms: number;
  unranked: string | null;
}

export interface RunView {
  run: string;
  game: string;
  mode: Mode;
  date: string | null;
  seed_hash: string;
  starts_at: number;
  deadline_at: number;
  decks: Card[][];
  moves: Move[];
  piles: Record<string, number[]>;
  cards: number;
  best: Result | null;
  result: Result | null;
}

export interface Progress {
  type: "progress";
  seat: number;
  seq: number;
  deal: number;
  cards: number;
  reached_ms: number;
  outline: number[];
}

export interface SeatView {
  player: string;
  name: string;
  racer: Racer;
  progress: Progress | null;
  result: Result | null;
  rank: number | null;
}

export interface RoundView {
  number: number;
  game: string;
  starts_at: number;
  deadline_at: number;
  seed_hash: string;
  seed: string | null;
  seats: SeatView[];
}

export interface MemberView {
  player: string;
  name: string;
  racer: Racer;
  level: BotLevel | null;
  present: boolean;
  ready: boolean;
  played: number;
  wins: number;
  best: Result | null;
}

export interface RoomView {
  code: string;
  mode: RoomMode;
  phase: "lobby" | "dealing" | "racing" | "results";
  game: string;
  seconds: number;
  typed_seed: boolean;
  host: string | null;
  members: MemberView[];
  round: RoundView | null;
}

export interface Entry {
  rank: number;
  player: string;
  name: string;
  cards: number;
  score: number | null;
  run: string;
}

export interface LiveEntry {
  player: string;
  name: string;
  cards: number;
}

export interface BoardView {
  period: Period;
  game: string;
  date: string | null;
  total: number;
  offset: number;
  entries: Entry[];
  playing: number;
  live: LiveEntry[];
}

export interface Play {
  type: "move";
  run: string;
  seq: number;
  move: string;
  deal?: number;
  lazy?: boolean;
}

export interface Ping {
  type: "ping";
}

export interface BaseRequest {
  ref?: number;
}

export interface Hello extends BaseRequest {
  type: "hello";
  token?: string | null;
  name?: string | null;
  tab?: string;
  bot?: boolean;
}

export interface RoomSettings extends BaseRequest {
  game: string;
  seconds?: number | null;
  seed?: string | null;
}

export interface Create extends RoomSettings {
  type: "create";
}

export interface Solo extends BaseRequest {
  type: "solo";
  game: string;
}

export interface Practise extends BaseRequest {
  type: "practise";
  game: string;
  date?: string | null;
  run?: string | null;
  moves?: number;
}

export interface Accept extends BaseRequest {
  type: "accept";
  challenge: string;
}

export interface Join extends BaseRequest {
  type: "join";
  code: string;
  takeover?: boolean;
}

export interface Watch extends BaseRequest {
  type: "watch";
  code: string;
}

export interface Leave extends BaseRequest {
  type: "leave";
}

export interface Configure extends RoomSettings {
  type: "configure";
}

export interface AddBot extends BaseRequest {
  type: "add_bot";
  level: BotLevel;
}

export interface RemoveBot extends BaseRequest {
  type: "remove_bot";
  player: string;
}

export interface Start extends BaseRequest {
  type: "start";
}

export interface Rematch extends BaseRequest {
  type: "rematch";
  round: number;
}

export interface End extends BaseRequest {
  type: "end";
}

export interface Daily extends BaseRequest {
  type: "daily";
  game: string;
  date?: string | null;
  takeover?: boolean;
}

export interface Resign extends BaseRequest {
  type: "resign";
  run: string;
}

export interface AskHint extends BaseRequest {
  type: "hint";
}

export interface Follow extends BaseRequest {
  type: "follow";
  period: Period;
  game: string;
  date?: string | null;
}

export interface Unfollow extends BaseRequest {
  type: "unfollow";
}

export type AnyRequest = Hello | Create | Solo | Practise | Accept | Join | Watch | Leave | Configure | AddBot | RemoveBot | Start | Rematch | End | Daily | Resign | AskHint | Follow | Unfollow;

export type ClientMessage = Play | Ping | AnyRequest;

export interface Rename {
  name: string;
}

export interface Welcome {
  type: "welcome";
  player: string | null;
  name: string | null;
  token: string | null;
  now_at: number;
  invite_origin: string | null;
}

export interface Pong {
  type: "pong";
  now_at: number;
}

export interface Done {
  type: "done";
  ref: number;
}

export interface ServerError {
  type: "error";
  ref: number | null;
  code: ErrorCode;
  message: string;
}

export interface Status {
  type: "status";
  store: string | null;
  solver: string | null;
}

export interface RoomChanged {
  type: "room";
  room: RoomView;
}

export interface Snapshot {
  type: "snapshot";
  run: RunView;
}

export interface Ack {
  type: "ack";
  seq: number;
  turned: [number, Card][];
}

export interface Refused {
  type: "refused";
  seq: number;
  code: ErrorCode;
  message: string;
  run: RunView;
}

export interface Finished {
  type: "finished";
  result: Result;
}

export interface Displaced {
  type: "displaced";
}

export interface Hint {
  type: "hint";
  seq: number;
  verdict: Verdict;
  move: Move | null;
  best: number | null;
}

export interface BoardChanged {
  type: "board";
  board: BoardView;
}

export interface Playing {
  type: "playing";
  total: number;
  playing: number;
  live: LiveEntry[];
}

export interface Standing {
  type: "standing";
  entry: Entry | null;
  would_rank: number | null;
}

export type ServerEvent = Welcome | Pong | Done | ServerError | Status | RoomChanged | Progress | Snapshot | Ack | Refused | Finished | Displaced | Hint | BoardChanged | Playing | Standing;

export interface Problem {
  code: ErrorCode;
  message: string;
}

export interface Leaderboard extends BoardView {
  you: Entry | null;
}

export interface Bar {
  label: string;
  count: number;
  yours: boolean;
}

export interface Attempt {
  run: string;
  result: Result | null;
  rank: number | null;
  percentile: number | null;
}

export interface Day {
  game: string;
  date: string;
  closed: boolean;
  seed_hash: string | null;
  seed: string | null;
  next_at: number;
  total: number;
  playing: number;
  histogram: Bar[];
  streak: number;
  you: Attempt | null;
}

export interface CalendarDay {
  date: string;
  closed: boolean;
  total: number;
  played: boolean;
}

export interface Calendar {
  game: string;
  month: string;
  today: string;
  days: CalendarDay[];
}

export interface RunRecord {
  game: string;
  seed: string;
  seed_hash: string;
  shuffle: number;
  limit_ms: number;
  deals: string[];
  moves: Move[];
  times_ms: number[];
  cards: number;
  score: number | null;
}

export interface Frame {
  time_ms: number;
  move: Move | null;
  deal: number;
  cards: number;
  piles: Record<string, number[]>;
}

export interface Rival {
  name: string;
  racer: Racer;
  run: string;
  result: Result;
}

export interface Replay {
  name: string;
  racer: Racer;
  result: Result;
  closed: boolean;
  yours: boolean;
  decks: Card[][];
  frames: Frame[];
  rivals: Rival[];
}

export interface Mistake {
  number: number;
  played: Move;
  better: Move;
  exact: boolean;
  lost_by: number;
}

export interface Analysis {
  outcome: "won" | "winnable" | "lost" | "unknown" | null;
  mistake: Mistake | null;
  best: (number | null)[];
}

export interface DealScores {
  name: string;
  run: string;
  cards: number[];
}

export interface Review extends Analysis {
  scores: DealScores[];
}

export interface ChallengeOutcome {
  name: string;
  result: Result;
  outcome: "won" | "lost" | "tied";
}

export interface Challenge {
  id: string;
  name: string;
  yours: boolean;
  result: Result;
  outcomes: ChallengeOutcome[];
}

export interface Streak {
  current: number;
  longest: number;
}

export interface Profile {
  player: string;
  name: string;
  created_at: number;
  bests: Record<string, Result>;
  streaks: Record<string, Streak>;
  history: Result[];
  challenges: Challenge[];
}

export interface Export extends Profile {
  dailies: Record<string, string[]>;
  moves: Record<string, [number, Move][]>;
}
