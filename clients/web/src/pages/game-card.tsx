import { madeUpNick } from "../account/identity";
import { useCatalog, useSession } from "../app/context";
import { t } from "../texts/t";
import { Button } from "../widgets/form";
import { Icon } from "../widgets/icon";
import type { GameInfo } from "../wire/messages";
import { Picture } from "./picture";
import { hasBots, isSolitary, usePlayNow } from "./play-now";

/** Its button begins a match at once, and the rest of it leads to all the ways to play. */
export function GameCard({ game, onChoose }: { game: GameInfo; onChoose(): void }) {
  const session = useSession();
  const about = useCatalog().about();
  const playNow = usePlayNow();
  const [least, most] = game.seats;
  const alone = isSolitary(game);
  const play = async () => {
    if (!session.nick && (about?.no_guests || about?.needs_invitation)) return onChoose();
    if (!session.nick) await session.signIn({ nick: madeUpNick() });
    await playNow(game, alone);
  };
  return (
    <li class="game paper">
      <Picture game={game.id} />
      <h3>
        <button type="button" data-game={game.id} data-seats={game.seats.join(" ")} onClick={onChoose}>
          {game.title}
        </button>
        <Icon name="forward" />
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
      {!game.room && (alone || hasBots(game)) && (
        <Button name="play-now" icon="play" label={t(alone ? "play_alone" : "play_bots")} onClick={play} />
      )}
    </li>
  );
}
