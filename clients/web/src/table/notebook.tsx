import type { ComponentChildren } from "preact";
import type { Words } from "../scene/types";
import { t } from "../texts/t";
import { useFollowing } from "../widgets/following";
import { Tool } from "../widgets/icon";
import type { TableInfo } from "../wire/messages";
import type { LogLine } from "../wire/playback";
import { Tally } from "./result";

interface Props {
  table: TableInfo;
  log: LogLine[];
  say(words: Words): string;
  /** On a narrow screen it is a drawer. Shut, it stays on the page for screen readers to follow the log. */
  open: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Notebook({ table, log, say, open, onClose, children }: Props) {
  const following = useFollowing([log, open]);
  const watching = [
    table.seat === undefined && t("watching"),
    table.watchers && t("watchers", { count: table.watchers }),
  ];
  const footnotes = [table.rated && t("rated"), watching.find(Boolean)].filter(Boolean);
  return (
    <aside class={`notebook paper ${open ? "open" : ""}`} aria-label={t("notebook")}>
      <Tool name="close" icon="close" label={t("close")} onClick={onClose} />
      {children}
      <h2>{t("log")}</h2>
      <div class="log" role="log" aria-label={t("log")} tabIndex={0} {...following}>
        {log.map(({ serial, text }) => (
          <p key={serial}>{say(text)}</p>
        ))}
        {!log.length && <p class="faint">{t("log_empty")}</p>}
      </div>
      {table.phase === "playing" && <Tally table={table} />}
      {footnotes.length > 0 && <p class="faint watchers">{footnotes.join(" · ")}</p>}
    </aside>
  );
}
