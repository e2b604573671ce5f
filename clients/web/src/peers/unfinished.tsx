import { useEffect, useState } from "preact/hooks";
import { fileAddress } from "../app/address";
import { useCatalog } from "../app/context";
import { t } from "../texts/t";
import { Icon } from "../widgets/icon";
import { type ListedTable, listedTables } from "./listing";

/** Leads back to a table between peers, for whoever has closed its tab. */
export function UnfinishedPeerTables() {
  const catalog = useCatalog();
  const [tables, setTables] = useState<ListedTable[]>([]);
  useEffect(() => {
    const base = new URL(fileAddress("./"), location.href).href;
    void listedTables(base).then((all) => setTables(all.filter(({ over }) => !over)));
  }, []);
  if (!tables.length) return null;
  return (
    <section class="my-tables paper">
      <h2>{t("peer.unfinished")}</h2>
      <ul class="rows">
        {tables.map(({ link, game, others }) => (
          <li key={link}>
            <a href={link} data-action="resume-peers">
              <span>
                <strong>{catalog.title(game)}</strong>{" "}
                {others.length > 0 && <bdi>{t("with", { nicks: others })}</bdi>}
              </span>
              <Icon name="forward" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
