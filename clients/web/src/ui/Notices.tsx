import { signal } from "@preact/signals";

const SHOWN_MS = 5000;

const notice = signal<string | null>(null);
let timer: number | undefined;

/** Say something in passing, at the foot of the screen. */
export function notify(text: string): void {
  notice.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (notice.value = null), SHOWN_MS);
}

export function Notices() {
  return (
    <div class="notices" role="status">
      {notice.value && <p key={notice.value}>{notice.value}</p>}
    </div>
  );
}
