import { useEffect, useState } from "preact/hooks";
import { useCatalog, useRouter, useTableState } from "../app/context";
import { pageAfter } from "../app/router";
import { OfferAtTable } from "../notify/offer";
import { matchKey } from "../session/table";
import { Assists, UndoQuestion } from "../table/assists";
import { FirstMatchGoal } from "../table/goal";
import { Keys } from "../table/keys";
import { Match } from "../table/match";
import { TableMenu } from "../table/menu";
import { TableNote } from "../table/note";
import { PeerSeating } from "../table/peer-seating";
import { Result } from "../table/result";
import { mayBeAssisted, mayLeave } from "../table/rights";
import { Seating } from "../table/seating";
import { invitesByLink } from "../table/table-link";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { Tool } from "../widgets/icon";
import { showMenu } from "../widgets/menu";
import type { TableInfo } from "../wire/messages";
import { useForfeiting } from "./forfeit";
import { Header } from "./header";
import { Opening } from "./opening";
import { OptionSummary } from "./options";
import { Picture } from "./picture";
import { Rules } from "./rules";

export function TablePage({ table }: { table: TableInfo }) {
  const tableState = useTableState();
  const catalog = useCatalog();
  const router = useRouter();
  const [shown, setShown] = useState<"rules" | "seats" | "opening" | "notebook">();
  const game = catalog.game(table.game);
  const title = catalog.title(table.game);
  const { frame } = tableState.playback;
  const close = () => setShown(undefined);
  useEffect(close, [matchKey(table)]);
  const forfeiting = useForfeiting();
  const leave = () =>
    forfeiting(() => Promise.all([tableState.request("leave"), router.go(pageAfter(table))]));
  const toggleNotebook = () => setShown(shown ? undefined : "notebook");
  const showTableMenu = () => showMenu(() => <TableMenu id={table.id} />);
  const halted = table.phase === "stopped" || table.phase === "set_aside";
  const { outcome, seat } = frame?.state ?? {};
  const ending = (outcome || halted) && (
    <Result table={table} outcome={outcome} seat={seat} onShow={setShown} />
  );
  const inMatch = table.phase !== "open" && frame;
  const drawn = inMatch && catalog.texts(table.game) !== undefined;
  const assisted = drawn && mayBeAssisted(table, frame.state.tick);
  return (
    <div class={`page ${inMatch ? "fitted" : ""}`} data-phase={table.phase}>
      <Header title={table.number ? t("table_number", { number: table.number }) : title}>
        {assisted && <Assists key={matchKey(table)} table={table} frame={frame} />}
        {inMatch && <Tool name="notebook" icon="notes" label={t("notebook")} onClick={toggleNotebook} />}
        {game && <Tool name="rules" icon="book" label={t("rules")} onClick={() => setShown("rules")} />}
        {game && <Tool name="table" icon="table" label={t("table")} onClick={showTableMenu} />}
        {mayLeave(table) && <Tool name="leave" icon="leave" label={t("leave")} onClick={leave} />}
      </Header>
      {assisted && <UndoQuestion table={table} />}
      {drawn && <FirstMatchGoal table={table} />}
      <OfferAtTable table={table} />
      <main>
        {drawn && (
          <Match
            key={matchKey(table)}
            table={table}
            frame={frame}
            log={tableState.playback.log}
            now={tableState.playback.now}
            live={tableState}
            ending={ending}
            notebookOpen={shown === "notebook"}
            onCloseNotebook={close}
          />
        )}
        {!inMatch && table.phase !== "open" && <TableNote table={table} />}
        {!inMatch && ending}
        {table.phase === "open" && game && (
          <div class="section paper">
            {!invitesByLink(table, game) && <Picture game={game.id} />}
            <h2>{t("tagline")}</h2>
            {!table.peer && <TableNote table={table} />}
            {table.peer ? <PeerSeating table={table} game={game} /> : <Seating table={table} game={game} />}
          </div>
        )}
      </main>
      {shown === "rules" && game && (
        <Dialog title={title} onClose={close}>
          <OptionSummary game={game} values={table.options} />
          <Rules game={game.id} />
          <Keys game={game.id} />
        </Dialog>
      )}
      {shown === "opening" && game && <Opening game={game} onClose={close} />}
      {shown === "seats" && game && (
        <Dialog title={t("seats")} onClose={close}>
          <Seating table={table} game={game} />
        </Dialog>
      )}
    </div>
  );
}
