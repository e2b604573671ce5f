"""The rules of sumito. Seat 0 is black, and starts on rows a to c."""

from msgspec import Struct

from spieltisch import Context, Game, Move, Offer, Options, Outcome, Text, t
from spieltisch.kits.cells import EMPTY, placed, tags
from spieltisch.kits.repetition import Seen, is_third_time, seen_now
from spieltisch_games.sumito.shifts import COLOURS, GRID, LONGEST, SHIFTS, after, allowed, in_the_way, shifted

TO_WIN = 6
MOVES_EACH = 200
_HOME = "000000" + "00000" + "..000.."


class State(Struct, frozen=True):
    cells: str
    """Row by row from a1: the seat whose marble lies there, or a dot."""
    turn: int = 0
    won: tuple[str, str] = ("", "")
    """For each seat, the tags of the marbles that it has pushed out."""
    played: int = 0
    seen: Seen = ()
    tags: str = tags(len(GRID.cells))
    last: Move = ()


class Rules(Game[State, Options]):
    def setup(self, ctx: Context) -> State:
        return State(_HOME + EMPTY * (len(GRID.cells) - 2 * len(_HOME)) + _HOME[::-1].replace("0", "1"))

    def moves(self, view: State, seat: int) -> list[Offer]:
        return [shift.offer for shift, _ in allowed(view.cells, seat)]

    def why_not(self, view: State, seat: int, move: Move) -> Text:
        names = [name.lower() for name in move]
        if not names or any(name not in GRID.by_name for name in names):
            return t("refusal.no_hole")
        chosen = names[:-1] or names
        if any(view.cells[GRID.by_name[name]] != COLOURS[seat] for name in chosen):
            return t("refusal.not_yours")
        if len(chosen) > LONGEST:
            return t("refusal.no_line")
        shift = SHIFTS.get((*sorted(chosen), names[-1]))
        if shift is None:
            return t("refusal.no_line" if names[1:] else "refusal.no_way")
        if COLOURS[1 - seat] not in (view.cells[to] for _, to in shift.steps):
            return t("refusal.own_in_the_way")
        if chosen[1:] and not shift.ahead:
            return t("refusal.sideways")
        outnumbered = 0 < in_the_way(view.cells, shift, COLOURS[1 - seat]) < len(chosen)
        return t("refusal.no_room" if outnumbered else "refusal.too_few")

    def apply(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        shift, won = SHIFTS[move], state.won
        pushed = in_the_way(state.cells, shift, COLOURS[1 - seat])
        cells, ids = after(state.cells, shift, pushed), shifted(state.tags, shift, pushed)
        before = state.seen or seen_now(state.cells, seat)
        ctx.say("pushed" if pushed else "moved", seat=seat, marbles=move[:-1], hole=move[-1], count=pushed)
        if pushed and pushed == len(shift.ahead):
            fallen = ids[shift.marbles[-1]]
            won, before = (won[0], won[1] + fallen) if seat else (won[0] + fallen, won[1]), ()
            # Its tag goes with it, and no marble will ever show the one that is left behind.
            ids = placed(ids, shift.marbles[-1], EMPTY)
            ctx.say("pushed_out", seat=seat, count=len(won[seat]))
        return State(cells, 1 - seat, won, state.played + 1, seen_now(cells, 1 - seat, before), ids, move)

    def outcome(self, state: State) -> Outcome | None:
        scores = tuple(map(len, state.won))
        if TO_WIN in scores:
            return Outcome.by_scores(scores, reason=t("outcome.six"))
        if is_third_time(state.seen):
            return Outcome((1, 1), scores, t("outcome.repetition"))
        if state.played >= 2 * MOVES_EACH:
            return Outcome.by_scores(scores, reason=t("outcome.long"))
        if not any(allowed(state.cells, state.turn)):
            return Outcome((1, 2) if state.turn else (2, 1), scores, t("outcome.blocked", seat=state.turn))
        return None

    def standing(self, state: State) -> Outcome:
        return Outcome.by_scores(tuple(map(len, state.won)))
