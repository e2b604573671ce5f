/** What the server allows at a table, so that no button is offered that would be refused. */
import type { TableInfo } from "../wire/messages";

/** A match is under way for a rating or a leaderboard. */
export const counts = ({ phase, rated, unranked, seats }: TableInfo) =>
  phase === "playing" && (rated || (seats.length === 1 && !seats[0].bot && !unranked));

/** Removing a player, closing the table, or pausing it. */
export const mayInterfere = (table: TableInfo) => table.presiding || (table.hosting && !counts(table));

export const mayPause = (table: TableInfo) =>
  table.phase === "playing" && !table.paused && mayInterfere(table);

/** The seat for which a paused table waits. */
export const heldSeat = ({ seats }: TableInfo) => seats.find(({ vacant, bot }) => vacant && !bot);
