import { allowSoundOnGesture } from "../draw/sound";
import { layWood } from "../draw/wood";
import { ignoreUnseenTaps } from "../input/unseen";

/** What each of the pages does once. It gives the element to draw in. */
export function prepareDocument(): HTMLElement {
  document.body.classList.add("grain");
  layWood();
  ignoreUnseenTaps();
  allowSoundOnGesture();
  return document.getElementById("app") as HTMLElement;
}
