"""Runs the rules over a chain's acts: on every peer at once or, where a game has secrets, in the audit."""

from collections.abc import Iterable, Iterator
from typing import Any

from spieltisch.api.errors import IllegalMove, SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.bots.secrecy import holds_secret
from spieltisch.chain.documents import HOST, Act, Cheat, Deed, Garbled, Signed
from spieltisch.chain.keys import Roster, digest
from spieltisch.chain.sights import sight_of
from spieltisch.referee.chance import FixedChance, KeyedChance
from spieltisch.referee.inputs import Input
from spieltisch.referee.legality import resolve
from spieltisch.referee.position import Position
from spieltisch.referee.referee import Transition, advance, begin, header_of


def needs_keeper(game: AnyGame) -> bool:
    return bool(game.tick_rate or game.wants() or holds_secret(game.state_type))


class Umpire:
    position: Position
    """It is there once the setup has been applied."""

    def __init__(
        self, roster: Roster, game: AnyGame, seed: bytes | None = None, puzzles: Iterable[Any] = ()
    ) -> None:
        """`seed` is the keeper's, if the game has one."""
        self.header = header_of(game, puzzles, tuple(player.nick for player in roster.players))
        self.inputs: list[Input] = []
        self.deadlines: dict[int, int] = {}
        self.sights: tuple[bytes, ...] = ()
        """Of the last transition: one for each guest or, without a keeper, one for all."""
        self.before: tuple[bytes, ...] = ()
        self._roster = roster
        self._game = game
        self._seed = seed
        self._settled = 0
        self._done: list[set[int]] = [set() for _ in roster.members]
        self._last_serial = [-1] * len(roster.members)
        # By seat, the number of entries at its latest prompt and at its latest move.
        self._prompted = [0] * game.seat_count
        self._moved = [0] * game.seat_count

    def shown_to(self, member: int) -> bytes:
        return self.before[max(member - 1, 0) if self._seed else 0]

    def has_done(self, member: int, serial: int) -> bool:
        return serial in self._done[member]

    def vet(self, signed: Signed) -> Deed:
        """A deed that may come next. `IllegalMove` refuses it, and `Cheat` says that its signer knew."""
        deed, count = self._roster.open(signed, Deed), len(self.inputs)
        seat = self._roster.members[signed.by].seat
        if seat is None or not count or not self.position.plays(seat):
            raise IllegalMove("over" if count and self.position.outcome else "not_seated")
        if deed.serial <= self._last_serial[signed.by] or deed.seen > count:
            raise IllegalMove("late")
        if deed.kind == "draw" and deed.seen < count:
            raise IllegalMove("late")
        if deed.kind == "move":
            try:
                move, is_note = resolve(self.position, seat, deed.move)
            except IllegalMove:
                if deed.seen == count and deed.shown == self.shown_to(signed.by):
                    raise Cheat(signed.by, "illegal") from None
                raise IllegalMove("late") from None
            # Notes and optional moves outlast a change of turn, but not a move of their own seat.
            since = self._moved if is_note or move in self.position.optional(seat) else self._prompted
            if deed.seen < since[seat]:
                raise IllegalMove("late")
        return deed

    def rehearse(self, act: Act, at: int) -> Transition:
        """What the act would do with made-up chance, or `Cheat` if the host may not order it now."""
        try:
            return self._advance(self._input_of(act, at), bytes(32))
        except Garbled:
            raise Cheat(HOST, "forged") from None
        except IllegalMove:
            raise Cheat(HOST, "illegal") from None
        except Cheat as cheat:
            raise Cheat(HOST, cheat.foul) from None

    def apply(self, act: Act, rehearsal: Transition, links: Iterable[bytes]) -> Transition:
        transition, count = rehearsal, len(self.inputs) + 1
        if rehearsal.input.chance:
            key = digest("chance", self._roster.id, self._seed or b"", *links)
            transition = self._advance(rehearsal.input, key)
        for signed in act.deeds:
            self._last_serial[signed.by] = serial = self._roster.open(signed, Deed).serial
            self._done[signed.by].add(serial)
        given, position = transition.input, transition.position
        for seat, prompt in enumerate(position.ledger.prompts):
            if count == 1 or prompt != self.position.ledger.prompts[seat]:
                self._prompted[seat] = count
        if given.kind in ("move", "timeout") and given.seat is not None:
            self._moved[given.seat] = count
        self.position = position
        self.inputs.append(given)
        self._wind_clocks(transition)
        self._show(transition)
        return transition

    def _input_of(self, act: Act, at: int) -> Input:
        if (act.kind == "setup") == bool(self.inputs) or (self.inputs and self._game.tick_rate):
            raise Cheat(HOST, "malformed")
        deeds = []
        for signed in act.deeds:
            if self._roster.open(signed, Deed).serial <= self._last_serial[signed.by]:
                raise Cheat(HOST, "replayed")
            deeds.append(self.vet(signed))
        seats = [self._roster.members[signed.by].seat for signed in act.deeds]
        if any(deed.kind != act.kind for deed in deeds):
            raise Cheat(HOST, "forged")
        match act.kind:
            case "move" | "resign" if len(deeds) == 1:
                return Input(act.kind, seats[0], deeds[0].move if act.kind == "move" else None, at)
            case "draw" if seats == [s for s in range(self.position.seats) if self.position.plays(s)]:
                return Input("draw", at=at)
            case "timeout":
                check_timeout(self.deadlines, act, at)
                return Input("timeout", act.seat, at=at)
            case "setup" | "wake":
                return Input(act.kind, at=at)
            case "hint":
                return Input("hint", at=at, data=act.data)
        raise Cheat(HOST, "forged")

    def _advance(self, given: Input, key: bytes) -> Transition:
        chance = KeyedChance(key, len(self.inputs))
        if given.kind == "setup":
            return begin(self._game, self.header, chance)
        return advance(self.position, given, chance)

    def _wind_clocks(self, transition: Transition) -> None:
        """As a table on a server does, but by the entries' times alone, so that all agree."""
        position, now = transition.position, transition.position.ledger.now
        self._settled = max(self._settled, now) + round(sum(step.seconds for step in transition.steps) * 1000)
        running, self.deadlines = self.deadlines, {}
        for seat in position.on_turn if (seconds := self._roster.charter.terms.seconds) else ():
            share = self._game.clock_share(position.view(seat), seat)
            if seat in running and (share is None or self._prompted[seat] < len(self.inputs)):
                self.deadlines[seat] = running[seat]
            else:
                self.deadlines[seat] = self._settled + round(seconds * 1000 * (share or 1))

    def _show(self, transition: Transition) -> None:
        if self._seed is None:
            self.sights = (sight_of(transition, None, self.deadlines),)
        else:
            self.sights = tuple(
                sight_of(transition, guest.seat, self.deadlines, self.salt(f"sight {guest.seat}"))
                for guest in self._roster.members[1:]
            )
        self.before = tuple(digest("sight", sight) for sight in self.sights)

    def salt(self, purpose: str) -> bytes:
        """It keeps a hash in the chain from being matched against guesses."""
        return digest(f"salt {len(self.inputs)} {purpose}", self._seed or b"")[:16]

    def run_on(self, ticks: Iterable[Input]) -> Iterator[Transition]:
        """A real-time match after its setup. Its keys and its chance are the host's word."""
        position = self.position
        for given in ticks:
            if not self._game.tick_rate:
                raise Cheat(HOST, "forged")
            try:
                transition = advance(position, given, FixedChance(given.chance))
            except (SpieltischError, TypeError, LookupError, ValueError):
                raise Cheat(HOST, "illegal") from None
            position = transition.position
            yield transition


def check_timeout(deadlines: dict[int, int], act: Act, at: int) -> None:
    if act.seat not in deadlines or at < deadlines[act.seat]:
        raise Cheat(HOST, "timeout")
