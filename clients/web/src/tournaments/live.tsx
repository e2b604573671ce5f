/** The page for a projector. Nobody is at its keyboard, so what does not fit is shown a screenful at a time. */
import type { RenderableProps } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useCatalog, useRouter } from "../app/context";
import { Facts } from "../pages/options";
import { Tool } from "../widgets/icon";
import { QrCode } from "../widgets/qr";
import { linkTo, tournamentPath, useTournament } from "./following";
import { isJoinable } from "./latecomers";
import { NoTournament } from "./page";
import { Pairings } from "./pairings";
import { Awaited, progressOf } from "./progress";
import { hasStandings, Notes, Standings } from "./standings";
import { t } from "./t";
import { playersIn, titleOf } from "./words";

const SCREENFUL_MS = 8000;
/** Of a screenful, so that a line that was cut at the bottom is seen whole. */
const STEP = 0.8;

export function LivePage({ id }: { id: string }) {
  const catalog = useCatalog();
  const router = useRouter();
  const { view, missing } = useTournament(id);
  const title = view ? titleOf(catalog, view.tournament.terms) : t("tournament");
  useEffect(() => {
    document.title = title;
  }, [title]);
  // An organiser who plays may be signed in here, and their cards must not appear on the wall.
  useEffect(() => {
    router.staying = true;
    return () => {
      router.staying = false;
    };
  }, []);
  if (!view) return <NoTournament why={missing} />;
  const { tournament } = view;
  const { phase, round, players = [] } = tournament;
  const joined = playersIn(tournament);
  const waiting = phase === "open";
  const fillScreen = () => document.documentElement.requestFullscreen();
  return (
    <div class="projector" style={{ "--rows": players.length }}>
      <header>
        <h1>
          <bdi>{title}</bdi>
        </h1>
        <div>
          <p class="progress">{progressOf(tournament)}</p>
          <Awaited tournament={tournament} />
        </div>
        {!waiting && isJoinable(tournament) && <QrCode text={linkTo(id)} />}
        {document.fullscreenEnabled && (
          <Tool name="full-screen" icon="grow" label={t("tournament.full_screen")} onClick={fillScreen} />
        )}
        <Tool
          name="close-live"
          icon="close"
          label={t("close")}
          onClick={() => router.go(tournamentPath(id))}
        />
      </header>
      {/* The lists begin at their tops again, so that a new round shows table 1, and the end the winner. */}
      <main key={`${phase} ${round}`}>
        {waiting && (
          <LiveSection name="code" title={t("tournament.scan")}>
            <QrCode text={linkTo(id)} />
            <p>{linkTo(id)}</p>
          </LiveSection>
        )}
        {!waiting && phase !== "over" && (
          <LiveSection name="tables" title={t("tournament.tables")}>
            <Pairings tournament={tournament} />
          </LiveSection>
        )}
        {hasStandings(tournament) ? (
          <LiveSection name="ranking" title={t(phase === "over" ? "tournament.final_list" : "standings")}>
            <Standings tournament={tournament} />
          </LiveSection>
        ) : (
          waiting && (
            <LiveSection name="ranking" title={t("players", { count: joined.length })}>
              <Facts facts={joined.map(({ nick }) => nick)} />
            </LiveSection>
          )
        )}
      </main>
      <Notes tournament={tournament} most={1} />
    </div>
  );
}

function LiveSection({ name, title, children }: RenderableProps<{ name: string; title: string }>) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const timer = setInterval(() => {
      const box = ref.current as HTMLDivElement;
      const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
      box.scrollTo({ top: atEnd ? 0 : box.scrollTop + STEP * box.clientHeight });
    }, SCREENFUL_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <section class="paper" data-board={name}>
      <h2>{title}</h2>
      <div ref={ref} role="group" aria-label={title} tabIndex={0}>
        {children}
      </div>
    </section>
  );
}
