"""One input on opaque pieces: the mover says what it does, and the rules run until they need nothing."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from spieltisch.api.context import Context
from spieltisch.api.errors import IllegalMove
from spieltisch.api.game import AnyGame
from spieltisch.api.moves import Move
from spieltisch.api.opaque import Opaque, Unopened, label_of
from spieltisch.api.secret import Secret
from spieltisch.referee import referee
from spieltisch.referee.caution import timeout_move
from spieltisch.referee.chance import KeyedChance
from spieltisch.referee.inputs import Input
from spieltisch.referee.legality import MOST_TOKENS, resolve
from spieltisch.referee.opaque.context import OpaqueContext
from spieltisch.referee.opaque.knowledge import OpaqueKnowledge
from spieltisch.referee.opaque.needs import Needing, Opening
from spieltisch.referee.opaque.notes import learn_note, relabelled
from spieltisch.referee.opaque.walking import opaques
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition

NOTE, LATE = "note", "late"
"""What a seat says in place of a move's tokens."""

Meant = Callable[[Position], Move | None]
"""Given what the mover sees: its move, or None if that has come too late."""


class Ruling(NamedTuple):
    public: Transition
    """It is the same at every peer."""
    own: Transition
    """With what the own seats know. If that is all seats, its input is the one for the record."""


