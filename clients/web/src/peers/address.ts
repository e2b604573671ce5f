/** The addresses of the page for peers: `#/new/GAME?WISHES` opens a table, and `#/p/GAME/CODE` is its link. */
import { fileAddress } from "../app/address";
import type { TableInfo } from "../wire/messages";

export interface Wishes {
  game: string;
  options?: TableInfo["options"];
  seconds?: number;
  bank?: number;
  increment?: number;
  waits?: boolean;
}

export function newTableAddress({ game, options, seconds, bank, increment }: Wishes, nick?: string): string {
  const rest = JSON.stringify({ options, seconds, bank, increment, nick });
  return `${fileAddress("peers.html")}#/new/${game}?${encodeURIComponent(rest)}`;
}

export interface Destination {
  game: string;
  /** A link has none. */
  wishes?: Wishes;
  nick?: string;
}

const isPlain = (value: unknown) => value === null || typeof value !== "object";

/** The peer reads the rest of a link, and judges the wishes. */
export function readAddress(hash: string): Destination | undefined {
  const [, kind, game, rest] = hash.match(/^#\/(new|p)\/([\w-]+)[/?]?(.*)$/) ?? [];
  if (kind !== "new") return kind ? { game } : undefined;
  try {
    const { options, seconds, bank, increment, nick } = JSON.parse(decodeURIComponent(rest) || "{}");
    if (![seconds, bank, increment, ...Object.values(options ?? {})].every(isPlain)) return undefined;
    const wishes = { game, options, seconds, bank, increment, waits: true };
    return { game, wishes, nick: typeof nick === "string" ? nick : undefined };
  } catch {
    return undefined;
  }
}
