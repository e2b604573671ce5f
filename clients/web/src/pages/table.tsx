import { useEffect, useState } from "preact/hooks";
import { matchKey, session } from "../session";
import { Keys } from "../table/keys";
import { Match } from "../table/match";
import { TableMenu } from "../table/menu";
import { PeerNote } from "../table/peers";
import { Result } from "../table/result";
import { Seating } from "../table/seating";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { Tool } from "../widgets/icon";
import { showMenu } from "../widgets/menu";
import type { TableInfo } from "../wire/messages";
import { forfeiting } from "./forfeit";
import { Header } from "./header";
import { OptionSummary } from "./options";
import { Picture } from "./picture";
import { Rules } from "./rules";

const NO_TEXTS = { texts: {} };

function showTableMenu(): void {
  const id = session.table?.id;
  showMenu(() => {
    const { table } = session;
    const game = table && table.id === id && session.game(table.game);
    return game && <TableMenu table={table} game={game} />;
  });
}

export function TablePage({ table }: { table: TableInfo }) {
  const [shown, setShown] = useState<"rules" | "seats" | "notebook">();
  const game = session.game(table.game);
  const texts = session.texts(table.game);
  const title = game?.title ?? table.game;
  const { frame } = session.playback;
  const close = () => setShown(undefined);
  useEffect(close, [table.matches]);
  const leave = () =>
    forfeiting(async () => {
      const leaving = session.request("leave");
      session.go("/");
      await leaving;
    });
  const halted = table.phase === "stopped" || table.phase === "set_aside";
  const { outcome, seat } = frame?.state ?? {};
  const ending = (outcome || halted) && (
    <Result table={table} outcome={outcome} seat={seat} onSeats={() => setShown("seats")} />
  );
  const inMatch = table.phase !== "open" && frame;
  return (
    <div class={`page ${inMatch ? "fitted" : ""}`} data-phase={table.phase}>
      <Header title={title}>
        {inMatch && (
          <Tool
            name="notebook"
            icon="notes"
            label={t("notebook")}
            onClick={() => setShown(shown ? undefined : "notebook")}
          />
        )}
        {game && <Tool name="rules" icon="book" label={t("rules")} onClick={() => setShown("rules")} />}
        {game && <Tool name="table" icon="table" label={t("table")} onClick={showTableMenu} />}
        {!table.peer && <Tool name="leave" icon="leave" label={t("leave")} onClick={leave} />}
      </Header>
      <main>
        {inMatch && texts !== undefined && (
          <Match
            key={matchKey(table)}
            table={table}
            frame={frame}
            texts={texts ?? NO_TEXTS}
            log={session.playback.log}
            now={session.playback.now}
            onMove={(move) => session.play(move)}
            ending={ending}
            notebookOpen={shown === "notebook"}
            onCloseNotebook={close}
          />
        )}
        {!inMatch && table.phase !== "open" && <PeerNote table={table} />}
        {!inMatch && ending}
        {table.phase === "open" && game && (
          <div class="leaf paper">
            <Picture game={game.id} />
            <h2>{t("tagline")}</h2>
            <PeerNote table={table} />
            <Seating table={table} game={game} />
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
      {shown === "seats" && game && (
        <Dialog title={t("seats")} onClose={close}>
          <Seating table={table} game={game} />
        </Dialog>
      )}
    </div>
  );
}
