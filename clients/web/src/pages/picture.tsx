import { useEffect, useMemo, useState } from "preact/hooks";
import { Boards } from "../panels/boards";
import { Hand } from "../panels/rows";
import { Sheet } from "../panels/sheet";
import { panelsOf } from "../scene/nodes";
import { session } from "../session";
import { useSize } from "../widgets/size";

/** A game in mid-play, drawn from its preview scene once it scrolls into sight. */
export function Picture({ game }: { game: string }) {
  const [ref, { height }] = useSize<HTMLDivElement>();
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setNear(true),
      { rootMargin: "200px" },
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  const preview = near ? session.preview(game) : undefined;
  const texts = near ? session.texts(game) : undefined;
  const content = useMemo(() => {
    if (!preview || !texts) return null;
    const scene = { say: session.phrasebook(game).say, assets: texts.assets ?? {}, now: () => 0 };
    const boards = panelsOf(preview, "board")
      .filter((board) => !board.minor)
      .map((board) => ({ ...board, title: undefined }));
    const [hand] = panelsOf(preview, "hand");
    const [sheet] = panelsOf(preview, "sheet");
    return (
      <>
        {boards.length ? (
          <Boards boards={boards} scene={scene} />
        ) : (
          sheet && <Sheet sheet={sheet} scene={scene} />
        )}
        {hand && (
          <Hand
            hand={{ ...hand, title: undefined, nodes: hand.nodes?.slice(0, 7) }}
            scene={scene}
            height={height * 0.5}
          />
        )}
      </>
    );
  }, [preview, texts, height]);
  return (
    <div class="picture grain" ref={ref} inert aria-hidden="true">
      {content}
    </div>
  );
}
