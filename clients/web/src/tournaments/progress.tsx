import { useCatalog, useSession } from "../app/context";
import { dayAndTime, timeLeft, useSeconds } from "../widgets/time";
import type { TournamentInfo } from "../wire/messages";
import { useTournament } from "./following";
import { t } from "./t";
import { winnersOf } from "./words";

/** How far the tournament is, in a few words. */
export function progressOf(tournament: TournamentInfo): string {
  const { phase, round = 0, rounds = 0, terms } = tournament;
  if (phase === "over") {
    const nicks = winnersOf(tournament);
    return nicks.length ? t("tournament.wins", { nicks, count: nicks.length }) : t("tournament.phase.over");
  }
  if (terms.format === "evening") return t("tournament.phase.playing");
  if (phase === "playing") return t("tournament.round_of", { round, rounds });
  return phase === "break" ? t("tournament.round_over", { round, rounds }) : t(`tournament.phase.${phase}`);
}

/** What everybody is waiting for. */
export function Awaited({ tournament }: { tournament: TournamentInfo }) {
  const { say } = useCatalog().phrasebook();
  const { phase, due, obstacle, organiser, terms } = tournament;
  if (phase === "over" || phase === "seating" || terms.format === "evening") return null;
  // Even a break that the organiser ends has a limit, which is of no interest while they are there.
  const byHand = phase === "open" ? !due : phase === "break" && terms.break_seconds === null && organiser;
  return (
    <>
      {due && !byHand && <TimeUntilDue due={due} what={phase} />}
      {byHand && !obstacle && phase !== "playing" && (
        <p>{t(`tournament.by_hand.${phase}`, { nick: organiser })}</p>
      )}
      {obstacle && <p class="obstacle">{say(obstacle)}</p>}
    </>
  );
}

function TimeUntilDue({ due, what }: { due: number; what: "open" | "playing" | "break" }) {
  const seconds = useSeconds({ until: due * 1000 }, useSession().tournament.now);
  if (!seconds) return null;
  return (
    <p role="timer">
      {t(`tournament.due.${what}`, { time: timeLeft(seconds) })}
      {seconds > 3600 && ` (${dayAndTime(due)})`}
    </p>
  );
}

/** Under a match's result: what comes next. */
export function TournamentNews({ id }: { id: string }) {
  const tournament = useTournament(id).view?.tournament;
  if (!tournament || tournament.terms.format === "evening") return null;
  const { phase } = tournament;
  const over = phase === "over" && t("tournament.is_over");
  return (
    <div class="tournament-news faint">
      <p>{phase === "playing" ? t("tournament.others_play") : over || progressOf(tournament)}</p>
      {phase === "break" && <Awaited tournament={tournament} />}
    </div>
  );
}
