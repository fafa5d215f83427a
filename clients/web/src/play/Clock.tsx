import { useEffect } from "preact/hooks";
import { about } from "../games";
import { useSince } from "../net/clock";
import { settings } from "../shell/settings";
import { cue } from "../table/cues";
import { clockText } from "../ui/words";

const URGENT_S = 10;
const WARNED_S = 60;

interface Props {
  game: string;
  span: { starts_at: number; deadline_at: number };
  /** Where the clock stopped, in milliseconds from the start. */
  stoppedMs?: number;
  ticks?: boolean;
  /** What it is called while it counts up. */
  label?: string;
}

/** Counts down, or in a timed game up, until the limit comes near. */
export function Clock({ game, span, stoppedMs, ticks, label = "Time" }: Props) {
  const limit = span.deadline_at - span.starts_at;
  const running = useSince(span.starts_at);
  const elapsed = Math.min(Math.max(stoppedMs ?? running, 0), limit);
  const left = Math.ceil((limit - elapsed) / 1000);
  const live = stoppedMs === undefined;
  const urgent = live && left > 0 && left <= URGENT_S;
  const down = !about(game).timed || (live && left <= WARNED_S);

  useEffect(() => {
    if (urgent && ticks) cue("tick", settings.value);
  }, [left]);

  return (
    <div class={urgent ? "gauge clock urgent" : "gauge clock"}>
      <span>{down ? "Time left" : label}</span>
      <b role="timer" key={urgent && left}>
        {clockText(down ? left * 1000 : elapsed)}
      </b>
      <span class="visually-hidden" role="status">
        {urgent && "The last ten seconds"}
      </span>
    </div>
  );
}
