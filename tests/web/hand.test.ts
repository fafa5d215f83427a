import assert from "node:assert/strict";
import { test } from "node:test";
import { BURST_PAUSE_MS, Hand, REACTION_MS } from "../../clients/web/src/table/hand";
import { canfieldDeck, GOLF, start, viewOf } from "./runs";

function seated(game: string, deck: string[]) {
  const started = start(game, [deck]);
  const clock = { now: 0 };
  const refused: string[] = [];
  const hand = new Hand(started.run, { changed() {}, refused: (pile) => refused.push(pile) });
  started.run.subscribe((change) => hand.notice(change, clock.now));
  const tap = (pile: string, how = {}) => hand.act({ pile, ...how }, clock.now);
  return { ...started, hand, clock, refused, tap };
}

test("a tap made while a flipped card is on its way plays when it arrives, in its turn", () => {
  const { run, tap, answer } = seated("golf", GOLF);
  for (const pile of "s3s") tap(pile);
  assert.deepEqual(run.moves, ["s"]);
  answer([36, "8D"]);
  assert.deepEqual(run.moves, ["s", "3", "s"]);
});

test("a waiting tap that turns out not to play is refused, and holds up nothing", () => {
  const { run, tap, answer, refused } = seated("golf", GOLF);
  for (const pile of "s13") tap(pile);
  answer([36, "8D"]);
  assert.deepEqual([run.moves, refused], [["s", "3"], ["1"]]);
});

test("flips never wait", () => {
  const { run, tap } = seated("golf", GOLF);
  for (const pile of "sss") tap(pile);
  assert.equal(run.moves.length, 3);
});

test("waiting taps are dropped when the server's board replaces ours", () => {
  const { run, hand, tap } = seated("golf", GOLF);
  for (const pile of "s1") tap(pile);
  run.refused({ run: viewOf("golf", [GOLF]) });
  assert.deepEqual([run.moves, hand.waiting], [[], []]);
});

/** Burn the stock, with a tap on column 1 waiting behind the last flip, and deal the same again. */
function onSecondDeal() {
  const table = seated("golf", GOLF);
  for (const pile of `${"s".repeat(16)}1`) table.tap(pile);
  table.answer([51, "5D"], ...GOLF.slice(0, 36).map((card, slot) => [52 + slot, card]));
  assert.equal(table.run.position.deal, 2);
  return table;
}

test("taps meant for the old deal never act on the new one", () => {
  const { run, tap, clock } = onSecondDeal();
  clock.now = REACTION_MS - 1;
  tap("1");
  assert.equal(run.position.cards, 0);
  clock.now = REACTION_MS;
  tap("1");
  assert.equal(run.position.cards, 1);
});

test("a burst on the stock stops at the end of its deal, however long it goes on", () => {
  const { run, tap, clock } = onSecondDeal();
  for (clock.now = 125; clock.now < 3000; clock.now += 125) tap("s");
  assert.equal(run.position.piles.s.length, 16);
  clock.now += BURST_PAUSE_MS;
  tap("s");
  assert.equal(run.position.piles.s.length, 15);
});

// The reserve's 6 of hearts can go to its foundation, or on either black 7.
const EVERY_WAY = canfieldDeck("6H 6C 7S 7C 8D 2D");
const TWO_COLUMNS = canfieldDeck("6H 5C 7S 7C 8D 2D");

test("a tap prefers the foundation", () => {
  const { run, tap } = seated("canfield", EVERY_WAY);
  tap("r");
  assert.deepEqual(run.moves, ["rf"]);
});

test("a tap with one target goes there", () => {
  const { run, tap } = seated("canfield", TWO_COLUMNS);
  tap("1");
  assert.deepEqual(run.moves, ["13"]);
});

test("with several targets the next tap chooses, and a tap elsewhere only cancels", () => {
  const { run, hand, tap, refused } = seated("canfield", TWO_COLUMNS);
  tap("r");
  assert.deepEqual(hand.choice, { from: "r", moves: ["r1", "r2"] });
  tap("s");
  assert.deepEqual([hand.choice, run.moves, refused], [null, [], []]);
  tap("r");
  tap("2");
  assert.deepEqual(run.moves, ["r2"]);
});

test("a drop or a choice can pass over the foundation", () => {
  const { run, hand, tap } = seated("canfield", EVERY_WAY);
  tap("r", { to: "1" });
  tap("u");
  tap("r", { choose: true });
  assert.deepEqual(hand.choice.moves, ["rf", "r1", "r2"]);
  tap("fS");
  assert.deepEqual(run.moves, ["r1", "u", "rf"]);
});

test("a buried card means its whole column, even when the exposed card could go up", () => {
  const { run, tap, refused } = seated("canfield", EVERY_WAY);
  tap("r", { to: "1" });
  tap("1", { buried: true, to: "fH" });
  tap("1", { buried: true });
  assert.deepEqual([run.moves, refused], [["r1", "13"], ["1"]]);
});

test("cards seen on an earlier pass play without waiting", () => {
  const { run, tap, answer } = seated("canfield", TWO_COLUMNS);
  tap("s");
  answer([18, "KD"], [19, "KH"], [20, "5S"]);
  for (const pile of `${"s".repeat(13)}w`) tap(pile);
  assert.equal(run.moves.at(-1), "wf");
});
