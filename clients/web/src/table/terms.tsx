import { Choice } from "../pages/options";
import { session } from "../session";
import { t } from "../texts/t";
import type { GameInfo, TableInfo } from "../wire/messages";

/** What a host decides beside the game's options. */
export type Terms = Pick<TableInfo, "seconds" | "on_leave" | "access">;

const CLOCKS = [0, 15, 30, 60, 120, 300, 900, 3600, 86_400];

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
  return (
    <>
      {!underWay && (
        <Choice
          name="seconds"
          title={t("clock")}
          choices={[...new Set([...CLOCKS, seconds, game.move_seconds ?? 0])].sort((a, b) => a - b)}
          value={seconds}
          word={clockWord}
          onChange={(seconds) => onChange({ seconds })}
        />
      )}
      {!underWay && game.seats[1] > 1 && (
        <Choice
          name="on_leave"
          title={t("on_leave")}
          choices={["forfeit", "bot", "hold"] as const}
          value={on_leave}
          word={(rule) => t(`on_leave.${rule}`)}
          onChange={(on_leave) => onChange({ on_leave })}
        />
      )}
      <Choice
        name="access"
        title={t("access")}
        choices={["open", "link", "invitation"] as const}
        value={access}
        word={(who) => t(`access.${who}`)}
        onChange={(access) => onChange({ access })}
      />
    </>
  );
}

/** The terms of a table, which its host can change. */
export function TableTerms({ table, game }: { table: TableInfo; game: GameInfo }) {
  const underWay = table.phase === "playing";
  const configure = (change: Terms) => session.attempt(() => session.request("configure", change));
  const facts = [
    table.seconds && `${t("clock")}: ${clockWord(table.seconds)}`,
    table.on_leave && table.on_leave !== "forfeit" && `${t("on_leave")}: ${t(`on_leave.${table.on_leave}`)}`,
    underWay && table.seats.length > 1 && t(table.rated ? "rated" : "unrated"),
  ].filter(Boolean);
  return (
    <>
      {facts.length > 0 && (
        <ul class="facts">
          {facts.map((fact) => (
            <li key={fact}>{fact}</li>
          ))}
        </ul>
      )}
      {table.hosting && table.id === session.table?.id && (
        <details>
          <summary data-action="terms">{t("terms")}</summary>
          <TermsForm game={game} terms={table} underWay={underWay} onChange={configure} />
        </details>
      )}
    </>
  );
}
