import { useState } from "preact/hooks";
import { about, eachGame } from "../games";
import type { Configure, RoomView } from "../generated/protocol";
import { request } from "../net/link";
import { useTask } from "../ui/Action";
import { Choice } from "../ui/Choice";
import { notify } from "../ui/Notices";
import { lengthText } from "../ui/words";

const MAX_SEED_CHARS = 200;

export function HostSettings({ room }: { room: RoomView }) {
  const { game, seconds, typed_seed } = room;
  const [seed, setSeed] = useState("");
  const [problem, setProblem] = useState("");
  const [proving, prove] = useTask(setProblem);
  const lengths = new Set([...about(game).lengths, seconds].sort((a, b) => a - b));

  const configure = (changes: Partial<Configure>) =>
    request({ type: "configure", game, seconds, seed: (typed_seed && seed) || null, ...changes });
  const choose = (changes: Partial<Configure>) =>
    configure(changes).catch(({ message }) => notify(message));
  const submitSeed = (event: Event) => {
    event.preventDefault();
    setProblem("");
    prove(() => configure({ seed: seed || null }));
  };

  return (
    <section class="panel">
      <h2>Next round</h2>
      <Choice
        label="Game"
        options={eachGame()}
        value={game}
        onChange={(game) => choose({ game, seconds: null, seed: null })}
      />
      <label class="switch">
        {about(game).timed ? "Time limit" : "Length"}
        <select
          value={seconds}
          onChange={({ currentTarget }) => choose({ seconds: Number(currentTarget.value) })}
        >
          {[...lengths].map((length) => (
            <option key={length} value={length}>
              {lengthText(length)}
            </option>
          ))}
        </select>
      </label>
      <details>
        <summary>Play a known deal</summary>
        <form class="field" onSubmit={submitSeed}>
          <label for="seed">Seed</label>
          <div class="joined">
            <input
              id="seed"
              value={seed}
              onInput={({ currentTarget }) => setSeed(currentTarget.value)}
              maxLength={MAX_SEED_CHARS}
              autocapitalize="off"
              autocomplete="off"
              spellcheck={false}
            />
            <button type="submit" class="button" aria-busy={proving}>
              {typed_seed && !seed ? "Use no seed" : "Use seed"}
            </button>
          </div>
          <p class={problem ? "problem" : "muted"} role="status">
            {problem ||
              (typed_seed
                ? "The next round is dealt from your seed."
                : "Any text will do: the same seed always gives the same cards.")}
          </p>
        </form>
      </details>
    </section>
  );
}
