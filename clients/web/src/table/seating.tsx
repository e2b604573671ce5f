import { useState } from "preact/hooks";
import { BotLevel, OptionSummary, usualBot } from "../pages/options";
import { Avatar } from "../panels/plates";
import { session } from "../session";
import { t } from "../texts/t";
import { Icon, Tool } from "../widgets/icon";
import type { GameInfo, TableInfo } from "../wire/messages";
import { Invitation } from "./invitation";

export function SeatList({
  table,
  game,
  editable,
}: {
  table: TableInfo;
  game: GameInfo;
  editable?: boolean;
}) {
  const book = session.phrasebook(game.id);
  const free = table.phase === "playing" ? 0 : game.seats[1] - table.seats.length;
  return (
    <ul class="seat-list" aria-label={t("seats")}>
      {table.seats.map((player, seat) => {
        const notes = [
          seat === table.seat && t("you"),
          player.bot
            ? (book.find(`bot.${player.bot}`) ?? player.bot)
            : player.nick === table.host && t("host"),
          !player.bot && !player.online && t("away"),
        ];
        const remove = () => session.attempt(() => session.request("remove_bot", { seat }));
        return (
          <li key={player.nick} class="taken">
            <Avatar player={player} />
            <bdi class="nick">{player.nick}</bdi>
            <span class="faint">{notes.filter(Boolean).join(" · ")}</span>
            {editable && player.bot && (
              <Tool
                name="remove-bot"
                icon="close"
                label={t("remove", { nick: player.nick })}
                onClick={remove}
              />
            )}
          </li>
        );
      })}
      {free > 0 && (
        <li class="faint">
          <span class="avatar free" />
          {t("more_seats", { count: free })}
        </li>
      )}
    </ul>
  );
}

/** Who sits at the table before a match, and the host's means to fill it and to start. */
export function Seating({ table, game }: { table: TableInfo; game: GameInfo }) {
  const [level, setLevel] = useState(usualBot(game));
  const missing = game.seats[0] - table.seats.length;
  const room = table.seats.length < game.seats[1];
  const ask =
    (type: string, fields = {}) =>
    () =>
      session.attempt(() => session.request(type, fields));
  return (
    <>
      <Invitation table={table.id} title={game.title} />
      <SeatList table={table} game={game} editable={table.hosting} />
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
      <div class="actions closing">
        <p class="faint" role="status">
          {missing > 0
            ? t("need", { count: missing })
            : !table.hosting && t("wait_host", { nick: table.host })}
        </p>
        {table.seat === undefined && room && (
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
