import { session } from "../session";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { Choices, closeMenu, showMenu } from "../widgets/menu";

/** Runs an action that leaves the table. If that forfeits a match, it asks first. */
export async function forfeiting(action: () => Promise<unknown>): Promise<void> {
  const { table } = session;
  if (table?.phase !== "playing" || table.seat === undefined) return session.attempt(action);
  showMenu(() => (
    <Dialog title={t("forfeit_title")} onClose={closeMenu}>
      <p>
        {t("forfeit")} {table.rated && t("forfeit_rated")}{" "}
        {table.hosting && table.seats.length > 1 && t("forfeit_host")}
      </p>
      <Choices
        items={[
          ["stay", t("stay"), () => {}],
          ["forfeit", t("forfeit_yes"), () => session.attempt(action)],
        ]}
      />
    </Dialog>
  ));
}
