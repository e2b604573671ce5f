import { useCatalog, useSession } from "../app/context";
import { t } from "../texts/t";
import { Button, WordForm } from "../widgets/form";
import type { TableInfo } from "../wire/messages";
import { heldSeat } from "./rights";

/** What asks for attention in mid-match: a seat that is held, a pause, or the offer of a draw. */
export function Interruption({ table }: { table: TableInfo }) {
  const session = useSession();
  const catalog = useCatalog();
  const { seats, seat, hosting, draw_offers: offers = [] } = table;
  if (table.phase !== "playing") return null;
  const held = heldSeat(table);
  if (held) {
    return (
      <div class="note paper">
        <p role="status">{t("seat_held", { nick: held.nick })}</p>
        {hosting && (
          <WordForm
            name="seat"
            label={t("who_takes_over")}
            button={t("cmd.seat")}
            suggestions={table.spectators}
            onWord={(nick) => session.command(`/seat ${nick}`)}
          />
        )}
      </div>
    );
  }
  if (table.paused && !table.peer?.notice) {
    return (
      <div class="note paper">
        <p role="status">{catalog.phrasebook().say(["error.paused", {}])}</p>
        {hosting && (
          <Button name="resume" primary label={t("cmd.resume")} onClick={() => session.command("/resume")} />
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
      {asked && <Button name="accept-draw" label={t("accept")} onClick={() => session.command("/draw")} />}
    </div>
  );
}
