import { link, status } from "../net/link";

/** A quiet word while the server is out of reach, or cannot store moves. */
export function LinkStatus() {
  const trouble = link.value === "down" ? "Reconnecting…" : status.value?.store;
  return (
    <div class="link-status" role="status">
      {trouble && <p>{trouble}</p>}
    </div>
  );
}
