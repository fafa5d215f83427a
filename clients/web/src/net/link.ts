// Requests and their answers, over the one socket that the page keeps.
import { signal } from "@preact/signals";
import type { AnyRequest, Play, ServerEvent, Status } from "../generated/protocol";
import { offline, Refusal } from "./refusal";
import { Socket } from "./socket";

const RETRY_MS = 1000;
const RETRIES = 20;
const WAIT_FOR_LINK_MS = 8000;
/** `store_away` may follow a request that was applied, and these would then happen twice. */
const UNREPEATABLE: AnyRequest["type"][] = [
  "create",
  "solo",
  "practise",
  "accept",
  "start",
  "add_bot",
];

export const link = signal<"connecting" | "up" | "down">("connecting");
export const status = signal<Status | null>(null);

interface Asked {
  message: AnyRequest;
  sent: boolean;
  resolve(): void;
  reject(refusal: Refusal): void;
}

type Handlers = { [E in ServerEvent as E["type"]]?: (event: E) => void };

const asked = new Map<number, Asked>();
const listeners: Handlers[] = [];
const wishes: { renew(): void }[] = [];
let lastRef = 0;
let greet: () => Promise<void>;

const socket = new Socket({
  opened() {
    const waiting = [...asked];
    greet().catch((refusal: Refusal) => refusal.code !== "offline" && socket.drop());
    for (const [ref, entry] of waiting) transmit(ref, entry);
    link.value = "up";
  },
  received(event) {
    for (const handlers of listeners) handlers[event.type]?.(event as never);
  },
  closed() {
    link.value = "down";
    refuseSent(offline());
  },
});

/** Open the link. `greeting` speaks first on every new connection. */
export function connect(greeting: () => Promise<void>): void {
  greet = greeting;
  socket.start();
}

export function listen(handlers: Handlers): void {
  listeners.push(handlers);
}

export function sendMove(move: Play): void {
  socket.send(move);
}

/** Resolves once the request has had its effects. Rejects with a `Refusal`. */
export async function request(message: AnyRequest): Promise<void> {
  if (UNREPEATABLE.includes(message.type)) return ask(message);
  for (let tries = 1; ; tries++) {
    try {
      return await ask(message);
    } catch (refusal) {
      if ((refusal as Refusal).code !== "store_away" || tries === RETRIES) throw refusal;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

/** A request that is to stay in force, so it is made again after every `hello`. */
export class Wish<Message extends AnyRequest> {
  message: Message | null = null;
  private retry: number | undefined;

  constructor(private readonly refused: (refusal: Refusal) => void) {
    wishes.push(this);
  }

  /** `extra` goes with this one attempt alone. */
  renew(extra?: Partial<Message>): void {
    clearTimeout(this.retry);
    const { message } = this;
    if (!message || !socket.open) return;
    ask({ ...message, ...extra } as AnyRequest).catch((refusal: Refusal) => {
      if (message !== this.message || refusal.code === "offline") return;
      if (refusal.code !== "store_away" && refusal.code !== "busy") return this.refused(refusal);
      clearTimeout(this.retry);
      this.retry = setTimeout(() => message === this.message && this.renew(extra), RETRY_MS);
    });
  }
}

function ask(message: AnyRequest): Promise<void> {
  return new Promise((resolve, reject) => {
    const ref = ++lastRef;
    const entry = { message, sent: false, resolve, reject };
    asked.set(ref, entry);
    if (socket.open) transmit(ref, entry);
    else setTimeout(() => entry.sent || take(ref)?.reject(offline()), WAIT_FOR_LINK_MS);
  });
}

function transmit(ref: number, entry: Asked): void {
  entry.sent = true;
  socket.send({ ...entry.message, ref });
  if (entry.message.type === "hello") for (const wish of wishes) wish.renew();
}

function take(ref: number): Asked | undefined {
  const entry = asked.get(ref);
  asked.delete(ref);
  return entry;
}

function refuseSent(refusal: Refusal): void {
  for (const [ref, { sent }] of asked) if (sent) take(ref)?.reject(refusal);
}

listen({
  status: (event) => (status.value = event),
  done: ({ ref }) => take(ref)?.resolve(),
  error({ ref, code, message }) {
    if (ref === null) return;
    const refusal = new Refusal(code, message);
    // Requests follow a `hello` without waiting for its answer, so they share its fate.
    if (asked.get(ref)?.message.type === "hello") refuseSent(refusal);
    else take(ref)?.reject(refusal);
  },
});
