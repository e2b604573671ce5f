"""What a host and a guest have in common: the time, a verifier of the log, and a player of their own."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from spieltisch.api.errors import IllegalMove, Refusal, SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.roles import SeatRole
from spieltisch.api.text import t
from spieltisch.bots import levels_for
from spieltisch.peers import events
from spieltisch.peers.chain.documents import HOST, MatchTerms, Signed, SignedAction, read
from spieltisch.peers.chain.keys import Identity, Signer
from spieltisch.peers.chain.verifier import ChainVerifier
from spieltisch.peers.chat import ChatLog
from spieltisch.peers.connection import SILENCE_MS
from spieltisch.peers.crypto import Entropy
from spieltisch.peers.data_channels import DataChannels
from spieltisch.peers.display import Display
from spieltisch.peers.effects import Answered, Finished, Judged, Outbox, PeerEffect
from spieltisch.peers.events import Act, MatchEvent, Moment, PeerEvent, PlayerEvent, SeatingEvent
from spieltisch.peers.journal import Acted, Journal, NextMatch, begun_of, still_counting
from spieltisch.peers.messages import ACTIONS_AT_ONCE, CHAT_CHARACTERS, Press, Receipt, Status, TermsOffer
from spieltisch.peers.sockets import Sockets
from spieltisch.referee.legality import resolve
from spieltisch.referee.referee import Transition
from spieltisch.registry import Registry
from spieltisch.table import commands, lineup
from spieltisch.table.clock import Clock, TimeControl
from spieltisch.table.effects import WakeAt
from spieltisch.table.ticks import React, check_keys

WATCH_MS = 500
"""A peer asks to be woken at least so often."""
LONGEST_STEP_MS = 2000
"""If more passes between two events, the peer was asleep or stopped, and the rest is not counted."""


@dataclass(frozen=True)
class PeerSettings:
    registry: Registry
    entropy: Entropy
    react: React
    nick: str
    bot: str | None = None
    patience: float = 600
    """The seconds after which a match is abandoned while somebody is awaited."""
    stays: bool = False
    """A person is there after the match, and may want a rematch."""
    awaits_host: bool = False
    """A guest keeps calling a host that does not answer, whose phone may only be busy sending the link."""
    data_channels: bool = False
    """The driver can open them."""
    accepts_keeper: bool = False
    """The guest knows that this host could look at every hand, and sits down all the same."""

    def check_bot(self, game: type[AnyGame], level: str | None) -> None:
        if level is not None and level not in (levels := levels_for(game, self.registry.bots)):
            message = f"{game.id} has no bot {level!r} (bots: {', '.join(levels)})"
            raise Refusal("unknown_bot", t("error.unknown_bot", name=level), message)


class Peer(ABC):
    """It sits at one table, for a match and its rematches."""

    signer: Signer
    """It is there once the verifier is."""

    def __init__(self, journal: Journal, settings: PeerSettings) -> None:
        self.settings = settings
        secret, journal = begun_of(journal).secret, still_counting(journal)
        rematch = next((item for _, item in journal if isinstance(item, NextMatch)), None)
        self.member = HOST
        self.offer: TermsOffer | None = None
        self.terms: MatchTerms | None = None
        self.chat = ChatLog(settings.entropy(4).hex())
        self.finished = False
        self._stays = settings.stays
        """Until somebody leaves, or is away for too long."""
        self._outbox = Outbox()
        self._sockets = Sockets(self._outbox)
        self._data_channels = DataChannels(self._outbox, self._sockets)
        self._moment: Moment | None = None
        self._wake_at: int | None = None
        self._calm_at = 0
        """When nobody was awaited for the last time."""
        self._clear_match(Identity(secret, rematch.number if rematch else 0), rematch.wins if rematch else ())
        self._recall_last_action(journal)

    def _clear_match(self, identity: Identity, wins: tuple[int, ...]) -> None:
        """All that lasts for one match is set here."""
        self.identity = identity
        self.wins = wins
        """By member, in the matches before this one."""
        self.verifier: ChainVerifier | None = None
        self.display: Display | None = None
        self.status = Status()
        self.judged = False
        self._signers: dict[int, Signer] = {}
        self._wants_rematch = False
        self._clock = Clock(TimeControl(), paused_at=0)
        """It only keeps match time. The deadlines are the verifier's."""
        self._serial = 0
        self._unanswered: dict[int, tuple[Signed, Act | commands.MakeMove | None]] = {}

    def _recall_last_action(self, journal: Journal) -> None:
        """It may not have reached the host, and does no harm if it has."""
        if last := next((item for _, item in reversed(journal) if isinstance(item, Acted)), None):
            self._serial = read(last.action.body, SignedAction).serial
            self._unanswered[self._serial] = last.action, None

    @property
    def seat(self) -> int | None:
        return self.verifier.roster.members[self.member].seat if self.verifier else self.status.place

    @property
    def code(self) -> str:
        return ""

    @property
    def link(self) -> str:
        return ""

    @property
    def may_rematch(self) -> bool:
        verdict = self.verifier.verdict if self.verifier else None
        return bool(verdict and verdict.kind == "fair" and self._stays and not self.finished)

    @property
    @abstractmethod
    def direct(self) -> list[int]:
        """The members whom this peer reaches with no relay between them."""

    @property
    def time(self) -> int:
        """Match time."""
        return self._clock.time(self._outbox.now)

    def handle(self, event: PeerEvent, moment: Moment) -> list[PeerEffect]:
        """What is to be done about this event. What the own player does may raise a `Refusal`."""
        outbox = self._outbox
        outbox.now += min(moment.steady - (self._moment or moment).steady, LONGEST_STEP_MS)
        if self._moment and moment.wall - self._moment.wall > SILENCE_MS:
            # The other ends have given these up, and a phone that wakes may not hear of it for long.
            self._sockets.close_all("this device has slept")
        self._moment = moment
        try:
            if isinstance(event, PlayerEvent):
                self._hear_player(event)
            elif not self.finished:
                self._dispatch(event)
            if not self.finished:
                self._proceed()
                self._run_bot()
        except SpieltischError as error:
            if isinstance(error, Refusal) and isinstance(event, PlayerEvent):
                raise
            self._finish(error)
        wake_at = None if self.finished else moment.steady + max(0, min(self._wake_times()) - outbox.now)
        if self._wake_at is None or wake_at is None or wake_at < self._wake_at:
            outbox.add(WakeAt(wake_at))
            self._wake_at = wake_at
        return outbox.take()

    def _dispatch(self, event: PeerEvent) -> None:
        match event:
            case events.SocketOpened() | events.Received() | events.SocketLost():
                self._sockets.handle(event)
            case events.Described():
                self._data_channels.pass_on(event)
            case commands.Wake():
                self._wake_at = None
                self._sockets.check_time()
            case commands.Answer(asked, answer) if self.display:
                self.display.schedule.answer(self.display.position, asked, answer)

    def _wake_times(self) -> Iterator[int]:
        yield self._outbox.now + WATCH_MS
        if self.display and self._bot_may_act and (due := self.display.bot_due) is not None:
            yield self._clock.zero + due

    @abstractmethod
    def _proceed(self) -> None:
        """Do all that has become possible or due."""

    @abstractmethod
    def _hand_in(self, action: Signed) -> None:
        """Bring the own player's action to the sequencer, which answers through `_take_receipt`."""

    @abstractmethod
    def _say(self, text: str) -> None: ...

    @abstractmethod
    def _press(self, press: Press) -> None: ...

    @abstractmethod
    def _arrange(self, event: SeatingEvent) -> None: ...

    @abstractmethod
    def _choose_role(self, name: str, team: str) -> None: ...

    @abstractmethod
    def _leave_before_start(self) -> None: ...

    # The own player.

    @property
    def roles_on_offer(self) -> tuple[SeatRole, ...]:
        if self.verifier or not (terms := self.terms):
            return ()
        seats = len(self.status.nicks) if self.offer and self.offer.waits else terms.seats
        return lineup.roles_on_offer(self.settings.registry.games[terms.game], terms.options, seats)

    def _hear_player(self, event: PlayerEvent) -> None:
        match event:
            case events.Chat(text):
                if len(text) > CHAT_CHARACTERS:
                    raise Refusal("too_long", t("error.too_long", most=CHAT_CHARACTERS))
                if not self.chat.allows(self.identity.key, self._outbox.now):
                    raise Refusal("too_fast")
                self._say(text)
            case events.AskRematch(withdraw):
                if not self.may_rematch:
                    raise Refusal("no_rematch", t("peer.no_rematch"))
                self._wants_rematch = not withdraw
            case events.ChooseRole(name, team):
                if self.verifier or self.finished:
                    raise Refusal("roles_settled")
                if (place := self.status.place) is None:
                    raise Refusal("not_seated")
                lineup.choose(self.roles_on_offer, self.status.choices, place, name, team)
                self._choose_role(name, team)
            case events.Leave():
                if self.verifier and not self.verifier.verdict:
                    raise Refusal("under_way")
                self._stays = False
                if not (self.verifier or self.finished):
                    self._leave_before_start()
            case events.AddBot() | events.RemoveBot() | events.Start():
                self._arrange(event)
            case _:
                self._play(event)

    def _play(self, event: MatchEvent) -> None:
        if not (display := self.display):
            raise IllegalMove("not_started")
        position = display.position
        match event:
            case commands.Attach(recipient):
                display.recipients.append(recipient)
                display.greet(recipient, self.time)
                self._let_go(display)
            case commands.Detach(recipient):
                display.recipients.remove(recipient)
                self._let_go(display)
            case commands.HoldKeys(_, keys, lease):
                if not position.game.tick_rate:
                    raise IllegalMove("illegal", t("error.not_offered"), "the game does not run in real time")
                check_keys(position.game, keys)
                self._press(Press(tuple(keys), lease))
            case commands.MakeMove(_, _, prompt, move):
                seat = self._own_seat(display)
                if self._clock.paused:
                    raise IllegalMove("paused")
                if display.prompts.is_overtaken(position, seat, prompt, move):
                    raise IllegalMove("late")
                self._act(display, seat, Act("move", move), event)
            case Act():
                self._act(display, self._own_seat(display), event, event)

    def _let_go(self, display: Display) -> None:
        """A lease that runs out at once makes the player count as away."""
        if display.position.game.tick_rate:
            self._press(Press(lease=0 if display.recipients else 1))

    def _own_seat(self, display: Display) -> int:
        if self.judged or self.finished or display.position.outcome:
            raise IllegalMove("over")
        if self.seat is None or not display.position.plays(self.seat):
            raise IllegalMove("not_seated")
        return self.seat

    def _act(self, display: Display, seat: int, act: Act, asked: Act | commands.MakeMove | None) -> None:
        assert self.verifier
        position, member = display.position, self.verifier.roster.member_at(seat)
        # To sign a move that the rules do not offer would be cheating.
        move = resolve(position, seat, act.move)[0] if act.kind == "move" else ()
        if len(self._unanswered) >= ACTIONS_AT_ONCE:
            raise IllegalMove("too_fast")
        self._serial += 1
        shown, signer = self.verifier.shown_to(member), self._signers[member]
        unsigned = SignedAction(act.kind, self._serial, position.ledger.inputs, shown, move)
        action = signer.sign(self.verifier.to_sign(member, unsigned))
        self._outbox.store(Acted(action))
        self._unanswered[self._serial] = action, asked
        self._hand_in(action)

    def _take_receipt(self, receipt: Receipt) -> None:
        _, asked = self._unanswered.pop(receipt.serial, (None, None))
        if asked:
            self._outbox.add(
                Answered(asked, IllegalMove(receipt.code, receipt.reason) if receipt.code else None)
            )

    @property
    def _bot_may_act(self) -> bool:
        """It waits for the answer to its last action, so that it never thinks about a past position."""
        if not (self.display and self.display.schedule.bots) or self.display.stopped:
            return False
        return not (self._unanswered or self._clock.paused or self.display.position.outcome)

    def _run_bot(self) -> None:
        while self.display and self._bot_may_act and (due := self.display.bot_action(self.time)):
            self._act(self.display, *due, None)
            self._proceed()

    # The match.

    def _set_verifier(self, verifier: ChainVerifier, member: int, bots: Mapping[int, Identity]) -> None:
        """`bots` are the other members for whom this peer plays."""
        self.verifier, self.member, self.terms = verifier, member, verifier.roster.header.terms
        identities = {member: self.identity, **bots}
        self._signers = {own: Signer(identity, verifier.roster, own) for own, identity in identities.items()}
        self.signer = self._signers[member]

    def _show(self, transition: Transition) -> None:
        assert self.verifier
        if not self.display:
            roster = self.verifier.roster
            levels = {own: roster.members[own].bot for own in self._signers} | {
                self.member: self.settings.bot
            }
            seats = range(0 if self.verifier.game.tick_rate else len(roster.players))
            bots = {seat: level for seat in seats if (level := levels.get(roster.member_at(seat)))}
            paced = not all(player.bot for player in roster.players)
            self.display = Display(self._outbox, transition, self.identity.derive("bots"), bots, paced)
        # Match time stands still while an entry is being signed, so nobody pays for a slow connection.
        self._set_time(transition.input.at)
        self.display.show(transition, self.verifier.clock)

    def _set_time(self, time: int) -> None:
        self._clock = self._clock.set_to(time, self._outbox.now)

    def _set_status(self, status: Status) -> None:
        """The match stands still while anybody is away."""
        self.status, now = status, self._outbox.now
        if (paused := bool(status.away) or self.judged) != self._clock.paused:
            self._clock = self._clock.pause(now) if paused else self._clock.resume(now)
            if self.display and not self.display.position.outcome:
                for recipient in self.display.recipients:
                    self.display.greet(recipient, self.time)

    def _note_verdict(self) -> None:
        self.judged = True
        self._set_status(self.status)
        self._outbox.add(Judged(), *(self.display.schedule.clear() if self.display else ()))
        for serial in list(self._unanswered):
            self._take_receipt(Receipt(serial, "over"))

    def _finish(self, error: SpieltischError | None = None) -> None:
        self.finished = True
        self._sockets.close_all("the peer has finished")
        self._outbox.add(Finished(error))
