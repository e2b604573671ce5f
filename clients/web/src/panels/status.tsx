import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useSize } from "../widgets/size";
import { useSteadyHeight } from "./steady";

/** More than two rows are given back when their buttons have gone. */
const MOST_KEPT_PX = 104;

interface Props {
  status: string;
  mine: boolean;
  /** The table's width, on which the length of a line depends. */
  width: number;
  /** In mid-choice, what needs more room rises above the boards and does not push them. */
  choosing: boolean;
  /** The first shares the status line's row where it is short enough. */
  bars: ComponentChildren;
  children: ComponentChildren;
}

/** The status line, the buttons of the move that is being chosen, and the game's bars. */
export function StatusLine({ status, mine, width, choosing, bars, children }: Props) {
  const [ref, { height }] = useSize<HTMLDivElement>();
  // What was measured in mid-choice is out of date when the choice ends.
  const [settled, setSettled] = useState(0);
  useLayoutEffect(() => {
    if (!choosing || !settled) setSettled(ref.current?.clientHeight ?? 0);
  }, [height, choosing]);
  const kept = useSteadyHeight(settled, width, MOST_KEPT_PX);
  return (
    <div class="cue" style={{ "--kept": `${kept}px` }}>
      <div class="cue-rows" ref={ref}>
        <div class="prompt">
          <p class={`status ${mine ? "mine" : ""}`} role="status">
            {status}
          </p>
          {children}
        </div>
        {bars}
      </div>
    </div>
  );
}
