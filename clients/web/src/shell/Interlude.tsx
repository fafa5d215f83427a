// Whole pages for when there is nothing else to show: waiting, or something went wrong.
import type { ComponentChildren } from "preact";
import type { Refusal } from "../net/refusal";
import { CardFace } from "../table/CardFace";
import { Page } from "./Page";

interface Props {
  title: string;
  text?: string | null;
  waiting?: boolean;
  children?: ComponentChildren;
}

export function Interlude({ title, text, waiting, children }: Props) {
  return (
    <Page title={title} narrow>
      <div class={waiting ? "interlude waiting" : "interlude"}>
        <div class="fan" aria-hidden="true">
          <CardFace card="??" />
          <CardFace card="??" />
          <CardFace card="??" />
        </div>
        <h1>{title}</h1>
        {text && <p class="muted">{text}</p>}
        {children}
      </div>
    </Page>
  );
}

const TITLES: Partial<Record<Refusal["code"], string>> = {
  offline: "You seem to be offline",
  unknown_room: "No such room",
  room_full: "There is no seat for you",
  not_found: "Nothing here",
  unknown_game: "No such game",
  bad_date: "No deal on that day",
  still_secret: "Still under wraps",
  bad_token: "That link does not work",
  busy: "The server is busy",
};

interface PendingProps {
  refusal?: Refusal | null;
  reload?(): void;
  children?: ComponentChildren;
}

/** Stands in for a page whose contents are on their way, or were refused. */
export function Pending({ refusal, reload, children }: PendingProps) {
  if (!refusal) return <Interlude title="One moment…" waiting />;
  const passing = ["offline", "busy", "store_away", "rate_limited", "internal"];
  return (
    <Interlude title={TITLES[refusal.code] ?? "That did not work"} text={refusal.message}>
      {children}
      <div class="row">
        {reload && passing.includes(refusal.code) && (
          <button type="button" class="button primary" onClick={reload}>
            Try again
          </button>
        )}
        <a class="button" href="/">
          Home
        </a>
      </div>
    </Interlude>
  );
}
