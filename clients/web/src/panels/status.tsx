import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { useSize } from "../widgets/size";

interface Props {
  status: string;
  mine: boolean;
  /** The table's width, on which the length of a line depends. */
  width: number;
  children: ComponentChildren;
}

/** The status line and its buttons. It keeps the room of its longest words, so that the boards do not jump. */
export function StatusLine({ status, mine, width, children }: Props) {
  const [ref, { height }] = useSize<HTMLParagraphElement>();
  const kept = useMemo(() => ({ height: 0 }), [width]);
  useMemo(() => {
    kept.height = Math.max(kept.height, height);
  }, [height]);
  return (
    <div class="cue" style={{ "--kept": `${kept.height}px` }}>
      <p class={`status ${mine ? "mine" : ""}`} role="status" ref={ref}>
        {status}
      </p>
      {children}
    </div>
  );
}
