import { useEffect, useMemo, useState } from "preact/hooks";
import { useCatalog } from "../app/context";
import { Boards } from "../panels/boards";
import { Hand } from "../panels/rows";
import { Sheet } from "../panels/sheet";
import { panelsOf } from "../scene/nodes";
import { useSize } from "../widgets/size";

/** So much of a hand fits in one row. */
const [MOST_PIECES, CARD_EDGE_PX] = [5, 36];

/** A game in mid-play, drawn from its preview scene once it scrolls into sight. */
export function Picture({ game }: { game: string }) {
  const catalog = useCatalog();
  const [ref, { width, height }] = useSize<HTMLDivElement>();
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setNear(true),
      { rootMargin: "200px" },
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  const preview = near ? catalog.preview(game) : undefined;
  const texts = near ? catalog.texts(game) : undefined;
  const content = useMemo(() => {
    if (!preview || !texts) return null;
    const scene = { say: catalog.phrasebook(game).say, assets: texts.assets ?? {}, now: () => 0 };
    const boards = panelsOf(preview, "board")
      .filter((board) => !board.minor)
      .map((board) => ({
        ...board,
        title: undefined,
        // On felt, words name seats and piles, and would be too small to read.
        nodes: board.nodes?.filter((node) => board.surface !== "felt" || node.is !== "text"),
      }));
    const [hand] = panelsOf(preview, "hand");
    const [sheet] = panelsOf(preview, "sheet");
    const pieces = hand?.nodes?.some((node) => node.is === "die" || node.is === "tile");
    const held = hand?.nodes?.slice(0, pieces ? MOST_PIECES : Math.floor(width / CARD_EDGE_PX));
    const handHeight = height * (pieces ? 0.4 : 0.5);
    return (
      <>
        {boards.length > 0 && <Boards boards={boards} scene={scene} />}
        {!boards.length && sheet && <Sheet sheet={sheet} scene={scene} />}
        {hand && (
          <div class={pieces ? "held" : "held cards"}>
            <Hand hand={{ ...hand, title: undefined, nodes: held }} scene={scene} height={handHeight} />
          </div>
        )}
      </>
    );
  }, [preview, texts, width, height]);
  return (
    <div class="picture grain" ref={ref} inert aria-hidden="true">
      {content}
    </div>
  );
}
