import { leave } from "../net/place";
import { Action } from "../ui/Action";
import { Icon } from "../ui/Icon";

export function RoomLinks({ code }: { code: string }) {
  return (
    <div class="row">
      <a class="button quiet" href={`/r/${code}/screen`} target="_blank" rel="noopener">
        <Icon name="screen" /> Big screen
      </a>
      <Action class="button quiet" act={leave}>
        Leave room
      </Action>
    </div>
  );
}
