import { NickForm, PasswordForm } from "../account/account";
import { useCatalog, useRouter, useSession } from "../app/context";
import { useTableGames } from "../archive/game-select";
import { ResultsDownload } from "../archive/results";
import { Section, SectionPage } from "../pages/section";
import { useAnswer } from "../widgets/answer";
import { Button } from "../widgets/form";
import { Link } from "../widgets/link";
import { dayAndTime } from "../widgets/time";
import type { Terms, TournamentSummary } from "../wire/messages";
import { tournamentPath } from "./following";
import { t } from "./t";
import { formatsFor, usualTerms } from "./terms";
import { TermsForm } from "./terms-form";
import { titleOf } from "./words";

export function TournamentsPage() {
  const session = useSession();
  const router = useRouter();
  const [all] = useAnswer("tournaments");
  const barred = useCatalog().about()?.organisers_only && !session.hasRole("organiser");
  const isOwn = ({ organising, playing }: TournamentSummary) => organising || playing;
  return (
    <SectionPage title={t("tournaments")} needs="player" forNewcomers>
      <Section>
        <p>{t("tournament.pitch")}</p>
        {barred ? (
          <p class="faint">{t("tournament.organisers_only")}</p>
        ) : (
          <Button
            name="new-tournament"
            primary
            icon="plus"
            label={t("tournament.new")}
            onClick={() => router.visit(tournamentPath("new"))}
          />
        )}
        {all?.length === 0 && <p class="faint">{t("tournament.none")}</p>}
      </Section>
      <List title={t("tournament.own")} tournaments={all?.filter(isOwn)} />
      <List title={t("tournament.others")} tournaments={all?.filter((one) => !isOwn(one))} />
      {session.hasRole("organiser") && <ResultsDownload anyones />}
    </SectionPage>
  );
}

function List({ title, tournaments }: { title: string; tournaments?: TournamentSummary[] }) {
  const catalog = useCatalog();
  if (!tournaments?.length) return null;
  const drawRow = ({ id, terms, phase, players, organiser }: TournamentSummary) => {
    const facts = [
      terms.name && catalog.title(terms.game),
      t(`tournament.phase.${phase}`),
      phase === "open" && terms.starts && dayAndTime(terms.starts),
      t("players", { count: players }),
      organiser && t("tournament.by", { nick: organiser }),
    ];
    return (
      <li key={id}>
        <Link to={tournamentPath(id)}>
          <strong>
            <bdi>{titleOf(catalog, terms)}</bdi>
          </strong>
          <small>{facts.filter(Boolean).join(" · ")}</small>
        </Link>
      </li>
    );
  };
  return (
    <Section title={title}>
      <ul class="rows">{tournaments.map(drawRow)}</ul>
    </Section>
  );
}

export function NewTournamentPage() {
  const session = useSession();
  const router = useRouter();
  const restricted = useCatalog().about()?.organisers_only;
  const [game] = useTableGames();
  const create = async (terms: Terms) => {
    const { tournament } = await session.request("create_tournament", { terms });
    router.go(tournamentPath(tournament.id), "replace");
  };
  return (
    <SectionPage title={t("tournament.new")} needs={restricted ? "organiser" : "player"}>
      <Section>
        {session.me?.registered ? (
          game && (
            <TermsForm stage="new" first={usualTerms(game, formatsFor(game)[0])} onSend={create}>
              <Button name="create" primary label={t("tournament.create")} />
            </TermsForm>
          )
        ) : (
          <>
            {session.me && <NickForm me={session.me} />}
            <p>{t("tournament.needs_password")}</p>
            {session.me && <PasswordForm me={session.me} />}
          </>
        )}
      </Section>
    </SectionPage>
  );
}
