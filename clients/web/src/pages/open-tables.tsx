import { useState } from "preact/hooks";
import { session } from "../session";
import { t } from "../texts/t";
import { useAnswer } from "../widgets/answer";
import { Button } from "../widgets/form";
import type { TableInfo } from "../wire/messages";
import { forfeiting } from "./forfeit";

const REFRESH_MS = 4000;
const FEW = 3;

export const hasFreeSeat = (table: TableInfo): boolean =>
  table.phase !== "playing" &&
  table.seats.length + (table.invited?.length ?? 0) < (session.game(table.game)?.seats[1] ?? 0);

/** The tables that anybody may join or watch. Somebody who puzzles alone is left in peace. */
export function OpenTables() {
  const [listed = []] = useAnswer<TableInfo[]>("tables", {}, REFRESH_MS);
  const [all, setAll] = useState(false);
  const watchable = !session.about()?.no_spectators;
  const tables = listed
    .filter(({ id, access }) => access === "open" && id !== session.table?.id)
    .filter(
      (table) => (table.phase === "open" && hasFreeSeat(table)) || (watchable && table.seats.length > 1),
    );
  if (!tables.length) return null;
  return (
    <section class="open-tables paper">
      <h2>{t("tables")}</h2>
      <ul class="rows">
        {tables.slice(0, all ? undefined : FEW).map((table) => {
          const way = hasFreeSeat(table) ? "sit" : "watch";
          const go = () => forfeiting(() => session.request(way, { table: table.id }));
          return (
            <li key={table.id} data-table={table.id}>
              <span>
                <strong>{session.game(table.game)?.title ?? table.game}</strong> · {t(`phase.${table.phase}`)}
                <small>
                  <bdi>{table.seats.map(({ nick }) => nick).join(", ")}</bdi>
                </small>
              </span>
              <Button name={`${way}-listed`} primary={way === "sit"} label={t(way)} onClick={go} />
            </li>
          );
        })}
      </ul>
      {!all && tables.length > FEW && (
        <button type="button" class="link" data-action="all-tables" onClick={() => setAll(true)}>
          {t("all_tables", { count: tables.length })}
        </button>
      )}
    </section>
  );
}
