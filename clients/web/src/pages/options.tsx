import { session } from "../session";
import { type Phrasebook, readable } from "../texts/phrasebook";
import { t } from "../texts/t";
import type { GameInfo, Option, OptionValue, OptionValues } from "../wire/messages";

export const defaultsOf = (game: GameInfo): OptionValues =>
  Object.fromEntries(game.options.map((option) => [option.name, option.default]));

export const usualBot = ({ bots }: GameInfo): string =>
  ["normal", "easy", "random"].find((level) => bots.includes(level)) ?? bots[0];

const titleOf = (book: Phrasebook, { name }: Option) => book.find(`option.${name}.title`) ?? readable(name);

function nameOf(book: Phrasebook, { name }: Option, value: OptionValue): string {
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  return book.find(`option.${name}.${value}`) ?? book.find(`${name}.${value}`) ?? String(value);
}

interface ChoiceProps<Value> {
  name: string;
  title: string;
  help?: string;
  choices: readonly Value[];
  value: Value;
  word(choice: Value): string;
  onChange(choice: Value): void;
}

export function Choice<Value>({ name, title, help, choices, value, word, onChange }: ChoiceProps<Value>) {
  return (
    <label class="option">
      <span>
        {title}
        {help && <small>{help}</small>}
      </span>
      <select
        name={name}
        value={String(value)}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex])}
      >
        {choices.map((choice) => (
          <option key={String(choice)} value={String(choice)}>
            {word(choice)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function BotLevel({
  game,
  level,
  onChange,
}: {
  game: GameInfo;
  level: string;
  onChange(level: string): void;
}) {
  const book = session.phrasebook(game.id);
  if (game.bots.length < 2) return null;
  return (
    <Choice
      name="bot-level"
      title={t("bot_level")}
      choices={game.bots}
      value={level}
      word={(level) => book.find(`bot.${level}`) ?? level}
      onChange={onChange}
    />
  );
}

export function OptionsForm({
  game,
  values,
  onChange,
}: {
  game: GameInfo;
  values: OptionValues;
  onChange(values: OptionValues): void;
}) {
  const book = session.phrasebook(game.id);
  const presets = Object.entries(game.aliases).flatMap(([alias, preset]) => {
    const title = book.find(`alias.${alias}`);
    return title ? [{ title, preset }] : [];
  });
  return (
    <>
      {presets.length > 0 && (
        <div class="presets">
          {[{ title: t("standard"), preset: {} }, ...presets].map(({ title, preset }) => {
            const whole: OptionValues = { ...defaultsOf(game), ...preset };
            const active = game.options.every(({ name }) => whole[name] === values[name]);
            return (
              <button key={title} type="button" aria-pressed={active} onClick={() => onChange(whole)}>
                {title}
              </button>
            );
          })}
        </div>
      )}
      {game.options.map((option) => {
        const { name, choices, least, most } = option;
        const [title, help] = [titleOf(book, option), book.find(`option.${name}.help`)];
        const set = (value: OptionValue) => onChange({ ...values, [name]: value });
        if (choices) {
          return (
            <Choice
              key={name}
              name={`option-${name}`}
              title={title}
              help={help}
              choices={choices}
              value={values[name]}
              word={(choice) => nameOf(book, option, choice)}
              onChange={set}
            />
          );
        }
        return (
          <label key={name} class="option">
            <span>
              {title}
              {help && <small>{help}</small>}
            </span>
            {least === undefined ? (
              <input
                name={`option-${name}`}
                type="checkbox"
                checked={values[name] === true}
                onChange={(event) => set(event.currentTarget.checked)}
              />
            ) : (
              <input
                name={`option-${name}`}
                type="number"
                required
                min={least}
                max={most}
                value={String(values[name])}
                onInput={({ currentTarget: { value } }) => set(value && Number(value))}
              />
            )}
          </label>
        );
      })}
    </>
  );
}

/** The options of a table that differ from the usual ones. */
export function OptionSummary({ game, values }: { game: GameInfo; values: OptionValues }) {
  const book = session.phrasebook(game.id);
  const changed = game.options.filter(
    (option) => option.name in values && values[option.name] !== option.default,
  );
  if (!changed.length) return null;
  return (
    <ul class="facts" aria-label={t("options")}>
      {changed.map((option) => (
        <li key={option.name}>
          {titleOf(book, option)}: {nameOf(book, option, values[option.name])}
        </li>
      ))}
    </ul>
  );
}
