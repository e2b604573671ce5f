/** Finding an opponent: the choice of a pace, and the wait. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { useCatalog, useSession } from "../app/context";
import { NotificationOffer } from "../notify/offer";
import { pacesOf, type TimeControl, timeControlLine } from "../table/time-control";
import { t } from "../texts/t";
import { Button } from "../widgets/form";
import { useList } from "../widgets/list";
import { useOnce } from "../widgets/once";
import type { GameInfo, SeekInfo } from "../wire/messages";
import { hasBots, usePlayNow } from "./play-now";

export const sameSeek = (one: SeekInfo, other: SeekInfo) =>
  one.game === other.game && one.pace === other.pace;

const useSeekers = (seek: SeekInfo) => useList("seeks").find((other) => sameSeek(seek, other))?.people ?? 0;

/** What a game's dialog holds once **Find an opponent** is pressed. */
export function Seeking({ game }: { game: GameInfo }) {
  const seek = useSession().seeking.find((seek) => seek.game === game.id);
  const status = useRef<HTMLHeadingElement>(null);
  // The button that had the focus is gone.
  useLayoutEffect(() => status.current?.focus(), [Boolean(seek)]);
  return (
    <div class="seeking">
      <h3 ref={status} tabIndex={-1}>
        {t(seek ? "seeking" : "seek_pace")}
      </h3>
      {seek ? (
        <>
          <p>
            {t(`pace.${seek.pace}`)} · <OtherSeekers seek={seek} />
          </p>
          <p class="faint">{t(seek.pace === "daily" ? "seek_daily" : "seek_live")}</p>
          {seek.pace === "daily" && <NotificationOffer />}
          <WaitingActions seek={seek} />
        </>
      ) : (
        pacesOf(game).map(([pace, clock]) => (
          <PaceButton key={pace} seek={{ game: game.id, pace }} clock={clock} />
        ))
      )}
    </div>
  );
}

function PaceButton({ seek, clock }: { seek: SeekInfo; clock: TimeControl }) {
  const { request } = useSession();
  const count = useSeekers(seek);
  const choose = useOnce(() => request("seek", seek));
  return (
    <button type="button" class="button pace" data-action={`seek-${seek.pace}`} onClick={choose}>
      <span>
        {t(`pace.${seek.pace}`)} {seek.pace !== "daily" && <small>{timeControlLine(clock)}</small>}
      </span>{" "}
      {count > 0 && <span class="standing">{t("seekers", { count })}</span>}
    </button>
  );
}

/** One's own search, among one's tables. */
export function SeekRow({ seek }: { seek: SeekInfo }) {
  return (
    <li data-seek={seek.game}>
      <span>
        <strong>{useCatalog().title(seek.game)}</strong> · {t(`pace.${seek.pace}`)}
        <small>
          {t("seeking")} <OtherSeekers seek={seek} />
        </small>
      </span>
      <WaitingActions seek={seek} />
    </li>
  );
}

function OtherSeekers({ seek }: { seek: SeekInfo }) {
  const count = useSeekers(seek) - 1;
  return <span role="status">{count > 0 ? t("seeking_others", { count }) : t("seeking_alone")}</span>;
}

function WaitingActions({ seek }: { seek: SeekInfo }) {
  const { request } = useSession();
  const game = useCatalog().game(seek.game);
  const playNow = usePlayNow();
  const cancel = () => request("cancel_seek", { game: seek.game, pace: seek.pace });
  return (
    <div class="actions">
      {game && hasBots(game) && (
        <Button name="bot-meanwhile" label={t("bot_meanwhile")} onClick={() => playNow(game)} />
      )}
      <Button name="unseek" label={t("unseek")} onClick={cancel} />
    </div>
  );
}
