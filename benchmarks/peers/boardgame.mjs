// node boardgame.mjs [FOLDER]: boardgame.io on loopback, with its file storage if a folder is given.

import { createRequire } from "node:module";
import { CELLS, landing, makesFour } from "./rules.mjs";

const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Origins, Server } = require("boardgame.io/server");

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

const dir = process.argv[2];
const server = Server({ games: [game], origins: [Origins.LOCALHOST], db: dir && new FlatFile({ dir }) });
// `run` hands its port to `listen`, which also takes an address this way.
const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
console.log(`ready at http://127.0.0.1:${appServer.address().port}/`);
