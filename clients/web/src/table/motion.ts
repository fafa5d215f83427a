// Moves the cards. Every animation is derived from where a card was and where it now belongs,
// and runs on the compositor, so none of them holds up input.

import { CARD_HEIGHT } from "./layouts/base";
import type { LaidPile, Plan, Spot } from "./plan";

const GLIDE_MS = 200;
const FLIP_MS = 230;
const DEAL_STAGGER_MS = 4;
/** An animation begins one frame in, so that the very next frame already shows movement. */
const HEAD_START_MS = 14;
const EASE_OUT = "cubic-bezier(.2,.7,.3,1)";
/** How far through a flip the card is edge on. */
const EDGE_ON = 0.5;
/** The z-index of labels and lit targets in piles.css, which only a dragged card passes over. */
const ABOVE_LABELS = 1e9;

interface Pose {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

interface Flight {
  readonly from: Pose;
  readonly flips: boolean;
  readonly animation: Animation;
}

interface Placed {
  element: HTMLElement;
  readonly pile: string;
  readonly spot: Spot;
  pose: Pose;
  layer: number;
  flight?: Flight | undefined;
}

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

function between(from: Pose, to: Pose, share: number): Pose {
  const mix = (key: keyof Pose) => from[key] + (to[key] - from[key]) * share;
  return { x: mix("x"), y: mix("y"), scale: mix("scale") };
}

function samePose(one: Pose, other: Pose): boolean {
  return one.x === other.x && one.y === other.y && one.scale === other.scale;
}

function whereNow({ pose, flight }: Placed): Pose {
  const share = flight?.animation.effect?.getComputedTiming().progress;
  return flight && typeof share === "number" ? between(flight.from, pose, share) : pose;
}

export class Motion {
  /** The page's element for each slot, kept up to date by whoever draws the cards. */
  readonly elements = new Map<number, HTMLElement>();
  piles: readonly LaidPile[] = [];
  plan: Plan | undefined;
  deal = 0;

  private cards = new Map<number, Placed>();
  private carried: readonly number[] = [];
  private topLayer = 0;
  /** While leading, the cards whose place in the stacking order has yet to be written. */
  private unstacked: Placed[] | null = null;

  /** Bring every card to its spot. `dealFrom` is where the cards of a new deal fly in from. */
  show(plan: Plan, piles: readonly LaidPile[], deal: number, dealFrom?: Pose): void {
    const fresh = deal !== this.deal;
    const still = reduced.matches || (plan !== this.plan && !fresh);
    if (fresh) this.cards = new Map();
    this.plan = plan;
    this.piles = piles;
    this.deal = deal;
    for (const [across, { name, spots }] of piles.entries()) {
      let below = 0;
      for (const [height, spot] of spots.entries()) {
        const was = this.cards.get(spot.slot);
        if (was?.pose === spot) {
          below = was.layer;
          this.handOver(was);
          continue;
        }
        const card = this.place(name, spot, was, below);
        below = card.layer;
        if (still || !(spot.drawn || was?.spot.drawn)) continue;
        if (was) this.follow(was, card);
        else if (dealFrom && spot.faceUp && !spot.covered) {
          const delay = (height * piles.length + across) * DEAL_STAGGER_MS;
          this.fly(card, dealFrom, Math.min(delay, GLIDE_MS));
        }
      }
    }
  }

  /** Like `show`, but restack only at `restack`: that repaints, and would delay the first frame. */
  lead(plan: Plan, piles: readonly LaidPile[], deal: number): void {
    this.unstacked ??= [];
    this.show(plan, piles, deal);
  }

  restack(): void {
    const cards = this.unstacked ?? [];
    this.unstacked = null;
    for (const card of cards) if (this.cards.get(card.spot.slot) === card) this.write(card);
  }

  /** Whether a card was face down, or is still turning over. */
  showsBack(slot: number): boolean {
    const card = this.cards.get(slot);
    return card?.spot.faceUp === false || card?.flight?.flips === true;
  }

  /** Hold cards at an offset from their spots, above all others. */
  carry(slots: readonly number[], dx: number, dy: number): void {
    const lifting = slots !== this.carried;
    this.carried = slots;
    for (const slot of slots) {
      const card = this.cards.get(slot);
      if (!card) continue;
      if (lifting) {
        card.flight?.animation.cancel();
        card.layer = ++this.topLayer;
      }
      card.pose = { x: card.spot.x + dx, y: card.spot.y + dy, scale: card.spot.scale };
      this.write(card);
    }
  }

  /** Let go: the next `show` glides the cards on from where they were held. */
  release(): void {
    this.carried = [];
  }

  shake(slots: readonly number[]): void {
    const shakes = reduced.matches
      ? { filter: ["brightness(.75)", "none"] }
      : { translate: ["0", "-7%", "6%", "-4%", "2%", "0"] };
    for (const slot of slots) {
      this.elements.get(slot)?.animate(shakes, { duration: 260, delay: -2 * HEAD_START_MS });
    }
  }

