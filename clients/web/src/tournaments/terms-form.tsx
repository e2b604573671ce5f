import type { RenderableProps } from "preact";
import { useState } from "preact/hooks";
import { useCatalog, useSession } from "../app/context";
import { GameSelect } from "../archive/game-select";
import { defaultsOf, OptionsForm } from "../pages/options";
import { PacePresets, TimeControlForm } from "../table/time-control";
import { Field, Form } from "../widgets/form";
import { Select, Switch } from "../widgets/setting";
import { duration } from "../widgets/time";
import type { Format, GameInfo, Terms } from "../wire/messages";
import { t } from "./t";
import { formatsFor, pairsAll, tableSizes, USUAL_BREAK_SECONDS, usualTerms } from "./terms";
import { formatName } from "./words";

const LONGEST_NAME = 80;
const MOST_ROUNDS = 50;
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const ROUND_LIMITS = [
  ...[5, 10, 15, 20, 30, 45, 60, 90, 120].map((count) => count * MINUTE),
  DAY,
  7 * DAY,
  14 * DAY,
];
const BREAKS = [0, 10, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, DAY];
const PATIENCES = [MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, DAY, 3 * DAY];

interface Props {
  first: Terms;
  /** Once it has begun, only what does not bear on the results so far can change. */
  stage: "new" | "open" | "begun";
  onSend(terms: Terms): Promise<unknown>;
}

/** Its children are the buttons. */
export function TermsForm({ first, stage, onSend, children }: RenderableProps<Props>) {
  const catalog = useCatalog();
  const [terms, setTerms] = useState(first);
  const game = catalog.game(terms.game);
  if (!game) return null;
  const change = (some: Partial<Terms>) => setTerms((old) => ({ ...old, ...some }));
  const part = { game, terms, change };
  const begun = stage === "begun";
  const evening = terms.format === "evening";
  return (
    <Form onSend={() => onSend(terms)}>
      <Field
        label={t("tournament.name")}
        name="name"
        maxLength={LONGEST_NAME}
        placeholder={t("tournament.name_hint")}
        value={terms.name ?? ""}
        onInput={(event) => change({ name: event.currentTarget.value })}
      />
      {!begun && <WhatIsPlayed game={game} terms={terms} fresh={stage === "new"} onChange={setTerms} />}
      {!evening && terms.format !== "knockout" && <RoundCount {...part} />}
      {!begun && pairsAll(terms.format) && <Scoring {...part} />}
      {!begun && !evening && <Start {...part} />}
      {!begun && game.options.length > 0 && (
        <details>
          <summary data-action="options">{t("options")}</summary>
          <OptionsForm
            game={game}
            value={{ ...defaultsOf(game), ...terms.options }}
            onChange={(options) => change({ options })}
          />
        </details>
      )}
      <details open={begun}>
        <summary data-action="more-terms">{t("tournament.more_terms")}</summary>
        {!begun && terms.format !== "contest" && <ClockTerms {...part} />}
        {!evening && <Timetable {...part} />}
        {!begun && !evening && <Absences {...part} />}
        <Switch
          name="listed"
          label={t("tournament.listed")}
          help={t("tournament.listed_help")}
          value={terms.listed ?? true}
          onChange={(listed) => change({ listed })}
        />
      </details>
      {children}
    </Form>
  );
}

interface SectionProps {
  game: GameInfo;
  terms: Terms;
  change(some: Partial<Terms>): void;
}

function WhatIsPlayed({
  game,
  terms,
  fresh,
  onChange,
}: Omit<SectionProps, "change"> & { fresh: boolean; onChange(terms: Terms): void }) {
  const catalog = useCatalog();
  // A club evening is under way from the first moment, so no other tournament can become one.
  const evenings = useSession().hasRole("organiser") && fresh;
  const offered = (game: GameInfo) => formatsFor(game).filter((format) => evenings || format !== "evening");
  const chooseGame = (id: string) => {
    const next = catalog.game(id) ?? game;
    const [best] = offered(next);
    const chosen = terms.format !== offered(game)[0] && offered(next).includes(terms.format);
    onChange(usualTerms(next, chosen ? terms.format : best, terms));
  };
  return (
    <>
      <GameSelect name="game" value={game.id} onChange={chooseGame} />
      <Select<Format>
        name="format"
        label={t("tournament.format")}
        choices={offered(game)}
        value={terms.format}
        word={(format) => formatName(catalog, format)}
        onChange={(format) => onChange(usualTerms(game, format, terms))}
      />
      <p class="faint">{t(`tournament.format_help.${terms.format}`)}</p>
    </>
  );
}

function RoundCount({ terms, change }: SectionProps) {
  return (
    <Select
      name="rounds"
      label={t("tournament.rounds")}
      choices={Array.from({ length: MOST_ROUNDS + 1 }, (_, count) => count)}
      value={terms.rounds ?? 0}
      word={(count) => (count ? String(count) : t("tournament.automatic"))}
      onChange={(rounds) => change({ rounds })}
    />
  );
}

