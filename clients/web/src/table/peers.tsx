import { session } from "../session";
import type { TableInfo } from "../wire/messages";

/** What the players at a table between peers must see: its code, whom they trust, and how things stand. */
export function PeerNote({ table: { peer } }: { table: TableInfo }) {
  if (!peer) return null;
  const { say } = session.phrasebook();
  return (
    <div class="peers paper">
      {peer.lines.map((line) => (
        <p key={line[0]}>{say(line)}</p>
      ))}
      <p role="status">{say(peer.notice)}</p>
    </div>
  );
}
