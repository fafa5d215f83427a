import { useState } from "preact/hooks";
import type { Challenge } from "../generated/protocol";
import { call } from "../net/api";
import { chooseName, me } from "../net/identity";
import { Action } from "../ui/Action";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { NameForm } from "../ui/NameForm";
import { LoopbackNote, publicUrl, Share } from "../ui/Share";

/** Turns one of the player's runs into a link that a friend can race. */
export function ChallengeButton({ run }: { run: string }) {
  const [shown, setShown] = useState<Challenge | "name" | null>(null);
  const create = async () => {
    const token = me.value?.token;
    setShown(await call<Challenge>(`/api/runs/${run}/challenge`, { token, method: "POST" }));
  };
  return (
    <>
      <Action act={() => (me.value?.named ? create() : setShown("name"))}>
        <Icon name="ghost" /> Challenge a friend
      </Action>
      {shown && (
        <Dialog title="Challenge a friend" onClose={() => setShown(null)}>
          <p>They race your ghost on the same hidden deal, whenever they like.</p>
          {shown === "name" ? (
            <NameForm verb="Make the link" submit={(name) => chooseName(name).then(create)} />
          ) : (
            <>
              <ChallengeLink id={shown.id} />
              <p class="muted">
                See how they did on <a href={`/g/${shown.id}`}>the challenge’s page</a>, which your
                profile lists.
              </p>
            </>
          )}
        </Dialog>
      )}
    </>
  );
}

export function ChallengeLink({ id }: { id: string }) {
  return (
    <>
      <Share label="Challenge link" text={publicUrl(`/g/${id}`)} />
      <LoopbackNote />
    </>
  );
}
