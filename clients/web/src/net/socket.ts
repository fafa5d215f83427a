import { decodeMulti, encode } from "@msgpack/msgpack";
import type { ClientMessage, ServerEvent } from "../generated/protocol";
import { correct } from "./clock";

const PING_EVERY_MS = 5000;
const SILENCE_MS = 5000;
const FIRST_RETRY_MS = 200;
const SLOWEST_RETRY_MS = 3000;
const DRAINING = 1012;

interface Listener {
  opened(): void;
  received(event: ServerEvent): void;
  closed(): void;
}

/** A websocket that comes back by itself, and that notices when its link has died silently. */
export class Socket {
  private ws: WebSocket | null = null;
  private failures = 0;
  private pingedAt: number | null = null;
  /** The next attempt while there is no socket, otherwise the wait for it to open or to pong. */
  private timer: number | undefined;

  constructor(private readonly listener: Listener) {}

  get open(): boolean {
    return this.ws?.readyState === WebSocket.OPEN;
  }

  start(): void {
    this.connect();
    setInterval(() => this.ping(), PING_EVERY_MS);
    const wake = () => (this.ws ? this.ping() : this.connect());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
  }

  send(message: ClientMessage): void {
    if (this.open) this.ws?.send(encode(message, { ignoreUndefined: true }));
  }

  /** Give this socket up without waiting for its close, which a dead link would never finish. */
  drop(code?: number): void {
    if (!this.ws) return;
    this.ws.onopen = this.ws.onmessage = this.ws.onclose = null;
    this.ws.close();
    this.ws = this.pingedAt = null;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures, SLOWEST_RETRY_MS);
    const atOnce = code === DRAINING && this.failures === 0;
    this.failures++;
    // The jitter keeps a restarted server's players from all returning in one instant.
    this.after(atOnce ? 0 : wait * (0.5 + Math.random() / 2), () => this.connect());
    this.listener.closed();
  }

  private connect(): void {
    const ws = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.ws = ws;
    ws.binaryType = "arraybuffer";
    ws.onopen = () => {
      this.ping();
      this.listener.opened();
    };
    ws.onclose = ({ code }) => this.drop(code);
    ws.onmessage = ({ data }) => {
      for (const event of decodeMulti(data)) this.receive(event as ServerEvent);
    };
    this.after(2 * SILENCE_MS, () => this.drop());
  }

  private receive(event: ServerEvent): void {
    if (event.type === "welcome") this.failures = 0;
    if (event.type === "pong" && this.pingedAt !== null) {
      correct(event.now_at, this.pingedAt);
      this.pingedAt = null;
      clearTimeout(this.timer);
    }
    this.listener.received(event);
  }

  private ping(): void {
    if (!this.open || this.pingedAt !== null) return;
    this.pingedAt = performance.now();
    this.send({ type: "ping" });
    this.after(SILENCE_MS, () => this.drop());
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
