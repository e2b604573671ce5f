import { command } from "../chat/commands";
import { showSettings } from "../pages/settings";
import { session } from "../session";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { askFirst, Choices, closeMenu } from "../widgets/menu";
import type { GameInfo, TableInfo } from "../wire/messages";
import { Invitation } from "./invitation";
import { SeatList } from "./seats";
import { TableTerms } from "./terms";

/** What can be done at one's table, by role. */
export function TableMenu({ table, game }: { table: TableInfo; game: GameInfo }) {
  const { seats, seat, hosting, paused } = table;
  const playing = table.phase === "playing";
  const plays = playing && seat !== undefined && !seats[seat].gone;
  const rivals = seats.filter(({ gone }) => !gone);
  const drawable = rivals.length > 1 && rivals.every(({ bot, vacant }) => !bot && !vacant);
  const pausable = !(seat !== undefined && (table.rated || seats.length === 1));
  const held = seats.some(({ vacant, bot }) => vacant && !bot);
  const resign = () => askFirst(t("cmd.resign"), t("resign_question"), () => command("/resign"));
  const end = () => askFirst(t("cmd.end"), t("end_question"), () => command("/end"));
  return (
    <Dialog title={t("table")} onClose={closeMenu}>
      <Choices
        items={[
          plays && drawable && ["draw", t("cmd.draw"), () => command("/draw")],
          plays && ["resign", t("cmd.resign"), resign],
          hosting && playing && !paused && pausable && ["pause", t("cmd.pause"), () => command("/pause")],
          hosting && paused && !held && ["resume", t("cmd.resume"), () => command("/resume")],
          hosting && ["end", t("cmd.end"), end],
          !table.peer && ["leaderboards", t("leaderboards"), () => session.visit(`/leaderboards/${game.id}`)],
          ["all-settings", t("settings"), showSettings],
        ]}
      />
      <SeatList table={table} game={game} editable={hosting} />
      <TableTerms table={table} game={game} />
      {!table.peer && <Invitation table={table.id} title={game.title} />}
    </Dialog>
  );
}
