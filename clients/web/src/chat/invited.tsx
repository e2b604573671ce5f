import { useCatalog, useSession } from "../app/context";
import { useForfeiting } from "../pages/forfeit";
import { t } from "../texts/t";
import { Button } from "../widgets/form";

/** An invitation to a table. It stays over every page until it is answered. */
export function Invited() {
  const session = useSession();
  const catalog = useCatalog();
  const { invitation } = session;
  const forfeiting = useForfeiting();
  if (!invitation) return null;
  const game = catalog.title(invitation.game);
  return (
    <div class="invited paper" role="alert">
      <p>{t("invites_you", { nick: invitation.host, game })}</p>
      <div class="actions">
        <Button
          name="accept"
          primary
          label={t("accept")}
          onClick={() => forfeiting(() => session.command("/ga"))}
        />
        <Button name="decline" label={t("decline")} onClick={() => session.command("/gq")} />
      </div>
    </div>
  );
}
