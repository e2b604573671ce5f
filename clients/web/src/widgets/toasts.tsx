import { useCatalog, useTableState, useToaster } from "../app/context";

/** A modal dialog covers the page's toasts, so it shows them itself. */
export function Toasts() {
  const catalog = useCatalog();
  const toaster = useToaster();
  const { table } = useTableState();
  const nicks = table?.players?.map((player) => player.nick);
  return (
    <div class="toasts" role="alert">
      {toaster.shown.map(({ serial, words, kind, game }) => (
        <p key={serial} class={`toast ${kind}`}>
          {catalog.phrasebook(game ?? table?.game, nicks).say(words)}
        </p>
      ))}
    </div>
  );
}
