import type { Words } from "../scene/types";
import { timing } from "../timing";

interface Toast {
  words: Words;
  kind: "refusal" | "news";
  /** Whose texts have the words, if not those of the table's game. */
  game?: string;
}

export class Toaster {
  shown: (Toast & { serial: number })[] = [];
  private serial = 0;

  constructor(private changed: () => void) {}

  news = (words: Words, ms?: number) => this.show({ words, kind: "news" }, ms);
  refusal = (words: Words, game?: string) => this.show({ words, kind: "refusal", game });

  private show(toast: Toast, ms = timing("toast")): void {
    const serial = ++this.serial;
    // Only the latest refusal matters, while a piece of news may stay beside the next.
    const kept = this.shown.filter((old) => old.kind === "news" && old.words !== toast.words).slice(-1);
    this.shown = [...kept, { ...toast, serial }];
    setTimeout(() => {
      this.shown = this.shown.filter((other) => other.serial !== serial);
      this.changed();
    }, ms);
    this.changed();
  }
}