class OpaqueReferee:
    position: Position
    """It is there once the setup has been accepted."""

    def __init__(self, game: AnyGame, knowledge: OpaqueKnowledge) -> None:
        self.game, self.knowledge = game, knowledge
        self.chance: list[Any] = []
        """The results that the latest run has asked for."""
        self._number = 0

    def begin(self) -> Needing[Ruling]:
        transition = yield from self._run(lambda ctx: referee.set_up(self.game, ctx))
        return self._ruling(transition, None)

    def advance(self, given: Input, meant: Meant = lambda _: None) -> Needing[Ruling | None]:
        """None for a move that is late. The input has no move: only its seat knows that, through `meant`."""
        self._number, self.chance = self._number + 1, []
        if given.seat is None or given.kind not in ("move", "timeout"):
            return self._ruling((yield from self._carry_on(referee.settle(self.position, given))), None)
        seat, knowledge, move = given.seat, self.knowledge, None
        said = Opaque((self._number, 0), seat)
        if seat in knowledge.own:
            with knowledge.in_private():
                move = self._choose(given, seat, meant, said)
        yield [Opening(said, None, "move")]
        tokens: Any = knowledge.opened(said)
        if given.kind == "move" and tokens in (NOTE, LATE):
            return None if tokens == LATE else self._note(given, seat, move)
        given = replace(given, move=self._with_secret_tokens(tokens, seat))
        self._check_openly(given, seat)
        return self._ruling((yield from self._carry_on(given)), move)

    def accept(self, ruling: Ruling | None) -> None:
        if ruling:
            self.position = ruling.public.position
        self.knowledge.keep(set(map(label_of, opaques(self.position.state))))

    # What the mover says.

    def _seen_by(self, seat: int) -> Position:
        now = self.position
        return Position(self.game, self.knowledge.view(seat, now.state), now.ledger, now.on_turn)

    def _choose(self, given: Input, seat: int, meant: Meant, said: Opaque) -> Move | None:
        """The move, as far as it is known here. What is said of it is what the history will show."""
        position, learn = self._seen_by(seat), self.knowledge.learn
        move = timeout_move(position, seat) if given.kind == "timeout" else meant(position)
        try:
            move, is_note = (move, False) if move == () else resolve(position, seat, move or ())
        except IllegalMove:
            learn((said,), (LATE,))
            return None
        if is_note:
            learn((said,), (NOTE,))
            return move
        logged = self._logged(seat, move, given.at)
        learn((said,), (tuple(None if isinstance(token, Secret) else token for token in logged),))
        for place, token in enumerate(logged):
            if isinstance(token, Secret):
                learn((self._token(place, seat),), (token.value,))
        return move

    def _logged(self, seat: int, move: Move, at: int) -> referee.Logged:
        """The mover tries its move out alone, for as far as its own knowledge takes it."""
        scratch = OpaqueKnowledge(self.position.seats, (), lambda *_: KeyedChance(b"", 0))
        ctx = OpaqueContext(scratch, self._number, now=at, pieces=self.position.ledger.pieces)
        state = self.knowledge.known_to(seat, self.position.state)
        if move:
            ctx.run(lambda ctx: self.game.apply(state, seat, move, ctx))
        return ctx.logged or move

    def _token(self, place: int, seat: int) -> Opaque:
        return Opaque((self._number, 0, place), seat, is_piece=True)

    def _with_secret_tokens(self, tokens: Any, seat: int) -> Any:
        well_formed = type(tokens) is tuple and {str, type(None)}.issuperset(map(type, tokens))
        if not well_formed or len(tokens) > MOST_TOKENS:
            raise IllegalMove("illegal")
        return tuple(self._token(at, seat) if token is None else token for at, token in enumerate(tokens))

    def _check_openly(self, given: Input, seat: int) -> None:
        """Where the offers depend on hidden values, only the audit can tell whether the move was one."""
        position = self.position
        if given.kind == "timeout" and not given.move:
            return
        with suppress(Unopened):
            if seat not in position.on_turn and not position.optional(seat):
                raise IllegalMove("not_your_turn")
            if not opaques(given.move) and (given.move or ()) not in position.offers(seat):
                raise IllegalMove("illegal")

    # Running the rules.

    def _carry_on(self, given: Input) -> Needing[Transition]:
        before, opened = self.position, self.knowledge.opened

        def rules(ctx: Context) -> Transition:
            ctx.now, ctx.pieces = max(given.at, before.ledger.now), before.ledger.pieces
            position = Position(self.game, opened(before.state), before.ledger, before.on_turn)
            return referee.carry_on(position, opened(given), ctx)

        return self._run(rules)

    def _run(self, rules: Callable[[Context], Transition]) -> Needing[Transition]:
        def shown(ctx: OpaqueContext) -> Transition:
            transition = rules(ctx)
            after = transition.position
            ctx.show_where_they_stand(
                (after.state, after.outcome, transition.events, transition.steps, transition.logged)
            )
            # Clocks and alarms ask these later, when nothing can be opened any more.
            self.game.alarm(after.state)
            for seat in after.on_turn:
                self.game.clock_share(after.view(seat), seat)
            return transition

        while True:
            ctx = OpaqueContext(self.knowledge, self._number)
            transition, self.chance = ctx.run(shown), ctx.chance
            if (need := ctx.need) is None:
                assert transition
                return transition
            yield need
            self.knowledge.note_met(need)

    def _note(self, given: Input, seat: int, move: Move | None) -> Ruling:
        before, knowledge = self.position, self.knowledge
        now = max(given.at, before.ledger.now)
        ledger = replace(before.ledger, inputs=before.ledger.inputs + 1, now=now, idle_turns=0)
        position = Position(self.game, relabelled(before.state, seat, self._number), ledger, before.on_turn)
        public = own = Transition(position, Input("note", seat, at=now), [], [], ())
        if move:
            with knowledge.in_private():
                chance = knowledge.own_chance(seat, (self._number, 0), 0)
                made = referee.advance(self._seen_by(seat), replace(given, move=move), chance)
                learn_note(knowledge, position.state, made.position.state, self._number)
                own = replace(public, input=made.input, events=made.events)
        return Ruling(public, self._known_here(own))

    def _ruling(self, public: Transition, move: Move | None) -> Ruling:
        return Ruling(public, self._known_here(replace(public, input=replace(public.input, move=move))))

    def _known_here(self, transition: Transition) -> Transition:
        after = transition.position
        state, events, steps, logged = self.knowledge.known_here(
            (after.state, transition.events, transition.steps, transition.logged)
        )
        position = Position(self.game, state, after.ledger, after.on_turn)
        return Transition(position, transition.input, events, steps, logged)
