import { useEffect } from "preact/hooks";
import { about } from "../games";
import type { RoomView } from "../generated/protocol";
import { me } from "../net/identity";
import { lastRoom } from "../net/place";
import { useDocument } from "../net/useDocument";
import { Icon } from "../ui/Icon";

/** The way back to the last room, while there is something in it to go back to. */
export function Unfinished() {
  const code = lastRoom.value;
  const { value: room, refusal } = useDocument<RoomView>(code && `/api/rooms/${code}`);
  useEffect(() => {
    if (refusal?.code === "unknown_room") lastRoom.value = null;
  }, [refusal]);
  if (!room || room.mode === "practice") return null;

  const isMe = ({ player }: { player: string }) => player === me.value?.player;
  const playing = room.round?.seats.some((seat) => isMe(seat) && !seat.result);
  const awaited = room.mode === "race" && room.members.some((one) => one.present && !isMe(one));
  if (!playing && !awaited) return null;
  return (
    <a class="button back" href={`/r/${code}`}>
      {playing ? `Back to your ${about(room.game).title} game` : `Back to room ${code}`}
      <Icon name="right" />
    </a>
  );
}
