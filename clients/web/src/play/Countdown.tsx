import { useEffect } from "preact/hooks";
import { about } from "../games";
import type { RoundView } from "../generated/protocol";
import { useSince } from "../net/clock";
import { settings } from "../shell/settings";
import { useTitle } from "../shell/useTitle";
import { cue } from "../table/cues";
import { count } from "../ui/words";

/** Holds the felt until the cards arrive. */
export function Countdown({ round }: { round: RoundView }) {
  const left = Math.max(0, Math.ceil(-useSince(round.starts_at) / 1000));
  const { title, pitch } = about(round.game);
  const racers = round.seats.length;
  useTitle("Get ready");
  useEffect(() => {
    if (left) cue("tick", settings.value);
    // The cards can replace this screen before it has drawn the end of the count.
    if (left === 1) return () => cue("go", settings.value);
  }, [left]);
  return (
    <main class="countdown felt">
      <h1>{title}</h1>
      <p>{pitch}</p>
      <div role="status">{left > 0 && <b key={left}>{left}</b>}</div>
      {racers > 1 && <p>{count(racers, "racer")}, one deal</p>}
      <small class="muted">Seed hash {round.seed_hash}</small>
    </main>
  );
}
