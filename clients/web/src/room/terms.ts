import { about } from "../games";
import type { RoomView } from "../generated/protocol";
import { lengthText } from "../ui/words";

/** The next round, in a few words. */
export function terms({ game, seconds, typed_seed }: RoomView): string {
  const { title, timed } = about(game);
  const length = `${timed ? "up to " : ""}${lengthText(seconds)}`;
  return `${title} · ${length}${typed_seed ? " · typed seed" : ""}`;
}
