import { useEffect, useState } from "preact/hooks";
import { session } from "../session";
import { SeatList } from "../table/seats";
import { TableTerms } from "../table/terms";
import { t } from "../texts/t";
import { Refusal } from "../wire/connection";
import type { TableInfo } from "../wire/messages";
import { Header } from "./header";
import { JoinForm } from "./joining";
import { hasFreeSeat } from "./open-tables";
import { OptionSummary } from "./options";
import { Picture } from "./picture";
import { LegalLinks } from "./settings";

const REFRESH_MS = 4000;

/** Where a table's link leads somebody who is not at that table. */
export function LandingPage({ id }: { id: string }) {
  const [table, setTable] = useState<TableInfo | Refusal>();
  useEffect(() => {
    const peek = () => session.peek(id).then(setTable, setTable);
    const timer = setInterval(() => session.ready && !document.hidden && peek(), REFRESH_MS);
    void peek();
    return () => clearInterval(timer);
  }, [id]);
  return (
    <div class="page">
      <Header />
      <main>
        {table instanceof Refusal ? (
          <div class="leaf paper">
            <p>{session.phrasebook().say(table.reason)}</p>
            <button type="button" class="button primary" onClick={() => session.go("/")}>
              {t("home")}
            </button>
          </div>
        ) : (
          table && <Welcome table={table} />
        )}
      </main>
    </div>
  );
}

function Welcome({ table }: { table: TableInfo }) {
  const game = session.game(table.game);
  const way = (name: "sit" | "watch") => ({
    name,
    label: t(name),
    go: () => session.request(name, { table: table.id }),
  });
  const invited = session.invitation?.table === table.id;
  const closed = table.access === "invitation" && !table.hosting;
  const room = invited || (hasFreeSeat(table) && !closed);
  const ways = [...(room ? [way("sit")] : []), ...(session.about()?.no_spectators ? [] : [way("watch")])];
  const why =
    table.phase === "playing" ? "under_way" : !game ? "set_aside" : closed ? "by_invitation" : "table_full";
  if (!session.games()) return null;
  return (
    <div class="leaf paper">
      {game && <Picture game={game.id} />}
      <p class="faint">{t("invited", { nick: table.host })}</p>
      <h2>{game?.title ?? table.game}</h2>
      {game && <SeatList table={table} game={game} />}
      {game && <OptionSummary game={game} values={table.options} />}
      {game && <TableTerms table={table} game={game} />}
      {!room && <p class="faint">{session.phrasebook().say([`error.${why}`, {}])}</p>}
      {ways.length > 0 && <JoinForm ways={ways} />}
      <LegalLinks />
    </div>
  );
}
