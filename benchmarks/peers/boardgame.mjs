// node boardgame.mjs [files|deflate]: boardgame.io on loopback, in memory and uncompressed unless told.

import { createRequire } from "node:module";
import { CELLS, landing, makesFour } from "./rules.mjs";

const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Origins, Server, SocketIO } = require("boardgame.io/server");

const game = {
  name: "four",
  disableUndo: true,
  setup: () => ({ cells: Array(CELLS).fill(0) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    drop({ G, playerID, events }, column) {
      const cell = landing(G.cells, column);
      if (cell < 0) return INVALID_MOVE;
      G.cells[cell] = Number(playerID) + 1;
      if (makesFour(G.cells, cell)) events.endGame({ winner: Number(playerID) });
      else if (G.cells.every(Boolean)) events.endGame({ winner: null });
    },
  },
};

const mode = process.argv[2];
const server = Server({
  games: [game],
  origins: [Origins.LOCALHOST],
  db: mode === "files" ? new FlatFile({ dir: "matches" }) : undefined,
  transport: mode === "deflate" ? new SocketIO({ socketOpts: { perMessageDeflate: { threshold: 0 } } }) : undefined,
});
// `run` hands its port to `listen`, which also takes an address this way.
const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
console.log(`ready at http://127.0.0.1:${appServer.address().port}/`);
