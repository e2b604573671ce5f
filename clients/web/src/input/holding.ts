/** What the player of a real-time game holds down, by key or by finger, and when the server is told. */

/** The keys are sent again so often, well within their lease. */
export const RENEW_MS = 400;

export class Holding {
  /** The token of each key and finger, in the order of pressing. */
  private down = new Map<string, string>();

  constructor(private send: (keys: string[]) => void) {}

  get keys(): string[] {
    return [...new Set(this.down.values())];
  }

  /** From now on this key or finger holds the token, or nothing. */
  set(source: string, token?: string): void {
    if (this.down.get(source) === token) return;
    this.down.delete(source);
    if (token) this.down.set(source, token);
    this.send(this.keys);
  }

  tap(token: string): void {
    this.set("tap", token);
    this.set("tap");
  }

  has = (source: string): boolean => this.down.has(source);

  releaseAll(): void {
    this.down.clear();
    this.send([]);
  }
}

/** The arrow key that is nearest to a direction. */
export const arrowOf = (dx: number, dy: number): string =>
  Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? "ArrowLeft" : "ArrowRight") : dy < 0 ? "ArrowUp" : "ArrowDown";
