import type { ComponentChildren } from "preact";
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
  /** It shares the row where it is short enough. */
  bar: ComponentChildren;
  children: ComponentChildren;
}

/** The status line, the buttons of the move that is being chosen, and the game's first bar. */
export function StatusLine({ status, mine, width, choosing, bar, children }: Props) {
  const [ref, { height }] = useSize<HTMLDivElement>();
  const kept = useSteadyHeight(height, width, choosing, MOST_KEPT_PX);
  return (
    <div class="cue" style={{ "--kept": `${kept}px` }}>
      <div class="cue-rows" ref={ref}>
        <div class="prompt">
          <p class={`status ${mine ? "mine" : ""}`} role="status">
            {status}
          </p>
          {children}
        </div>
        {bar}
      </div>
    </div>
  );
}
