import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTask } from "./Action";
import { IconButton } from "./Icon";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removing, gives the focus back to whatever opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose} closedby="any">
      <h2 id={id}>{title}</h2>
      {children}
      <IconButton icon="close" label="Close" kind="dismiss" onClick={onClose} />
    </dialog>
  );
}

interface ConfirmProps {
  /** The words on the button that asks, and on the one that agrees. */
  verb: string;
  question: string;
  consequence: string;
  act(): unknown;
  class?: string;
}

/** A button for something that cannot be taken back. */
export function Confirm({ verb, question, consequence, act, class: kind }: ConfirmProps) {
  const [asking, setAsking] = useState(false);
  const [busy, start] = useTask();
  const close = () => setAsking(false);
  const agree = () => {
    close();
    start(act);
  };
  return (
    <>
      <button
        type="button"
        class={kind ?? "button"}
        aria-busy={busy}
        onClick={() => setAsking(true)}
      >
        {verb}
      </button>
      {asking && (
        <Dialog title={question} onClose={close}>
          <p>{consequence}</p>
          <div class="row">
            <button type="button" class="button" onClick={close}>
              Cancel
            </button>
            <button type="button" class="button danger" onClick={agree}>
              {verb}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
