import { command, say } from "../chat/commands";
import { session } from "../session";
import { t } from "../texts/t";
import { Button, WordForm } from "../widgets/form";
import type { TableInfo } from "../wire/messages";

/** What asks for attention in mid-match: a seat that is held, a pause, or the offer of a draw. */
export function Standstill({ table }: { table: TableInfo }) {
  const { seats, seat, hosting, draw_offers: offers = [] } = table;
  if (table.phase !== "playing") return null;
  const held = seats.find(({ vacant, bot }) => vacant && !bot);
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
            onWord={(nick) => say(`/seat ${nick}`)}
          />
        )}
      </div>
    );
  }
  if (table.paused && !table.peer?.notice) {
    return (
      <div class="note paper">
        <p role="status">{session.phrasebook().say(["error.paused", {}])}</p>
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
