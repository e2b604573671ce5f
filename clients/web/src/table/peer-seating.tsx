import { useTableState } from "../app/context";
import { Facts, OptionSummary } from "../pages/options";
import { t } from "../texts/t";
import type { GameInfo, TableInfo } from "../wire/messages";
import { AddBot } from "./add-bot";
import { TableNote } from "./note";
import { RoleChoice, SeatList } from "./seats";
import { StartButton } from "./start-button";
import { invitesByLink, TableLink } from "./table-link";
import { timeControlLine } from "./time-control";

/** A table between peers before its match: its link, who has come, and the host's means to fill and start it. */
export function PeerSeating({ table, game }: { table: TableInfo; game: GameInfo }) {
  const { request } = useTableState();
  const starts = table.hosting && !table.start_when_full;
  const missing = Math.max(2, game.seats[0]) - table.seats.length;
  return (
    <>
      {invitesByLink(table, game) && <TableLink table={table} title={game.title} />}
      <SeatList table={table} game={game} editable={starts} />
      {table.roles && <RoleChoice table={table} />}
      {starts && table.peer?.free_seats ? (
        <AddBot game={game} onAdd={(level) => request("add_bot", { level })} />
      ) : null}
      <OptionSummary game={game} values={table.options} />
      <Facts facts={[timeControlLine(table)]} />
      <TableNote table={table} />
      {starts && (
        <div class="actions closing">
          <p class="faint" role="status">
            {missing > 0 && t("need", { count: missing })}
          </p>
          <StartButton missing={missing} />
        </div>
      )}
    </>
  );
}
