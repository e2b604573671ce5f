import type { Text } from "../scene/types";
import { recall, remember } from "../stored";
import type { Line } from "../wire/lobby";
import type { SeatInfo } from "../wire/messages";

const MOST_LINES = 300;

/** The chat's lines, and how far they have been read. */
export class Transcript {
  lines: Line[] = [];
  /** The number of the last line that was seen. */
  read = recall<string>("read");
  private refusals = 0;

  /** Whether the line is new. A reconnect repeats the recent ones. */
  add(line: Line): boolean {
    if (this.lines.some(({ number }) => number === line.number)) return false;
    this.lines = [...this.lines, line].slice(-MOST_LINES);
    return true;
  }

  /** The page's own line, for a typed one that failed. */
  addRefusal(text: Text, game?: string, players?: SeatInfo[]): void {
    const number = `refusal ${++this.refusals}`;
    this.add({ kind: "refusal", text, number, game, players: players?.map(({ nick }) => nick) });
  }

  markRead(): void {
    // Only a line of the server is there again after a reload.
    this.read = this.lines.filter(({ kind }) => kind !== "refusal").pop()?.number ?? this.read;
    remember("read", this.read);
  }

  /** What others have said since. The server's notices are no reason to look. */
  unread(me?: string): Line[] {
    const start = this.lines.findIndex(({ number }) => number === this.read) + 1;
    return this.lines.slice(start).filter(({ kind, nick }) => kind === "game" || (nick && nick !== me));
  }
}

export const keyOf = ({ text }: Line): string | undefined => (typeof text === "string" ? undefined : text[0]);
