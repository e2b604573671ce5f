import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Words } from "../scene/types";
import { session } from "../session";
import { t } from "../texts/t";
import { Tool } from "../widgets/icon";
import type { TableInfo } from "../wire/messages";

interface Props {
  table: TableInfo;
  say(words: Words): string;
  /** On a narrow screen it is a drawer. Shut, it stays on the page for screen readers to follow the log. */
  open: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Notebook({ table, say, open, onClose, children }: Props) {
  const { log } = session.playback;
  const list = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [log, open]);
  const scrolled = ({ currentTarget: view }: { currentTarget: HTMLElement }) => {
    following.current = view.scrollHeight - view.scrollTop - view.clientHeight < 40;
  };
  const watching = [
    table.seat === undefined && t("watching"),
    table.watchers && t("watchers", { count: table.watchers }),
  ];
  return (
    <aside class={`notebook paper ${open ? "open" : ""}`} aria-label={t("notebook")}>
      <Tool name="close" icon="close" label={t("close")} onClick={onClose} />
      {children}
      <h2>{t("log")}</h2>
      <div class="log" ref={list} role="log" aria-label={t("log")} tabIndex={0} onScroll={scrolled}>
        {log.map(({ serial, text }) => (
          <p key={serial}>{say(text)}</p>
        ))}
        {!log.length && <p class="faint">{t("log_empty")}</p>}
      </div>
      {watching.some(Boolean) && <p class="faint watchers">{watching.find(Boolean)}</p>}
    </aside>
  );
}
