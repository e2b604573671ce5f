import { session } from "../session";

/** A modal dialog covers the page's toasts, so it shows them itself. */
export function Toasts() {
  const { table, toasts } = session;
  const nicks = table?.players?.map((player) => player.nick);
  return (
    <div class="toasts" role="alert">
      {toasts.map(({ serial, words, kind, game }) => (
        <p key={serial} class={`toast ${kind}`}>
          {session.phrasebook(game ?? table?.game, nicks).say(words)}
        </p>
      ))}
    </div>
  );
}
