// Golf rush and the shuffle, as in samedeal_protocol. The load generator holds every card and
// score that comes from here to the Python rules.
import { hash } from "node:crypto";

const FACES = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const COLUMNS = 7;
const HEIGHT = 5;
const STOCK = COLUMNS * HEIGHT;
const COLUMN_OF = new Map([..."1234567"].map((move, column) => [move, column]));
const NONE = [];

export function shuffle(seed, number) {
  const deck = FACES.map((_, card) => card);
  let bytes = NONE;
  let read = 0;
  let block = 0;
  for (let last = deck.length - 1; last > 0; ) {
    if (read === bytes.length) {
      bytes = hash("sha256", `samedeal:1:${number}:${block++}:${seed}`, "buffer");
      read = 0;
    }
    const byte = bytes[read++];
    if (byte < 256 - (256 % (last + 1))) {
      const pick = byte % (last + 1);
      [deck[last], deck[pick]] = [deck[pick], deck[last]];
      last--;
    }
  }
  return deck;
}

export class Golf {
  deal = 0;
  cards = 0;

  constructor(shoe) {
    this.shoe = shoe;
  }

  /** Lay out the next deal, and return its face-up cards. */
  nextDeal() {
    this.deck = this.shoe(++this.deal);
    this.heights = Array(COLUMNS).fill(HEIGHT);
    this.top = this.deck[STOCK];
    this.flips = FACES.length - STOCK - 1;
    this.pile = 1;
    return Array.from({ length: STOCK + 1 }, (_, slot) => this.shown(slot));
  }

  /** Make a move and return the cards that it turned, or null if it is illegal. */
  play(move) {
    const column = COLUMN_OF.get(move);
    let turned = NONE;
    if (move === "s" && this.flips) {
      const slot = FACES.length - this.flips--;
      this.top = this.deck[slot];
      turned = [this.shown(slot)];
    } else if (column !== undefined && this.plays(column)) {
      this.top = this.deck[column * HEIGHT + --this.heights[column]];
      this.cards++;
    } else {
      return null;
    }
    this.pile++;
    const goesOn = this.heights.some((height, each) => (this.flips ? height : this.plays(each)));
    return goesOn ? turned : turned.concat(this.nextDeal());
  }

  outline() {
    return [...this.heights, this.flips, this.pile];
  }

  plays(column) {
    const height = this.heights[column];
    if (!height) return false;
    const apart = Math.abs((this.deck[column * HEIGHT + height - 1] >> 2) - (this.top >> 2));
    return apart === 1 || apart === 12;
  }

  shown(slot) {
    return [(this.deal - 1) * FACES.length + slot, FACES[this.deck[slot]]];
  }
}
