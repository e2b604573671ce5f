import { useMemo } from "preact/hooks";
import { useCatalog } from "../app/context";
import { Boards } from "../panels/boards";
import { Hand } from "../panels/rows";
import { Sheet } from "../panels/sheet";
import { panelsOf } from "../scene/nodes";
import { Goal } from "../table/goal";
import { t } from "../texts/t";

const HAND_PX = 76;

/** What a rules page begins with: the goal, a position in mid-play, what led to it, and what to do in it. */
export function Example({ game }: { game: string }) {
  const catalog = useCatalog();
  const preview = catalog.preview(game);
  const texts = catalog.texts(game);
  const scene = useMemo(
    () => ({ say: catalog.phrasebook(game).say, assets: texts?.assets ?? {}, now: () => 0 }),
    [texts],
  );
  if (preview === null) return <Goal game={game} />;
  const shown = (texts && preview) || { panels: [] };
  const boards = panelsOf(shown, "board").filter((board) => !board.minor);
  const [hand] = panelsOf(shown, "hand");
  const [sheet] = panelsOf(shown, "sheet");
  const next = preview?.status ? scene.say(preview.status) : texts?.texts.prompt;
  return (
    <figure class="example">
      <Goal game={game} />
      <div class="position grain" inert aria-hidden="true">
        {boards.length > 0 && <Boards boards={boards} scene={scene} />}
        {!boards.length && sheet && <Sheet sheet={sheet} scene={scene} />}
        {hand && <Hand hand={hand} scene={scene} height={HAND_PX} />}
      </div>
      <figcaption>
        {preview?.events && (
          <p>
            <strong>{t("example.past")}</strong> {preview.events.map(scene.say).join(" ")}
          </p>
        )}
        {next && (
          <p>
            <strong>{t("example.next")}</strong> {next}
          </p>
        )}
      </figcaption>
    </figure>
  );
}
