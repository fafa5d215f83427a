// Where this tab is playing or watching: one room or one daily run, kept across reconnects.
import { batch, signal } from "@preact/signals";
import type * as Protocol from "../generated/protocol";
import { Run } from "../run/run";
import { address, navigate } from "../shell/router";
import { notify } from "../ui/Notices";
import { greet, signIn } from "./identity";
import { link, listen, request, sendMove, Wish } from "./link";
import { Refusal } from "./refusal";
import { stored } from "./stored";

type Entrance = Protocol.Join | Protocol.Watch | Protocol.Daily;
type Opening = Protocol.Create | Protocol.Solo | Protocol.Practise | Protocol.Accept;

/** Pages that a player can read without stepping out of their room. */
const SIDE_TRIPS = /^\/(runs|help)\//;

export const room = signal<Protocol.RoomView | null>(null);
export const run = signal<Run | null>(null);
export const hint = signal<Protocol.Hint | null>(null);
/** Why we are not in the place that we asked for. */
export const barred = signal<Refusal | null>(null);
/** The page that shows the place. */
export const placePath = signal<string | null>(null);
export const lastRoom = stored<string | null>("localStorage", "room", null);

/** Whether the server has given this connection the run. Until then its moves stay queued. */
let holding = false;
let opening = 0;

const wish = new Wish<Entrance>(bar);

/** Be in a place, for as long as the current page is open. */
export function enter(entrance: Entrance, takeover = false): void {
  if (!barred.value && JSON.stringify(entrance) === JSON.stringify(wish.message)) return;
  forget();
  settle(entrance, address.value.pathname);
  wish.renew(takeover ? { takeover } : undefined);
}

/** Open a new room and go to it. */
export async function open(message: Opening): Promise<void> {
  opening++;
  await Promise.all([signIn(), request(message)]).finally(() => opening--);
  const code = room.value?.code ?? "";
  settle({ type: "join", code }, `/r/${code}`);
  navigate(`/r/${code}`);
}

/** Give up the seat. */
export async function leave(): Promise<void> {
  await request({ type: "leave" });
  lastRoom.value = null;
  navigate("/");
}

function settle(entrance: Entrance, path: string): void {
  wish.message = entrance;
  placePath.value = path;
  barred.value = null;
  if (entrance.type === "join") lastRoom.value = entrance.code;
}

function forget(): void {
  run.value?.stop();
  wish.message = null;
  holding = false;
  batch(() => {
    room.value = run.value = hint.value = barred.value = placePath.value = null;
  });
}

function bar(refusal: Refusal): void {
  batch(() => {
    const path = placePath.value;
    forget();
    placePath.value = path;
    barred.value = refusal;
  });
}

/** A reconnect must find the same day's run, even after midnight, and only while it lasts. */
function pinDaily({ date, result }: Protocol.RunView): void {
  if (wish.message?.type !== "daily") return;
  if (result) wish.message = null;
  else wish.message.date = date;
}

const expected = () => wish.message !== null || opening > 0;

listen({
  room(event) {
    if (!expected()) return;
    const [was, is] = [room.value, event.room];
    const newRound = was?.code !== is.code || was.round?.starts_at !== is.round?.starts_at;
    batch(() => {
      if (newRound) run.value = hint.value = null;
      room.value = is;
    });
    // A countdown calls back whoever is reading a replay.
    if (newRound && was?.code === is.code && placePath.value) navigate(placePath.value);
  },
  progress(progress) {
    const view = room.value;
    if (!view?.round) return;
    const seats = view.round.seats.map((seat, index) =>
      index === progress.seat ? { ...seat, progress } : seat,
    );
    room.value = { ...view, round: { ...view.round, seats } };
  },
  snapshot({ run: view }) {
    if (!expected()) return;
    holding = true;
    if (run.value?.view.run === view.run) run.value.sync(view);
    else run.value = new Run(view, (move) => holding && sendMove(move));
    pinDaily(view);
  },
  ack: (event) => run.value?.ack(event),
  refused(event) {
    if (event.run.run !== run.value?.view.run) return;
    run.value.refused(event);
    if (event.code !== "run_over") notify(event.message);
  },
  finished({ result }) {
    if (result.run !== run.value?.view.run) return;
    run.value.finish(result);
    pinDaily(run.value.view);
  },
  hint: (event) => (hint.value = event),
  displaced: () => bar(new Refusal("displaced", "Your game has moved to another tab or device.")),
  welcome: () => (holding = false),
});

link.subscribe(() => {
  holding = false;
});

address.subscribe(({ pathname }) => {
  const path = placePath.value;
  if (path === null || path === pathname || (room.value && SIDE_TRIPS.test(pathname))) return;
  forget();
  if (link.value === "up") greet().catch(() => {});
});
