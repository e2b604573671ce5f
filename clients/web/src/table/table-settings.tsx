import { hasServer } from "../app/address";
import { useTableState } from "../app/context";
import { Facts } from "../pages/options";
import { t } from "../texts/t";
import { Select, Switch } from "../widgets/setting";
import type { GameInfo, TableInfo } from "../wire/messages";
import { isSlow, PacePresets, type TimeControl, TimeControlForm, timeControlLine } from "./time-control";

/** What a host decides beside the game's options. */
export type TableSettings = TimeControl & Pick<TableInfo, "on_leave" | "access" | "lots" | "start_when_full">;

/** Nobody stays at a slow table to start it, so one that becomes slow starts when it is full. */
export function withStart(terms: TableSettings, change: TableSettings): TableSettings {
  const slow = isSlow({ ...terms, ...change });
  return slow === isSlow(terms) ? change : { ...change, start_when_full: slow };
}

export const Unsuited = () => (
  <p class="unsuited" role="status">
    {t("unsuited")}
  </p>
);

const ON_LEAVE = ["forfeit", "bot", "hold"] as const;
const ACCESS = ["open", "link", "invitation"] as const;

interface Props {
  game: GameInfo;
  terms: TableSettings;
  /** During a match only the access can change. */
  underWay?: boolean;
  /** No match has been played, so it is open how the first one begins. */
  fresh?: boolean;
  onChange(change: TableSettings): void;
}

export function TableSettingsForm({ game, terms, underWay, fresh, onChange }: Props) {
  const { on_leave = "forfeit", access = "open" } = terms;
  const term = <Value,>(name: "on_leave" | "access", value: Value) => ({
    name,
    label: t(name),
    value,
    onChange: (value: Value) => onChange({ [name]: value }),
  });
  const toggle = (name: "lots" | "start_when_full") => (
    <Switch
      name={name}
      label={t(name)}
      value={Boolean(terms[name])}
      onChange={(on) => onChange({ [name]: on })}
    />
  );
  return (
    <>
      {!underWay && <TimeControlForm value={terms} game={game} onChange={onChange} />}
      {hasServer && !underWay && game.seats[1] > 1 && (
        <Select {...term("on_leave", on_leave)} choices={ON_LEAVE} word={(rule) => t(`on_leave.${rule}`)} />
      )}
      {hasServer && (
        <Select {...term("access", access)} choices={ACCESS} word={(who) => t(`access.${who}`)} />
      )}
      {fresh && game.seats[1] > 1 && toggle("lots")}
      {hasServer && fresh && game.seats[1] > 1 && toggle("start_when_full")}
    </>
  );
}

/** The terms of a table, which its host can change. */
export function TableSettingsSummary({ table, game }: { table: TableInfo; game: GameInfo }) {
  const tableState = useTableState();
  const underWay = table.phase === "playing";
  const configure = (change: TableSettings) => tableState.request("configure", withStart(table, change));
  const fresh = !table.matches;
  const facts = [
    timeControlLine(table),
    table.on_leave && table.on_leave !== "forfeit" && `${t("on_leave")}: ${t(`on_leave.${table.on_leave}`)}`,
    fresh && table.lots && t("by_lots"),
    underWay && table.seats.length > 1 && t(table.rated ? "rated" : "unrated"),
  ];
  return (
    <>
      <Facts facts={facts} />
      {table.unsuited && <Unsuited />}
      {table.hosting && table.id === tableState.table?.id && (hasServer || !underWay) && (
        <details>
          <summary data-action="terms">{t("terms")}</summary>
          {!underWay && <PacePresets value={table} game={game} onChange={configure} />}
          <TableSettingsForm
            game={game}
            terms={table}
            underWay={underWay}
            fresh={fresh}
            onChange={configure}
          />
        </details>
      )}
    </>
  );
}
