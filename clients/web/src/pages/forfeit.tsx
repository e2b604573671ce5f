/** The two ways to give a seat up, Leave and Resign. Both ask first. */
import { useSession } from "../app/context";
import { mayClaim } from "../table/rights";
import { t } from "../texts/t";
import { confirmed } from "../widgets/menu";
import type { TableInfo } from "../wire/messages";

export const confirmResigning = () => confirmed(t("cmd.resign"), t("resign_question"));

const playsIn = ({ phase, seat, seats }: TableInfo) =>
  phase === "playing" && seat !== undefined && !seats[seat].gone;

/** Runs an action that leaves the table in view. If that costs a match or an invitation, it asks first. */
export function useForfeiting(): <Result>(action: () => Promise<Result>) => Promise<Result | false> {
  const { tableState } = useSession();
  const confirmLeaving = (table: TableInfo) => {
    const people = table.seats.filter(({ bot, gone }) => !bot && !gone).length;
    if (table.peer)
      return !table.hosting || people < 2 || confirmed(t("leave"), t("peer.leave_closes"), { no: t("stay") });
    if (!playsIn(table)) {
      const closes = table.hosting && table.seat !== undefined && people === 1 && table.invited?.length;
      return !closes || confirmed(t("leave"), t("leave_closes"), { no: t("stay") });
    }
    const { moved, latest } = tableState.playback;
    // Keys that are held in real time count as moves, and are in no history.
    const allMoved = moved.size >= table.seats.length || latest?.tick;
    const stakes = [
      t("forfeit"),
      table.rated && t(allMoved ? "forfeit_rated" : "forfeit_unrated"),
      table.hosting && people > 2 && t("forfeit_passes"),
      t("seat_waits"),
      mayClaim(table, latest?.on_turn) && t("forfeit_claim"),
    ];
    const answers = { no: t("stay"), yes: t("forfeit_yes") };
    return confirmed(t("forfeit_title"), stakes.filter(Boolean).join(" "), answers);
  };
  return async (action) => (!tableState.table || (await confirmLeaving(tableState.table))) && action();
}

/** Sends a typed line. One that gives a seat up asks as its button does. */
export function useAskingBeforeSending(): (text: string, send: () => Promise<boolean>) => Promise<boolean> {
  const { tableState, invitations } = useSession();
  const forfeiting = useForfeiting();
  return async (text, send) => {
    const [command, nick] = text.trim().toLowerCase().split(/\s+/);
    const { table } = tableState;
    // With an invitation, `/gq` declines or is refused as ambiguous.
    const leaves = command === "/leave" || (command === "/gq" && !nick && !invitations.length);
    if (leaves && !table?.peer) return forfeiting(send);
    return (command !== "/resign" || !table || !playsIn(table) || (await confirmResigning())) && send();
  };
}
