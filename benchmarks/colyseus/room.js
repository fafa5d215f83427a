// A Golf race that tells its players what Samedeal's does, with the same freedom to wait.
//
// It has no Schema state. A state patch goes to everyone, the mover too, and cannot share a frame
// with a flip's answer. So each player has an outbox, which the room's patch tick empties.
import { Protocol, Room } from "@colyseus/core";
import { pack } from "msgpackr";
import { Golf, shuffle } from "./golf.js";

const MOVE = 0;
const START = 1;
const EVENTS = Buffer.from([Protocol.ROOM_DATA_BYTES, 0]);

const PATCH_MS = 150;
const LAZY_PATCHES = Math.floor(1000 / PATCH_MS);
const NEVER = 2 ** 30;
const ROUND_MS = 600_000;

class Seat {
  seq = 0;
  reachedMs = 0;
  board = null;
  outbox = [EVENTS];
  duePatch = NEVER;

  constructor(client, index, name) {
    this.client = client;
    this.index = index;
    this.name = name;
  }

  post(event, duePatch) {
    this.outbox.push(event);
    this.duePatch = Math.min(this.duePatch, duePatch);
  }

  tell(event) {
    this.outbox.push(pack(event));
    this.flush();
  }

  flush() {
    this.client.enqueueRaw(Buffer.concat(this.outbox));
    this.outbox.length = 1;
    this.duePatch = NEVER;
  }
}

export class GolfRoom extends Room {
  maxClients = 50;
  patchRate = PATCH_MS;
  maxMessagesPerSecond = 400;
  seats = [];
  decks = [];
  patches = 0;
  startsAt = 0;

  onCreate({ seed }) {
    this.shoe = (deal) => (this.decks[deal - 1] ??= shuffle(seed, deal));
    this.onMessage(MOVE, (client, play) => this.move(client.userData, play));
    this.onMessage(START, (client) => this.start(client.userData));
  }

  onJoin(client, { name }) {
    client.userData = new Seat(client, this.seats.length, name);
    this.seats.push(client.userData);
    const members = this.seats.map((seat) => seat.name);
    for (const seat of this.seats) seat.tell({ type: "room", members });
  }

  onBeforePatch() {
    this.patches++;
    for (const seat of this.seats) if (seat.duePatch <= this.patches) seat.flush();
  }

  start(host) {
    if (host.index || this.startsAt) return;
    this.startsAt = Date.now();
    for (const seat of this.seats) {
      seat.board = new Golf(this.shoe);
      seat.tell({ type: "snapshot", run: { run: this.roomId, turned: seat.board.nextDeal() } });
    }
  }

  move(seat, { seq, move, deal, lazy }) {
    const { board } = seat;
    const timeMs = Date.now() - this.startsAt;
    const before = board?.cards;
    const inTurn = timeMs <= ROUND_MS && seq === seat.seq + 1 && deal === board?.deal;
    const turned = inTurn && board.play(move);
    if (!turned) return seat.tell({ type: "refused", seq, message: "That move does not play." });

    seat.seq = seq;
    const lazily = this.patches + LAZY_PATCHES;
    const ack = { type: "ack", seq, turned };
    if (turned.length || !lazy) seat.tell(ack);
    else seat.post(pack(ack), lazily);

    const scored = board.cards !== before;
    if (scored) seat.reachedMs = timeMs;
    const progress = pack({
      type: "progress",
      seat: seat.index,
      seq,
      deal: board.deal,
      cards: board.cards,
      reached_ms: seat.reachedMs,
      outline: board.outline(),
    });
    for (const rival of this.seats) {
      if (rival !== seat) rival.post(progress, scored ? this.patches + 1 : lazily);
    }
  }
}
