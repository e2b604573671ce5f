import { useEffect, useRef } from "preact/hooks";
import { useRouter, useSession } from "../app/context";
import type { Refusal } from "../wire/connection";
import type { TournamentView } from "../wire/messages";

/** A tournament that is kept up to date for as long as the component is shown, or why there is none. */
export function useTournament(id: string): { view?: TournamentView; missing?: Refusal } {
  const { tournament, ready, nick } = useSession();
  useEffect(() => tournament.follow(id), [id]);
  useEffect(() => {
    if (ready) tournament.subscribe();
  }, [id, ready, nick]);
  return tournament.id === id ? tournament : {};
}

/** Turns to one's table when a round begins. Who comes from there to see the standings is left in peace. */
export function useBeingSeated(view?: TournamentView): void {
  const router = useRouter();
  const waiting = useRef(false);
  useEffect(() => {
    if (waiting.current) router.showTable(view?.you.table);
    waiting.current = view !== undefined && !view.you.table;
  }, [view]);
}

export const tournamentPath = (id: string): string => `/tournaments/${id}`;
export const linkTo = (id: string): string => location.origin + tournamentPath(id);
