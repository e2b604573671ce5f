import { useState } from "preact/hooks";
import { useCatalog, useSession, useTableState } from "../app/context";
import { timeControlLine } from "../table/time-control";
import { t } from "../texts/t";
import { useAnswer } from "../widgets/answer";
import { Button } from "../widgets/form";
import type { TableInfo } from "../wire/messages";
import { useForfeiting } from "./forfeit";

const REFRESH_MS = 4000;
const FEW = 3;

/** The tables that anybody may join or watch. Somebody who puzzles alone is left in peace. */
export function OpenTables() {
  const session = useSession();
  const tableState = useTableState();
  const catalog = useCatalog();
  const [listed = []] = useAnswer<TableInfo[]>("tables", {}, REFRESH_MS);
  const [all, setAll] = useState(false);
  const forfeiting = useForfeiting();
  const watchable = !catalog.about()?.no_spectators;
  const tables = listed
    .filter(({ id, access }) => access === "open" && id !== tableState.table?.id)
    .filter(
      (table) =>
        (table.phase === "open" && catalog.hasFreeSeat(table)) || (watchable && table.seats.length > 1),
    );
  if (!tables.length) return null;
  return (
    <section class="open-tables paper">
      <h2>{t("tables")}</h2>
      <ul class="rows">
        {tables.slice(0, all ? undefined : FEW).map((table) => {
          const action = catalog.hasFreeSeat(table) ? "sit" : "watch";
          const go = () => forfeiting(() => session.request(action, { table: table.id }));
          return (
            <li key={table.id} data-table={table.id}>
              <span>
                <strong>{catalog.title(table.game)}</strong> · {t(`phase.${table.phase}`)}
                <small>
                  <bdi>{table.seats.map(({ nick }) => nick).join(", ")}</bdi>
                </small>
                <small>{timeControlLine(table)}</small>
              </span>
              <Button name={`${action}-listed`} primary={action === "sit"} label={t(action)} onClick={go} />
            </li>
          );
        })}
      </ul>
      {!all && tables.length > FEW && (
        <Button
          name="all-tables"
          link
          label={t("all_tables", { count: tables.length })}
          onClick={() => setAll(true)}
        />
      )}
    </section>
  );
}
