import { useState } from "preact/hooks";
import { say } from "../chat/commands";
import { hasFreeSeat } from "../pages/open-tables";
import { BotLevel, OptionSummary, usualBot } from "../pages/options";
import { session } from "../session";
import { t } from "../texts/t";
import { WordForm } from "../widgets/form";
import { Icon } from "../widgets/icon";
import type { GameInfo, TableInfo } from "../wire/messages";
import { Invitation } from "./invitation";
import { SeatList } from "./seats";
import { TableTerms } from "./terms";

/** Who sits at the table before a match, and the host's means to fill it and to start. */
export function Seating({ table, game }: { table: TableInfo; game: GameInfo }) {
  const [level, setLevel] = useState(usualBot(game));
  const missing = game.seats[0] - table.seats.length;
  const room = hasFreeSeat(table);
  const others = session.room?.people?.filter((nick) => !table.seats.some((seat) => seat.nick === nick));
  const ask =
    (type: string, fields = {}) =>
    () =>
      session.attempt(() => session.request(type, fields));
  if (table.peer) {
    return (
      <>
        <SeatList table={table} game={game} />
        <OptionSummary game={game} values={table.options} />
        <TableTerms table={table} game={game} />
      </>
    );
  }
  return (
    <>
      {table.access !== "invitation" && <Invitation table={table.id} title={game.title} />}
      <SeatList table={table} game={game} editable={table.hosting} />
      {table.hosting && room && (
        <WordForm
          name="invitee"
          label={t("invitee")}
          button={t("invite_nick")}
          suggestions={others}
          onWord={(nick) => say(`/gi ${nick}`)}
        />
      )}
      {table.hosting && room && game.bots.length > 0 && (
        <div class="actions spread">
          <button type="button" class="button" data-action="add-bot" onClick={ask("add_bot", { level })}>
            <Icon name="plus" />
            {t("add_bot")}
          </button>
          <BotLevel game={game} level={level} onChange={setLevel} />
        </div>
      )}
      <OptionSummary game={game} values={table.options} />
      <TableTerms table={table} game={game} />
      <div class="actions closing">
        <p class="faint" role="status">
          {missing > 0
            ? t("need", { count: missing })
            : !table.hosting && t("wait_host", { nick: table.host })}
        </p>
        {table.seat === undefined && room && (table.hosting || table.access !== "invitation") && (
          <button type="button" class="button primary" data-action="sit" onClick={ask("sit")}>
            {t("sit")}
          </button>
        )}
        {table.hosting && (
          <button
            type="button"
            class="button primary"
            data-action="start"
            disabled={missing > 0}
            onClick={ask("start")}
          >
            {t("start")}
          </button>
        )}
      </div>
    </>
  );
}
