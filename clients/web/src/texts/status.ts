import type { Words } from "../scene/types";
import type { Phrasebook } from "./phrasebook";

/** The scene's status, with who is waited for unless it is about that seat already. */
export function statusLine(
  book: Phrasebook,
  status: Words | undefined,
  onTurn: number[],
  mine: boolean,
): string {
  const said = book.say(status);
  if (mine) return said || book.find("prompt") || book.say(["ui.your_turn", {}]);
  const named = Array.isArray(status) && onTurn.length === 1 && status[1]?.seat === onTurn[0];
  return named || !onTurn.length ? said : `${said} ${book.say(["ui.waiting_for", { seat: onTurn }])}`.trim();
}
