import type { GameInfo } from "../wire/messages";

const plain = (text: string) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’-]/gu, "")
    .toLowerCase();

/** Whether each typed word is in one of the game's names, blurb or keywords, whatever its case and accents. */
export function matchesSearch(
  game: Pick<GameInfo, "id" | "title" | "blurb" | "keywords" | "aliases">,
  typed: string,
): boolean {
  const known = plain(
    [game.id, game.title, game.blurb, game.keywords, ...Object.keys(game.aliases ?? {})].join(" "),
  );
  return plain(typed)
    .split(/\s+/)
    .every((word) => known.includes(word));
}

/** What somebody is looking for. What is absent or 0 does not matter to them. */
export interface GameFilter {
  typed: string;
  category?: string;
  players?: number;
  minutes?: number;
}

export function passesFilter(game: GameInfo, { typed, category, players, minutes }: GameFilter): boolean {
  const [least, most] = game.seats;
  return (
    matchesSearch(game, typed) &&
    (!category || game.category === category) &&
    (!players || (least <= players && players <= most)) &&
    (!minutes || game.minutes <= minutes)
  );
}
