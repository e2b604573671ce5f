import { useTableState } from "../app/context";
import { Facts } from "../pages/options";
import { t } from "../texts/t";
import { Select } from "../widgets/setting";
import type { GameInfo, TableInfo } from "../wire/messages";

/** What a host decides beside the game's options. */
export type Terms = Pick<TableInfo, "seconds" | "on_leave" | "access">;

const CLOCKS = [0, 15, 30, 60, 120, 300, 900, 3600, 86_400];
const ON_LEAVE = ["forfeit", "bot", "hold"] as const;
const ACCESS = ["open", "link", "invitation"] as const;

function clockWord(seconds: number): string {
  if (!seconds) return t("no_clock");
  if (seconds % 3600 === 0) return t("hours", { count: seconds / 3600 });
  return seconds % 60 ? t("seconds", { count: seconds }) : t("minutes", { count: seconds / 60 });
}

interface Props {
  game: GameInfo;
  terms: Terms;
  /** During a match only the access can change. */
  underWay?: boolean;
  onChange(change: Terms): void;
}

export function TermsForm({ game, terms, underWay, onChange }: Props) {
  const { seconds = 0, on_leave = "forfeit", access = "open" } = terms;
  const term = <Value,>(name: keyof Terms, value: Value) => ({
    name,
    label: t(name === "seconds" ? "clock" : name),
    value,
    onChange: (value: Value) => onChange({ [name]: value }),
  });
  const clocks = [...new Set([...CLOCKS, seconds, game.move_seconds ?? 0])].sort((a, b) => a - b);
  return (
    <>
      {!underWay && <Select {...term("seconds", seconds)} choices={clocks} word={clockWord} />}
      {!underWay && game.seats[1] > 1 && (
        <Select {...term("on_leave", on_leave)} choices={ON_LEAVE} word={(rule) => t(`on_leave.${rule}`)} />
      )}
      <Select {...term("access", access)} choices={ACCESS} word={(who) => t(`access.${who}`)} />
    </>
  );
}

/** The terms of a table, which its host can change. */
export function TableTerms({ table, game }: { table: TableInfo; game: GameInfo }) {
  const tableState = useTableState();
  const underWay = table.phase === "playing";
  const configure = (change: Terms) => tableState.request("configure", change);
  const facts = [
    table.seconds && `${t("clock")}: ${clockWord(table.seconds)}`,
    table.on_leave && table.on_leave !== "forfeit" && `${t("on_leave")}: ${t(`on_leave.${table.on_leave}`)}`,
    underWay && table.seats.length > 1 && t(table.rated ? "rated" : "unrated"),
  ];
  return (
    <>
      <Facts facts={facts} />
      {table.hosting && table.id === tableState.table?.id && (
        <details>
          <summary data-action="terms">{t("terms")}</summary>
          <TermsForm game={game} terms={table} underWay={underWay} onChange={configure} />
        </details>
      )}
    </>
  );
}