  /** Send the whole deck round in a wheel, and home again. */
  celebrate(): void {
    const { plan } = this;
    if (!plan || reduced.matches) return;
    const cards = this.piles.flatMap(({ spots }) => spots).map(({ slot }) => this.cards.get(slot));
    const span = Math.min(plan.width, plan.height);
    const scale = Math.min(1, span / 5.5 / plan.unit);
    const radius = span / 2 - plan.unit * scale;
    cards.forEach((card, index) => {
      if (!card) return;
      card.layer = ++this.topLayer;
      this.write(card);
      const wheel = Array.from({ length: 13 }, (_, step) => {
        const turns = index / cards.length + step / 24 - 0.5;
        const x = (plan.width - plan.unit * scale) / 2 + radius * Math.sin(turns * 2 * Math.PI);
        const middle = (plan.height - plan.unit * scale * CARD_HEIGHT) / 2;
        const y = middle - radius * Math.cos(turns * 2 * Math.PI);
        return { transform: this.transform({ x, y, scale }, 1, turns), offset: 0.2 + step * 0.05 };
      });
      card.element.animate(wheel, { duration: 2400, delay: GLIDE_MS, easing: "ease-in-out" });
    });
  }

  /** Run a wave across the table, to say that play has stopped. */
  ripple(): void {
    if (reduced.matches) return;
    for (const { element, spot } of this.cards.values()) {
      const delay = (300 * (spot.x + spot.y / 2)) / (this.plan?.width ?? 1);
      element.animate(
        { translate: ["0 0", "0 -14%", "0 0"] },
        { duration: 420, delay, easing: "ease" },
      );
    }
  }

  private place(pile: string, spot: Spot, was: Placed | undefined, below: number): Placed {
    const element = this.elements.get(spot.slot) as HTMLElement;
    const stays = was?.pile === pile;
    const layer = stays && was.layer > below ? was.layer : ++this.topLayer;
    const pose = stays && this.carried.includes(spot.slot) ? was.pose : spot;
    const card: Placed = { element, pile, spot, pose, layer, flight: was?.flight };
    this.cards.set(spot.slot, card);
    this.write(card);
    return card;
  }

  /** A card that changes piles gets a new element, which takes up the flight where it is. */
  private handOver(card: Placed): void {
    const element = this.elements.get(card.spot.slot) as HTMLElement;
    if (element === card.element) return;
    card.element = element;
    this.write(card);
    const { flight } = card;
    if (flight?.animation.playState !== "running") return;
    const delay = -HEAD_START_MS - Number(flight.animation.currentTime);
    flight.animation.cancel();
    if (flight.flips) this.flip(card, flight.from, delay);
    else this.fly(card, flight.from, delay);
  }

  private write(card: Placed): void {
    const { element, spot, pose, layer } = card;
    element.style.transform = this.transform(pose);
    if (this.unstacked) this.unstacked.push(card);
    else element.style.zIndex = `${layer + (this.carried.includes(spot.slot) ? ABOVE_LABELS : 0)}`;
  }

  private follow(was: Placed, card: Placed): void {
    const flips = was.spot.faceUp !== card.spot.faceUp;
    if (!flips && samePose(was.pose, card.pose)) return;
    const from = whereNow(was);
    was.flight?.animation.cancel();
    if (flips) this.flip(card, from, -HEAD_START_MS);
    else this.fly(card, from, -HEAD_START_MS);
  }

  private fly(card: Placed, from: Pose, delay: number): void {
    const animation = card.element.animate(
      { transform: [this.transform(from), this.transform(card.pose)] },
      { duration: GLIDE_MS, delay, easing: EASE_OUT, fill: "backwards" },
    );
    card.flight = { from, flips: false, animation };
  }

  private flip(card: Placed, from: Pose, delay: number): void {
    const { element, pose, spot } = card;
    const timing = { duration: FLIP_MS, delay, easing: "cubic-bezier(.3,.6,.4,1)" };
    const edgeOn = this.transform(between(from, pose, EDGE_ON), 0.02);
    const transform = [this.transform(from), edgeOn, this.transform(pose)];
    card.flight = { from, flips: true, animation: element.animate({ transform }, timing) };
    const [before, after] = spot.faceUp ? [1, 0] : [0, 1];
    element
      .querySelector(".card-back")
      ?.animate(
        { opacity: [before, before, after, after], offset: [0, EDGE_ON, EDGE_ON, 1] },
        timing,
      );
  }

  /** Cards turn about their centres, while a pose gives the corner. */
  private transform({ x, y, scale }: Pose, breadth = 1, turns = 0): string {
    const grown = ((this.plan?.unit ?? 0) * (scale - 1)) / 2;
    const shift = `translate(${x + grown}px,${y + grown * CARD_HEIGHT}px)`;
    return `${shift} rotate(${turns}turn) scale(${scale * breadth},${scale})`;
  }
}