function Scoring({ game, terms, change }: SectionProps) {
  const series = terms.format === "series";
  const sizes = tableSizes(game, terms.format);
  return (
    <>
      {sizes.length > 1 && (
        <Select
          name="seats"
          label={t("tournament.seats")}
          choices={sizes}
          value={terms.seats || sizes[0]}
          word={String}
          onChange={(seats) => change({ seats })}
        />
      )}
      {series && (
        <Select
          name="seating"
          label={t("tournament.seating")}
          choices={["plan", "points"] as const}
          value={terms.seating ?? "plan"}
          word={(way) => t(`tournament.seating.${way}`)}
          onChange={(seating) => change({ seating })}
        />
      )}
      <Select
        name="ranking"
        label={t("tournament.ranking")}
        choices={["points", "scores"] as const}
        value={terms.ranking ?? (series ? "scores" : "points")}
        word={(way) => t(`tournament.ranking.${way}`)}
        onChange={(ranking) => change({ ranking })}
      />
      <Switch
        name="duplicate"
        label={t("tournament.duplicate")}
        help={t("tournament.duplicate_help")}
        value={Boolean(terms.duplicate)}
        onChange={(duplicate) => change({ duplicate })}
      />
    </>
  );
}

/** As a `datetime-local` field has it. */
function localTime(unix: number): string {
  const offset = new Date(unix * 1000).getTimezoneOffset() * MINUTE;
  return new Date((unix - offset) * 1000).toISOString().slice(0, 16);
}

function Start({ terms: { starts }, change }: SectionProps) {
  const nextHour = () => Math.ceil(Date.now() / 1000 / HOUR + 0.25) * HOUR;
  return (
    <>
      <Select<"hand" | "time">
        name="start-by"
        label={t("tournament.starts")}
        choices={["hand", "time"] as const}
        value={starts ? "time" : "hand"}
        word={(way) => t(`tournament.starts.${way}`)}
        onChange={(way) => change({ starts: way === "time" ? nextHour() : undefined })}
      />
      {starts && (
        <input
          name="starts"
          type="datetime-local"
          aria-label={t("tournament.starts")}
          required
          min={localTime(Date.now() / 1000)}
          defaultValue={localTime(starts)}
          onInput={({ currentTarget: { value } }) => value && change({ starts: Date.parse(value) / 1000 })}
        />
      )}
    </>
  );
}

function ClockTerms({ game, terms, change }: SectionProps) {
  // The server fits its patience with a no-show to the clock.
  const onChange = (clock: object) => change({ ...clock, no_show_seconds: undefined });
  return (
    <>
      <PacePresets game={game} value={terms} onChange={onChange} />
      <TimeControlForm game={game} value={terms} onChange={onChange} />
    </>
  );
}

const including = (choices: number[], own?: number | null) =>
  [...new Set(own ? [...choices, own] : choices)].sort((a, b) => a - b);

function Timetable({ terms, change }: SectionProps) {
  const { round_seconds = 0, break_seconds = USUAL_BREAK_SECONDS } = terms;
  const clocked = terms.format !== "contest" && (terms.seconds || terms.bank);
  return (
    <>
      <Select
        name="round-seconds"
        label={t("tournament.round_seconds")}
        choices={[0, ...including(ROUND_LIMITS, round_seconds)]}
        value={round_seconds}
        word={(time) => (time ? duration(time) : t(clocked ? "no_limit" : "tournament.automatic"))}
        onChange={(round_seconds) => change({ round_seconds })}
      />
      <Select
        name="break-seconds"
        label={t("tournament.break")}
        choices={[...including(BREAKS, break_seconds), null]}
        value={break_seconds}
        word={(time) =>
          time === null ? t("tournament.starts.hand") : time ? duration(time) : t("tournament.no_break")
        }
        onChange={(break_seconds) => change({ break_seconds })}
      />
    </>
  );
}

function Absences({ game, terms, change }: SectionProps) {
  const book = useCatalog().phrasebook(game.id);
  const patience = terms.no_show_seconds;
  return (
    <>
      <Select
        name="no-show-seconds"
        label={t("tournament.no_show")}
        choices={[undefined, ...including(PATIENCES, patience), 0]}
        value={patience}
        word={(time) => (time ? duration(time) : t(time === 0 ? "no_limit" : "tournament.automatic"))}
        onChange={(no_show_seconds) => change({ no_show_seconds })}
      />
      {pairsAll(terms.format) && game.bots.length > 0 && (
        <Select
          name="filler"
          label={t("tournament.filler")}
          choices={[undefined, ...game.bots]}
          value={terms.filler}
          word={(level) =>
            level ? `${t("bot")}: ${book.find(`bot.${level}`) ?? level}` : t("tournament.no_filler")
          }
          onChange={(filler) => change({ filler })}
        />
      )}
    </>
  );
}
