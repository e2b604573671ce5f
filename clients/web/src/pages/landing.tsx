import { useEffect } from "preact/hooks";
import { useCatalog, useRouter, useSession, useViewing } from "../app/context";
import { SeatList } from "../table/seats";
import { TableSettingsSummary } from "../table/table-settings";
import { t } from "../texts/t";
import { useAnswer } from "../widgets/answer";
import { Button } from "../widgets/form";
import type { TableInfo } from "../wire/messages";
import { Header } from "./header";
import { JoinForm } from "./joining";
import { OptionSummary } from "./options";
import { Picture } from "./picture";
import { Section } from "./section";
import { LegalLinks } from "./settings";

/** Where a table's link leads somebody who is not at that table. */
export function LandingPage({ id }: { id: string }) {
  const catalog = useCatalog();
  const router = useRouter();
  const { me, lists } = useSession();
  const coming = useViewing().admits(id) || !lists.known;
  const [table, refresh, refusal] = useAnswer("peek", { table: id });
  // A stranger follows no list, so the table is read again when they return to the tab or are turned away.
  useEffect(() => {
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);
  return (
    <div class="page">
      <Header />
      <main>
        {refusal && (
          <Section>
            <p>{catalog.phrasebook().say(refusal.reason)}</p>
            <Button name="home" primary label={t("home")} onClick={() => router.go("/")} />
          </Section>
        )}
        {table && !(me && coming) && <TablePreview table={table} onStale={refresh} />}
      </main>
    </div>
  );
}

function TablePreview({ table, onStale }: { table: TableInfo; onStale(): void }) {
  const session = useSession();
  const catalog = useCatalog();
  const game = catalog.game(table.game);
  const invited = session.invitations.some((invitation) => invitation.table === table.id);
  const closed = table.access === "invitation" && !table.hosting;
  const room = invited || (catalog.hasFreeSeat(table) && !closed);
  const watchable = !catalog.about()?.no_spectators;
  const names = (["sit", "watch"] as const).filter((name) => (name === "sit" ? room : watchable));
  const go = (name: "sit" | "watch") => () =>
    session.request(name, { table: table.id }).catch((refusal) => {
      onStale();
      throw refusal;
    });
  const actions = names.map((name) => ({ name, label: t(name), go: go(name) }));
  const why =
    table.phase === "playing" ? "under_way" : !game ? "set_aside" : closed ? "by_invitation" : "table_full";
  if (!catalog.games()) return null;
  return (
    <div class="section paper landing">
      {game && <Picture game={game.id} />}
      <p class="faint">{t("invited", { nick: table.host })}</p>
      <h2>{catalog.title(table.game)}</h2>
      {game && <SeatList table={table} game={game} />}
      {game && <OptionSummary game={game} values={table.options} />}
      {game && <TableSettingsSummary table={table} game={game} />}
      {!room && <p class="faint">{catalog.phrasebook().say([`error.${why}`, {}])}</p>}
      {actions.length > 0 && <JoinForm actions={actions} />}
      <LegalLinks />
    </div>
  );
}
