/** Games whose puzzles are numbered: the choice of a level, and the way to the next. */
import { useCatalog, useTableState } from "../app/context";
import { t } from "../texts/t";
import { useAnswer } from "../widgets/answer";
import { Button } from "../widgets/form";
import { Icon } from "../widgets/icon";
import type { Changeable } from "../widgets/setting";
import type { TableInfo } from "../wire/messages";
import type { OptionValues } from "../wire/options";
import { useNewTable } from "./new-table";

type PickerProps = Changeable<number> & { name: string; label: string; help?: string; most: number };

export function OwnLevelPicker({
  game,
  options,
  ...picker
}: PickerProps & { game: string; options: OptionValues }) {
  const [locked] = useAnswer("locked_levels", { game, options });
  return <LevelPicker {...picker} locked={locked} />;
}

export function LevelPicker({
  name,
  label,
  help,
  most,
  value,
  locked,
  onChange,
}: PickerProps & { locked?: number[] }) {
  return (
    <fieldset class="levels">
      <legend>{label}</legend>
      {Array.from({ length: most + 1 }, (_, level) => (
        <label key={level}>
          <input
            type="radio"
            name={name}
            value={level}
            checked={level === value}
            onChange={() => onChange(level)}
          />
          {level || t("my_next_level")}
          {locked?.includes(level) && (
            <span class="locked" role="img" aria-label={t("locked")}>
              <Icon name="lock" />
            </span>
          )}
        </label>
      ))}
      {help && <small class="faint">{help}</small>}
    </fieldset>
  );
}

/** What leads from a solved level to the next one. Undefined where the game has no levels. */
export function useNextLevel(table: TableInfo) {
  const tableState = useTableState();
  const newTable = useNewTable();
  const option = useCatalog()
    .game(table.game)
    ?.options.find((option) => option.levels);
  if (!option) return undefined;
  const level = Number(table.options[option.name] ?? option.default);
  const open = () => {
    const options = { ...table.options, [option.name]: level === option.most ? 0 : level + 1 };
    return newTable({ game: table.game, options }, { count: 0 });
  };
  // A table without a number deals the next level by itself.
  const next = level ? open : () => tableState.request("rematch");
  return <Button name="next-level" primary label={t("next_level")} onClick={next} />;
}
