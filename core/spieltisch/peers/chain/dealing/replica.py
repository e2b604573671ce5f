"""Runs the rules of a dealt match on opaque pieces, and turns what they need into rounds."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from spieltisch.api.errors import IllegalMove
from spieltisch.api.game import AnyGame
from spieltisch.api.moves import Move
from spieltisch.api.opaque import Label, Opaque, Unopened, label_of
from spieltisch.peers.chain.dealing.deck import Deck
from spieltisch.peers.chain.dealing.leaving import LeftSeed, leave
from spieltisch.peers.chain.dealing.opening import OpeningRound
from spieltisch.peers.chain.dealing.rounds import Circle, Round, Rounds, Said
from spieltisch.peers.chain.dealing.seed import Seed
from spieltisch.peers.chain.documents import HOST, Payload, Signed, SignedAction
from spieltisch.peers.chain.keys import Roster, digest
from spieltisch.peers.chain.replica import Replica, blaming_the_host
from spieltisch.peers.chain.views import write_view
from spieltisch.referee.chance import KeyedChance
from spieltisch.referee.inputs import Input
from spieltisch.referee.opaque.knowledge import OpaqueKnowledge
from spieltisch.referee.opaque.needs import Needing, Shuffle
from spieltisch.referee.opaque.referee import OpaqueReferee, Ruling
from spieltisch.referee.opaque.telling import Vocabulary
from spieltisch.referee.opaque.walking import opaques, substituted
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition, settle


class DealtReplica(Replica):
    """An entry is started, hears a round for as long as there is one, and is completed.

    `position` is the same at every peer. What only the own members know is in the transitions.
    """

    def __init__(self, roster: Roster, game: AnyGame, seeds: Mapping[int, Seed]) -> None:
        super().__init__(roster, game)
        self.circle = Circle(roster, seeds)
        self.left_seeds: list[LeftSeed] = []
        self.round: Round | None = None
        self.failure: BaseException | None = None
        """Why the rules cannot go on with what has been said. Every peer meets the same."""
        seats = {seat for seat in range(game.seat_count) if roster.member_at(seat) in seeds}
        self.knowledge = OpaqueKnowledge(game.seat_count, seats, self._own_chance)
        self._referee = OpaqueReferee(game, self.knowledge)
        self._deck, self._words = Deck(self.circle, self.knowledge), Vocabulary(game.state_type)
        self._rounds: Rounds[None]
        self._payload: Payload
        self._given: Input
        self._shown: Position
        self._ruling: Ruling | None = None

    @property
    def halted(self) -> bool:
        """Only the audit can tell who is to blame."""
        return bool(self.failure or self.knowledge.trouble)

    def _own_chance(self, seat: int, label: Label, _: int) -> KeyedChance:
        return self.circle.seeds[self._roster.member_at(seat)].chance(label)

    def _check_move(self, signed: Signed, action: SignedAction, seat: int) -> None:
        """The move is sealed. Its seat will say in the entry's first round whether it still stands."""

    def draws(self, payload: Payload, at: int) -> bool:
        self._settled(payload, at)
        return False

    def _settled(self, payload: Payload, at: int) -> Input:
        with blaming_the_host():
            given = self._input_of(payload, at)
            if self.inputs and self.position.outcome:
                raise IllegalMove("over")
            return given if given.kind in ("setup", "move", "timeout") else settle(self.position, given)

    # An entry's way.

    def start(self, payload: Payload, at: int, entry: bytes) -> None:
        """`entry` is its hash. Nothing is changed if the host may not order it."""
        self._payload, self._given = payload, self._settled(payload, at)
        self.circle.record(entry)
        self._rounds = self._play()
        self._go_on(None)

    def say(self, member: int) -> bytes | None:
        """What an own member owes this round. With None it has halted."""
        assert self.round
        with self.knowledge.in_private():
            if not self.halted:
                return self.round.say(member)
        return None

    def hear(self, said: Said) -> None:
        self.circle.record(*said.values())
        self._go_on(said)

    def complete(self) -> Transition:
        """With what the own members know."""
        ruling = self._ruling
        self._referee.accept(ruling)
        self._mark_done(self._payload, late=ruling is None)
        if ruling is None:
            # It is shown as another's note is, which changes nothing and sets the match time back.
            return Transition(self._shown, Input("note", at=self._given.at), [], [], ())
        self._deck.keep(set(map(label_of, opaques(ruling.public.position.state))))
        self._commit(replace(ruling.public, input=replace(ruling.public.input, move=None, chance=())))
        self._shown = ruling.own.position
        return replace(ruling.own, input=replace(ruling.own.input, chance=()))

    def true_input(self) -> Input | None:
        """For the audit, before an entry is completed: as a server would record it, unless it was late."""

        def face(opaque: Opaque) -> Any:
            return self._deck.unlock(opaque, (self._deck.key(one, opaque) for one in self.circle.members))

        return substituted(self._ruling.own.input, face) if self._ruling else None

    def _go_on(self, said: Said | None) -> None:
        self.round = None
        try:
            self.round = next(self._rounds) if said is None else self._rounds.send(said)
        except StopIteration:
            pass
        except (Exception, Unopened) as error:
            # The rules are handed whatever a cheat has said, and may fail in any way.
            self.failure = error

    def _play(self) -> Rounds[None]:
        given, referee = self._given, self._referee
        needs: Needing[Ruling | None]
        if given.kind == "setup":
            yield from self.circle.introduce()
            needs = referee.begin()
        else:
            needs = referee.advance(replace(given, move=None), partial(self._meant, self._payload.actions))
        self._ruling = ruling = yield from self._meet(needs)
        if ruling is None:
            return
        # What a cheat has said must fail here, if it cannot be shown.
        write_view(ruling.public, None, self.clock.charge(ruling.public))
        after = ruling.public.position
        for member in set(map(self._roster.member_at, after.ledger.gone)) & set(self.circle.members) - {HOST}:
            lying = [] if after.outcome else opaques(after.state)
            self.left_seeds.append((yield from leave(self.circle, self._deck, member, lying)))

    def _meet(self, needs: Needing[Ruling | None]) -> Rounds[Ruling | None]:
        while True:
            try:
                need = next(needs)
            except StopIteration as done:
                return done.value  # type: ignore[no-any-return]
            if isinstance(need, Shuffle):
                yield from self._deck.shuffle(need)
            else:
                yield from OpeningRound(self.circle, self._deck, self.knowledge, self._words, need).run()

    def _meant(self, actions: tuple[Signed, ...], position: Position) -> Move | None:
        (signed,) = actions
        action, seat = self._roster.open(signed, SignedAction), self._given.seat or 0
        move = self.circle.seeds[signed.by].move_of(action)
        return None if not move or self._is_overtaken(position, seat, action.seen, move) else move

    def _show(self, transition: Transition) -> None:
        self.views = (write_view(transition, None, self.clock),)
        self.before = (digest("dealt", self.views[0], self.circle.transcript),)
