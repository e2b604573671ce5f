import { useCatalog, useRouter, useTableState } from "../app/context";
import { pageAfter } from "../app/router";
import { useNextLevel } from "../pages/levels";
import { PackActions } from "../pages/packs";
import type { Words } from "../scene/types";
import { isVoid } from "../session/table";
import type { Phrasebook } from "../texts/phrasebook";
import { t } from "../texts/t";
import { TournamentNews } from "../tournaments/lazy";
import { Button } from "../widgets/form";
import type { Outcome, TableInfo } from "../wire/messages";
import { NextTable } from "./next-table";
import { PeerActions } from "./peer-actions";
import { RematchButton, RematchNote } from "./rematch";

export function headline({ ranks }: Outcome, seat: number | undefined, book: Phrasebook): string {
  const winners = ranks.flatMap((rank, seat) => (rank === 1 ? [seat] : []));
  if (!winners.length) return t("game_over");
  if (ranks.length === 1 && seat === 0) return t("solved");
  if (ranks.length > 1 && winners.length === ranks.length) return t("draw");
  if (seat !== undefined && winners.includes(seat)) return t("you_win");
  return book.say(["ui.wins", { seat: winners, count: winners.length }]);
}

/** The running score over the matches at this table. */
export function Tally({ table }: { table: TableInfo }) {
  if (table.seats.length < 2 || (table.matches ?? 0) < 2) return null;
  return (
    <p class="tally faint">
      {t("tally")}
      {table.seats.map(({ nick, wins = 0 }) => (
        <span key={nick}>
          {" "}
          <bdi>{nick}</bdi>&nbsp;<strong>{wins}</strong>
        </span>
      ))}
    </p>
  );
}

function RatingChange({ before, after, provisional }: NonNullable<TableInfo["rating"]>) {
  const sign = after > before ? "+" : after < before ? "−" : "±";
  return (
    <p class="rating faint">
      {t("your_rating")} <strong>{`${after} (${sign}${Math.abs(after - before)})`}</strong>
      {provisional && ` · ${t("rating_provisional")}`}
    </p>
  );
}

interface Props {
  table: TableInfo;
  outcome?: Outcome;
  seat?: number;
  onShow(dialog: "seats" | "opening"): void;
}

/** How the match ended, or why it cannot go on, and what one can do next. */
export function Result({ table, outcome, seat, onShow }: Props) {
  const tableState = useTableState();
  const catalog = useCatalog();
  const router = useRouter();
  const nextLevel = useNextLevel(table);
  const nicks = table.players?.map((player) => player.nick);
  const book = catalog.phrasebook(table.game, nicks);
  const [least, most] = catalog.game(table.game)?.seats ?? [1, 1];
  const restartable = table.phase !== "set_aside" && !table.peer;
  const won = !isVoid(table) && seat !== undefined && outcome?.ranks[seat] === 1;
  const enough = table.seats.length >= least;
  const asks = table.seat !== undefined && !table.organised;
  const start = table.hosting && (
    <Button name="again" primary label={t("again")} onClick={() => tableState.request("start")} />
  );
  const again = asks ? (won && nextLevel) || <RematchButton table={table} /> : start;
  const reason: Words | null | undefined = outcome ? outcome.reason : [`error.${table.phase}`, {}];
  // The table's note has the verdict.
  const explained = !outcome && table.peer?.notice;
  return (
    <div class={`result paper ${won ? "won" : ""}`}>
      <div role="alert">
        {outcome && <h2>{isVoid(table) ? t("aborted") : headline(outcome, seat, book)}</h2>}
        {!explained && <p>{book.say(isVoid(table) ? ["ui.aborted_why", {}] : reason)}</p>}
        {won && table.pack && table.pack.number === table.pack.size && <p>{t("pack_done")}</p>}
        <Tally table={table} />
        {table.rating && <RatingChange {...table.rating} />}
        {(restartable || table.peer) && <RematchNote table={table} />}
      </div>
      {table.tournament && <TournamentNews id={table.tournament} />}
      <div class="actions">
        {table.tournament ? (
          <Button
            name="standings"
            primary
            label={t("standings")}
            onClick={() => router.visit(pageAfter(table))}
          />
        ) : table.pack ? (
          restartable && asks && <PackActions place={table.pack} />
        ) : table.daily ? (
          <>
            <Button name="another" primary label={t("another_puzzle")} onClick={() => onShow("opening")} />
            {won ? (
              <Button
                name="leaders"
                label={t("daily_leaders")}
                onClick={() => router.visit(`/leaderboards/${table.game}`)}
              />
            ) : (
              restartable && (
                <Button name="again" label={t("try_again")} onClick={() => tableState.request("rematch")} />
              )
            )}
          </>
        ) : (
          <>
            {restartable && enough && again}
            {restartable && most > 1 && (
              <Button name="seats" primary={!enough} label={t("seats")} onClick={() => onShow("seats")} />
            )}
          </>
        )}
        {table.past_match && seat !== undefined && table.players?.[1] && (
          <Button name="replay" label={t("replay")} onClick={() => router.visit(`/m/${table.past_match}`)} />
        )}
        {table.peer ? <PeerActions table={table} /> : <NextTable />}
      </div>
    </div>
  );
}
