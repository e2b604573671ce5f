import { t } from "../texts/t";
import type { GameFilter } from "./search";

const PLAYERS = [1, 2, 3, 4, 5, 6, 7, 8];
const MINUTES = [5, 10, 15, 30];

interface Props {
  filter: GameFilter;
  categories: string[];
  titleOf(category: string): string;
  onChange(filter: GameFilter): void;
}

/** The search, and the choice of games by kind, players and length. */
export function Finder({ filter, categories, titleOf, onChange }: Props) {
  const select = (name: "players" | "minutes", choices: number[], word: (count: number) => string) => (
    <select
      class="paper"
      name={name}
      aria-label={t(`find.${name}`)}
      value={filter[name] ?? 0}
      onChange={(event) => onChange({ ...filter, [name]: Number(event.currentTarget.value) })}
    >
      <option value={0}>{t(`any.${name}`)}</option>
      {choices.map((count) => (
        <option key={count} value={count}>
          {word(count)}
        </option>
      ))}
    </select>
  );
  return (
    <div class="finder" role="search">
      <input
        class="paper"
        type="search"
        name="search"
        aria-label={t("search")}
        placeholder={t("search")}
        value={filter.typed}
        onInput={(event) => onChange({ ...filter, typed: event.currentTarget.value, category: undefined })}
      />
      {select("players", PLAYERS, (count) => t("players", { count }))}
      {select("minutes", MINUTES, (count) => t("up_to_minutes", { count }))}
      <div class="presets">
        {[undefined, ...categories].map((category) => (
          <button
            key={category ?? ""}
            type="button"
            data-category={category}
            aria-pressed={category === filter.category}
            onClick={() => onChange({ ...filter, typed: "", category })}
          >
            {category ? titleOf(category) : t("all")}
          </button>
        ))}
      </div>
    </div>
  );
}
