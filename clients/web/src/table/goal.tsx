import { useEffect } from "preact/hooks";
import { useCatalog } from "../app/context";
import { matchKey } from "../session/table";
import { recall, remember } from "../stored";
import { t } from "../texts/t";
import type { TableInfo } from "../wire/messages";

/** How one wins a game, in a line. */
export function Goal({ game, class: className }: { game: string; class?: string }) {
  const catalog = useCatalog();
  const goal = catalog.texts(game)?.texts.goal;
  const line = goal ?? catalog.game(game)?.blurb;
  if (!line) return null;
  return (
    <p class={className}>
      {goal && <strong>{t("goal")} </strong>}
      {line}
    </p>
  );
}

/** It stays for all of the first match that is played in this browser, so that the table never moves. */
export function FirstMatchGoal({ table }: { table: TableInfo }) {
  const [name, match] = [`first ${table.game}`, matchKey(table)];
  const first = (recall<string>(name) ?? match) === match;
  const seated = table.seat !== undefined;
  useEffect(() => {
    if (first && seated) remember(name, match);
  }, [name, match, seated]);
  return first ? <Goal game={table.game} class="goal-line" /> : null;
}
