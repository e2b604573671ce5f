/** The URL of each file below a game's `assets/`, by its path there. */
export type Assets = Record<string, string>;

const loaded = new Map<string, HTMLImageElement | HTMLAudioElement>();

/** Loads all of a game's art at once, so that the order of loading tells nobody what one holds. */
export function preload(assets: Assets): void {
  for (const url of Object.values(assets)) {
    if (loaded.has(url)) continue;
    const element = /\.(mp3|ogg|wav|m4a|opus|flac)$/i.test(url) ? new Audio() : new Image();
    element.src = url;
    loaded.set(url, element);
  }
}
