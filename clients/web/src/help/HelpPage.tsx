import { about, eachGame } from "../games";
import { open, room } from "../net/place";
import { Page } from "../shell/Page";
import { Action } from "../ui/Action";
import { Tabs } from "../ui/Choice";
import { Keys, Steps } from "./Steps";

export function HelpPage({ game }: { game: string }) {
  const { title, pitch, rules, advice } = about(game);
  return (
    <Page title={`How to play ${title}`} narrow>
      <Tabs label="Game" links={eachGame((game) => `/help/${game}`)} current={`/help/${game}`} />
      <div>
        <h1>How to play {title}</h1>
        <p class="muted">{pitch}</p>
      </div>
      <section class="panel">
        <Steps game={game} />
        {room.value?.mode !== "race" && (
          <Action class="button primary" act={() => open({ type: "practise", game })}>
            Practise with hints
          </Action>
        )}
      </section>
      <Points title="The rules" points={rules} />
      <Points title="Playing well" points={advice} />
      <section class="stack">
        <h2>Keys</h2>
        <Keys game={game} />
      </section>
    </Page>
  );
}

function Points({ title, points }: { title: string; points: string[] }) {
  return (
    <section class="stack">
      <h2>{title}</h2>
      <ul class="points">
        {points.map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
    </section>
  );
}
