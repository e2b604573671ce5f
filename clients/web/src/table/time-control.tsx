/** A table's clock: a time for each move, or a bank for the whole match with an increment. */
import { t } from "../texts/t";
import { Select } from "../widgets/setting";
import type { TableInfo } from "../wire/messages";

export type TimeControl = Pick<TableInfo, "seconds" | "bank" | "increment">;

const CLOCKS = [0, 15, 30, 60, 120, 300, 900, 3600, 86_400];
const BANKS = [0, 60, 180, 300, 600, 900, 1800, 3600];
const INCREMENTS = [0, 1, 2, 3, 5, 10, 30];

function duration(seconds: number): string {
  if (seconds % 60 || !seconds) return t("seconds", { count: seconds });
  return seconds % 3600 ? t("minutes", { count: seconds / 60 }) : t("hours", { count: seconds / 3600 });
}

/** Empty for a table without a clock. */
export function timeControlLine({ seconds, bank, increment }: TimeControl): string {
  if (!bank) return seconds ? `${t("clock")}: ${duration(seconds)}` : "";
  const gain = increment ? ` ${t("per_turn", { time: duration(increment) })}` : "";
  return `${t("bank")}: ${duration(bank)}${gain}`;
}

interface Props {
  value: TimeControl;
  /** The game's usual time for a move. */
  usual?: number;
  onChange(value: TimeControl): void;
}

export function TimeControlForm({
  value: { seconds = 0, bank = 0, increment = 0 },
  usual = 0,
  onChange,
}: Props) {
  const among = (...choices: number[]) => [...new Set(choices)].sort((a, b) => a - b);
  const orNone = (time: number) => (time ? duration(time) : t("no_limit"));
  return (
    <>
      <Select
        name="seconds"
        label={t("clock")}
        choices={among(...CLOCKS, seconds, usual)}
        value={seconds}
        word={orNone}
        onChange={(seconds) => onChange({ seconds, bank: 0, increment: 0 })}
      />
      <Select
        name="bank"
        label={t("bank")}
        help={t("bank_help")}
        choices={among(...BANKS, bank)}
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
