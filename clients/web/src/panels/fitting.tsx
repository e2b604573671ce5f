import { useLayoutEffect } from "preact/hooks";
import { LEAST_WRITING_PX } from "../draw/legible";
import { useSize } from "../widgets/size";

/** Words that wrap, and if need be shrink, to fit their parent, whose size must not depend on them. */
export function Fitting({ text }: { text: string }) {
  const [ref, { width }] = useSize<HTMLSpanElement>();
  useLayoutEffect(() => {
    const words = ref.current as HTMLElement;
    const fit = () => {
      words.style.fontSize = "";
      const room = words.parentElement?.clientHeight ?? 0;
      let size = Number.parseFloat(getComputedStyle(words).fontSize);
      while (--size >= LEAST_WRITING_PX && (words.offsetHeight > room || words.scrollWidth > width))
        words.style.fontSize = `${size}px`;
    };
    if (!width) return;
    fit();
    document.fonts.ready.then(fit);
  }, [text, width]);
  return (
    <span class="fitting" ref={ref}>
      {text}
    </span>
  );
}
