import { about } from "../games";
import type { RoomView } from "../generated/protocol";
import { HowToPlay } from "../help/Steps";
import { me } from "../net/identity";
import { request, status } from "../net/link";
import { Page } from "../shell/Page";
import { Action } from "../ui/Action";
import { Name } from "../ui/Name";
import { HostSettings } from "./HostSettings";
import { Invite } from "./Invite";
import { Members } from "./Members";
import { RoomLinks } from "./RoomLinks";
import { terms } from "./terms";

export function Lobby({ room }: { room: RoomView }) {
  const hosting = room.host === me.value?.player;
  const host = room.members.find(({ player }) => player === room.host);
  const { pitch, proved_deals } = about(room.game);
  const guide = <HowToPlay game={room.game} />;
  const invite = <Invite code={room.code} />;
  return (
    <Page title={`Room ${room.code}`}>
      <section class="banner wide felt">
        <div>
          <p class="eyebrow">Room {room.code}</p>
          <h1>{terms(room)}</h1>
          <p>{(proved_deals && status.value?.solver) || pitch}</p>
        </div>
        {hosting ? (
          <Action class="button primary large" act={() => request({ type: "start" })}>
            Start the race
          </Action>
        ) : (
          <p class="patience" role="status">
            Waiting for {host ? <Name>{host.name}</Name> : "a host"} to start
          </p>
        )}
      </section>
      <div class="columns">
        <div class="stack">
          {hosting && invite}
          <Members room={room} hosting={hosting} />
        </div>
        <div class="stack">
          {hosting && <HostSettings room={room} />}
          {guide}
          {!hosting && invite}
        </div>
      </div>
      <RoomLinks code={room.code} />
    </Page>
  );
}
