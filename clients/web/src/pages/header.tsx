import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useRouter, useTableState } from "../app/context";
import { ChatTool } from "../chat/chat";
import { Fitting } from "../panels/fitting";
import { useTabTitle } from "../table/alerts";
import { t } from "../texts/t";
import { Tool } from "../widgets/icon";
import { Link } from "../widgets/link";
import { showSettings } from "./settings";

export function Header({ title, children }: { title?: string; children?: ComponentChildren }) {
  const router = useRouter();
  const tab = useTabTitle(title);
  useLayoutEffect(() => {
    document.title = tab;
  }, [tab]);
  const { table, myTurn } = useTableState();
  return (
    <header>
      {table?.peer ? (
        <img src="/icon.svg" alt="" width="36" height="36" />
      ) : (
        <Link to="/" class="brand">
          <img src="/icon.svg" alt={t("home")} title={t("home")} width="36" height="36" />
        </Link>
      )}
      <h1>
        <Fitting text={title ?? "Spieltisch"} />
      </h1>
      {table && !table.peer && router.path !== `/t/${table.id}` && (
        <Tool
          name="my-table"
          icon="table"
          label={t("return")}
          count={myTurn ? 1 : 0}
          pressing
          onClick={() => router.showTable(table)}
        />
      )}
      {children}
      <ChatTool />
      <Tool name="settings" icon="sliders" label={t("settings")} onClick={showSettings} />
    </header>
  );
}
