import { useEffect, useState } from "preact/hooks";
import type { NodeOf } from "../scene/types";
import { settings } from "../settings";

export function clockFace(seconds: number): string {
  const two = (part: number) => String(Math.floor(part) % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(seconds)}`;
}

type Times = Pick<NodeOf<"clock">, "since" | "until" | "stopped">;

/** The whole seconds that a clock shows. The component is drawn again whenever they change. */
export function useSeconds({ since = 0, until, stopped }: Times, now: () => number): number {
  const read = () => {
    const time = stopped ?? now();
    return Math.max(
      0,
      until === undefined ? Math.floor((time - since) / 1000) : Math.ceil((until - time) / 1000),
    );
  };
  const [, setShown] = useState(read);
  useEffect(() => {
    const timer = setInterval(() => setShown(read()), 250);
    return () => clearInterval(timer);
  }, [since, until, stopped, now]);
  return read();
}

export const useClock = (times: Times, now: () => number): string => clockFace(useSeconds(times, now));

/** In the page's language, and in the browser's region if it speaks that. */
const locale = () =>
  navigator.languages.find((tag) => tag.startsWith(settings.language)) ?? settings.language;

export const timeOfDay = (unix: number): string =>
  new Date(unix * 1000).toLocaleTimeString(locale(), { timeStyle: "short" });

export const dayAndTime = (unix: number): string =>
  new Date(unix * 1000).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
