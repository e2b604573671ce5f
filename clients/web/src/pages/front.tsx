import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { hasServer } from "../app/address";
import { useCatalog, useRedraw, useRouter } from "../app/context";
import { UnfinishedPeerTables } from "../peers/unfinished";
import { readable } from "../texts/phrasebook";
import { t } from "../texts/t";
import { Tool } from "../widgets/icon";
import { Link } from "../widgets/link";
import type { GameInfo } from "../wire/messages";
import { Finder } from "./finder";
import { GameCard } from "./game-card";
import { Header } from "./header";
import { MyTables } from "./my-tables";
import { OpenTables } from "./open-tables";
import { Opening } from "./opening";
import { Packs } from "./packs";
import { RoomOpening } from "./room-opening";
import { type GameFilter, passesFilter } from "./search";
import { LegalLinks, usePages } from "./settings";

const CATEGORIES = ["board", "cards", "tricks", "dice", "puzzle", "arcade"];

const byTitle = (one: GameInfo, other: GameInfo) => one.title.localeCompare(other.title);

export function FrontPage({ welcome = <p>{t("pitch")}</p> }: { welcome?: ComponentChildren }) {
  const catalog = useCatalog();
  const router = useRouter();
  const redraw = useRedraw();
  const [chosen, setChosen] = useState<string>();
  const [filter, setFilter] = useState<GameFilter>(() => ({
    typed: new URLSearchParams(location.search).get("q") ?? "",
  }));
  const games = catalog.games();
  const book = catalog.phrasebook();
  const present = (games ?? []).map((game) => game.category);
  const categories = [...new Set([...CATEGORIES, ...present])].filter((one) => present.includes(one));
  const titleOf = (category: string) => book.find(`category.${category}`) ?? readable(category);
  const found = games?.filter((game) => passesFilter(game, filter)).sort(byTitle);
  const dismiss = () => {
    router.whyLeft = undefined;
    redraw();
  };
  const drawCard = (game: GameInfo) => (
    <GameCard key={game.id} game={game} onChoose={() => setChosen(game.id)} />
  );
  const close = () => setChosen(undefined);
  const game = chosen && catalog.game(chosen);
  return (
    <div class="page front">
      <Header />
      <main>
        {router.whyLeft && (
          <div class="note paper">
            <p role="alert">{book.say(router.whyLeft)}</p>
            <Tool name="dismiss" icon="close" label={t("close")} onClick={dismiss} />
          </div>
        )}
        <MyTables />
        <UnfinishedPeerTables />
        <div class="welcome">
          <p class="tagline">{t("tagline")}</p>
          {welcome}
        </div>
        {hasServer && <PageLinks />}
        {games?.length === 0 && <p class="section paper">{t("no_games")}</p>}
        <OpenTables />
        {hasServer && <Packs />}
        <Finder filter={filter} categories={categories} titleOf={titleOf} onChange={setFilter} />
        <div role="status">
          {Boolean(games?.length) && !found?.length && <p class="note paper">{t("none_found")}</p>}
        </div>
        <div class="categories">
          {categories.map((category) => {
            const cards = found?.filter((game) => game.category === category).map(drawCard);
            return cards?.length ? (
              <section key={category}>
                <h2>{titleOf(category)}</h2>
                <ul>{cards}</ul>
              </section>
            ) : null;
          })}
        </div>
        <LegalLinks />
      </main>
      {game &&
        (game.room ? <RoomOpening game={game} onClose={close} /> : <Opening game={game} onClose={close} />)}
    </div>
  );
}

/** On a phone they follow the games. */
function PageLinks() {
  return (
    <nav class="links">
      {usePages().map(([path, label]) => (
        <Link key={path} to={path}>
          {label}
        </Link>
      ))}
      <a href="/offline.html">{t("play_offline")}</a>
    </nav>
  );
}
