import { useCatalog } from "../app/context";

/** The one place that shows markup: a plugin's own rules page, which holds no user's words. */
export function Rules({ game }: { game: string }) {
  const catalog = useCatalog();
  // The page's policy forbids style attributes, by which Markdown aligns the columns of a table.
  const html = (catalog.texts(game)?.rules_html ?? "").replace(/ style="text-align:(\w+)"/g, ' align="$1"');
  return <div class="rules" dangerouslySetInnerHTML={{ __html: html }} />;
}
