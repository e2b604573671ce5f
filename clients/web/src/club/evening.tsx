import { useEffect, useState } from "preact/hooks";
import { GameChoice, tableGames } from "../archive/choosing";
import { Results } from "../archive/results";
import { say } from "../chat/commands";
import { forfeiting } from "../pages/forfeit";
import { Leaf, LeafPage } from "../pages/leaf";
import { defaultsOf, OptionsForm } from "../pages/options";
import { session } from "../session";
import { recall, remember } from "../stored";
import { SeatList } from "../table/seats";
import { type Terms, TermsForm } from "../table/terms";
import { t } from "../texts/t";
import { useAnswer } from "../widgets/answer";
import { Button, Form, type Values, WordForm } from "../widgets/form";
import { askFirst } from "../widgets/menu";
import type { GameInfo, TableInfo } from "../wire/messages";

const REFRESH_MS = 2000;
const MOST_TABLES = 50;

/** The organiser's page. */
export function EveningPage() {
  return (
    <LeafPage title={t("evening")} needs="organiser" wide>
      <Evening />
    </LeafPage>
  );
}

/** The tables that one hosts, in an order that stays, so that they can be called by number. */
function useHosted(): [TableInfo[], () => void] {
  const [listed, refresh] = useAnswer<TableInfo[]>("tables", {}, REFRESH_MS);
  const [tables, setTables] = useState<TableInfo[]>([]);
  useEffect(() => {
    if (!listed) return;
    let wanted = true;
    const own = listed.filter(({ hosting }) => hosting);
    const ids = new Set([...(recall<string[]>("hosted") ?? []), ...own.map(({ id }) => id)]);
    // The list lacks a table that has stood empty for long. A look at it loads it again.
    const find = (id: string) =>
      own.find((table) => table.id === id) ?? session.peek(id).catch(() => undefined);
    void Promise.all([...ids].map(find)).then((found) => {
      if (!wanted) return;
      const hosted = found.filter((table) => table?.hosting) as TableInfo[];
      remember(
        "hosted",
        hosted.map(({ id }) => id),
      );
      setTables(hosted);
    });
    return () => {
      wanted = false;
    };
  }, [listed]);
  return [tables, refresh];
}

function Evening() {
  const [tables, refresh] = useHosted();
  const [chosen, setChosen] = useState<string>();
  const game = session.game(chosen ?? tableGames()[0]?.id);
  const seated = tables.flatMap(({ seats }) => seats.filter(({ vacant }) => !vacant).map(({ nick }) => nick));
  const standing = session.room?.people?.filter((nick) => !seated.includes(nick) && nick !== session.nick);
  return (
    <>
      <Leaf title={t("open_tables")}>
        {game && <GameChoice name="game" game={game.id} onChange={setChosen} />}
        {game && <Opener key={game.id} game={game} onOpened={refresh} />}
      </Leaf>
      {tables.map((table, index) => (
        <Hosted key={table.id} table={table} number={index + 1} standing={standing} onChange={refresh} />
      ))}
      <Results anyones />
    </>
  );
}

function Opener({ game, onOpened }: { game: GameInfo; onOpened(): void }) {
  const [options, setOptions] = useState(() => defaultsOf(game));
  const [terms, setTerms] = useState<Terms>({
    seconds: game.move_seconds,
    on_leave: "hold",
    access: "invitation",
  });
  const open = async ({ count }: Values) => {
    try {
      for (let opened = 0; opened < Number(count); opened++)
        await session.request("open", { game: game.id, options, ...terms, sit: false });
    } finally {
      onOpened();
    }
  };
  return (
    <Form onSend={open}>
      <label class="option">
        {t("table_count")}
        <input name="count" type="number" required min={1} max={MOST_TABLES} defaultValue="2" />
      </label>
      <details>
        <summary>{t("options")}</summary>
        <OptionsForm game={game} values={options} onChange={setOptions} />
        <TermsForm game={game} terms={terms} onChange={(change) => setTerms({ ...terms, ...change })} />
      </details>
      <Button name="open-tables" primary label={t("open_tables")} />
    </Form>
  );
}

interface HostedProps {
  table: TableInfo;
  number: number;
  /** Who is in the room and has no seat yet. */
  standing?: string[];
  onChange(): void;
}

function Hosted({ table, number, standing, onChange }: HostedProps) {
  const game = session.game(table.game);
  const order = (text: string) => say(text, table.id).then(onChange);
  const button = (text: string) => () => session.attempt(() => order(text));
  const playing = table.phase === "playing";
  const vacant = playing && table.seats.some((seat) => seat.vacant);
  const held = table.seats.some((seat) => seat.vacant && !seat.bot);
  const [least, most] = game?.seats ?? [0, 0];
  const free = !playing && table.seats.length < most;
  const visit = () =>
    session.table?.id === table.id ? session.showTable() : forfeiting(() => say(`/at ${table.id}`));
  const end = () => askFirst(t("cmd.end"), t("end_question"), button("/end"));
  return (
    <section class="leaf paper hosted" data-table={table.id}>
      <h2>{t("table_number", { number })}</h2>
      <p class="faint">
        {game?.title ?? table.game} · {t(table.paused ? "paused" : `phase.${table.phase}`)}
      </p>
      {game && <SeatList table={table} game={game} editable onChange={onChange} />}
      {(free || vacant) && (
        <WordForm
          name="seat"
          label={t(vacant ? "who_takes_over" : "a_nick")}
          button={t("cmd.seat")}
          suggestions={standing}
          onWord={(nick) => order(`/seat ${nick}`)}
        />
      )}
      <div class="actions">
        {!playing && (
          <Button
            name="start"
            primary
            disabled={table.seats.length < least}
            label={t("start")}
            onClick={button("/gs")}
          />
        )}
        {free && game?.bots.length ? (
          <Button name="add-bot" label={t("add_bot")} onClick={button("/bot")} />
        ) : null}
        {playing && !table.paused && (
          <Button name="pause" label={t("cmd.pause")} onClick={button("/pause")} />
        )}
        {playing && table.paused && !held && (
          <Button name="resume" label={t("cmd.resume")} onClick={button("/resume")} />
        )}
        <Button name="visit" label={t("watch")} onClick={visit} />
        <Button name="end" label={t("cmd.end")} onClick={end} />
      </div>
    </section>
  );
}
