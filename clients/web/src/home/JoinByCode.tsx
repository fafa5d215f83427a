import { useState } from "preact/hooks";
import { CODE_LENGTH } from "../generated/facts";
import { call } from "../net/api";
import { Refusal } from "../net/refusal";
import { findCode } from "../room/code";
import { navigate } from "../shell/router";
import { useTask } from "../ui/Action";

export function JoinByCode() {
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState("");
  const [busy, start] = useTask(setProblem);

  // Looking first keeps a mistyped code in its box, where it can be put right.
  async function join() {
    const code = findCode(typed);
    if (code.length !== CODE_LENGTH) {
      throw new Refusal("unknown_room", `A room code has ${CODE_LENGTH} letters.`);
    }
    await call(`/api/rooms/${code}`);
    navigate(`/r/${code}`);
  }

  const onSubmit = (event: Event) => {
    event.preventDefault();
    setProblem("");
    start(join);
  };

  return (
    <form class="panel" onSubmit={onSubmit}>
      <h2>Been invited?</h2>
      <div class="field">
        <label for="code">Room code</label>
        <div class="joined">
          <input
            id="code"
            class="typed-code"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            required
            autocapitalize="characters"
            autocomplete="off"
            spellcheck={false}
            enterkeyhint="go"
          />
          <button type="submit" class="button" aria-busy={busy}>
            Join
          </button>
        </div>
        <p class="problem" role="alert">
          {problem}
        </p>
      </div>
    </form>
  );
}
