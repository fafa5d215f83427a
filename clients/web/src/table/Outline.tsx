import { DECK_SIZE, GAMES, type GameName, RANKS, UNSEEN } from "../generated/facts";
import { rulesOf } from "../rules";
import { slotsOf } from "../rules/base";
import { layoutOf } from "./layouts";

const HEIGHT = 20;
const PITCH = 4;

/** A rival's piles as bars: columns hang from the top, and the other piles rise from the bottom. */
export function Outline({
  game,
  outline,
}: {
  game: string;
  outline?: readonly number[] | undefined;
}) {
  const { piles } = GAMES[game as GameName];
  const opening = rulesOf(game).start(() => Array(DECK_SIZE).fill(UNSEEN));
  const { places } = layoutOf(game).arrangements[0].place(HEIGHT, (row) => row);
  let tracks = "";
  let bars = "";
  piles.forEach((pile, index) => {
    const dealt = slotsOf(opening, pile).length;
    const size = outline?.[index] ?? dealt;
    const fan = places[pile]?.fan;
    const hangs = fan && !fan.most;
    // A pile that starts small is measured against a whole suit.
    const full = Math.max(dealt > 1 ? dealt : RANKS.length, size);
    const length = (HEIGHT * size) / full;
    const x = index * PITCH + (hangs ? 0 : PITCH / 2);
    tracks += `M${x} 0h3v${HEIGHT}h-3Z`;
    bars += `M${x} ${hangs ? 0 : HEIGHT - length}h3v${length}h-3Z`;
  });
  return (
    <svg
      class="outline"
      viewBox={`0 0 ${piles.length * PITCH + 1} ${HEIGHT}`}
      fill="currentColor"
      aria-hidden="true"
    >
      <path d={tracks} opacity=".16" />
      <path d={bars} />
    </svg>
  );
}
