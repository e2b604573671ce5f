import assert from "node:assert/strict";
import { test } from "node:test";
import { Holding } from "../src/input/holding";

test("keys are sent in the order of pressing, and a token stays held while any of its keys is down", () => {
  const sent: string[] = [];
  const holding = new Holding((keys) => sent.push(keys.join(" ")));
  holding.set("KeyW", "up");
  holding.set("KeyW", "up");
  holding.set("ArrowUp", "up");
  holding.tap("bomb");
  holding.set("KeyW");
  holding.releaseAll();
  assert.deepEqual(sent, ["up", "up", "up bomb", "up", "up", ""]);
});
