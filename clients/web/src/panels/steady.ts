import { useMemo } from "preact/hooks";

/**
 * The greatest `height` so far, up to `most` beyond the present, so that the boards do not follow what comes and goes
 * around them. It begins anew at another `width`.
 */
export function useSteadyHeight(height: number, width: number, most = Infinity): number {
  const kept = useMemo(() => ({ height: 0 }), [width]);
  kept.height = Math.max(Math.min(kept.height, most), height);
  return kept.height;
}

/** Whether the person has begun to choose: `choice` differs from what it was when this `turn` came. */
export function useChoosing(turn: string, ...choice: unknown[]): boolean {
  const first = useMemo(() => choice, [turn]);
  return choice.some((part, index) => part !== first[index]);
}
