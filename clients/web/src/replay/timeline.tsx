import type { Findings } from "./frames";
import { t } from "./t";

interface Props extends Findings {
  index: number;
  last: number;
  onGo(index: number): void;
}

/** The slider through the frames. It lies over the chances of winning and the marks of the mistakes. */
export function Timeline({ index, last, mistakes, chances, onGo }: Props) {
  const across = (index: number) => (100 * index) / Math.max(1, last);
  const points = chances.map(({ index, chance }) => `${across(index)},${100 - 100 * chance}`).join(" ");
  const latest = chances.filter((point) => point.index <= index).pop() ?? chances[0];
  const said = latest && t("review.chance", { percent: Math.round(100 * latest.chance) });
  return (
    <div class={`timeline ${latest ? "charted" : ""}`}>
      <div class="track" aria-hidden="true">
        {latest && (
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <polygon
              points={`${across(chances[0].index)},100 ${points} ${across(chances[chances.length - 1].index)},100`}
            />
            <line x1="0" y1="50" x2="100" y2="50" />
            <polyline points={points} />
          </svg>
        )}
        {mistakes.map(({ index, inputs, blunder }) => (
          <i key={inputs} class={blunder ? "blunder" : undefined} style={{ left: `${across(index)}%` }}>
            {blunder ? "??" : "?"}
          </i>
        ))}
      </div>
      <input
        name="frame"
        type="range"
        min={0}
        max={last}
        value={index}
        aria-label={t("replay")}
        aria-valuetext={said && `${index}. ${said}`}
        onInput={(event) => onGo(Number(event.currentTarget.value))}
      />
      {said && <small aria-hidden="true">{said}</small>}
    </div>
  );
}
