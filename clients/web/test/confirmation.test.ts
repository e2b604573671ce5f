import assert from "node:assert/strict";
import { test } from "node:test";
import { chosenWords } from "../src/panels/confirmation";
import type { SceneNode } from "../src/scene/types";

test("a move that was chosen by buttons is confirmed in their words", () => {
  const nodes = new Map<string, SceneNode>([
    ["solo", { is: "button", id: "solo", text: "Solo…" }],
    ["piece", { is: "disc", id: "piece" }],
  ]);
  const words = (...ids: string[]) =>
    chosenWords({ nodes, chosen: ids.map((id) => ({ id, tokens: [id] })) }, String, (token) =>
      token.toUpperCase(),
    );
  assert.equal(words("solo", "hearts"), "Solo HEARTS");
  assert.equal(words("piece", "hearts"), "");
});
