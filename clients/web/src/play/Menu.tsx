import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Keys, Steps } from "../help/Steps";
import { request } from "../net/link";
import type { Run } from "../run/run";
import { SettingsForm } from "../shell/SettingsForm";
import { Confirm, Dialog } from "../ui/Dialog";
import { Fairness } from "../ui/Fairness";
import { IconButton } from "../ui/Icon";

interface Props {
  run: Run;
  title: string;
  children: ComponentChildren;
}

/** All that a player needs now and then, kept off the table. */
export function Menu({ run, title, children }: Props) {
  const [open, setOpen] = useState(false);
  const { game, mode, seed_hash } = run.view;
  const resign = () => request({ type: "resign", run: run.view.run });
  return (
    <>
      <IconButton icon="menu" label="Menu" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <p class="muted">The clock keeps running.</p>
          <div class="row">
            <a class="button" href="/">
              Home
            </a>
            <Confirm
              verb="Resign"
              question="Resign this run?"
              consequence={`It ends now, with the cards that you have so far.${mode === "daily" ? " There is no second attempt." : ""}`}
              act={resign}
            />
            {children}
          </div>
          <SettingsForm />
          <details>
            <summary>How to play</summary>
            <Steps game={game} />
          </details>
          <details>
            <summary>Keys</summary>
            <Keys game={game} />
          </details>
          <Fairness seed={null} seed_hash={seed_hash} />
        </Dialog>
      )}
    </>
  );
}
