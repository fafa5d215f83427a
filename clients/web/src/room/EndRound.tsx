import type { RoomView } from "../generated/protocol";
import { me } from "../net/identity";
import { request } from "../net/link";
import { Confirm } from "../ui/Dialog";

/** Offered to the host of a race that somebody has won. */
export function EndRound({ room }: { room: RoomView }) {
  const won = room.round?.seats.some(({ result }) => result?.ending === "won");
  if (room.phase !== "racing" || room.host !== me.value?.player || !won) return null;
  return (
    <Confirm
      verb="End round"
      question="End the round for everyone?"
      consequence="Those still playing are ranked by the cards that they have now."
      act={() => request({ type: "end" })}
    />
  );
}
