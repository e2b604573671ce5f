import { useEffect, useState } from "preact/hooks";
import type { NodeOf } from "../scene/types";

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
