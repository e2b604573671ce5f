import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Draft } from "../src/chat/draft";
import { Session, type SessionListener } from "../src/session/session";
import type { Message, TableInfo } from "../src/wire/messages";
import type { TransportListener } from "../src/wire/transport";

/** A session whose server is a stand-in, which seats it at a table and notes what else it sends. */
async function seatedAt(id: string, refusals: string[] = []) {
  const sent: Record<string, unknown>[] = [];
  let server!: TransportListener;
  const push = (message: Message) => server.received(message);
  const send = (request: Record<string, unknown>) => {
    if (request.type === "follow") return;
    if (request.type !== "hello") return void sent.push(request);
    const code = refusals.shift();
    if (code) return push({ type: "error", id: request.id as number, code, reason: [code, {}], message: "" });
    push({ type: "room", room: { name: "lobby", size: 1 } });
    push({ type: "table", table: { id, phase: "playing", seats: [] as unknown } as TableInfo });
    push({ type: "state", prompt: 1, scene: { panels: [], status: `at ${id}` } });
    push({ type: "ok", id: request.id as number, result: { token: id } });
  };
  const transport = { start: (listener: TransportListener) => (server = listener), send, stop() {} };
  const deaf = new Proxy({} as SessionListener, { get: () => () => {} });
  const session = new Session(() => transport, { read: () => id, write() {} }, deaf);
  server.opened();
  await settled();
  return { session, sent, server };
}

test("two sessions keep their tables and their moves apart, also across a reconnect", async () => {
  const [one, two] = [await seatedAt("one"), await seatedAt("two")];
  one.server.closed();
  one.session.tableState.play("a");
  two.session.tableState.play("b");
  assert.deepEqual([one.session.ready, one.sent.length, two.session.ready], [false, 0, true]);
  one.server.opened();
  await settled();
  const seen = ({ session, sent }: typeof one) =>
    `${session.tableState.playback.frame?.scene.status}: ${sent.map(({ table, move }) => [table, move])}`;
  assert.deepEqual([one, two].map(seen), ["at one: one,a", "at two: two,b"]);
});

test("a line names the table that it was typed at, and comes back if that refuses it", async () => {
  const { session, sent, server } = await seatedAt("one");
  const draft = new Draft(session, () => {});
  draft.type("/t psst");
  server.received({ type: "table", table: { id: "two" } as TableInfo });
  const sending = draft.send();
  server.received({
    type: "error",
    id: sent[0].id as number,
    code: "no_table",
    reason: ["no", {}],
    message: "No.",
  });
  assert.deepEqual([await sending, sent[0].table, draft.text], [false, "one", "/t psst"]);
});

test("somebody who comes back while the database is away is signed in once it is there", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const { session } = await seatedAt("one", ["store"]);
  assert.equal(session.ready, false);
  mock.timers.tick(1000);
  await settled();
  assert.deepEqual([session.ready, session.tableState.table?.id], [true, "one"]);
});
