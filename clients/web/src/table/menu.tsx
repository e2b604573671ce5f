import { hasServer } from "../app/address";
import { useCatalog, useRouter, useSession, useTableState } from "../app/context";
import { pageAfter } from "../app/router";
import { confirmResigning } from "../pages/forfeit";
import { showSettings } from "../pages/settings";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { askFirst, Choices, closeMenu } from "../widgets/menu";
import { TableNote } from "./note";
import { heldSeat, mayClaim, mayInterfere, mayPause } from "./rights";
import { SeatList } from "./seats";
import { TableLink } from "./table-link";
import { TableSettingsSummary } from "./table-settings";

/** What can be done at one's table, by role. */
export function TableMenu({ id }: { id: string }) {
  const catalog = useCatalog();
  const router = useRouter();
  const { table, playback } = useTableState();
  const { command } = useSession();
  const game = table?.id === id && catalog.game(table.game);
  if (!game) return null;
  const { seats, seat, hosting, paused } = table;
  const playing = table.phase === "playing";
  const plays = playing && seat !== undefined && !seats[seat].gone;
  const rivals = seats.filter(({ gone }) => !gone);
  const drawable = rivals.length > 1 && rivals.every(({ bot, vacant }) => !bot && !vacant);
  const resign = async () => (await confirmResigning()) && command("/resign", id);
  const end = () => askFirst(t("cmd.end"), t("end_question"), () => command("/end"));
  return (
    <Dialog title={t("table")} onClose={closeMenu}>
      <Choices
        items={[
          plays && drawable && ["draw", t("cmd.draw"), () => command("/draw")],
          plays && !(table.tournament && table.on_leave === "bot") && ["resign", t("cmd.resign"), resign],
          plays &&
            mayClaim(table, playback.latest?.on_turn) && ["claim", t("cmd.claim"), () => command("/claim")],
          mayPause(table) && ["pause", t("cmd.pause"), () => command("/pause")],
          (hosting || table.presiding) &&
            paused &&
            !heldSeat(table) && ["resume", t("cmd.resume"), () => command("/resume")],
          mayInterfere(table) && ["end", t("cmd.end"), end],
          table.tournament && ["tournament", t("tournament"), () => router.visit(pageAfter(table))],
          hasServer &&
            !table.peer && [
              "leaderboards",
              t("leaderboards"),
              () => router.visit(`/leaderboards/${game.id}`),
            ],
          ["all-settings", t("settings"), showSettings],
        ]}
      />
      <SeatList table={table} game={game} editable={hosting} />
      {table.peer ? <TableNote table={table} /> : <TableSettingsSummary table={table} game={game} />}
      {hasServer && !table.peer && <TableLink table={table} title={game.title} />}
    </Dialog>
  );
}
