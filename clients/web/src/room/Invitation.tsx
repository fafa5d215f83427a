import type { RoomView } from "../generated/protocol";
import { HowToPlay } from "../help/Steps";
import { chooseName } from "../net/identity";
import { Page } from "../shell/Page";
import { Name } from "../ui/Name";
import { NameForm } from "../ui/NameForm";
import { terms } from "./terms";

/** What a newcomer sees on following a link. */
export function Invitation({ room }: { room: RoomView }) {
  const host = room.members.find(({ player }) => player === room.host);
  const race = room.mode === "race";
  return (
    <Page title="Join the race" narrow>
      <section class="banner felt">
        <p class="eyebrow">{terms(room)}</p>
        <h1>
          {host ? <Name>{host.name}</Name> : "Someone"}{" "}
          {race ? "invites you to a race" : "is playing alone"}
        </h1>
        {race && <p>Everyone gets the same cards. No account needed.</p>}
        {race && <NameForm verb="Join" submit={chooseName} />}
        <a class={race ? undefined : "button primary"} href={`/r/${room.code}/watch`}>
          Just watch
        </a>
      </section>
      <HowToPlay game={room.game} />
    </Page>
  );
}
