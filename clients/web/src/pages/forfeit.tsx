import { useSession } from "../app/context";
import { counts } from "../table/rights";
import { t } from "../texts/t";
import { askFirst, confirmed } from "../widgets/menu";

/** Runs an action that leaves the table. If that forfeits a match or breaks it off, it asks first. */
export function useForfeiting(): (action: () => Promise<unknown>) => unknown {
  const session = useSession();
  return async (action) => {
    const { table, playback } = session.tableState;
    if (table?.phase !== "playing") return action();
    const playing = table.seats.filter(({ gone }) => !gone).length;
    const seatStays = table.on_leave === "bot" || table.on_leave === "hold";
    // Keys that are held in real time count as moves, and are in no history.
    const allMoved = playback.moved.size >= table.seats.length || playback.latest?.tick;
    const fate = t(
      table.rated && (allMoved || table.seat === undefined) && (playing > 2 || seatStays)
        ? "forfeit_passes"
        : "forfeit_host",
    );
    if (table.seat === undefined || table.seats[table.seat].gone) {
      // An organiser's table, and a match that counts, go on without their host.
      const goesOn = !table.hosting || counts(table) || session.hasRole("organiser");
      return goesOn ? action() : askFirst(t("leave"), fate, action);
    }
    const rating = table.rated && t(allMoved ? "forfeit_rated" : "forfeit_unrated");
    const stakes = [t("forfeit"), rating, table.hosting && playing > 1 && fate];
    const answers = { no: t("stay"), yes: t("forfeit_yes") };
    return (await confirmed(t("forfeit_title"), stakes.filter(Boolean).join(" "), answers)) && action();
  };
}
