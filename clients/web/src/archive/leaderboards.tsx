import { useCatalog, useRouter, useTableState } from "../app/context";
import { Section, SectionPage } from "../pages/section";
import { t } from "../texts/t";
import { useAnswer } from "../widgets/answer";
import { Select } from "../widgets/setting";
import { clockFace, dayInWords } from "../widgets/time";
import type { Leaderboard } from "../wire/messages";
import { GameSelect, useTableGames } from "./game-select";

export function LeaderboardsPage({ id, day }: { id?: string; day?: string }) {
  const { table } = useTableState();
  const [first] = useTableGames();
  const game = id ?? table?.game ?? first?.id;
  // A server for the invited shows no nicks to strangers.
  const needs = useCatalog().about()?.needs_invitation ? "player" : undefined;
  return (
    <SectionPage title={t("leaderboards")} needs={needs}>
      {game && <LeaderboardList game={game} day={day} />}
    </SectionPage>
  );
}

function LeaderboardList({ game, day }: { game: string; day?: string }) {
  const router = useRouter();
  const [boards, , refusal] = useAnswer("leaderboards", { game, day });
  const [days = []] = useAnswer("board_days", { game });
  const { say } = useCatalog().phrasebook(game);
  const show = (...parts: string[]) =>
    router.go(["/leaderboards", ...parts.filter(Boolean)].join("/"), "replace");
  return (
    <Section>
      <GameSelect name="game" value={game} onChange={show} />
      {days.length > 0 && (
        <Select
          name="day"
          label={t("board_day")}
          choices={["", ...days]}
          value={day ?? ""}
          word={(one) => (one ? dayInWords(one) : t("board_current"))}
          onChange={(one) => show(game, one)}
        />
      )}
      {refusal && <p>{say(refusal.reason)}</p>}
      {boards?.length === 0 && <p class="faint">{t("no_leaders")}</p>}
      {boards?.map((board) => (
        <LeaderboardTable key={board.name} board={board} title={say(board.title)} />
      ))}
    </Section>
  );
}

const timeOf = (ms: number) => `${clockFace(ms / 1000)}.${Math.floor(ms / 100) % 10}`;

function LeaderboardTable({ board: { unit, top = [], own }, title }: { board: Leaderboard; title: string }) {
  const rows = own && !top.some(({ nick }) => nick === own.nick) ? [...top, own] : top;
  return (
    <table class="standings">
      <caption class="title">{title}</caption>
      <thead>
        <tr>
          <th>{t("rank")}</th>
          <th>{t("player")}</th>
          {unit === "rating" && <th>{t("match_count")}</th>}
          <th>{t(`unit.${unit}`)}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ nick, value, place, matches }) => (
          <tr key={nick} class={nick === own?.nick ? "own" : ""}>
            <td>{place ? `${place}.` : "–"}</td>
            <td>
              <bdi>{nick}</bdi>
            </td>
            {unit === "rating" && <td>{matches}</td>}
            <td>{unit === "ms" ? timeOf(value) : value}</td>
          </tr>
        ))}
      </tbody>
      {own?.provisional && (
        <tfoot class="faint">
          <tr>
            <td colSpan={4}>{t("provisional")}</td>
          </tr>
        </tfoot>
      )}
    </table>
  );
}
