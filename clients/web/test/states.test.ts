import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange, type BoardSize } from "../src/scene/arranging";
import { applyPatch } from "../src/scene/patch";
import type { Scene, SceneNode } from "../src/scene/types";
import { Outbox } from "../src/wire/outbox";
import { Playback } from "../src/wire/playback";

const disc = (id: string, x = 0): SceneNode => ({ is: "disc", id, x });
const old: Scene = {
  status: "old",
  panels: [{ is: "hand", id: "hand", nodes: [disc("a"), disc("b"), disc("c")] }],
};

test("a patch replaces in place, appends, drops and reorders", () => {
  const patch = { is: "patch" as const, id: "hand", set: [disc("d"), disc("a", 1)], drop: ["b"] };
  assert.deepEqual(applyPatch(old, { panels: [patch] }).panels[0].nodes, [
    disc("a", 1),
    disc("c"),
    disc("d"),
  ]);
  const { nodes } = applyPatch(old, { panels: [{ ...patch, order: ["d", "c", "a"] }] }).panels[0];
  assert.deepEqual(nodes, [disc("d"), disc("c"), disc("a", 1)]);
});

test("a patch's head replaces all of a panel but its nodes", () => {
  const nodes = [disc("a")];
  const titled: Scene = { panels: [{ is: "hand", id: "hand", title: "Mine", nodes }] };
  const head = { is: "hand" as const, id: "hand" };
  const { panels } = applyPatch(titled, { panels: [{ is: "patch", id: "hand", head }] });
  assert.deepEqual(panels, [{ ...head, nodes }]);
});

test("a named panel is kept, and the status is not", () => {
  assert.deepEqual(applyPatch(old, { panels: ["hand"] }), { panels: old.panels });
});

test("steps are shown in order, and the offers only after them", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const playback = new Playback(
    () => {},
    () => false,
  );
  const scene = (status: string) => ({ panels: [], status });
  const shown = () => [playback.frame?.scene.status, playback.frame?.state.offers];
  playback.receive({ type: "state", steps: [{ scene: scene("trick"), ms: 500 }], scene: scene("taken") });
  playback.receive({ type: "state", scene: scene("led"), offers: ["CJ"] });
  assert.deepEqual(shown(), ["trick", undefined]);
  context.mock.timers.tick(500);
  assert.deepEqual(shown(), ["led", ["CJ"]]);
});

test("a move waits for the one before, and a repeat keeps its id and prompt", () => {
  const outbox = new Outbox();
  outbox.add("a");
  outbox.add("b");
  const first = { ...outbox.next(1) };
  assert.equal(outbox.next(1), undefined);
  outbox.connectionLost();
  assert.deepEqual(outbox.next(2), first);
  outbox.answered(first.id);
  assert.deepEqual([outbox.next(2)?.move, outbox.moves[0].prompt], ["b", 2]);
});

test("boards stand side by side on a wide screen, and stacked on a tall one", () => {
  const board: BoardSize = { width: 10, height: 10, weight: 1, frame: [0, 0] };
  assert.deepEqual(arrange([board, board], 900, 500, 12).rows, [[0, 1]]);
  assert.deepEqual(arrange([board, board], 380, 600, 12).rows, [[0], [1]]);
});
