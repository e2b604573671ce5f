/** What the browser keeps. Where storage is forbidden or full, the page works on and forgets. */

type Shelf = "localStorage" | "sessionStorage";

const PREFIX = "spieltisch.1.";

export function recall<Value>(name: string, shelf: Shelf = "localStorage"): Value | undefined {
  try {
    return JSON.parse(window[shelf].getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: unknown, shelf: Shelf = "localStorage"): void {
  try {
    window[shelf].setItem(PREFIX + name, JSON.stringify(value ?? null));
  } catch {}
}
