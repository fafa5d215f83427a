import { MODES } from "../games/modes";
import type { RoomView, RoundView } from "../generated/protocol";
import { me } from "../net/identity";

import { Gauge } from "../play/Gauge";
import { PlayScreen } from "../play/PlayScreen";
import { Rivals } from "../play/Rivals";
import { useRun } from "../play/useRun";
import type { Run } from "../run/run";
import { Action } from "../ui/Action";
import { Confirm } from "../ui/Dialog";
import { ordinal } from "../ui/words";
import { EndRound } from "./EndRound";
import { standings } from "./ranking";
import { restart, restartVerb } from "./restart";

interface Props {
  room: RoomView;
  round: RoundView;
  run: Run;
}

/** The player's run in a room of any kind. */
export function Race({ room, round, run }: Props) {
  const contested = round.seats.length > 1;
  return (
    <PlayScreen
      key={run.view.run}
      run={run}
      title={MODES[room.mode]}
      place={contested && <Place round={round} run={run} />}
      rivals={contested && <Field round={round} run={run} />}
      action={!contested && room.mode !== "race" && <Restart room={room} run={run} />}
      menu={<EndRound room={room} />}
    />
  );
}

function useStandings({ round, run }: Omit<Props, "room">) {
  const cards = useRun(run, ({ position }) => position.cards);
  return standings(round, me.value?.player, cards);
}

function Place(props: Omit<Props, "room">) {
  const rows = useStandings(props);
  return (
    <Gauge label="Place" kind="place">
      {ordinal(rows.find(({ you }) => you)?.rank ?? rows.length)}
      <small>/{rows.length}</small>
    </Gauge>
  );
}

function Field(props: Omit<Props, "room">) {
  return <Rivals game={props.round.game} runners={useStandings(props)} race />;
}

function Restart({ room, run }: Omit<Props, "round">) {
  const begun = useRun(run, ({ moves, over }) => moves.length > 0 && !over);

  if (!begun) return <Action act={restart}>{restartVerb(room)}</Action>;
  return (
    <Confirm
      verb={restartVerb(room)}
      question="Give up this run?"
      consequence="It ends now, with the cards that you have so far."
      act={restart}
    />
  );
}
