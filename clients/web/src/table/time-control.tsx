/** A table's clock: a time for each move, or a bank for the whole match with an increment. */
import { t } from "../texts/t";
import { Select } from "../widgets/setting";
import { duration } from "../widgets/time";
import type { GameInfo, Pace, TableInfo } from "../wire/messages";

export type TimeControl = Pick<TableInfo, "seconds" | "bank" | "increment">;

const HOUR = 3600;
const DAY = 24 * HOUR;
const CLOCKS = [0, 15, 30, 60, 120, 300, 900, HOUR, 12 * HOUR, ...[1, 2, 3, 7, 14].map((days) => days * DAY)];
const BANKS = [0, 60, 180, 300, 600, 900, 1800, 3600];
const INCREMENTS = [0, 1, 2, 3, 5, 10, 30];

export const usualClock = ({ move_seconds, bank_seconds, bank_increment }: GameInfo): TimeControl =>
  bank_seconds
    ? { seconds: 0, bank: bank_seconds, increment: bank_increment ?? 0 }
    : { seconds: move_seconds };

/** What the server will say of a table with this clock. */
export const isSlow = ({ seconds = 0, bank = 0, increment = 0 }: TimeControl) =>
  Math.max(seconds, increment) >= HOUR || bank >= 12 * HOUR;

const NO_CLOCK: TimeControl = { seconds: 0, bank: 0, increment: 0 };

/** The paces that suit a game, each with its clock, the quickest first. That one has the game's bank, if any. */
export const pacesOf = (game: GameInfo): [Pace, TimeControl][] =>
  (Object.entries(game.paces ?? {}) as [Pace, number][])
    .sort(([, one], [, other]) => one - other)
    .map(([pace, seconds]) => [
      pace,
      pace === "quick" && game.bank_seconds ? usualClock(game) : { ...NO_CLOCK, seconds },
    ]);

/** Empty for a table without a clock. */
export function timeControlLine({ seconds, bank, increment }: TimeControl): string {
  if (!bank) return seconds ? `${t("clock")}: ${duration(seconds)}` : "";
  const gain = increment ? ` ${t("per_turn", { time: duration(increment) })}` : "";
  return `${t("bank")}: ${duration(bank)}${gain}`;
}

interface Props {
  value: TimeControl;
  game: GameInfo;
  onChange(value: TimeControl): void;
}

/** The clocks that most people want, a tap each. */
export function PacePresets({ value, game, onChange }: Props) {
  // A game in real time has a pace, but no clock.
  const paces = pacesOf(game).filter(([, { seconds, bank }]) => seconds || bank);
  if (!paces.length || game.seats[1] < 2) return null;
  return (
    <div class="presets paces" role="group" aria-label={t("pace")}>
      {[["none", NO_CLOCK] as const, ...paces].map(([pace, clock]) => (
        <button
          key={pace}
          type="button"
          data-action={`pace-${pace}`}
          title={timeControlLine(clock) || undefined}
          aria-pressed={timeControlLine(clock) === timeControlLine(value)}
          onClick={() => onChange(clock)}
        >
          {t(`pace.${pace}`)}
        </button>
      ))}
    </div>
  );
}

export function TimeControlForm({ value: { seconds = 0, bank = 0, increment = 0 }, game, onChange }: Props) {
  const among = (...choices: number[]) => [...new Set(choices)].sort((a, b) => a - b);
  const orNone = (time: number) => (time ? duration(time) : t("no_limit"));
  return (
    <>
      <Select
        name="seconds"
        label={t("clock")}
        choices={among(...CLOCKS, seconds, game.move_seconds ?? 0, ...Object.values(game.paces ?? {}))}
        value={seconds}
        word={orNone}
        onChange={(seconds) => onChange({ seconds, bank: 0, increment: 0 })}
      />
      <Select
        name="bank"
        label={t("bank")}
        help={t("bank_help")}
        choices={among(...BANKS, bank, game.bank_seconds ?? 0)}
        value={bank}
        word={orNone}
        onChange={(bank) => onChange({ seconds: 0, bank, increment })}
      />
      {bank > 0 && (
        <Select
          name="increment"
          label={t("increment")}
          choices={among(...INCREMENTS, increment)}
          value={increment}
          word={duration}
          onChange={(increment) => onChange({ seconds: 0, bank, increment })}
        />
      )}
    </>
  );
}
