import { useLayoutEffect, useState } from "preact/hooks";
import type { RoomView } from "../generated/protocol";
import { becomeSomeoneElse, me } from "../net/identity";
import { barred, enter, room, run } from "../net/place";
import { useDocument } from "../net/useDocument";
import { Barred } from "../play/Barred";
import { Countdown } from "../play/Countdown";
import { useOnTable } from "../play/useRun";
import { Pending } from "../shell/Interlude";
import { Dialog } from "../ui/Dialog";
import { NameForm } from "../ui/NameForm";
import { Dealing } from "./Dealing";
import { Invitation } from "./Invitation";
import { Lobby } from "./Lobby";
import { Race } from "./Race";
import { Results } from "./Results";
import { restarting } from "./restart";
import { Gallery } from "./WatchPage";
import "./room.css";

/** A room, as one of its members sees it. */
export function RoomPage({ code }: { code: string }) {
  const guest = me.value;
  // Whoever has chosen a name walks straight in. Others are asked for one, unless they are back.
  const [known] = useState(guest?.named || room.value?.code === code);
  const seen = useDocument<RoomView>(known && guest ? null : `/api/rooms/${code}`);
  const returning = seen.value?.members.some(({ player }) => player === guest?.player);
  if (guest && (known || guest.named || returning)) return <Inside code={code} />;
  return seen.value ? <Invitation room={seen.value} /> : <Pending {...seen} />;
}

function Inside({ code }: { code: string }) {
  const join = (takeover = false) => enter({ type: "join", code }, takeover);
  useLayoutEffect(join, [code]);
  const onTable = useOnTable(run.value);
  const view = room.value;

  if (barred.value) {
    return (
      <Barred refusal={barred.value} enter={join} instead={<SomeoneElse join={join} />}>
        {barred.value.code !== "unknown_room" && (
          <a class="button primary" href={`/r/${code}/watch`}>
            Watch instead
          </a>
        )}
      </Barred>
    );
  }
  if (view?.code !== code) return <Pending />;
  const { phase, round } = view;
  if (round && run.value && onTable) return <Race room={view} round={round} run={run.value} />;
  if (phase === "dealing") return <Dealing room={view} />;
  if (phase === "lobby" || !round) return <Lobby room={view} />;

  const seat = round.seats.find(({ player }) => player === me.value?.player);
  if (phase === "racing" && !seat) return <Gallery room={view} late />;
  if (phase === "racing" && !run.value && !seat?.result) return <Countdown round={round} />;
  if (restarting.value) return <main class="countdown felt" />;
  return <Results room={view} round={round} own={run.value?.view} />;
}

function SomeoneElse({ join }: { join(): void }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setAsking(true)}>
        Join as someone else
      </button>
      {asking && (
        <Dialog title="Join as someone else" onClose={() => setAsking(false)}>
          <p class="muted">This second player lasts for as long as this tab is open.</p>
          <NameForm verb="Join" submit={(name) => becomeSomeoneElse(name).then(() => join())} />
        </Dialog>
      )}
    </>
  );
}
