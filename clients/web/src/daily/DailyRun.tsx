import { me } from "../net/identity";
import type { Followed } from "../net/useBoard";
import { Gauge } from "../play/Gauge";
import { PlayScreen } from "../play/PlayScreen";
import { Rivals, type Runner } from "../play/Rivals";
import { useRun } from "../play/useRun";
import type { Run } from "../run/run";
import { ordinal } from "../ui/words";

interface Props extends Followed {
  run: Run;
}

export function DailyRun(props: Props) {
  const { run, standing } = props;
  const rank = standing?.entry?.rank ?? standing?.would_rank;
  return (
    <PlayScreen
      run={run}
      title="Daily"
      place={<Gauge label="Would be">{rank ? ordinal(rank) : "–"}</Gauge>}
      rivals={<Others {...props} />}
    />
  );
}

function Others({ run, board }: Props) {
  const cards = useRun(run, ({ position }) => position.cards) ?? 0;
  const { player = "", name = "" } = me.value ?? {};
  const others = board?.live.filter((entry) => entry.player !== player) ?? [];
  if (!others.length) return <p class="rivals alone">Nobody else is playing right now</p>;
  const runners: Runner[] = [...others, { player, name, cards }]
    .map((entry) => ({ ...entry, you: entry.player === player }))
    .sort((one, other) => other.cards - one.cards);
  return <Rivals game={run.view.game} runners={runners} />;
}
