import type { Frame, Replay } from "../generated/protocol";

/** A replay whose frames each hold every pile. */
export function whole(replay: Replay): Replay {
  let piles: Frame["piles"] = {};
  const frames = replay.frames.map((frame) => {
    piles = { ...piles, ...frame.piles };
    return { ...frame, piles };
  });
  return { ...replay, frames };
}

export interface Moment {
  ms: number;
  /** Which frame of each run is on its table. */
  frames: number[];
}

/** The deal, and then one moment for each move of any of the runs, in order of time. */
export function timeline(replays: Replay[]): Moment[] {
  const moves = replays
    .flatMap(({ frames }, run) => frames.map(({ time_ms }, frame) => ({ run, frame, time_ms })))
    .filter(({ frame }) => frame > 0)
    .sort((one, other) => one.time_ms - other.time_ms);
  let frames = replays.map(() => 0);
  const deal = { ms: 0, frames };
  const moments = moves.map(({ run, frame, time_ms }) => {
    frames = frames.with(run, frame);
    return { ms: time_ms, frames };
  });
  return [deal, ...moments];
}
