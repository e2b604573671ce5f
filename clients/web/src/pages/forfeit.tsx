import { session } from "../session";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { askFirst, Choices, closeMenu, showMenu } from "../widgets/menu";

/** Runs an action that leaves the table. If that forfeits a match or breaks it off, it asks first. */
export async function forfeiting(action: () => Promise<unknown>): Promise<void> {
  const { table } = session;
  if (table?.phase !== "playing") return session.attempt(action);
  if (table.seat === undefined || table.seats[table.seat].gone) {
    // An organiser's table goes on without its host.
    if (!table.hosting || session.hasRole("organiser")) return session.attempt(action);
    return askFirst(t("leave"), t("forfeit_host"), () => session.attempt(action));
  }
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
