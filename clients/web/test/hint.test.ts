import assert from "node:assert/strict";
import { test } from "node:test";
import type { SceneNode } from "../src/scene/types";
import { areSteps, partsOf } from "../src/table/hint";

const NODES: SceneNode[] = [
  { is: "shape", id: "square", token: "c3", hold: "flag c3" },
  { is: "disc", id: "piece", token: "c3" },
  { is: "die", id: "die", token: "mark a" },
  { is: "button", id: "low", text: "", token: "bid" },
  { is: "button", id: "high", text: "", token: "bid 20" },
];
const ids = (move: string) => partsOf(move, NODES).map(({ node, token }) => node?.id ?? token);

test("a hint takes the node with the most tokens, and a piece before its square", () => {
  assert.deepEqual(ids("bid 20 c3 spare"), ["high", "piece", "spare"]);
});

test("a hint that names two equal pieces shows both", () => {
  assert.deepEqual(ids("c3 c3"), ["piece", "square"]);
});

test("a hint finds the gesture that makes a whole move", () => {
  assert.deepEqual(partsOf("flag c3", NODES), [{ token: "flag c3", node: NODES[0], gesture: "hold" }]);
});

test("a hint shows the dice that a move names, but not as clicks", () => {
  assert.deepEqual(ids("roll a again"), ["roll", "die", "again"]);
  assert.equal(areSteps(partsOf("roll a again", NODES)), false);
});
