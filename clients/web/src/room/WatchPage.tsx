import { useLayoutEffect } from "preact/hooks";
import { about } from "../games";
import type { RoomView, RoundView } from "../generated/protocol";
import { HowToPlay } from "../help/Steps";
import { useSince } from "../net/clock";
import { barred, enter, room } from "../net/place";
import { Clock } from "../play/Clock";
import { BigScreen } from "../shell/BigScreen";
import { Pending } from "../shell/Interlude";
import { Page } from "../shell/Page";
import { Fairness } from "../ui/Fairness";
import { Icon } from "../ui/Icon";
import { EndRound } from "./EndRound";
import { Members } from "./Members";
import { headline } from "./Results";
import { RoomLinks } from "./RoomLinks";
import { standings } from "./ranking";
import { Standings } from "./Standings";
import { terms } from "./terms";

/** A room, for someone with no name and no seat. */
export function WatchPage({ code, big }: { code: string; big: boolean }) {
  const watch = () => enter({ type: "watch", code });
  useLayoutEffect(watch, [code]);
  const view = room.value;
  if (view?.code !== code) return <Pending refusal={barred.value} reload={watch} />;
  if (!big) return <Gallery room={view} />;
  return (
    <BigScreen title={`Room ${code}`} join={view.mode === "race" ? `/r/${code}` : null} code={code}>
      <header>
        <Billing room={view} />
      </header>
      {view.round ? <Field round={view.round} /> : <Members room={view} />}
    </BigScreen>
  );
}

/** `late` is for a member who arrived during the round. */
export function Gallery({ room, late }: { room: RoomView; late?: boolean }) {
  const { code, round } = room;
  return (
    <Page title={`Watching ${code}`}>
      <section class="banner wide felt">
        <Billing room={room} />
      </section>
      {late && <p class="note">This round had already begun. You have a seat in the next one.</p>}
      <div class="columns">
        {round && (
          <section class="panel">
            <h2>{room.phase === "racing" ? "Live" : "Results"}</h2>
            <Field round={round} />
            <Fairness {...round} />
            <EndRound room={room} />
          </section>
        )}
        {room.mode === "race" && !late && <Members room={room} />}
        {(late || !round) && <HowToPlay game={room.game} />}
      </div>
      {late ? (
        <RoomLinks code={code} />
      ) : (
        <div class="row">
          {room.mode === "race" && (
            <a class="button primary" href={`/r/${code}`}>
              Join the race
            </a>
          )}
          <a class="button" href={`/r/${code}/screen`}>
            <Icon name="screen" /> Big screen
          </a>
        </div>
      )}
    </Page>
  );
}

function Field({ round }: { round: RoundView }) {
  return <Standings round={round} rows={standings(round)} />;
}

function Billing({ room }: { room: RoomView }) {
  const { round, phase } = room;
  const played = round && (phase === "racing" || phase === "results");
  const waiting = phase === "dealing" ? "Finding a winnable deal" : "Waiting for the start";
  return (
    <>
      <div>
        <p class="eyebrow">
          {played ? `${about(round.game).title} · Round ${round.number}` : terms(room)}
        </p>
        <h1 aria-live="polite">
          {!played && waiting}
          {played && phase === "results" && headline(standings(round), true)}
          {played && phase === "racing" && <Starting round={round} />}
        </h1>
      </div>
      {played && phase === "racing" && <Clock game={round.game} span={round} />}
    </>
  );
}

function Starting({ round }: { round: RoundView }) {
  const left = Math.ceil(-useSince(round.starts_at) / 1000);
  return <>{left > 0 ? `Starting in ${left}` : "The race is on"}</>;
}
