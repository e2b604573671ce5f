export interface Outgoing {
  id: string;
  move: string;
  /** Set when the move is first sent. A repeat keeps it, so that a stale move is refused as late. */
  prompt?: number;
}

/** Moves that have no answer yet. One travels at a time, since each needs the prompt that the last one brings. */
export class Outbox {
  private travelling = false;

  constructor(public moves: Outgoing[] = []) {}

  add(move: string): void {
    // `crypto.randomUUID` is withheld over plain HTTP, and an id needs no secrecy.
    this.moves.push({ id: `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`, move });
  }

  /** The move to send now, if there is one. */
  next(prompt: number): Outgoing | undefined {
    const [first] = this.moves;
    if (!first || this.travelling) return undefined;
    this.travelling = true;
    first.prompt ??= prompt;
    return first;
  }

  /** Whether this was the answer that the outbox waited for. */
  answered(id: unknown): boolean {
    if (id === undefined || id !== this.moves[0]?.id) return false;
    this.moves.shift();
    this.travelling = false;
    return true;
  }

  connectionLost(): void {
    this.travelling = false;
  }
}
