import { useTableState } from "../app/context";
import { Facts } from "../pages/options";
import { t } from "../texts/t";
import { Select } from "../widgets/setting";
import type { GameInfo, TableInfo } from "../wire/messages";
import { type TimeControl, TimeControlForm, timeControlLine } from "./time-control";

/** What a host decides beside the game's options. */
export type Terms = TimeControl & Pick<TableInfo, "on_leave" | "access">;

const ON_LEAVE = ["forfeit", "bot", "hold"] as const;
const ACCESS = ["open", "link", "invitation"] as const;

interface Props {
  game: GameInfo;
  terms: Terms;
  /** During a match only the access can change. */
  underWay?: boolean;
  onChange(change: Terms): void;
}

export function TermsForm({ game, terms, underWay, onChange }: Props) {
  const { on_leave = "forfeit", access = "open" } = terms;
  const term = <Value,>(name: "on_leave" | "access", value: Value) => ({
    name,
    label: t(name),
    value,
    onChange: (value: Value) => onChange({ [name]: value }),
  });
  return (
    <>
      {!underWay && <TimeControlForm value={terms} usual={game.move_seconds} onChange={onChange} />}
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
    timeControlLine(table),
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
