import { settings } from "../settings";
import { Phrasebook } from "./phrasebook";
import { UI, type UiKey } from "./ui";

/** One of the page's own texts, in the chosen language. */
export function t(key: UiKey, args: Record<string, unknown> = {}): string {
  return new Phrasebook(settings.language, [UI[settings.language]]).say([`ui.${key}`, args]);
}
