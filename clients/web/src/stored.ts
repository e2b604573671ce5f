/** What the browser keeps. Where storage is forbidden or full, the page works on and forgets. */

type StorageName = "localStorage" | "sessionStorage";

const PREFIX = "spieltisch.1.";

export function recall<Value>(name: string, storage: StorageName = "localStorage"): Value | undefined {
  try {
    return JSON.parse(window[storage].getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: unknown, storage: StorageName = "localStorage"): void {
  try {
    if (value === undefined) window[storage].removeItem(PREFIX + name);
    else window[storage].setItem(PREFIX + name, JSON.stringify(value));
  } catch {}
}
