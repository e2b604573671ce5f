import { useCatalog } from "../app/context";
import { t } from "../texts/t";
import { type Changeable, Select } from "../widgets/setting";

/** The games that are played at tables, by their titles. */
export const useTableGames = () =>
  (useCatalog().games() ?? []).filter(({ room }) => !room).sort((a, b) => a.title.localeCompare(b.title));

/** With `all`, the empty id is a choice, and stands for all games. */
export function GameSelect({ all, ...control }: Changeable<string> & { name: string; all?: boolean }) {
  const catalog = useCatalog();
  const choices = [...(all ? [""] : []), ...useTableGames().map(({ id }) => id)];
  return (
    <Select {...control} label={t("game")} choices={choices} word={(id) => catalog.title(id) || t("home")} />
  );
}
