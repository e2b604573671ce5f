"""The peer that opens a table: it takes it from seating through each match to the rematch or the end."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.api.text import t
from spieltisch.bots import levels_for
from spieltisch.match import starter_puzzles
from spieltisch.peers import events, messages
from spieltisch.peers.chain.documents import (
    HOST,
    Document,
    Founded,
    Garbled,
    HostItem,
    MatchTerms,
    Member,
    OpenedSecrets,
    Signed,
    Verdict,
    read,
)
from spieltisch.peers.chain.keys import Identity, Roster
from spieltisch.peers.chain.proof import verifier_for
from spieltisch.peers.chain.verifier import ChainVerifier, game_for
from spieltisch.peers.codes import new_words
from spieltisch.peers.connection import SealedConnection
from spieltisch.peers.events import Accepted, PeerEvent, SeatingEvent
from spieltisch.peers.founding import bots_of, sign_header
from spieltisch.peers.host.guests import GuestConnections
from spieltisch.peers.host.listener import Listener
from spieltisch.peers.host.match import HostedMatch
from spieltisch.peers.host.rematch import RematchPoll
from spieltisch.peers.host.sequencer import FAULT
from spieltisch.peers.host.waiting import WaitingList
from spieltisch.peers.journal import (
    Acted,
    BotsSeated,
    Elapsed,
    GotChannel,
    Journal,
    JournalItem,
    Mistyped,
    NextMatch,
    RoleChosen,
    TableOpened,
    still_counting,
)
from spieltisch.peers.messages import FROM_GUEST, FromGuest, Join, Press, Receipt, Said, Status, TermsOffer
from spieltisch.peers.peer import Peer, PeerSettings
from spieltisch.peers.plan import TablePlan
from spieltisch.table import commands

SLOW_MS = 2000
"""A guest whose signature takes longer is shown as awaited."""
LINGER_MS = 30_000
"""After the end, for a guest that is away to fetch it."""


class HostPeer(Peer):
    def __init__(self, journal: Journal, settings: PeerSettings, plan: TablePlan) -> None:
        super().__init__(journal, settings)
        identity, registry = self.identity, settings.registry
        hosting = next((item for _, item in journal if isinstance(item, TableOpened)), None)
        if hosting is None:
            hosting = TableOpened(
                plan.terms, new_words(settings.entropy), self._puzzles(plan.terms, identity)
            )
            self._outbox.store(hosting)
        self.terms, self._hosting, self._plan = hosting.terms, hosting, plan
        game = type(game_for(self.terms, registry.games))
        plugin, revision = registry.plugin_of(game.id), game.revision
        abilities = plan.waits, settings.stays, settings.data_channels
        self.offer = TermsOffer(self.terms, plugin.distribution, plugin.version, revision, *abilities)
        self.listener = Listener(
            self._outbox, identity, settings.entropy, hosting.words, self.offer, plan.relay, self._receive
        )
        own = Member(settings.nick, identity.key, identity.link(0), 0 if plan.seated else None, settings.bot)
        self._waiting = WaitingList(self._outbox, own, self.terms.seats, plan.bots)
        self._guests = GuestConnections(self._outbox)
        for _, item in still_counting(journal):
            self._read_back(item)
        for action, _ in list(self._unanswered.values()):
            self._hand_in(action)

    def _clear_match(self, identity: Identity, wins: tuple[int, ...]) -> None:
        super()._clear_match(identity, wins)
        self.match: HostedMatch | None = None
        self._rematch_poll = RematchPoll()

    @property
    def code(self) -> str:
        return self.listener.code

    @property
    def link(self) -> str:
        return self.listener.link(self._plan.page)

    @property
    def direct(self) -> list[int]:
        return self._guests.direct

    def _puzzles(self, terms: MatchTerms, identity: Identity) -> tuple[dict[str, Any], ...]:
        registry = self.settings.registry
        if not (want := game_for(terms, registry.games).wants()):
            return ()
        return tuple(starter_puzzles(registry.generator(want.kind), want, identity.derive("seed")))

    def _read_back(self, item: JournalItem) -> None:
        match item:
            case GotChannel() | Mistyped():
                self.listener.read_back(item)
            case BotsSeated() | RoleChosen():
                self._waiting.read_back(item)
            case Founded():
                self._found(item, self._hosting.puzzles)
            case NextMatch():
                self._found(item.founded, item.puzzles)
            case _ if self.match:
                self.match.read_back(item)
                if isinstance(item, Elapsed):
                    self._set_time(item.time)
            case Acted():
                raise SpieltischError("the match's journal has a move before its header")

    def _dispatch(self, event: PeerEvent) -> None:
        super()._dispatch(event)
        match event:
            case Accepted(socket):
                self._sockets.accept(socket, self.listener.connect)
            case commands.Answer() if self.match and self.match.real_time:
                self.match.real_time.tell(event)
            case commands.Answer(asked, answer) if self.match and self.display:
                self.match.sequencer.schedule.answer(self.display.position, asked, answer)

    def _wake_times(self) -> Iterator[int]:
        yield from super()._wake_times()
        if not self.match:
            return
        if real_time := self.match.real_time:
            if real_time.wake_at is not None and not self.judged:
                yield real_time.wake_at
        elif not self._clock.paused and (due := self.match.sequencer.due) is not None:
            yield self._clock.zero + due

    # Before, during and after a match.

    def _proceed(self) -> None:
        self.listener.keep_channel(self._sockets)
        if self.match:
            for guest in self._guests.take_lost():
                self.match.depart(guest)
        else:
            self._before_match()
        if (match := self.match) and not match.verifier.verdict:
            self._during_match(match)
        if match and (verdict := match.verifier.verdict):
            self._after_match(match, verdict)

    def _before_match(self) -> None:
        self.listener.check_tries()
        self.status = self._waiting.announce()
        if self._waiting.is_full and not self._plan.waits:
            self._start()

    def _start(self) -> None:
        terms = replace(self._hosting.terms, seats=self._waiting.taken)
        roles = game_for(terms, self.settings.registry.games).seat_roles()
        members = self._waiting.members(self.identity, roles)
        self._outbox.store(founded := sign_header(self.identity, terms, members))
        for guest, connection in enumerate(self._waiting.take_connections(), 1):
            self._guests.add(guest, connection)
        self._found(founded, self._hosting.puzzles)

    def _found(self, founded: Founded, puzzles: Sequence[dict[str, Any]]) -> None:
        identity, settings = self.identity, self.settings
        opening = OpenedSecrets(identity.derive("seed"), puzzles=tuple(puzzles))
        bots = bots_of(identity, Roster(founded))
        verifier = verifier_for(founded, settings.registry.games, (identity, *bots.values()), opening)
        self._set_verifier(verifier, HOST, bots)
        self.match = HostedMatch(
            self._outbox,
            self._guests,
            verifier,
            self._signers,
            opening,
            identity.derive("ticks"),
            settings.react,
            send=self._send,
            show=self._show,
        )
        self.listener.admit_only(self.match.guest_keys)
        for guest in self.match.sequencer.guests:
            self.match.sequencer.pass_on(guest, founded)

    def _during_match(self, match: HostedMatch) -> None:
        now, sequencer = self._outbox.now, match.sequencer
        if not self._clock.paused and (earlier := match.time_before_silence(self.time)) is not None:
            self._set_time(earlier)
        while sequencer.step(self.time):
            pass
        if self.display and self.display.stopped:
            raise SpieltischError(FAULT)
        away = match.away
        if not (awaited := sorted({*away, *sequencer.owing})):
            self._calm_at = now
        elif now - self._calm_at > self.settings.patience * 1000:
            sequencer.close(awaited)
        if match.verifier.verdict:
            return
        named = awaited if now - self._calm_at > SLOW_MS else away
        self._announce(
            Status(away=tuple(away), awaited=tuple(named), draw_offers=tuple(sequencer.draw_offers))
        )
        match.pass_time(self.time, paused=bool(away))

    def _after_match(self, match: HostedMatch, verdict: Verdict) -> None:
        now, patience = self._outbox.now, self.settings.patience * 1000
        away = tuple(guest for guest in match.sequencer.guests if guest not in self._guests)
        if not self.judged or (self.may_rematch and not away):
            self._calm_at = now
        if not self.judged:
            self._note_verdict()
        if self.may_rematch and now - self._calm_at <= patience:
            asking = (HOST,) * self._wants_rematch + self._rematch_poll.asking
            if len(asking) > len(match.sequencer.guests):
                self._begin_rematch(match.verifier)
                self._proceed()
            else:
                self._announce(Status(away=away, rematch=asking))
            return
        self._stays = False
        for guest in self._rematch_poll.take_staying():
            self._send(guest, messages.Done())
        expected = set(match.needed).difference(verdict.members).union(self._guests)
        if now - self._calm_at >= min(LINGER_MS, patience) or expected <= self._rematch_poll.informed:
            self._finish()

    def _begin_rematch(self, last: ChainVerifier) -> None:
        identity = self.identity.next
        puzzles = self._puzzles(last.roster.header.terms, identity)
        self._outbox.store(item := self._rematch_poll.next_match(identity, last, self.wins, puzzles))
        self._clear_match(identity, item.wins)
        self._found(item.founded, item.puzzles)

    # What guests are sent.

    def _announce(self, status: Status) -> None:
        status = replace(status, hosted=tuple(own for own in self._signers if own != HOST))
        changed = status != self.status
        self._set_status(status)
        if changed:
            for guest in self._guests:
                self._send_status(guest)

    def _send_status(self, guest: int) -> None:
        self._send(guest, replace(self.status, now=self.time))

    def _send(self, member: int, message: Document) -> None:
        if isinstance(message, HostItem):
            self._calm_at = self._outbox.now
        if member in self._signers and isinstance(message, Receipt):
            self._take_receipt(message)
        else:
            self._guests.send(member, message)

    def _spread(self, said: Said) -> None:
        self.chat.add(said)
        for guest in self._guests:
            self._guests.send(guest, said)
        self._waiting.tell_all(said)

    # What guests send.

    def _receive(self, connection: SealedConnection, data: bytes) -> None:
        guest, hosted = self._guests.guest_on(connection), self.match
        sender = hosted.verifier.roster.members[guest] if guest and hosted else None
        sender = sender or self._waiting.guests.get(connection)
        try:
            match read(data, FromGuest, FROM_GUEST):
                case Join() as join if not sender:
                    self._join(connection, join)
                case messages.Speak(text) if sender:
                    if self.chat.allows(sender.key, self._outbox.now):
                        self._spread(Said(sender.nick, text))
                case messages.RoleWish(name, team) if sender:
                    # Another's choice, or the start, may have come first.
                    if not hosted and self.chat.allows((sender.key, "role"), self._outbox.now):
                        with suppress(Refusal):
                            self._waiting.choose_role(sender.key, self.roles_on_offer, name, team)
                case messages.Description(offer) if sender and self.settings.data_channels:
                    self._data_channels.open(connection, self.listener.connect, offer)
                case messages.Done() if guest and hosted:
                    self._rematch_poll.informed.add(guest)
                    self._stays = False
                    if guest in hosted.needed:
                        hosted.sequencer.close([guest], "left")
                    connection.drop()
                case messages.Stay(anchor) if guest and hosted:
                    # A guest who has missed the start of a rematch still speaks of the match before.
                    if hosted.verifier.verdict:
                        self._rematch_poll.note_stay(guest, anchor)
                case message if guest and hosted:
                    hosted.take(guest, message)
        except Garbled:
            if guest and hosted:
                hosted.sequencer.close([guest], "garbled")
            else:
                connection.drop()

    def _join(self, connection: SealedConnection, join: Join) -> None:
        assert connection.keys
        if (key := connection.keys.theirs) == self.identity.key:
            raise Garbled("a guest has the host's key")
        if not self.match:
            self._seat(connection, Member(join.nick, key, join.anchor, bot=join.bot))
        elif guest := self.match.guest_keys.get(key):
            self.match.readmit(guest, connection, join.have if join.match == self.identity.match else 0)
            self._send_status(guest)
        else:
            connection.send(messages.Rejected("retired"))
            connection.hang_up()

    def _seat(self, connection: SealedConnection, guest: Member) -> None:
        registry, terms = self.settings.registry, self._hosting.terms
        if guest.bot and guest.bot not in levels_for(registry.games[terms.game], registry.bots):
            guest = replace(guest, bot="random")
        self._waiting.add(connection, guest)
        self.listener.admission.known.add(guest.key)

    # The own player.

    def _arrange(self, event: SeatingEvent) -> None:
        if self.verifier or self.finished:
            raise Refusal("over" if self.judged or self.finished else "under_way")
        terms, games = self._hosting.terms, self.settings.registry.games
        match event:
            case events.AddBot(level):
                self.settings.check_bot(games[terms.game], level)
                self._waiting.add_bot(level)
            case events.RemoveBot(seat):
                self._waiting.remove_bot(seat)
            case events.Start():
                if self._waiting.taken < (least := 2 if self._plan.waits else terms.seats):
                    raise Refusal("seats", t("error.too_few", count=max(least, games[terms.game].seats[0])))
                game_for(replace(terms, seats=self._waiting.taken), games)
                self._start()

    def _choose_role(self, name: str, team: str) -> None:
        self._waiting.choose_role(self.identity.key, self.roles_on_offer, name, team)

    def _leave_before_start(self) -> None:
        self._waiting.tell_all(messages.Rejected("closed"))
        self._finish()

    def _hand_in(self, action: Signed) -> None:
        assert self.match
        self.match.hand_in(action)

    def _say(self, text: str) -> None:
        self._spread(
            Said(self.verifier.roster.members[HOST].nick if self.verifier else self.settings.nick, text)
        )

    def _press(self, press: Press) -> None:
        if self.match and self.match.real_time and not self.judged:
            self.match.real_time.press(HOST, press)
