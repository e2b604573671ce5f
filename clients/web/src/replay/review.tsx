/** The review of one's own moves: asking for it, its progress, and what it says of a mistake. */
import { useEffect, useMemo } from "preact/hooks";
import { useSession } from "../app/context";
import { settings } from "../settings";
import { areSteps, type HintPart } from "../table/hint";
import { HintRings } from "../table/hint-rings";
import { partsIn, wordsFor } from "../table/hint-words";
import type { Phrasebook } from "../texts/phrasebook";
import { useAnswer } from "../widgets/answer";
import { Button } from "../widgets/form";
import type { Mistake, ReviewInfo } from "../wire/messages";
import type { Findings, PastFrame } from "./frames";
import { t } from "./t";

const ASK_AGAIN_MS = 1000;

export function useReview(match: number): [ReviewInfo | undefined, () => Promise<void>] {
  const { request } = useSession();
  const [review, refresh] = useAnswer("review", { match });
  useEffect(() => {
    if (review?.phase !== "running") return;
    const timer = setTimeout(refresh, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [review]);
  return [review, () => request("begin_review", { match }).then(refresh)];
}

interface ButtonProps {
  review: ReviewInfo;
  mistakes: Findings["mistakes"];
  index: number;
  onBegin(): unknown;
  onGo(index: number): void;
}

/** One button begins the review, shows its progress and then goes from mistake to mistake, so it keeps the focus. */
export function ReviewButton({ review, mistakes, index, onBegin, onGo }: ButtonProps) {
  const { phase, judged = 0, moves = 0 } = review;
  const button = (label: string, onClick: () => unknown = () => {}) => (
    <div class="review" data-review={phase} aria-live={phase === "running" ? undefined : "polite"}>
      <Button name="review" label={label} onClick={onClick} />
      {phase === "running" && <progress value={judged} max={moves || 1} aria-label={label} />}
    </div>
  );
  if (phase === "unsupported") return null;
  if (phase === "running") return button(t(moves ? "review.running" : "review.waiting", { judged, moves }));
  if (phase !== "done") return button(t(phase === "failed" ? "review.again" : "review.begin"), onBegin);
  if (!review.mistakes) return button(t("review.flawless"));
  const next = mistakes.find((mistake) => mistake.index > index) ?? mistakes[0];
  const number = mistakes.findIndex((mistake) => mistake.index === index) + 1;
  const label = t(number ? "review.place" : "review.found", { number, count: review.mistakes.length });
  return button(label, () => next && onGo(next.index));
}

function lossOf({ loss, unit }: Mistake): string {
  if (unit === "evaluation") return "";
  const figure = unit === "chance" ? Math.round(100 * loss) : loss;
  const digits = { maximumSignificantDigits: figure < 100 ? 2 : undefined, maximumFractionDigits: 0 };
  return ` (${t(`review.loss.${unit}`, { loss: figure.toLocaleString(settings.language, digits) })})`;
}

/** In a move of several parts, a place goes by its token and a die by its value, so that a turn fits a line. */
function briefly(parts: HintPart[], book: Phrasebook): string {
  const names = parts.map((part) => {
    const { node, token } = part;
    if (parts.length === 1 || !node || node.is === "card" || node.is === "button")
      return wordsFor([part], book);
    return node.is === "die" ? node.value : (book.find(`token.${token}`) ?? token);
  });
  return names.join(parts.every(({ node }) => node && node.is !== "card") && areSteps(parts) ? "→" : " ");
}

interface NoteProps {
  mistake: Mistake;
  frame: PastFrame;
  book: Phrasebook;
}

export function MistakeNote({ mistake, frame, book }: NoteProps) {
  const { played, better, blunder } = mistake;
  const named = (play: string[]) => play.map((move) => briefly(partsIn(frame.scene, move), book)).join(", ");
  return (
    <>
      <span class={blunder ? "blunder" : "mistake"}>
        {t(blunder ? "review.blunder" : "review.mistake", { move: named(played) }) + lossOf(mistake)}
      </span>{" "}
      <span class="better">{t("review.better", { move: named(better) })}</span>
    </>
  );
}

/** Rings on the table, as for a hint. */
export function BetterMove({ mistake: { better, inputs }, frame }: Omit<NoteProps, "book">) {
  const parts = useMemo(() => better.flatMap((move) => partsIn(frame.scene, move)), [inputs, frame]);
  return frame.inputs === inputs ? <HintRings parts={parts} /> : null;
}
