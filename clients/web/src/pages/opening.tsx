import { useState } from "preact/hooks";
import { useRouter, useSession, useTableState } from "../app/context";
import { type Terms, TermsForm } from "../table/terms";
import { t } from "../texts/t";
import { Dialog } from "../widgets/dialog";
import { Link } from "../widgets/link";
import { Select } from "../widgets/setting";
import type { GameInfo } from "../wire/messages";
import { type JoinAction, JoinForm } from "./joining";
import { BotLevel, defaultsOf, OptionsForm, usualBot } from "./options";
import { FoldedRules } from "./rules";

/** More options than this are folded away. */
const FEW_OPTIONS = 3;

export function Opening({ game, onClose }: { game: GameInfo; onClose(): void }) {
  const session = useSession();
  const tableState = useTableState();
  const router = useRouter();
  const [least, most] = game.seats;
  const fewestBots = Math.max(1, least - 1);
  const [options, setOptions] = useState(() => defaultsOf(game));
  const [level, setLevel] = useState(usualBot(game));
  const [bots, setBots] = useState(fewestBots);
  const [terms, setTerms] = useState<Terms>({ seconds: game.move_seconds });
  const withBots = most > 1 && game.bots.length > 0;

  /** Without a number of bots, the table waits for people. */
  const open = (bots?: number) => async () => {
    // The table is shown once its bots sit and play.
    router.staying = true;
    const before = tableState.table?.id;
    try {
      await session.request("open", { game: game.id, options, ...terms });
      for (let added = 0; added < (bots ?? 0); added++) await tableState.request("add_bot", { level });
      if (bots !== undefined) await tableState.request("start");
    } finally {
      router.staying = false;
      if (tableState.table?.id !== before) router.showTable(tableState.table);
    }
  };
  const actions: (JoinAction | false)[] = [
    most > 1 && { name: "invite", label: t("invite"), go: open() },
    withBots && { name: "bots", label: t("play_bots"), go: open(bots) },
    least === 1 && { name: "alone", label: t(most > 1 ? "play_alone" : "play"), go: open(0) },
  ];
  const counts = Array.from({ length: most - fewestBots }, (_, index) => fewestBots + index);
  const form = <OptionsForm game={game} value={options} onChange={setOptions} />;
  return (
    <Dialog title={game.title} onClose={onClose}>
      <p>{game.blurb}</p>
      <JoinForm actions={actions.filter((action) => action !== false)}>
        {game.options.length <= FEW_OPTIONS && form}
        {withBots && <BotLevel game={game} value={level} onChange={setLevel} />}
        {withBots && counts.length > 1 && (
          <Select
            name="bots"
            label={t("opponents")}
            choices={counts}
            value={bots}
            word={String}
            onChange={setBots}
          />
        )}
        {game.options.length > FEW_OPTIONS && (
          <details data-options>
            <summary>{t("options")}</summary>
            {form}
          </details>
        )}
        <details>
          <summary data-action="terms">{t("terms")}</summary>
          <TermsForm game={game} terms={terms} onChange={(change) => setTerms({ ...terms, ...change })} />
        </details>
        <FoldedRules game={game.id} />
        {session.nick && (
          <Link to={`/leaderboards/${game.id}`} class="link">
            {t("leaderboards")}
          </Link>
        )}
      </JoinForm>
    </Dialog>
  );
}
