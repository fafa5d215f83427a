import type { RoomView } from "../generated/protocol";
import { status } from "../net/link";
import { leave } from "../net/place";
import { Interlude } from "../shell/Interlude";
import { Action } from "../ui/Action";

export function Dealing({ room }: { room: RoomView }) {
  const usual = "Every deal is proved winnable before it is offered. Play starts by itself.";
  return (
    <Interlude title="Finding a winnable deal" text={status.value?.solver ?? usual} waiting>
      <Action act={leave}>{room.mode === "race" ? "Leave room" : "Cancel"}</Action>
    </Interlude>
  );
}
