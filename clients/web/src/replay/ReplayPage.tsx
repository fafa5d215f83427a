import { useMemo } from "preact/hooks";
import { about, scoreText } from "../games";
import { MODES } from "../games/modes";
import type { Replay } from "../generated/protocol";
import { ChallengeButton } from "../ghost/ChallengeButton";
import { query } from "../net/api";
import { useDocument } from "../net/useDocument";
import { Pending } from "../shell/Interlude";
import { Page } from "../shell/Page";
import { navigate, parameter } from "../shell/router";
import { Icon } from "../ui/Icon";
import { bareName } from "../ui/Name";
import { momentText } from "../ui/words";
import { Player } from "./Player";
import { whole } from "./timeline";
import "./replay.css";

export function ReplayPage({ id }: { id: string }) {
  const versus = parameter("vs");
  const own = useDocument<Replay>(`/api/runs/${id}/replay`);
  const rival = useDocument<Replay>(versus && `/api/runs/${encodeURIComponent(versus)}/replay`);
  const replays = useMemo(
    () => [own.value, rival.value].flatMap((replay) => (replay ? [whole(replay)] : [])),
    [own.value, rival.value],
  );
  if (!own.value) return <Pending {...own} />;

  const { result, closed, yours, rivals } = own.value;
  const { game, mode, started_at } = result;
  const compareWith = (vs: string) =>
    navigate(query(`/runs/${id}`, { vs: vs || null }), { replace: true });
  return (
    <Page title="Replay">
      <div class="row apart">
        <div>
          <h1>Replay: {scoreText(game, result)}</h1>
          <p class="muted">
            {about(game).title} · {MODES[mode]} · {momentText(started_at)}
          </p>
        </div>
        {rivals.length > 0 && (
          <label class="switch">
            Beside
            <select
              value={versus ?? ""}
              onChange={({ currentTarget }) => compareWith(currentTarget.value)}
            >
              <option value="">nobody</option>
              {rivals.map(({ run, name, racer, result }) => (
                <option key={run} value={run}>
                  {`\u2068${bareName(name, racer)}\u2069${racer === "human" ? "" : ` (${racer})`}, ${scoreText(game, result)}`}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {rival.refusal && <p class="note">{rival.refusal.message}</p>}
      <Player key={replays.map(({ result }) => result.run).join()} replays={replays} />
      {closed ? (
        <div class="row">
          <a class="button" href={`/runs/${id}/review`}>
            <Icon name="search" /> Review
          </a>
          {yours && <ChallengeButton run={id} />}
          <a class="button" href={`/api/runs/${id}`} download={`samedeal-${id}.json`}>
            Download to verify
          </a>
        </div>
      ) : (
        <p class="note">
          Others can still play this deal, so only you can see this replay, and only the cards that
          you turned.
        </p>
      )}
    </Page>
  );
}
