import { about } from "../games";
import { MODES } from "../games/modes";
import type { RoomView, RoundView, RunView } from "../generated/protocol";
import { me } from "../net/identity";
import { request } from "../net/link";
import { Clock } from "../play/Clock";
import { Outcome, RunLinks } from "../play/Outcome";
import { Page } from "../shell/Page";
import { Action } from "../ui/Action";
import { Fairness } from "../ui/Fairness";
import { Name } from "../ui/Name";
import { ordinal } from "../ui/words";
import { EndRound } from "./EndRound";
import { HostSettings } from "./HostSettings";
import { Invite } from "./Invite";
import { Members } from "./Members";
import { RoomLinks } from "./RoomLinks";
import { type Placed, standings } from "./ranking";
import { restart, restartVerb } from "./restart";
import { SoloBoard } from "./SoloBoard";
import { Standings } from "./Standings";
import { terms } from "./terms";

interface Props {
  room: RoomView;
  round: RoundView;
  /** The viewer's run, which may have ended before the others. */
  own?: RunView;
}

export function Results({ room, round, own }: Props) {
  const closed = room.phase === "results";
  const race = room.mode === "race";
  const hosting = room.host === me.value?.player;
  const rows = standings(round, me.value?.player, own?.result?.cards);
  const result = own?.result ?? rows.find(({ you }) => you)?.result;
  const ownRun = own?.run ?? result?.run ?? undefined;
  const occasion = race ? `Round ${round.number}` : MODES[room.mode];

  const report = (
    <div class="stack">
      <Outcome
        eyebrow={`${about(round.game).title} · ${occasion}`}
        headline={headline(rows, closed)}
        result={result}
        caption={rows.length > 1 ? "Your result" : undefined}
        best={room.mode === "solo" ? own?.best : undefined}
      >
        {!race && (
          <Action class="button primary large" act={restart}>
            {restartVerb(room)}
          </Action>
        )}
        {race && closed && <Rematch room={room} round={round} />}
        {!closed && <Clock game={round.game} span={round} label="Round clock" />}
        {race && <EndRound room={room} />}
      </Outcome>

      {rows.length > 1 && (
        <section class="panel">
          <h2>{closed ? "Results" : "Standings so far"}</h2>
          <Standings round={round} rows={rows} ownRun={ownRun} />
        </section>
      )}
      {ownRun && <RunLinks run={ownRun} closed={closed} />}
      {room.mode === "solo" && <SoloBoard game={round.game} />}
      <Fairness {...round} />
    </div>
  );

  if (!race) {
    return (
      <Page title="Result" narrow>
        {report}
      </Page>
    );
  }
  return (
    <Page title="Results">
      <div class="columns">
        {report}
        <div class="stack">
          <Members room={room} hosting={hosting && closed} />
          {hosting && closed && <HostSettings room={room} />}
          <Invite code={room.code} />
        </div>
      </div>
      <RoomLinks code={room.code} />
    </Page>
  );
}

export function headline(rows: Placed[], closed: boolean) {
  const own = rows.find(({ you }) => you);
  const [winner, ...sharing] = rows.filter(({ rank }) => rank === 1);
  if (!winner) return "The round is over";
  if (own && (rows.length === 1 || !closed)) {
    const endings = { won: "Solved!", time: "Time’s up", resigned: "You resigned" };
    return endings[own.result?.ending ?? "time"];
  }
  if (sharing.length && (!own || own.rank === 1)) return "It’s a tie";
  if (winner.you) return "You win!";
  if (own && rows.length > 2) return `You came ${ordinal(own.rank)}`;
  return (
    <>
      <Name>{winner.name}</Name> wins
    </>
  );
}

function Rematch({ room, round }: Props) {
  const people = room.members.filter(({ racer, present }) => racer === "human" && present);
  const ready = people.filter((member) => member.ready);
  const asked = ready.some(({ player }) => player === me.value?.player);
  return (
    <>
      <div class="row spread">
        <Action
          class="button primary large"
          disabled={asked}
          act={() => request({ type: "rematch", round: round.number })}
        >
          {asked ? "Waiting for the others" : "Rematch"}
        </Action>
        {asked && room.host === me.value?.player && (
          <Action act={() => request({ type: "start" })}>Start now</Action>
        )}
      </div>
      <p role="status">
        Next: {terms(room)}
        {ready.length > 0 && ` · ${ready.length} of ${people.length} ready`}
      </p>
    </>
  );
}
