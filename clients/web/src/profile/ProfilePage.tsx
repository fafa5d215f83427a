import { about, GAME_NAMES, scoreText } from "../games";
import type { Challenge, Profile } from "../generated/protocol";
import { chooseName, me } from "../net/identity";
import { useDocument } from "../net/useDocument";
import { Interlude, Pending } from "../shell/Interlude";
import { Page } from "../shell/Page";
import { Figures } from "../ui/Figures";
import { Name } from "../ui/Name";
import { NameForm } from "../ui/NameForm";
import { notify } from "../ui/Notices";
import { count, momentText } from "../ui/words";
import { Account } from "./Account";
import { History } from "./History";

export function ProfilePage() {
  const guest = me.value;
  const profile = useDocument<Profile>(guest && "/api/me");
  if (!guest) {
    return (
      <Interlude
        title="No player yet"
        text="Choose a name and your bests, streaks and history will gather here. If you already play on another device, open the private link from your profile there."
      >
        <NameForm verb="Save" submit={chooseName} />
      </Interlude>
    );
  }
  if (!profile.value) return <Pending {...profile} />;

  const { bests, streaks, history, challenges } = profile.value;
  const rename = (name: string) => chooseName(name).then(() => notify("Your name is saved."));
  return (
    <Page title="Profile">
      <section class="banner wide felt">
        <h1>
          <Name>{guest.name}</Name>
        </h1>
        <NameForm verb="Rename" initial={guest.name} submit={rename} />
      </section>
      <div class="columns">
        {GAME_NAMES.map((game) => {
          const best = bests[game];
          const { current = 0, longest = 0 } = streaks[game] ?? {};
          return (
            <section key={game} class="panel">
              <h2>{about(game).title}</h2>
              <Figures
                of={{
                  Best: best ? <a href={`/runs/${best.run}`}>{scoreText(game, best)}</a> : "–",
                  Streak: count(current, "day"),
                  Longest: count(longest, "day"),
                }}
              />
            </section>
          );
        })}
        <History history={history} />
        <div class="stack">
          {challenges.length > 0 && <Challenges challenges={challenges} />}
          <Account token={guest.token} />
        </div>
      </div>
    </Page>
  );
}

function Challenges({ challenges }: { challenges: Challenge[] }) {
  return (
    <section class="panel">
      <h2>Your ghosts</h2>
      <ul class="rows">
        {challenges.map(({ id, result, outcomes }) => (
          <li key={id}>
            <span class="grow">
              <a href={`/g/${id}`}>
                {about(result.game).title}, {scoreText(result.game, result)}
              </a>
              <small>{momentText(result.started_at)}</small>
            </span>
            {outcomes.length
              ? `beaten by ${outcomes.filter(({ outcome }) => outcome === "won").length} of ${outcomes.length}`
              : "not raced yet"}
          </li>
        ))}
      </ul>
    </section>
  );
}
