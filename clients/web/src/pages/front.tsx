import { useState } from "preact/hooks";
import { session } from "../session";
import { readable } from "../texts/phrasebook";
import { t } from "../texts/t";
import { Icon } from "../widgets/icon";
import type { GameInfo } from "../wire/messages";
import { Header } from "./header";
import { Opening } from "./opening";
import { Picture } from "./picture";

const CATEGORIES = ["board", "cards", "tricks", "dice", "puzzle", "arcade"];

export function FrontPage() {
  const [chosen, setChosen] = useState<string>();
  const { table } = session;
  const games = session.games();
  const book = session.phrasebook();
  const present = (games ?? []).map((game) => game.category);
  const categories = [...new Set([...CATEGORIES, ...present])].filter((category) =>
    present.includes(category),
  );
  const game = chosen && session.game(chosen);
  return (
    <div class="page front">
      <Header />
      <main>
        <div class="welcome">
          <p class="tagline">{t("tagline")}</p>
          <p>{t("pitch")}</p>
        </div>
        {table && (
          <div class="result paper">
            <p>{t("at_table", { game: session.game(table.game)?.title ?? table.game })}</p>
            <button
              type="button"
              class="button primary"
              data-action="return"
              onClick={() => session.go(`/t/${table.id}`)}
            >
              {t("return")}
            </button>
          </div>
        )}
        {games?.length === 0 && <p class="leaf paper">{t("no_games")}</p>}
        <div class="shelves">
          {categories.map((category) => (
            <section key={category}>
              <h2>{book.find(`category.${category}`) ?? readable(category)}</h2>
              <ul>
                {games
                  ?.filter((game) => game.category === category)
                  .map((game) => (
                    <GameCard key={game.id} game={game} onChoose={() => setChosen(game.id)} />
                  ))}
              </ul>
            </section>
          ))}
        </div>
      </main>
      {game && <Opening game={game} onClose={() => setChosen(undefined)} />}
    </div>
  );
}

function GameCard({ game, onChoose }: { game: GameInfo; onChoose(): void }) {
  const [least, most] = game.seats;
  return (
    <li class="game paper">
      <Picture game={game.id} />
      <h3>
        <button type="button" data-game={game.id} data-seats={game.seats.join(" ")} onClick={onChoose}>
          {game.title}
        </button>
      </h3>
      <p>{game.blurb}</p>
      <p class="faint meta">
        <span>
          <Icon name="person" />
          {t("players", { count: least === most ? least : `${least}–${most}` })}
        </span>
        <span>
          <Icon name="clock" />
          {t("minutes", { count: game.minutes })}
        </span>
      </p>
    </li>
  );
}
