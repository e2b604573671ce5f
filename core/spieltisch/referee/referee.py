"""One input in, one transition out. Nothing is changed in place."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from spieltisch.api.context import Chance, Context, Event, Step
from spieltisch.api.errors import IllegalMove, Refusal
from spieltisch.api.game import AnyGame
from spieltisch.api.moves import Move
from spieltisch.api.options import Options, read_options
from spieltisch.api.outcome import Outcome, ranked
from spieltisch.api.roles import teammates
from spieltisch.api.secret import Secret
from spieltisch.api.text import Text, t
from spieltisch.referee.caution import timeout_move
from spieltisch.referee.inputs import Header, Input
from spieltisch.referee.legality import resolve
from spieltisch.referee.position import Ledger, Position, seats_on_turn

IDLE_ROUNDS = 3
DEPARTURES = {"leave": "left", "resign": "resigned", "time_forfeit": "out_of_time"}
"""The inputs by which a seat is gone, each with the name of its texts."""

Logged = tuple[str | Secret[str], ...]


class Transition(Struct, frozen=True):
    position: Position
    input: Input
    """As it is to be recorded."""
    events: list[Event]
    steps: list[Step]
    logged: Logged
    """The move for the history, if the input was one."""


def seat_game(game: type[AnyGame], options: Options, seats: int) -> AnyGame:
    """The game for this many seats, or a refusal that says why not."""
    least, most = game.seats
    if not least <= seats <= most:
        span = str(least) if least == most else f"{least} to {most}"
        reason = t("error.too_few", count=least) if seats < least else t("error.too_many", count=most)
        raise Refusal("seats", reason, f"{game.id} is for {span} seats, not for {seats}")
    instance = game(options, seats)
    if objection := instance.seat_objection():
        raise Refusal("seats", objection).of_game(game.id)
    if (roles := instance.seat_roles()) and (game.room or len(roles) != seats):
        fault = "is a room game, and has roles" if game.room else f"has {len(roles)} roles for {seats} seats"
        raise TypeError(f"{game.id} {fault}")
    return instance


def header_of(game: AnyGame, puzzles: Any = (), players: tuple[str, ...] = ()) -> Header:
    return Header(game.id, game.version, asdict(game.options), game.seat_count, tuple(puzzles), players)


def game_of(game: type[AnyGame], header: Header) -> AnyGame:
    return game(read_options(game.options_type, header.options), header.seats)


def begin(game: AnyGame, header: Header, chance: Chance, first_prompt: int = 0) -> Transition:
    return set_up(game, Context(chance, puzzles=header.puzzles), first_prompt)


def set_up(game: AnyGame, ctx: Context, first_prompt: int = 0) -> Transition:
    state = game.setup(ctx)
    ledger = Ledger((first_prompt,) * game.seat_count, 1, ctx.pieces, outcome=game.outcome(state))
    return Transition(
        Position(game, state, ledger), Input("setup", chance=tuple(ctx.chance)), ctx.events, ctx.steps, ()
    )


def advance(before: Position, given: Input, chance: Chance) -> Transition:
    """Apply one input, or raise `IllegalMove`."""
    if before.outcome:
        raise IllegalMove("over")
    ctx = Context(chance, now=max(given.at, before.ledger.now), pieces=before.ledger.pieces)
    if given.lag > 0:
        ctx.lag = min(given.lag, before.game.lag_credit)
    return carry_on(before, settle(before, given), ctx)


def carry_on(before: Position, given: Input, ctx: Context) -> Transition:
    """Apply an input that is settled."""
    game, ledger = before.game, before.ledger
    state, broken_off = _carry_out(before, given, ctx)
    seat, kind = given.seat, given.kind

    gone = (
        (*ledger.gone, seat) if (kind in DEPARTURES or kind == "abort") and seat is not None else ledger.gone
    )
    seats = before.seats + (kind == "join")
    outcome = game.outcome(state)
    on_turn = () if outcome or broken_off else seats_on_turn(game, state)

    idle_turns = 0 if kind in ("move", "note") else ledger.idle_turns
    if kind == "timeout" and (on_turn != before.on_turn or not given.move or seats - len(gone) == 1):
        idle_turns += 1
    if outcome is None:
        if gone and seats - len(gone) < game.seats[0]:
            broken_off = broken_off or t(f"outcome.{DEPARTURES.get(kind, 'left')}", seat=gone[-1])
        elif idle_turns >= IDLE_ROUNDS * (seats - len(gone)):
            broken_off = broken_off or t("outcome.idle")
        if broken_off:
            outcome = _as_it_stands(game.standing(state), seats, gone, broken_off, kind == "draw")
            if game.seat_roles():
                outcome = _by_teams(outcome, game, seat if seat in gone else None)
            on_turn = ()

    moved = seat if kind in ("move", "timeout") else None
    prompts = tuple(
        [
            prompt + (other == moved or (other in on_turn) != (other in before.on_turn))
            for other, prompt in enumerate(ledger.prompts)
        ]
    )
    if kind == "join":
        prompts += (max(prompts),)
    ledger = Ledger(prompts, ledger.inputs + 1, ctx.pieces, ctx.now, gone, idle_turns, outcome)
    recorded = replace(given, at=ctx.now, chance=tuple(ctx.chance), lag=ctx.lag)
    position = Position(game, state, ledger, on_turn, before)
    if kind == "note":
        return Transition(position, recorded, _for_one(ctx.events, seat), ctx.steps, ())
    return Transition(position, recorded, ctx.events, ctx.steps, ctx.logged or given.move or ())


def settle(position: Position, given: Input) -> Input:
    """Check that the input may come now, and put its move into the form in which it was offered."""
    if given.seat is not None or given.kind in ("move", "note", "timeout", *DEPARTURES):
        if given.seat is None or not position.plays(given.seat):
            raise IllegalMove("not_seated")
        if given.kind in ("move", "note"):
            move, is_note = resolve(position, given.seat, given.move or ())
            if move is given.move and given.kind == "move" and not is_note:
                return given
            return replace(given, kind="note" if is_note else "move", move=move)
        if given.kind == "timeout":
            return replace(given, move=_settle_timeout(position, given.seat, given.move))
    if not _is_due(position, given):
        raise IllegalMove("illegal", t("error.not_offered"), f"the match expects no {given.kind} now")
    return given


def _is_due(position: Position, given: Input) -> bool:
    game = position.game
    match given.kind:
        case "join":
            return game.room and position.seats < game.seats[1]
        case "wake":
            return (alarm := game.alarm(position.state)) is not None and alarm <= given.at
        case "tick":
            return game.tick_rate > 0
        case "hint":
            return game.question(position.state) is not None
    return given.kind not in ("setup", "undo", "migrate")


def _settle_timeout(position: Position, seat: int, recorded: Move | None) -> Move:
    if seat not in position.on_turn:
        raise IllegalMove("not_your_turn")
    move = timeout_move(position, seat) if recorded is None else recorded
    if not move:
        return ()
    offered = position.offers(seat).find(move)
    if not isinstance(offered, tuple):
        raise IllegalMove(
            "illegal", t("error.not_offered"), f"the timeout move {' '.join(move)!r} is not offered"
        )
    return offered


def _carry_out(position: Position, given: Input, ctx: Context) -> tuple[Any, Text | None]:
    """The next state, and the reason if the match is broken off there."""
    game, state, seat = position.game, position.state, given.seat
    match given.kind:
        case "move" if seat is not None and given.move:
            return game.apply(state, seat, given.move, ctx), None
        case "note" if seat is not None and given.move:
            return game.apply_note(state, seat, given.move, ctx), None
        case "timeout" if seat is not None:
            ctx.say("timeout", seat=seat)
            return game.apply(state, seat, given.move, ctx) if given.move else state, None
        case "leave" | "resign" | "time_forfeit" if seat is not None:
            how = DEPARTURES[given.kind]
            ctx.say(how, seat=seat)
            rest = game.leave(state, seat, ctx)
            return (state, t(f"outcome.{how}", seat=seat)) if rest is None else (rest, None)
        case "abort":
            return state, t("outcome.aborted") if seat is None else t("outcome.left", seat=seat)
        case "draw":
            return state, t("outcome.agreed")
        case "join":
            return game.join(state, position.seats, ctx), None
        case "wake":
            return game.wake(state, ctx), None
        case "tick":
            return game.tick(state, given.data or [()] * position.seats, ctx), None
        case "hint":
            return game.hint(state, given.data, ctx), None
    raise AssertionError(given)


def _as_it_stands(standing: Outcome, seats: int, gone: tuple[int, ...], reason: Text, drawn: bool) -> Outcome:
    """Whoever left comes last. A room's later seats that the game has not counted share its last rank."""
    if seats == 1:
        return Outcome((2,), standing.scores, reason)
    joined = seats - len(standing.ranks)
    ranks = (1,) * seats if drawn else standing.ranks + (max(standing.ranks),) * joined
    return Outcome(ranked(ranks, gone), standing.scores + (0,) * joined, reason)


def _by_teams(outcome: Outcome, game: AnyGame, leaver: int | None) -> Outcome:
    """A team has the rank of its best seat. It comes last if its leaver has ended the match."""
    roles = game.seat_roles()
    teams = (teammates(roles, seat) for seat in range(len(roles)))
    keys = [(leaver in team, min(outcome.ranks[mate] for mate in team)) for team in teams]
    return replace(outcome, ranks=ranked(keys)) if any(role.team for role in roles) else outcome


def _for_one(events: list[Event], seat: int | None) -> list[Event]:
    return [Event(Secret(event.text.value, seat, private=True), event.fleeting) for event in events]
