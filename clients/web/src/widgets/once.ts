import { useRef } from "preact/hooks";
import { timing } from "../timing";

/** For a button's click. If it asks something of the server, and so returns a promise, a double tap asks once. */
export function useOnce(act?: () => unknown): (() => void) | undefined {
  const asked = useRef(Number.NEGATIVE_INFINITY);
  const click = () => {
    if (Date.now() - asked.current < timing("doubleTap")) return;
    if (act?.() instanceof Promise) asked.current = Date.now();
  };
  return act && click;
}
