/** What the server lets a host do, so that no button is offered that would be refused. */
import type { TableInfo } from "../wire/messages";

/** Removing a player, or closing the table. */
export const mayInterfere = ({ phase, rated, presiding }: TableInfo) =>
  presiding || phase !== "playing" || !rated;

export const mayPause = (table: TableInfo) =>
  table.phase === "playing" && !table.paused && (table.presiding || (!table.rated && table.seats.length > 1));

/** The seat for which a paused table waits. */
export const heldSeat = ({ seats }: TableInfo) => seats.find(({ vacant, bot }) => vacant && !bot);
