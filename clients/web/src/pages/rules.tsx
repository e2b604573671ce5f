import { useState } from "preact/hooks";
import { useCatalog } from "../app/context";
import { t } from "../texts/t";
import { Example } from "./example";

/** The one place that shows markup: a plugin's own rules page, which holds no user's words. */
export function Rules({ game }: { game: string }) {
  const catalog = useCatalog();
  // The page's policy forbids style attributes, by which Markdown aligns the columns of a table.
  const html = (catalog.texts(game)?.rules_html ?? "").replace(/ style="text-align:(\w+)"/g, ' align="$1"');
  return (
    <>
      <Example game={game} />
      <div class="rules" dangerouslySetInnerHTML={{ __html: html }} />
    </>
  );
}

/** The example is fetched and drawn only for somebody who unfolds it. */
export function FoldedRules({ game }: { game: string }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary data-action="unfold-rules">{t("rules")}</summary>
      {open && <Rules game={game} />}
    </details>
  );
}
