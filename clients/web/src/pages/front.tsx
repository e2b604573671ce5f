import { useState } from "preact/hooks";
import { session } from "../session";
import { readable } from "../texts/phrasebook";
import { t } from "../texts/t";
import { Icon, Tool } from "../widgets/icon";
import { Link } from "../widgets/link";
import type { GameInfo } from "../wire/messages";
import { Finder } from "./finder";
import { Header } from "./header";
import { OpenTables } from "./open-tables";
import { Opening } from "./opening";
import { Picture } from "./picture";
import { RoomOpening } from "./room-opening";
import { suits, type Wish } from "./search";
import { LegalLinks, places } from "./settings";

const CATEGORIES = ["board", "cards", "tricks", "dice", "puzzle", "arcade"];

const byTitle = (one: GameInfo, other: GameInfo) => one.title.localeCompare(other.title);

export function FrontPage() {
  const [chosen, setChosen] = useState<string>();
  const [wish, setWish] = useState<Wish>(() => ({
    typed: new URLSearchParams(location.search).get("q") ?? "",
  }));
  const { table, parting } = session;
  const games = session.games();
  const book = session.phrasebook();
  const present = (games ?? []).map((game) => game.category);
  const categories = [...new Set([...CATEGORIES, ...present])].filter((category) =>
    present.includes(category),
  );
  const titleOf = (category: string) => book.find(`category.${category}`) ?? readable(category);
  const found = games?.filter((game) => suits(game, wish)).sort(byTitle);
  const dismiss = () => {
    session.parting = undefined;
    session.onChange();
  };
  const close = () => setChosen(undefined);
  const game = chosen && session.game(chosen);
  return (
    <div class="page front">
      <Header />
      <main>
        <div class="welcome">
          <p class="tagline">{t("tagline")}</p>
          <p>{t("pitch")}</p>
          <nav class="links">
            {places().map(([path, label]) => (
              <Link key={path} to={path}>
                {label}
              </Link>
            ))}
          </nav>
        </div>
        {parting && (
          <div class="note paper">
            <p role="alert">{book.say(parting)}</p>
            <Tool name="dismiss" icon="close" label={t("close")} onClick={dismiss} />
          </div>
        )}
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
        <OpenTables />
        <Finder wish={wish} categories={categories} titleOf={titleOf} onChange={setWish} />
        <div role="status">
          {Boolean(games?.length) && !found?.length && <p class="note paper">{t("none_found")}</p>}
        </div>
        <div class="shelves">
          {categories
            .filter((category) => found?.some((game) => game.category === category))
            .map((category) => (
              <section key={category}>
                <h2>{titleOf(category)}</h2>
                <ul>
                  {found
                    ?.filter((game) => game.category === category)
                    .map((game) => (
                      <GameCard key={game.id} game={game} onChoose={() => setChosen(game.id)} />
                    ))}
                </ul>
              </section>
            ))}
        </div>
        <LegalLinks />
      </main>
      {game &&
        (game.room ? <RoomOpening game={game} onClose={close} /> : <Opening game={game} onClose={close} />)}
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
          {game.room ? t("in_chat") : t("players", { count: least === most ? least : `${least}–${most}` })}
        </span>
        <span>
          <Icon name="clock" />
          {t("minutes", { count: game.minutes })}
        </span>
      </p>
    </li>
  );
}
