import { useEffect } from "preact/hooks";
import { about, scoreText } from "../games";
import type { Challenge } from "../generated/protocol";
import { HowToPlay } from "../help/Steps";
import { open } from "../net/place";
import { useDocument } from "../net/useDocument";
import { Outcome } from "../play/Outcome";
import { Pending } from "../shell/Interlude";
import { Page } from "../shell/Page";
import { Name, Who } from "../ui/Name";
import { NamedAction } from "../ui/NameForm";
import { ChallengeLink } from "./ChallengeButton";

const OUTCOMES = { won: "beat the ghost", lost: "lost to the ghost", tied: "tied with the ghost" };

export function GhostPage({ id }: { id: string }) {
  const challenge = useDocument<Challenge>(`/api/challenges/${id}`);
  // Its player leaves to send the link, and comes back to see who has raced.
  useEffect(() => {
    addEventListener("focus", challenge.reload);
    return () => removeEventListener("focus", challenge.reload);
  });
  if (!challenge.value) return <Pending {...challenge} />;
  const { name, yours, result, outcomes } = challenge.value;
  const { game } = result;
  const dare = (
    <>
      Can you beat <Name>{name}</Name>?
    </>
  );
  return (
    <Page title="Ghost challenge" narrow>
      <Outcome
        eyebrow={`${about(game).title} · Ghost challenge`}
        headline={yours ? "Your ghost is waiting" : dare}
        result={{ ...result, unranked: null }}
      >
        {!yours && (
          <>
            <p>You get the same cards, and race a recording of their run.</p>
            <NamedAction
              verb="Race the ghost"
              act={() => open({ type: "accept", challenge: id })}
            />
          </>
        )}
      </Outcome>
      {yours && (
        <section class="panel">
          <h2>Send the link</h2>
          <ChallengeLink id={id} />
        </section>
      )}
      {(yours || outcomes.length > 0) && (
        <section class="panel">
          <h2>Who has raced it</h2>
          {outcomes.length ? (
            <ul class="rows">
              {outcomes.map(({ name, result, outcome }) => (
                <li key={name + result.started_at}>
                  <span class="grow">
                    <Who name={name} />
                    <small>{OUTCOMES[outcome]}</small>
                  </span>
                  <b>{scoreText(game, result)}</b>
                </li>
              ))}
            </ul>
          ) : (
            <p class="empty">Nobody yet. Each friend’s first race will show here.</p>
          )}
        </section>
      )}
      {!yours && <HowToPlay game={game} />}
    </Page>
  );
}
