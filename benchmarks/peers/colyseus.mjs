// node colyseus.mjs: Colyseus on loopback. It sends a patch at once for each move, and none by the clock.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { CELLS, landing, makesFour } from "./rules.mjs";

const Board = schema({ cells: t.array("uint8"), turn: t.uint8(), over: t.boolean() }, "Board");

class Four extends Room {
  maxClients = 2;

  onCreate() {
    this.patchRate = null;
    this.state = new Board();
    this.clear();
    this.onMessage("drop", (client, column) => this.drop(this.clients.indexOf(client), column));
    this.onMessage("again", () => {
      if (!this.state.over) return;
      this.clear();
      this.broadcastPatch();
    });
  }

  clear() {
    for (let cell = 0; cell < CELLS; cell++) this.state.cells[cell] = 0;
    this.state.turn = 0;
    this.state.over = false;
  }

  drop(seat, column) {
    const { state } = this;
    const cell = landing(state.cells, column);
    if (state.over || seat !== state.turn || cell < 0) return;
    state.cells[cell] = seat + 1;
    state.turn = 1 - seat;
    const won = makesFour(state.cells, cell);
    state.over = won || state.cells.every(Boolean);
    this.broadcastPatch();
    if (state.over) this.broadcast("over", won ? seat : null);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("four", Four);
await server.listen(0, "127.0.0.1");
console.log(`ready at http://127.0.0.1:${transport.server.address().port}/`);
