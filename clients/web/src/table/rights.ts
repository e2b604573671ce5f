/** What the server allows at a table, so that no button is offered that would be refused. */
import { hasServer } from "../app/address";
import type { GameInfo, TableInfo } from "../wire/messages";

/** A match is under way for a rating or a leaderboard. */
export const counts = ({ phase, rated, unranked, seats }: TableInfo) =>
  hasServer && phase === "playing" && (rated || (seats.length === 1 && !seats[0].bot && !unranked));

/** Removing a player, closing the table, or pausing it. */
export const mayInterfere = (table: TableInfo) => table.presiding || (table.hosting && !counts(table));

export const mayPause = (table: TableInfo) =>
  table.phase === "playing" && !table.paused && mayInterfere(table);

/** Once the others have not moved for days. Until then, the server tells how long that is. */
export const mayClaim = (
  { rated, seconds, bank, tournament, paused, seat }: TableInfo,
  onTurn: number[] = [],
) =>
  Boolean(rated) &&
  !(seconds || bank || tournament || paused) &&
  seat !== undefined &&
  !onTurn.includes(seat);

/** Real time waits for neither a hint nor a take-back. */
export const mayBeAssisted = ({ assists, phase, seat, seats }: TableInfo, tick?: number) =>
  assists && phase === "playing" && seat !== undefined && !seats[seat].gone && !tick;

export const mayAskForHint = (game?: GameInfo) => Boolean(game?.bots.includes("strong"));

/** The seat for which a paused table waits. */
export const heldSeat = ({ seats }: TableInfo) => seats.find(({ vacant, bot }) => vacant && !bot);

/** A peer resigns first. One on the command line leaves there. */
export const mayLeave = ({ peer, phase }: TableInfo) => !peer || (!hasServer && phase !== "playing");
