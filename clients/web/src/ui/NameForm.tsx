import { useId, useState } from "preact/hooks";
import { MAX_NAME_CHARS } from "../generated/facts";
import { chooseName, me } from "../net/identity";
import { Action, useTask } from "./Action";

interface Props {
  verb: string;
  submit(name: string): unknown;
  initial?: string;
}

export function NameForm({ verb, submit, initial = "" }: Props) {
  const [name, setName] = useState(initial);
  const [problem, setProblem] = useState("");
  const [busy, start] = useTask(setProblem);
  const id = useId();
  const onSubmit = (event: Event) => {
    event.preventDefault();
    setProblem("");
    start(() => submit(name));
  };
  return (
    <form class="field" onSubmit={onSubmit}>
      <label for={id}>Your name</label>
      <div class="joined">
        <input
          id={id}
          value={name}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
          required
          // The browser counts an emoji as two; the server has the last word.
          maxLength={2 * MAX_NAME_CHARS}
          dir="auto"
          autocomplete="nickname"
          enterkeyhint="go"
          aria-invalid={problem !== ""}
          aria-describedby={`${id}-problem`}
        />
        <button type="submit" class="button primary" aria-busy={busy}>
          {verb}
        </button>
      </div>
      <p id={`${id}-problem`} class="problem" role="alert">
        {problem}
      </p>
    </form>
  );
}

/** A button for something that others will see, which asks for a name if there is none yet. */
export function NamedAction({ verb, act }: { verb: string; act(): unknown }) {
  // Naming oneself must not swap the form away while it still has the action to finish.
  const [named] = useState(me.value?.named);
  if (!named) return <NameForm verb={verb} submit={(name) => chooseName(name).then(act)} />;
  return (
    <Action class="button primary large" act={act}>
      {verb}
    </Action>
  );
}
