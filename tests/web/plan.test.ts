import assert from "node:assert/strict";
import { test } from "node:test";
import { range } from "../../clients/web/src/rules/base";
import { layoutOf } from "../../clients/web/src/table/layouts";
import { lay, overlap, planFor } from "../../clients/web/src/table/plan";
import { ORDERED, start } from "./runs";

const SIDES = [230, 280, 320, 360, 412, 500, 568, 768, 844, 1024, 1440, 2160, 3840];

function* tables() {
  for (const game of ["golf", "canfield"]) {
    const { position } = start(game, [ORDERED]).run;
    const long = game === "canfield" ? { 1: range(0, 20), 4: range(0, 40), w: range(0, 5) } : {};
    const spread = { ...position, piles: { ...position.piles, ...long } };
    for (const width of SIDES) {
      for (const height of SIDES) {
        for (const leftHanded of [false, true]) {
          const plan = planFor(layoutOf(game), width, height, leftHanded);
          const name = `${game} at ${width}x${height}`;
          yield { name, plan, piles: lay(layoutOf(game), plan, spread) };
        }
      }
    }
  }
}

test("every card lies on the table, inside the target of its own pile", () => {
  for (const { name, plan, piles } of tables()) {
    for (const { base, reach, spots } of piles) {
      for (const { x, y } of spots) {
        assert(overlap({ ...base, x, y }, { ...plan, x: 0, y: 0 }) > 0.9999, name);
        assert(overlap({ ...base, x, y }, reach) > 0.9999, name);
      }
    }
  }
});

test("no pile's target covers another's cards, nor the panel any card", () => {
  for (const { name, plan, piles } of tables()) {
    for (const { base, name: pile } of piles) {
      const others = piles.filter((other) => other.name !== pile).map(({ reach }) => reach);
      for (const box of [...others, plan.panel]) assert(overlap(base, box) < 1e-6, name);
    }
  }
});

test("columns read left to right for either hand", () => {
  for (const { name, plan } of tables()) assert(plan.places[1].x < plan.places[2].x, name);
});
