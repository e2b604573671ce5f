import { useCatalog } from "../app/context";
import type { TableInfo } from "../wire/messages";

/** What must stay in view: between peers their code and whom they trust, and else why a match is not ranked. */
export function TableNote({ table: { peer, unranked } }: { table: TableInfo }) {
  const { say } = useCatalog().phrasebook();
  if (!peer && !unranked) return null;
  return (
    <div class="table-note paper">
      {peer?.lines.map((line) => (
        <p key={line[0]}>{say(line)}</p>
      ))}
      <p role="status">{say(peer?.notice ?? unranked)}</p>
    </div>
  );
}
