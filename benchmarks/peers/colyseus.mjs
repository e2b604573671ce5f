// node colyseus.mjs [sqlite]: Colyseus on loopback. It sends a patch for each move, and none by the clock.
// With `sqlite`, a move is committed before its patch is sent.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { CELLS, landing, makesFour } from "./rules.mjs";

const journal =
  process.argv[2] === "sqlite" ? (await import("./journal.mjs")).openJournal("colyseus.db") : undefined;

const Board = schema({ cells: t.array("uint8"), turn: t.uint8(), over: t.boolean() }, "Board");

class Four extends Room {
  maxClients = 2;

  onCreate() {
    this.patchRate = null;
    this.state = new Board();
    this.begin();
    this.onMessage("drop", (client, column) => this.drop(this.clients.indexOf(client), column));
    this.onMessage("again", () => this.state.over && !this.storing && this.begin());
  }

  begin() {
    for (let cell = 0; cell < CELLS; cell++) this.state.cells[cell] = 0;
    this.state.turn = 0;
    this.state.over = false;
    this.moves = 0;
    if (!journal) return this.show();
    this.storing = true;
    this.match = journal.begin(this.roomId, () => this.show());
  }

  drop(seat, column) {
    const { state } = this;
    const cell = landing(state.cells, column);
    if (this.storing || state.over || seat !== state.turn || cell < 0) return;
    state.cells[cell] = seat + 1;
    state.turn = 1 - seat;
    const won = makesFour(state.cells, cell);
    state.over = ++this.moves === CELLS || won;
    const winner = won ? seat : state.over ? null : undefined;
    if (!journal) return this.show(winner);
    this.storing = true;
    journal.move(this.match, this.moves, seat, column, winner, () => this.show(winner));
  }

  show(winner) {
    this.storing = false;
    this.broadcastPatch();
    if (winner !== undefined) this.broadcast("over", winner);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("four", Four);
await server.listen(0, "127.0.0.1");
console.log(`ready at http://127.0.0.1:${transport.server.address().port}/`);
