/** The tables between peers whose journals this browser has. core/spieltisch/engine/peer/journal.py writes them. */
import { decode } from "@msgpack/msgpack";
import { Storage } from "../engine/storage";

export interface ListedTable {
  nick: string;
  game: string;
  link: string;
  others: string[];
  over: boolean;
  kept_until: number;
}

/** The latest first. A browser that stores nothing has none. */
export async function listedTables(base: string): Promise<ListedTable[]> {
  const entries = await new Storage(base).read("peer-listed/").catch(() => []);
  return entries
    .map(([, listed]) => decode(listed) as ListedTable)
    .filter(({ link, kept_until }) => link && kept_until > Date.now())
    .sort((one, other) => other.kept_until - one.kept_until);
}
