import { useCatalog, useRouter, useSession } from "../app/context";
import { JoinForm } from "../pages/joining";
import { Facts, OptionSummary } from "../pages/options";
import { Section, SectionPage } from "../pages/section";
import { LegalLinks } from "../pages/settings";
import { downloadCsv } from "../widgets/download";
import { Button } from "../widgets/form";
import { Link } from "../widgets/link";
import { askFirst } from "../widgets/menu";
import { QrLink } from "../widgets/qr";
import type { Refusal } from "../wire/connection";
import type { TournamentInfo, TournamentView } from "../wire/messages";
import { EveningTables } from "./evening";
import { linkTo, tournamentPath, useBeingSeated, useTournament } from "./following";
import { isJoinable } from "./latecomers";
import { Organiser } from "./organiser";
import { Awaited, progressOf } from "./progress";
import { Rounds } from "./rounds";
import { hasStandings, Legend, Notes, Standings } from "./standings";
import { t } from "./t";
import { factsOf, playerOf, playersIn, titleOf } from "./words";

/** Where a tournament's link leads: for its players, its organiser and anybody else. */
export function TournamentPage({ id }: { id: string }) {
  const catalog = useCatalog();
  const { nick } = useSession();
  const { view, missing } = useTournament(id);
  useBeingSeated(view);
  if (!view) return <NoTournament why={missing} />;
  const { tournament } = view;
  const { phase, terms } = tournament;
  const hosting = terms.format === "evening" && phase !== "over" && tournament.organiser === nick;
  const [rounds, results] = [
    <Rounds key="rounds" view={view} />,
    <StandingsSection key="results" view={view} />,
  ];
  const invitation = isJoinable(tournament) && <JoinLink tournament={tournament} />;
  return (
    <SectionPage title={t("tournament")} wide>
      <div class="column tournament">
        <Overview view={view} title={titleOf(catalog, terms)} />
        <Organiser view={view} />
        {hosting && <EveningTables tournament={tournament} />}
        {phase === "over" ? results : !hosting && rounds}
      </div>
      <div class="column tournament">
        {phase === "open" && invitation}
        {phase !== "over" && results}
        {(phase === "over" || hosting) && rounds}
        {phase !== "open" && invitation}
      </div>
    </SectionPage>
  );
}

/** Without a reason, it is still on its way. */
export function NoTournament({ why }: { why?: Refusal }) {
  const { say } = useCatalog().phrasebook();
  const router = useRouter();
  return (
    // A server that asks for an invitation code shows strangers nothing.
    <SectionPage title={t("tournament")} needs={why?.code === "no_hello" ? "player" : undefined} forNewcomers>
      {why && why.code !== "no_hello" && (
        <Section>
          <p>{say(why.reason)}</p>
          <Button
            name="tournaments"
            primary
            label={t("tournament.all")}
            onClick={() => router.go("/tournaments")}
          />
        </Section>
      )}
    </SectionPage>
  );
}

function Overview({ view, title }: { view: TournamentView; title: string }) {
  const catalog = useCatalog();
  const { tournament } = view;
  const { id, terms, phase } = tournament;
  const game = catalog.game(terms.game);
  return (
    <section class="section paper overview" data-stage={phase}>
      <h2>
        <bdi>{title}</bdi>
      </h2>
      <p class="faint">{factsOf(catalog, tournament)}</p>
      {game && <OptionSummary game={game} values={terms.options ?? {}} />}
      <div>
        <p class="progress" role="status">
          {progressOf(tournament)}
        </p>
        <Awaited tournament={tournament} />
      </div>
      {phase !== "over" && terms.format !== "evening" && <Participation view={view} />}
      <p class="links">
        <Link to={`${tournamentPath(id)}/live`}>{t("tournament.live")}</Link>
        <Link to="/tournaments">{t("tournament.all")}</Link>
      </p>
    </section>
  );
}

/** Joining, the way to one's table, and leaving. */
function Participation({ view: { tournament, you } }: { view: TournamentView }) {
  const { request } = useSession().tournament;
  const router = useRouter();
  const { phase, pairings = [] } = tournament;
  const player = playerOf(tournament, you.player);
  if (!player || player.out) {
    const closed = !isJoinable(tournament, Boolean(player)) || player?.out === "removed";
    const join = {
      name: "join",
      label: t(player ? "tournament.rejoin" : "tournament.join"),
      go: () => request("join_tournament"),
    };
    return (
      <>
        {player?.out && <p>{t(`tournament.you.${player.out}`)}</p>}
        {!closed && you.presiding && <OrganiserJoins label={join.label} onJoin={join.go} />}
        {!closed && !you.presiding && <JoinForm actions={[join]} />}
        {!closed && phase !== "open" && <p class="faint">{t("tournament.late")}</p>}
      </>
    );
  }
  const own = pairings.find(({ seats }) => seats.some((seat) => seat.player === player.number));
  const leave = () => request("leave_tournament");
  const ask = () => askFirst(t("tournament.leave"), t("tournament.leave_question"), leave);
  const resting = phase === "playing" && own?.state === "bye";
  const done = phase === "playing" && tournament.round === tournament.rounds;
  return (
    <>
      {you.table ? (
        <Button
          name="to-table"
          primary
          label={t("tournament.to_table", { number: own?.number })}
          onClick={() => router.showTable(you.table)}
        />
      ) : (
        <p class="taking-part">{t(`tournament.you.${resting ? "bye" : done ? "done" : "wait"}`)}</p>
      )}
      <div class="links">
        <Button
          name="leave-tournament"
          link
          label={t("tournament.leave")}
          onClick={phase === "open" ? leave : ask}
        />
      </div>
    </>
  );
}

function OrganiserJoins({ label, onJoin }: { label: string; onJoin(): unknown }) {
  return (
    <Button
      name="join"
      label={label}
      onClick={() => askFirst(label, t("tournament.join_question"), onJoin)}
    />
  );
}

/** The standings, or before the start, who has joined. */
function StandingsSection({ view: { tournament, you } }: { view: TournamentView }) {
  const session = useSession();
  const { id, phase } = tournament;
  const players = playersIn(tournament);
  if (!hasStandings(tournament) && phase !== "open") return null;
  if (!hasStandings(tournament))
    return (
      <Section title={t("players", { count: players.length })}>
        {players.length ? (
          <Facts facts={players.map(({ nick }) => nick)} />
        ) : (
          <p class="faint">{t("tournament.nobody")}</p>
        )}
        <Notes tournament={tournament} />
      </Section>
    );
  const exporter = (what: "standings" | "results") => {
    const fetch = async () => {
      const csv = await session.request("tournament_csv", { tournament: id, what });
      downloadCsv(`spieltisch-${id}-${what}.csv`, csv);
    };
    return <Button name={`csv-${what}`} label={t(`tournament.csv.${what}`)} onClick={fetch} />;
  };
  return (
    <section class="section paper final-list">
      <h2>{t(phase === "over" ? "tournament.final_list" : "standings")}</h2>
      <Standings tournament={tournament} own={you.player} />
      <Notes tournament={tournament} />
      <Legend tournament={tournament} />
      <div class="choices">
        {exporter("standings")}
        {exporter("results")}
        <Button name="print" label={t("tournament.print")} onClick={() => print()} />
      </div>
    </section>
  );
}

function JoinLink({ tournament: { id, terms } }: { tournament: TournamentInfo }) {
  const title = titleOf(useCatalog(), terms);
  return (
    <Section title={t("tournament.invite")}>
      <QrLink name="tournament-link" label={t("tournament.link")} url={linkTo(id)} title={title} />
      <LegalLinks />
    </Section>
  );
}
