import { session } from "../session";

/** A modal dialog covers the page's toasts, so it shows them itself. */
export function Toasts() {
  const { table, toasts } = session;
  const { say } = session.phrasebook(
    table?.game,
    table?.players?.map((player) => player.nick),
  );
  return (
    <div class="toasts" role="alert">
      {toasts.map(({ serial, words, kind }) => (
        <p key={serial} class={`toast ${kind}`}>
          {say(words)}
        </p>
      ))}
    </div>
  );
}
