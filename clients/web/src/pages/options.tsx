import { useCatalog } from "../app/context";
import { type Phrasebook, readable } from "../texts/phrasebook";
import { t } from "../texts/t";
import { type Changeable, Select, Setting, Switch, TextSetting } from "../widgets/setting";
import type { GameInfo, Option, OptionValue } from "../wire/messages";
import type { OptionValues } from "../wire/options";
import { LevelPicker, OwnLevelPicker } from "./levels";

export const defaultsOf = (game: GameInfo): OptionValues =>
  Object.fromEntries(game.options.map((option) => [option.name, option.default]));

/** The options as words of a command. */
export const spellPairs = (values: OptionValues): string[] =>
  Object.entries(values).map(
    ([name, value]) => `${name}=${/[\s"“„]/.test(String(value)) ? JSON.stringify(value) : value}`,
  );

export const usualBot = ({ bots }: GameInfo): string =>
  ["normal", "easy", "random"].find((level) => bots.includes(level)) ?? bots[0];

const optionTitle = (book: Phrasebook, { name }: Option) =>
  book.find(`option.${name}.title`) ?? readable(name);

function nameOf(book: Phrasebook, { name, longest }: Option, value: OptionValue): string {
  if (longest !== undefined) return String(value) || "–";
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  return book.find(`option.${name}.${value}`) ?? book.find(`${name}.${value}`) ?? String(value);
}

type GameSetting<Value> = Changeable<Value> & { game: GameInfo };

export function BotLevel({ game, ...setting }: GameSetting<string>) {
  const book = useCatalog().phrasebook(game.id);
  const word = (level: string) => book.find(`bot.${level}`) ?? level;
  if (game.bots.length < 2) return null;
  return <Select name="bot-level" label={t("bot_level")} choices={game.bots} word={word} {...setting} />;
}

export const OptionsForm = (setting: GameSetting<OptionValues>) => (
  <>
    <OptionPresets {...setting} />
    <OptionFields {...setting} options={setting.game.options} />
  </>
);

export function OptionPresets({ game, value: values, onChange }: GameSetting<OptionValues>) {
  const book = useCatalog().phrasebook(game.id);
  const presets = Object.entries(game.aliases).flatMap(([alias, preset]) => {
    const title = book.find(`alias.${alias}`);
    return title ? [{ title, preset }] : [];
  });
  if (!presets.length) return null;
  return (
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
  );
}

/** With `own`, they are for the person's own match, so the levels that are locked for them are marked. */
type FieldProps = GameSetting<OptionValues> & { own?: boolean };

export const OptionFields = ({ options, ...field }: FieldProps & { options: Option[] }) => (
  <>
    {options.map((option) => (
      <OptionField key={option.name} option={option} {...field} />
    ))}
  </>
);

function OptionField({ option, game, own, ...setting }: FieldProps & { option: Option }) {
  const book = useCatalog().phrasebook(game.id);
  const { choices, least, most, longest } = option;
  const [name, value] = [`option-${option.name}`, setting.value[option.name]];
  const valuesWith = (value: OptionValue) => ({ ...setting.value, [option.name]: value });
  const onChange = (value: OptionValue) => setting.onChange(valuesWith(value));
  const shared = {
    name,
    label: optionTitle(book, option),
    help: book.find(`option.${option.name}.help`),
    onChange,
  };
  if (option.levels) {
    const picker = { ...shared, most: most ?? 0, value: Number(value) };
    return own ? (
      <OwnLevelPicker {...picker} game={game.id} options={valuesWith(0)} />
    ) : (
      <LevelPicker {...picker} />
    );
  }
  if (choices)
    return <Select {...shared} choices={choices} value={value} word={(one) => nameOf(book, option, one)} />;
  if (longest !== undefined) return <TextSetting {...shared} longest={longest} value={String(value)} />;
  if (least === undefined) return <Switch {...shared} value={value === true} />;
  return (
    <Setting {...shared}>
      <input
        name={name}
        type="number"
        required
        min={least}
        max={most}
        value={String(value)}
        onInput={({ currentTarget: { value } }) => onChange(value && Number(value))}
      />
    </Setting>
  );
}

/** The options of a table that differ from the usual ones. */
export function OptionSummary({ game, values }: { game: GameInfo; values: OptionValues }) {
  const book = useCatalog().phrasebook(game.id);
  const facts = game.options
    .filter((option) => option.name in values && values[option.name] !== option.default)
    .map((option) => `${optionTitle(book, option)}: ${nameOf(book, option, values[option.name])}`);
  return <Facts facts={facts} label={t("options")} />;
}

export function Facts({ facts, label }: { facts: unknown[]; label?: string }) {
  const items = facts.filter(Boolean).map((fact) => <li key={fact}>{String(fact)}</li>);
  return items.length ? (
    <ul class="facts" aria-label={label}>
      {items}
    </ul>
  ) : null;
}
