import { forfeiting } from "../pages/forfeit";
import { session } from "../session";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { askFirst, Choices, closeMenu, type Item, showMenu } from "../widgets/menu";
import type { TableInfo } from "../wire/messages";
import { command, say } from "./commands";

/** With a `table`, the host's commands go there and not to one's own. */
export const showPerson = (nick: string, table?: TableInfo) =>
  showMenu(() => <PersonMenu nick={nick} table={table ?? session.table} />);

export function Nick({ nick, table }: { nick: string; table?: TableInfo }) {
  if (session.table?.peer) return <bdi class="nick">{nick}</bdi>;
  return (
    <button type="button" class="nick" data-nick={nick} onClick={() => showPerson(nick, table)}>
      <bdi>{nick}</bdi>
    </button>
  );
}

type Verb =
  | "gw"
  | "gi"
  | "invite"
  | "seat"
  | "host"
  | "gk"
  | "su"
  | "out"
  | "ignore"
  | "unignore"
  | "mute"
  | "unmute"
  | "kick"
  | "unban"
  | "organiser";

function PersonMenu({ nick, table }: { nick: string; table?: TableInfo }) {
  const { me, room, pane } = session;
  const same = (other?: string) => other?.toLowerCase() === nick.toLowerCase();
  const item = (verb: Verb): Item => [
    `do-${verb}`,
    t(`cmd.${verb}`),
    () => command(`/${verb} ${nick}`, table?.id),
  ];
  const seated = table?.seats.some((seat) => same(seat.nick) && !seat.vacant && !seat.gone);
  const [watching, invited] = [table?.spectators?.some(same), table?.invited?.some(same)];
  const inRoom = room?.people?.some(same);
  const superuser = room?.superuser === me?.nick;
  const playing = table?.phase === "playing";
  const seatFree = playing
    ? table.seats.some((seat) => seat.vacant)
    : table && table.seats.length < (session.game(table.game)?.seats[1] ?? 0);
  const hosting = table?.hosting;
  const reset = () => {
    pane.open();
    return command(`/reset ${nick}`);
  };
  const ban = () => askFirst(t("cmd.ban"), t("ban_question", { nick }), () => command(`/ban ${nick}`));
  if (same(me?.nick)) {
    return (
      <Dialog title={nick} onClose={closeMenu}>
        <Choices items={[["account", t("account"), () => session.visit("/account")]]} />
      </Dialog>
    );
  }
  return (
    <Dialog title={nick} onClose={closeMenu}>
      <Choices
        items={[
          ["do-msg", t("cmd.msg"), () => pane.open({ nick })],
          hosting && seatFree && !playing && !seated && !watching && !invited && item("gi"),
          hosting && seatFree && !seated && (watching || me?.role !== "player") && item("seat"),
          hosting && (seated || watching) && item("host"),
          hosting && (seated || watching || invited) && item("gk"),
          !seated && !watching && item("gw"),
          !seated &&
            !watching &&
            !session.about()?.no_spectators && [
              "do-gj",
              t("cmd.gj"),
              () => forfeiting(() => say(`/gj ${nick}`)),
            ],
          room && !inRoom && (superuser || !room.closed) && item("invite"),
          superuser && inRoom && item("su"),
          superuser && inRoom && item("out"),
          item(me?.ignored?.some(same) ? "unignore" : "ignore"),
        ]}
      />
      {me?.role === "operator" && (
        <>
          <h3>{t("as_operator")}</h3>
          <Choices
            items={[
              item("mute"),
              item("unmute"),
              ["do-ban", t("cmd.ban"), ban],
              item("unban"),
              item("organiser"),
              ["do-dismiss", t("cmd.dismiss"), () => command(`/organiser ${nick} off`)],
              item("kick"),
              ["do-reset", t("cmd.reset"), reset],
            ]}
          />
        </>
      )}
    </Dialog>
  );
}
