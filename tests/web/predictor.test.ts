import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { start, viewOf } from "./runs";

const games = JSON.parse(readFileSync(process.env.GAMES, "utf8"));
const PAIRS = [..."rws12345"].flatMap((from) => [..."fwr12345"].map((to) => from + to));
const CANDIDATES = [..."012345678swrf", "", "ss", "w11", ...PAIRS].sort();

function shown({ deal, cards, won, piles }) {
  return { deal, cards, won, piles };
}

test("the games reach wins, undos and later deals", () => {
  const steps = games.flatMap((game) => game.steps);
  assert(steps.some(({ after }) => after.won));
  assert(steps.some(({ move }) => move === "u"));
  assert(steps.some(({ after }) => after.deal > 3));
});

test("each position, and its legal moves, are those of the Python rules", () => {
  for (const { game, decks, steps } of games) {
    const { run, answer } = start(game, decks);
    for (const { legal, move, turned, after } of steps) {
      const allowed = CANDIDATES.filter((each) => run.judge(each) !== "illegal");
      assert.deepEqual(allowed, legal);
      assert(run.play(move));
      answer(...turned);
      assert.deepEqual(shown(run.position), after);
    }
  }
});

test("with every answer held back until a move needs it, no verdict is wrong", () => {
  let waits = 0;
  for (const { game, decks, steps } of games) {
    const { run, sent, answer } = start(game, decks);
    const held = [];
    for (const [index, { legal, move, turned }] of steps.entries()) {
      const deal = steps[index - 1]?.after.deal ?? 1;
      for (const each of CANDIDATES) {
        const outcome = run.judge(each);
        if (run.position.deal === deal && legal.includes(each)) assert.notEqual(outcome, "illegal");
        else assert(outcome === "illegal" || outcome === "unseen");
      }
      if (!run.play(move)) {
        waits++;
        answer(...held.splice(0));
        assert(run.play(move));
      }
      assert.equal(sent.at(-1).deal, deal);
      held.push(...turned);
    }
    answer(...held);
    assert.deepEqual(shown(run.position), steps.at(-1).after);
  }
  assert(waits > 0);
});

test("a snapshot folds to the same position", () => {
  for (const { game, decks, steps } of games) {
    const known = structuredClone(decks);
    for (const [index, card] of steps.flatMap((step) => step.turned)) {
      known[Math.floor(index / 52)] ??= Array(52).fill("??");
      known[Math.floor(index / 52)][index % 52] = card;
    }
    const { run } = start(game, decks);
    run.sync(
      viewOf(
        game,
        known,
        steps.map((step) => step.move),
      ),
    );
    assert.deepEqual(shown(run.position), steps.at(-1).after);
  }
});
