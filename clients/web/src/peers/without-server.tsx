import { useSession } from "../app/context";
import { t } from "../texts/t";
import { newTableAddress, type Wishes } from "./address";

/** Leads from a server's form for a new table to the page for peers, with what was chosen and typed. */
export function WithoutServer({ wishes }: { wishes: Wishes }) {
  const { nick } = useSession();
  const takeNick = ({ currentTarget: link }: { currentTarget: HTMLAnchorElement }) => {
    const typed = link.closest("form")?.querySelector<HTMLInputElement>("[name=nick]")?.value;
    link.href = newTableAddress(wishes, typed || nick);
  };
  return (
    <a href={newTableAddress(wishes, nick)} class="link" data-action="by-link" onClick={takeNick}>
      {t("peer.play")}
    </a>
  );
}
