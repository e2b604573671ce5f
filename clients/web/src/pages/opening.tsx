import { useState } from "preact/hooks";
import { hasServer } from "../app/address";
import { useSession } from "../app/context";
import { newTableAddress } from "../peers/address";
import { WithoutServer } from "../peers/without-server";
import { remember } from "../stored";
import { type TableSettings, TableSettingsForm, Unsuited, withStart } from "../table/table-settings";
import { isSlow, PacePresets, usualClock } from "../table/time-control";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { Link } from "../widgets/link";
import { Select } from "../widgets/setting";
import type { GameInfo } from "../wire/messages";
import { type JoinAction, JoinForm } from "./joining";
import { useNewTable } from "./new-table";
import { BotLevel, defaultsOf, OptionFields, OptionPresets, usualBot } from "./options";
import { fewestBots, hasBots, isSolitary, usualLots } from "./play-now";
import { FoldedRules } from "./rules";
import { Seeking } from "./seeking";

/** More options than this are folded away, all but a puzzle's difficulty. */
const FEW_OPTIONS = 3;

export function Opening({ game, onClose }: { game: GameInfo; onClose(): void }) {
  const session = useSession();
  const newTable = useNewTable();
  const [least, most] = game.seats;
  const [options, setOptions] = useState(() => defaultsOf(game));
  const [level, setLevel] = useState(usualBot(game));
  const [bots, setBots] = useState(fewestBots(game));
  const [terms, setTerms] = useState<TableSettings>(() => ({
    ...usualClock(game),
    lots: usualLots(game),
  }));
  const [seeking, setSeeking] = useState(false);
  const withBots = hasBots(game);
  const solitary = isSolitary(game);
  const passable = most > 1 && !hasServer && !game.races;

  const changeTerms = (change: TableSettings) => {
    if (change.lots !== undefined) remember("lots", change.lots);
    setTerms({ ...terms, ...withStart(terms, change) });
  };
  const fields = { game: game.id, options, ...terms };
  const playAtOnce = (count: number) => () =>
    newTable({ ...fields, start_when_full: false }, { count, level });
  const byLink = Boolean(game.by_link) && !isSlow(terms);
  const alone = least === 1 && { name: "alone", label: t("play_alone"), go: playAtOnce(0) };
  const actions: (JoinAction | false)[] = [
    solitary && alone,
    most > 1 && hasServer && { name: "invite", label: t("invite"), go: () => newTable(fields) },
    byLink &&
      !hasServer && {
        name: "by-link",
        label: t("invite"),
        go: async () => location.assign(newTableAddress(fields)),
      },
    withBots && { name: "bots", label: t("play_bots"), go: playAtOnce(bots) },
    Boolean(game.seekable) && { name: "seek", label: t("seek"), go: async () => setSeeking(true) },
    !solitary && alone,
    passable && { name: "together", label: t("offline.together"), go: () => newTable(fields) },
  ];
  const counts = Array.from({ length: most }, (_, count) => count).slice(fewestBots(game));
  const setting = { game, value: options, onChange: setOptions };
  const folded = game.options.length > FEW_OPTIONS ? game.options.filter(({ name }) => name !== "level") : [];
  const unfolded = game.options.filter((option) => !folded.includes(option));
  // Whoever comes to puzzle alone has no use for a pace or for bots, so there they are folded away.
  const presets = <PacePresets value={terms} game={game} onChange={changeTerms} />;
  const opponents = withBots && (
    <>
      <BotLevel game={game} value={level} onChange={setLevel} />
      {counts.length > 1 && (
        <Select
          name="bots"
          label={t("opponents")}
          choices={counts}
          value={bots}
          word={String}
          onChange={setBots}
        />
      )}
    </>
  );
  if (seeking) {
    return (
      <Dialog title={game.title} onClose={onClose}>
        <Seeking game={game} />
      </Dialog>
    );
  }
  return (
    <Dialog title={game.title} onClose={onClose}>
      <p>{game.blurb}</p>
      <JoinForm actions={actions.filter((action) => action !== false)}>
        {least > 1 && presets}
        {!folded.length && <OptionPresets {...setting} />}
        <OptionFields {...setting} options={unfolded} own />
        {!solitary && opponents}
        {folded.length > 0 && (
          <details data-options>
            <summary>{t("options")}</summary>
            <OptionPresets {...setting} />
            <OptionFields {...setting} options={folded} own />
          </details>
        )}
        {game.races && isSlow(terms) && <Unsuited />}
        <details>
          <summary data-action="terms">{t("terms")}</summary>
          {solitary && opponents}
          {least === 1 && presets}
          <TableSettingsForm game={game} terms={terms} fresh onChange={changeTerms} />
        </details>
        <FoldedRules game={game.id} />
        <div class="links">
          {byLink && hasServer && <WithoutServer wishes={fields} />}
          {hasServer && session.nick && <Link to={`/leaderboards/${game.id}`}>{t("leaderboards")}</Link>}
        </div>
      </JoinForm>
    </Dialog>
  );
}
