import assert from "node:assert/strict";
import { test } from "node:test";
import { Offers } from "../src/input/offers";
import {
  type Choice,
  click,
  pathOf,
  prune,
  type SelectionRules,
  unofferedTokens,
} from "../src/input/selection";
import { nearest } from "../src/input/spatial";
import type { Offer } from "../src/wire/messages";

/** Clicks nodes in turn. `C7#2` is a second node with the token `C7`. */
function clicks(offers: Offer[], ids: string[], rules: Partial<SelectionRules> = {}) {
  let chosen: Choice[] = [];
  const moves: string[] = [];
  for (const id of ids) {
    const reaction = click(
      chosen,
      { id, tokens: id.split("#")[0].split(" ") },
      { offers: new Offers(offers), ...rules },
    );
    chosen = reaction.chosen;
    if (reaction.move) moves.push(reaction.move.join(" "));
  }
  return { moves, path: pathOf(chosen).join(" ") };
}

const discard: Offer = {
  parts: [{ is: "choose", tokens: ["C7", "C7", "D8"], least: 2, most: 2, ordered: false }, "discard"],
  example: "C7 C7 discard",
};

test("a complete path is sent unless it can go on", () => {
  assert.deepEqual(clicks(["a b"], ["a", "b"]), { moves: ["a b"], path: "" });
  assert.deepEqual(clicks(["a b", "a b c"], ["a", "b"]), { moves: [], path: "a b" });
});

test("twin cards are chosen and taken back separately", () => {
  assert.equal(clicks([discard], ["C7", "C7#2"]).path, "C7 C7");
  assert.equal(clicks([discard], ["C7", "C7"]).path, "");
  assert.equal(clicks([discard], ["C7", "D8", "C7"]).path, "D8");
});

test("a choice offers each token as often as it is listed", () => {
  assert.deepEqual([...new Offers([discard]).after(["D8"]).next], ["C7"]);
  assert.deepEqual([...new Offers([discard]).after(["D8", "C7"]).next], ["discard"]);
});

test("a word must have its length", () => {
  const offers = new Offers([{ parts: [{ is: "word", least: 3, most: 40 }], example: "abc" }]);
  assert.deepEqual([offers.begin(["ab"]), offers.begin(["abc"])], [false, true]);
});

test("a token that cannot go on starts anew, and any other asks the server", () => {
  assert.deepEqual(clicks(["a b", "c d"], ["a", "c"]), { moves: [], path: "c" });
  assert.deepEqual(clicks(["a b"], ["a", "x"]).moves, ["a x"]);
  assert.deepEqual(clicks([], ["x"]).moves, []);
});

test("a sticky selection survives its move and a switch", () => {
  const result = clicks(["a1 5", "a1 note 6", "pencil"], ["a1", "5", "pencil", "note 6"], { sticky: true });
  assert.deepEqual(result, { moves: ["a1 5", "pencil", "a1 note 6"], path: "a1" });
});

test("an eager move is made once no other is left", () => {
  assert.deepEqual(clicks(["a b c", "a d e"], ["a", "d"], { eager: true }).moves, ["a d e"]);
});

test("a chain may return to the only node of its first token", () => {
  const chosen = ["a", "b"].map((id) => ({ id, tokens: [id] }));
  assert.deepEqual(click(chosen, chosen[0], { offers: new Offers(["a b a"]) }, true).move, ["a", "b", "a"]);
});

test("new offers keep as much of the selection as they allow", () => {
  const chosen = ["a", "b"].map((id) => ({ id, tokens: [id] }));
  assert.deepEqual(pathOf(prune(chosen, new Offers(["a c"]))), ["a"]);
});

test("only tokens without a node get buttons", () => {
  assert.deepEqual(unofferedTokens([], new Offers(["C7", "pass", "bid 18"]), [["C7"], ["bid", "18"]]), [
    "pass",
  ]);
});

test("an arrow key prefers what lies straight ahead", () => {
  assert.equal(
    nearest(
      [0, 0],
      [1, 0],
      [
        [40, 40],
        [200, 0],
        [-40, 0],
      ],
    ),
    1,
  );
  assert.equal(nearest([0, 0], [0, -1], [[40, 40]]), -1);
});
