import { useState } from "preact/hooks";
import { Board, Playing } from "../boards/Board";
import { about, eachGame, favourite } from "../games";
import { Figure } from "../help/Steps";
import { chooseName, me } from "../net/identity";
import { status } from "../net/link";
import { open } from "../net/place";
import { useBoard } from "../net/useBoard";
import { Page } from "../shell/Page";
import { Action } from "../ui/Action";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { Icon, type IconName } from "../ui/Icon";
import { NameForm } from "../ui/NameForm";
import { JoinByCode } from "./JoinByCode";
import { Unfinished } from "./Unfinished";
import "./home.css";

export function HomePage() {
  const game = favourite.value;
  const { pitch, proved_deals } = about(game);
  return (
    <Page title="Race at solitaire">
      <Unfinished />
      <section class="hero felt">
        <div class="stack">
          <h1>
            Same cards. <em>Who’s faster?</em>
          </h1>
          <Choice
            label="Game"
            options={eachGame()}
            value={game}
            onChange={(game) => (favourite.value = game)}
          />
          <p>{(proved_deals && status.value?.solver) || pitch}</p>
        </div>
        <div class="twins" aria-hidden="true">
          <Figure of="AD KS QH" />
          <span>=</span>
          <Figure of="AD KS QH" />
        </div>
        <div class="ways">
          <RaceAFriend game={game} />
          <a class="way" href={`/daily/${game}`}>
            <Way icon="calendar" title="Today’s challenge" text="One deal for the whole world" />
          </a>
          <Action class="way" act={() => open({ type: "solo", game })}>
            <Way icon="play" title="Play solo" text="Beat your own best" />
          </Action>
        </div>
      </section>
      <div class="columns">
        <Today game={game} />
        <div class="stack">
          <JoinByCode />
          <section class="panel">
            <h2>New to {about(game).title}?</h2>
            <p class="muted">It takes a minute to learn, and practice comes with hints.</p>
            <div class="row spread">
              <a class="button" href={`/help/${game}`}>
                Learn the rules
              </a>
              <Action act={() => open({ type: "practise", game })}>Practise</Action>
            </div>
          </section>
        </div>
      </div>
    </Page>
  );
}

function Way({ icon, title, text }: { icon: IconName; title: string; text: string }) {
  return (
    <>
      <Icon name={icon} />
      <b>{title}</b> <small>{text}</small>
    </>
  );
}

function RaceAFriend({ game }: { game: string }) {
  const [asking, setAsking] = useState(false);
  const create = () => open({ type: "create", game });
  return (
    <>
      <Action class="way primary" act={() => (me.value?.named ? create() : setAsking(true))}>
        <Way icon="flag" title="Race a friend" text="Send a link, start together" />
      </Action>
      {asking && (
        <Dialog title="Who’s racing?" onClose={() => setAsking(false)}>
          <NameForm verb="Create room" submit={(name) => chooseName(name).then(create)} />
        </Dialog>
      )}
    </>
  );
}

function Today({ game }: { game: string }) {
  const followed = useBoard("daily", game);
  return (
    <section class="panel">
      <header>
        <h2>Today’s board</h2>
        <a href={`/boards/daily/${game}`}>Full board</a>
      </header>
      <Board {...followed} rows={5} />
      <Playing {...followed} rows={3} />
    </section>
  );
}
