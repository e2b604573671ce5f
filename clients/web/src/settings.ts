import { recall, remember } from "./stored";
import type { Language } from "./texts/ui";

export interface Settings {
  language: Language;
  theme: "auto" | "light" | "dark";
  sound: boolean;
  turnSound: boolean;
  turnTitle: boolean;
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const stillSystem = matchMedia("(prefers-reduced-motion: reduce)");
const spoken = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "en" || tag === "de");

export const settings: Settings = {
  language: spoken ?? "en",
  theme: "auto",
  sound: true,
  turnSound: true,
  turnTitle: true,
  ...recall<Partial<Settings>>("settings"),
};

export const reducedMotion = (): boolean => stillSystem.matches;

export function changeSettings(change: Partial<Settings>): void {
  remember("settings", { ...recall<Partial<Settings>>("settings"), ...change });
  Object.assign(settings, change);
  apply();
}

function apply(): void {
  const root = document.documentElement;
  root.lang = settings.language;
  root.dataset.theme = settings.theme === "auto" ? (darkSystem.matches ? "dark" : "light") : settings.theme;
}

darkSystem.addEventListener("change", apply);
apply();
