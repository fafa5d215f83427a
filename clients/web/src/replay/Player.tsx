import { useEffect, useMemo, useState } from "preact/hooks";
import type { Frame, Replay } from "../generated/protocol";
import { Chart, type Series } from "../ui/Chart";
import { IconButton } from "../ui/Icon";
import { Who } from "../ui/Name";
import { clockText, count } from "../ui/words";
import { describe, Position } from "./Position";
import { type Moment, timeline } from "./timeline";

const SPEEDS = [0.5, 1, 2, 4];
/** Thinking time past this is skipped. */
const LONGEST_PAUSE_MS = 2000;

/** Plays one run, or two side by side on the same clock. Their frames are whole. */
export function Player({ replays }: { replays: Replay[] }) {
  const moments = useMemo(() => timeline(replays), [replays]);
  const [step, setStep] = useState(0);
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const last = moments.length - 1;
  const { ms, frames } = moments[step] as Moment;
  const endMs = Math.max(moments[last]?.ms ?? 0, 1);

  useEffect(() => {
    const next = moments[step + 1];
    if (!playing || !next) return setPlaying(false);
    const timer = setTimeout(setStep, Math.min(next.ms - ms, LONGEST_PAUSE_MS) / speed, step + 1);
    return () => clearTimeout(timer);
  }, [playing, step, speed]);

  const seek = (to: number) => {
    setPlaying(false);
    setStep(Math.max(0, Math.min(to, last)));
  };
  const toggle = () => {
    if (step === last) setStep(0);
    setPlaying(!playing);
  };

  return (
    <>
      <div class="positions" data-count={replays.length}>
        {replays.map((replay, index) => (
          <Side key={replay.result.run} replay={replay} frame={frames[index] ?? 0} index={index} />
        ))}
      </div>
      <section class="panel transport" aria-label="Playback">
        <input
          type="range"
          aria-label="Position in the replay"
          aria-valuetext={`Step ${step} of ${last}, at ${clockText(ms)}`}
          max={last}
          value={step}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
        />
        <div class="row">
          <IconButton icon="left" label="Step back" onClick={() => seek(step - 1)} />
          <IconButton
            icon={playing ? "pause" : "play"}
            label={playing ? "Pause" : "Play"}
            kind="primary"
            onClick={toggle}
          />
          <IconButton icon="right" label="Step forward" onClick={() => seek(step + 1)} />
          <span class="grow">{clockText(ms)}</span>
          <select
            aria-label="Speed"
            value={speed}
            onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}
          >
            {SPEEDS.map((times) => (
              <option key={times} value={times}>
                {times}×
              </option>
            ))}
          </select>
        </div>
      </section>
      <section class="panel">
        <h2>Cards over time</h2>
        <RaceChart replays={replays} ms={ms} endMs={endMs} />
      </section>
    </>
  );
}

function Side({ replay, frame, index }: { replay: Replay; frame: number; index: number }) {
  const { move, cards } = replay.frames[frame] as Frame;
  return (
    <figure>
      <figcaption>
        <span class={`swatch series-${index}`} />
        <span class="grow">
          <Who {...replay} you={replay.yours} />
          <small>{move ? `Move ${frame}: ${describe(replay, frame - 1, move)}` : "The deal"}</small>
        </span>
        <b>{count(cards, "card")}</b>
      </figcaption>
      <Position replay={replay} frame={frame} />
    </figure>
  );
}

function RaceChart({ replays, ms, endMs }: { replays: Replay[]; ms: number; endMs: number }) {
  const [most, series] = useMemo(() => {
    const most = Math.max(1, ...replays.flatMap(({ frames }) => frames.map(({ cards }) => cards)));
    const line = ({ frames, result }: Replay): Series => ({
      steps: true,
      points: [...frames, { time_ms: endMs, cards: result.cards }]
        .filter(({ cards }, index) => index === frames.length || cards !== frames[index - 1]?.cards)
        .map(({ time_ms, cards }) => [time_ms / endMs, cards / most]),
    });
    return [most, replays.map(line)] as const;
  }, [replays]);
  return (
    <Chart
      label="Cards over time"
      series={series}
      x={[clockText(0), clockText(endMs)]}
      y={["0", String(most)]}
      cursor={ms / endMs}
    />
  );
}
