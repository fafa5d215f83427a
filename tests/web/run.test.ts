import assert from "node:assert/strict";
import { test } from "node:test";
import { MAX_UNANSWERED } from "../../clients/web/src/run/run";
import { GOLF, ORDERED, start, viewOf } from "./runs";

const numbered = (sent) => sent.map(({ seq, move }) => `${seq}:${move}`);

test("a move shows at once, and is sent lazily with its number and deal", () => {
  const { run, sent } = start("golf", [GOLF]);
  run.play("1");
  assert.equal(run.position.cards, 1);
  assert.deepEqual(sent, [{ type: "move", run: "R", seq: 1, move: "1", deal: 1, lazy: true }]);
});

test("an illegal move is not sent and uses no number", () => {
  const { run, sent } = start("golf", [GOLF]);
  assert.equal(run.play("3"), false);
  run.play("1");
  assert.deepEqual(numbered(sent), ["1:1"]);
});

test("one acknowledgement answers every move up to its number, and an old one undoes nothing", () => {
  const { run } = start("golf", [GOLF]);
  for (const move of "12s") run.play(move);
  run.ack({ type: "ack", seq: 2, turned: [] });
  run.ack({ type: "ack", seq: 1, turned: [] });
  assert.equal(run.unanswered, 1);
});

test("a snapshot that is behind gets the rest, even moves that were once acknowledged", () => {
  const { run, sent, answer } = start("golf", [GOLF]);
  for (const move of "12") run.play(move);
  answer();
  run.play("s");
  sent.length = 0;
  run.sync(viewOf("golf", [GOLF], ["1"]));
  assert.deepEqual(numbered(sent), ["2:2", "3:s"]);
  assert.equal(run.unanswered, 2);
});

test("a flip whose answer was lost gets its card from the snapshot, and is not sent again", () => {
  const { run, sent } = start("golf", [GOLF]);
  run.play("s");
  run.sync(viewOf("golf", [GOLF.with(36, "8D")], ["s"]));
  assert.equal(sent.length, 1);
  assert(run.play("3"));
});

for (const [name, moves] of [
  ["another way", ["s"]],
  ["further", ["1", "2", "s"]],
]) {
  test(`a snapshot that went ${name} replaces the queue`, () => {
    const { run, sent } = start("golf", [GOLF]);
    for (const move of "12") run.play(move);
    run.sync(viewOf("golf", [GOLF.with(36, "8D")], moves));
    assert.deepEqual([run.moves, run.unanswered, sent.length], [moves, 0, 2]);
  });
}

test("a refusal drops the queue, and the next move takes the refused number", () => {
  const { run, sent } = start("golf", [GOLF]);
  for (const move of "12s") run.play(move);
  run.refused({ type: "refused", seq: 2, run: viewOf("golf", [GOLF], ["1"]) });
  assert.equal(run.position.cards, 1);
  run.play("s");
  assert.equal(numbered(sent).at(-1), "2:s");
});

test("a tab that lost its seat resends nothing when it takes the seat back", () => {
  const { run, sent } = start("golf", [GOLF]);
  run.play("1");
  run.stop();
  assert.equal(run.play("2"), false);
  run.sync(viewOf("golf", [GOLF]));
  assert.deepEqual([run.over, run.moves, sent.length], [false, [], 1]);
});

test("moves that missed the deadline are taken back", () => {
  const { run, answer } = start("golf", [GOLF]);
  run.play("1");
  answer();
  run.play("2");
  run.finish({ ending: "time", cards: 1 });
  assert.deepEqual([run.over, run.moves, run.position.cards], [true, ["1"], 1]);
});

test("play waits while the most moves that the server takes are unanswered", () => {
  const { run, answer } = start("canfield", [ORDERED]);
  for (let move = 0; move < MAX_UNANSWERED; move++) assert(run.play("s"));
  assert.equal(run.judge("s"), "unseen");
  answer();
  assert(run.play("s"));
});
