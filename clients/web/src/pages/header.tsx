import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { ChatTool } from "../chat/chat";
import { Fitting } from "../panels/fitting";
import { session } from "../session";
import { isMyTurn, tabTitle } from "../table/alerts";
import { t } from "../texts/t";
import { Tool } from "../widgets/icon";
import { Link } from "../widgets/link";
import { showSettings } from "./settings";

export function Header({ title, children }: { title?: string; children?: ComponentChildren }) {
  const tab = tabTitle(title);
  useLayoutEffect(() => {
    document.title = tab;
  }, [tab]);
  const { table, path } = session;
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
      {table && !table.peer && path !== `/t/${table.id}` && (
        <Tool
          name="my-table"
          icon="table"
          label={t("return")}
          count={isMyTurn() ? 1 : 0}
          pressing
          onClick={() => session.showTable()}
        />
      )}
      {children}
      <ChatTool />
      <Tool name="settings" icon="sliders" label={t("settings")} onClick={showSettings} />
    </header>
  );
}
