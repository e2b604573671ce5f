import { hasServer } from "../app/address";
import { useCatalog, useSession } from "../app/context";
import { Players } from "../offline/players";
import { OptionSummary } from "../pages/options";
import { t } from "../texts/t";
import { Button, WordForm } from "../widgets/form";
import type { GameInfo, TableInfo } from "../wire/messages";
import { AddBot } from "./add-bot";
import { RematchButton, RematchNote } from "./rematch";
import { RoleChoice, SeatList } from "./seats";
import { StartButton } from "./start-button";
import { invitesByLink, TableLink } from "./table-link";
import { TableSettingsSummary } from "./table-settings";

/** Who sits at the table before a match, and the host's means to fill it and to start. */
export function Seating({ table, game }: { table: TableInfo; game: GameInfo }) {
  const { room, command, tableState } = useSession();
  const missing = game.seats[0] - table.seats.length;
  const free = useCatalog().hasFreeSeat(table);
  const others = room?.people?.filter((nick) => !table.seats.some((seat) => seat.nick === nick));
  const { request } = tableState;
  const { hosting } = table;
  const byItself = table.start_when_full && !table.matches;
  // An aborted match is not kept, so its table is open again.
  const aborted = table.phase === "open" && Boolean(table.matches);
  const asks = aborted && table.seat !== undefined && !table.organised && missing <= 0;
  const status = [
    missing > 0 && t("need", { count: missing }),
    byItself
      ? t("starts_when_full")
      : missing <= 0 && !hosting && !asks && t("wait_host", { nick: table.host }),
  ];
  return (
    <>
      {aborted && <p role="status">{t("last_aborted")}</p>}
      {invitesByLink(table, game) && <TableLink table={table} title={game.title} />}
      <SeatList table={table} game={game} editable={hosting} />
      {table.roles && <RoleChoice table={table} />}
      {hosting && !hasServer && <Players free={free && !game.races} />}
      {hosting && free && <AddBot game={game} onAdd={(level) => request("add_bot", { level })} />}
      {hosting && hasServer && free && (
        <WordForm
          name="invitee"
          label={t("invitee")}
          button={t("invite_nick")}
          suggestions={others}
          onWord={(nick) => command(`/gi ${nick}`)}
        />
      )}
      <OptionSummary game={game} values={table.options} />
      <TableSettingsSummary table={table} game={game} />
      <div class="actions closing">
        <p class="faint" role="status">
          {status.filter(Boolean).join(" ")}
        </p>
        {asks && <RematchNote table={table} />}
        {asks && <RematchButton table={table} />}
        {table.seat === undefined && free && (table.hosting || table.access !== "invitation") && (
          <Button name="sit" primary label={t("sit")} onClick={() => request("sit")} />
        )}
        {hosting && !asks && <StartButton missing={missing} />}
      </div>
    </>
  );
}
