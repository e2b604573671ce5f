import assert from "node:assert/strict";
import { test } from "node:test";
import { isVoid } from "../src/session/table";
import { mayClaim } from "../src/table/rights";
import type { TableInfo } from "../src/wire/messages";

test("a tournament's match to which somebody did not come has a result", () => {
  const table = { aborted: true, players: [{ nick: "ada" }, { nick: "bob", gone: true }] } as TableInfo;
  assert.equal(isVoid(table), true);
  assert.equal(isVoid({ ...table, tournament: "cup" }), false);
  assert.equal(isVoid({ ...table, tournament: "cup", players: [] }), true);
});

test("a claim is offered to whoever waits in a rated match without a clock", () => {
  const table = { rated: true, seat: 0 } as TableInfo;
  assert.deepEqual([mayClaim(table, [1]), mayClaim(table, [0, 1])], [true, false]);
  for (const other of [{ rated: false }, { seconds: 30 }, { bank: 60 }, { tournament: "cup" }])
    assert.equal(mayClaim({ ...table, ...other }, [1]), false);
});
