// Stores Colyseus's matches as durably as Spieltisch does: SQLite in WAL mode with synchronous=FULL.
// All that comes in one round of the event loop is one transaction. It runs on the main thread, which
// costs less processor time than a worker would. Only the moves and the result are kept, and no snapshot.

import Database from "better-sqlite3";

export function openJournal(path) {
  const db = new Database(path);
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = FULL");
  db.exec(`
    CREATE TABLE matches (id INTEGER PRIMARY KEY, room TEXT NOT NULL, over INTEGER, winner INTEGER);
    CREATE TABLE moves (
      match INTEGER, number INTEGER, seat INTEGER NOT NULL, col INTEGER NOT NULL, PRIMARY KEY (match, number)
    ) WITHOUT ROWID`);
  const begin = db.prepare("INSERT INTO matches (id, room) VALUES (?, ?)");
  const move = db.prepare("INSERT INTO moves VALUES (?, ?, ?, ?)");
  const end = db.prepare("UPDATE matches SET over = 1, winner = ? WHERE id = ?");
  const commit = db.transaction((jobs) => {
    for (const job of jobs) job.write();
  });
  let waiting = [];
  let matches = 0;

  function flush() {
    const jobs = waiting;
    waiting = [];
    commit(jobs);
    for (const job of jobs) job.stored();
  }

  function submit(write, stored) {
    if (waiting.push({ write, stored }) === 1) setImmediate(flush);
  }

  return {
    /** Gives the new match's id. */
    begin(room, stored) {
      const id = ++matches;
      submit(() => begin.run(id, room), stored);
      return id;
    },
    /** `winner` is undefined while the match goes on, and null for a draw. */
    move(match, number, seat, column, winner, stored) {
      submit(() => {
        move.run(match, number, seat, column);
        if (winner !== undefined) end.run(winner, match);
      }, stored);
    },
  };
}
