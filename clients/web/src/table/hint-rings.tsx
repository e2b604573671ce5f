import { useLayoutEffect, useRef } from "preact/hooks";
import { areSteps, type HintPart } from "./hint";

function hintedElement({ node, token }: HintPart): Element | null {
  const which = node ? `[data-use="${CSS.escape(node.id)}"]` : `[data-token="${CSS.escape(token)}"]`;
  return document.querySelector(`.stage ${which}`);
}

/** Numbered rings over what a hint says to click. They follow it, as boards pan and buttons appear. */
export function HintRings({ parts }: { parts: HintPart[] }) {
  const ref = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    let frame = 0;
    const follow = () => {
      for (const [at, ring] of ref.current?.querySelectorAll("li").entries() ?? []) {
        const box = hintedElement(parts[at])?.getBoundingClientRect();
        ring.hidden = !box;
        for (const side of ["left", "top", "width", "height"] as const)
          ring.style[side] = `${box?.[side] ?? 0}px`;
      }
      frame = requestAnimationFrame(follow);
    };
    hintedElement(parts[0])?.scrollIntoView({ block: "nearest", inline: "nearest" });
    follow();
    return () => cancelAnimationFrame(frame);
  }, [parts]);
  return (
    <ol class="hint-rings" ref={ref} aria-hidden="true">
      {parts.map(({ token, node }, at) => (
        <li
          key={at}
          class={node?.is === "disc" ? "round" : undefined}
          data-hinted={token}
          data-step={parts.length > 1 && areSteps(parts) ? at + 1 : undefined}
        />
      ))}
    </ol>
  );
}
