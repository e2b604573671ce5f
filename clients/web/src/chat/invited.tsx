import { forfeiting } from "../pages/forfeit";
import { session } from "../session";
import { t } from "../texts/t";
import { Button } from "../widgets/form";
import { command, say } from "./commands";

/** An invitation to a table. It stays over every page until it is answered. */
export function Invited() {
  const { invitation } = session;
  if (!invitation) return null;
  const game = session.game(invitation.game)?.title ?? invitation.game;
  return (
    <div class="invited paper" role="alert">
      <p>{t("invites_you", { nick: invitation.host, game })}</p>
      <div class="actions">
        <Button name="accept" primary label={t("accept")} onClick={() => forfeiting(() => say("/ga"))} />
        <Button name="decline" label={t("decline")} onClick={() => command("/gq")} />
      </div>
    </div>
  );
}
