import { about } from "../games";
import { settings } from "../shell/settings";
import { CardFace } from "../table/CardFace";
import "./help.css";

/** Cards and signs, side by side. The words beside it say the same. */
export function Figure({ of }: { of: string }) {
  return (
    <div class="figure" aria-hidden="true">
      {of
        .split(" ")
        .map((token) =>
          token.length === 2 ? (
            <CardFace key={token} card={token} fourColour={settings.value.fourColour} />
          ) : (
            <span key={token}>{token}</span>
          ),
        )}
    </div>
  );
}

export function Steps({ game }: { game: string }) {
  return (
    <ol class="steps">
      {about(game).steps.map(({ figure, title, text }) => (
        <li key={title}>
          <Figure of={figure} />
          <p>
            <b>{title}</b> {text}
          </p>
        </li>
      ))}
    </ol>
  );
}

export function HowToPlay({ game }: { game: string }) {
  return (
    <section class="panel">
      <header>
        <h2>How to play</h2>
        <a href={`/help/${game}`}>Full rules</a>
      </header>
      <Steps game={game} />
    </section>
  );
}

export function Keys({ game }: { game: string }) {
  return (
    <dl class="keys">
      {about(game).keys.map(([key, effect]) => (
        <div key={key}>
          <dt>
            <kbd>{key}</kbd>
          </dt>
          <dd>{effect}</dd>
        </div>
      ))}
    </dl>
  );
}
