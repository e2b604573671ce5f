import { useCatalog, useSession } from "../app/context";
import { t } from "../texts/t";
import { Button } from "../widgets/form";
import type { TableInfo } from "../wire/messages";
import { heldSeat } from "./rights";
import { SeatForm } from "./seats";

/** What asks for attention in mid-match: a seat that is held, a pause, or the offer of a draw. */
export function Interruption({ table }: { table: TableInfo }) {
  const { command } = useSession();
  const catalog = useCatalog();
  const { seats, seat, hosting, draw_offers: offers = [] } = table;
  if (table.phase !== "playing") return null;
  const held = heldSeat(table);
  if (held) {
    return (
      <div class="note paper">
        <p role="status">{t("seat_held", { nick: held.nick })}</p>
        {hosting && <SeatForm table={table} people={table.spectators} command={command} />}
      </div>
    );
  }
  if (table.paused && !table.peer?.notice) {
    return (
      <div class="note paper">
        <p role="status">{catalog.phrasebook().say(["error.paused", {}])}</p>
        {hosting && (
          <Button name="resume" primary label={t("cmd.resume")} onClick={() => command("/resume")} />
        )}
      </div>
    );
  }
  if (!offers.length) return null;
  const asked = seat !== undefined && !offers.includes(seat) && !seats[seat].gone;
  return (
    <div class="note paper">
      <p role="status">
        {t("draw_offered", { nicks: offers.map((offerer) => seats[offerer].nick), count: offers.length })}
        {asked && <small>{t("draw_decline")}</small>}
      </p>
      {asked && <Button name="accept-draw" label={t("accept")} onClick={() => command("/draw")} />}
    </div>
  );
}
