import assert from "node:assert/strict";
import { test } from "node:test";
import { type TableListener, TableState } from "../src/session/table";
import type { Connection } from "../src/wire/connection";
import type { TableInfo } from "../src/wire/messages";

const kept = new Map<string, string>();
const sessionStorage = {
  getItem: (key: string) => kept.get(key) ?? null,
  setItem: (key: string, value: string) => kept.set(key, value),
  removeItem: (key: string) => kept.delete(key),
};
Object.assign(globalThis, { sessionStorage, window: globalThis });

function pageAt(table: object): TableState {
  const listener = { changed() {}, tableChanged() {} } as object as TableListener;
  const state = new TableState({} as Connection, listener);
  state.receive({ type: "table", table: table as TableInfo });
  return state;
}

test("a move without an answer outlasts a reload, but between peers the page does not wait for it", () => {
  const busy = [{ id: "server" }, { id: "peers", peer: { lines: [] } }].map((table) => {
    pageAt(table).play("d");
    return pageAt(table).busy;
  });
  assert.deepEqual(busy, [true, false]);
});
