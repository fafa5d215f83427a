import { useState } from "preact/hooks";
import type { Export } from "../generated/protocol";
import { call } from "../net/api";
import { erase } from "../net/identity";
import { navigate } from "../shell/router";
import { Action } from "../ui/Action";
import { Confirm } from "../ui/Dialog";
import { notify } from "../ui/Notices";
import { LoopbackNote, publicUrl, Share } from "../ui/Share";

export function Account({ token }: { token: string }) {
  const [revealed, setRevealed] = useState(false);

  async function download() {
    const data = JSON.stringify(await call<Export>("/api/me/export", { token }), null, 2);
    const href = URL.createObjectURL(new Blob([data], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "samedeal-data.json" }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  }

  async function remove() {
    await erase();
    navigate("/");
    notify("Your player and results are deleted.");
  }

  return (
    <>
      <section class="panel">
        <h2>Play on another device</h2>
        <p class="muted">
          There is no password. Whoever opens your private link becomes you, so send it only to
          yourself.
        </p>
        {revealed ? (
          <>
            {/* Browsers never send a fragment, so the token stays out of every log. */}
            <Share label="Private link" text={publicUrl(`/link#${token}`)} />
            <LoopbackNote />
          </>
        ) : (
          <button type="button" class="button" onClick={() => setRevealed(true)}>
            Show my private link
          </button>
        )}
      </section>
      <section class="panel">
        <h2>Your data</h2>
        <div class="row spread">
          <Action act={download}>Download my data</Action>
          <Confirm
            verb="Delete me"
            question="Delete your player?"
            consequence="Your name, history and places on every board are erased. This cannot be undone."
            act={remove}
          />
        </div>
      </section>
    </>
  );
}
