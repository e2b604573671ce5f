import { pageTexts, type Stem, type UiKey } from "../texts/page";
import { Phrasebook } from "../texts/phrasebook";
import { en } from "../texts/review";

/** As `texts/t`, and with the words that are loaded along with the replay. */
export function t(key: UiKey | Stem<keyof typeof en>, args: Record<string, unknown> = {}): string {
  return new Phrasebook([...pageTexts(), en]).say([`ui.${key}`, args]);
}
