"""A peer that joins: it checks each item, stores it, and only then signs or reveals anything."""

from collections.abc import Sequence

from msgspec.structs import replace

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.api.game import AnyGame
from spieltisch.api.text import t
from spieltisch.conformance.peer_modes import is_dealt
from spieltisch.peers import messages
from spieltisch.peers.chain.dealing.verifier import DealtVerifier
from spieltisch.peers.chain.documents import (
    HOST,
    Cause,
    Closed,
    Disclosed,
    Document,
    Founded,
    Garbled,
    GivenUp,
    HostItem,
    Item,
    MatchTerms,
    Proposed,
    Signed,
    read,
)
from spieltisch.peers.chain.keys import Roster
from spieltisch.peers.chain.proof import trust_of, verifier_for
from spieltisch.peers.chain.verifier import ChainVerifier, game_for
from spieltisch.peers.chain.views import SeatView, transition_of
from spieltisch.peers.connection import SealedConnection
from spieltisch.peers.dialer import Dialer, HostAddress
from spieltisch.peers.errors import CannotPlay
from spieltisch.peers.events import Moment, SeatingEvent
from spieltisch.peers.founding import add_wins, is_rematch
from spieltisch.peers.handshake import TurnedAway
from spieltisch.peers.journal import Journal, NextMatch, Visiting, still_counting
from spieltisch.peers.messages import Status, TermsOffer
from spieltisch.peers.peer import Peer, PeerSettings
from spieltisch.protocol.nicks import inert
from spieltisch.referee.referee import Transition

GRACE_MS = 5000
"""A guest waits so much longer than its patience, since the host may yet say who was awaited."""
CLOCK_DRIFT = 0.01
CLOCK_STEP_MS = 5


class GuestPeer(Peer):
    def __init__(
        self, journal: Journal, settings: PeerSettings, words: str, addresses: Sequence[HostAddress]
    ) -> None:
        """The `addresses` are tried in their order."""
        super().__init__(journal, settings)
        self._dialer = Dialer(self._outbox, self.identity, settings.entropy, words, addresses, self._receive)
        self._joined: SealedConnection | None = None
        self._last_word: messages.Stay | messages.Done | None = None
        """What the host has been told on this connection since the verdict."""
        self._dealt_last: bytes | None = None
        """The transcript after which it has last spoken in a round, on this connection."""
        self._voted_at: tuple[int | None, int] = None, 0
        """By the steady clock, if that was since the last restart, and by the wall clock."""
        self.status = Status(away=(HOST,), awaited=(HOST,))
        for at, item in still_counting(journal):
            if isinstance(item, Visiting):
                self._dialer.remember(item.host_key)
            elif isinstance(item, NextMatch):
                self._verify(item.founded)
            elif isinstance(item, Item):
                if transition := self._verify(item):
                    self._show(transition)
                if isinstance(item, Proposed):
                    self._voted_at = None, at

    @property
    def direct(self) -> list[int]:
        return [HOST] if self._joined and not self._joined.is_relayed else []

    def _proceed(self) -> None:
        now = self._outbox.now
        if self._joined and self._joined.lost:
            self._joined = None
            self._set_status(replace(self.status, away=(HOST,), awaited=(HOST,)))
        if not self._is_waiting():
            self._calm_at = now
        elif now - self._calm_at > self.settings.patience * 1000 + GRACE_MS:
            if not self.verifier:
                raise CannotPlay("host_gone", "the host has not come back")
            self._stays = False
            self._give_up([member for member in self.status.awaited if member != self.member], "silence")
        if self.verifier and self.verifier.verdict:
            self._after_match(self.verifier)
        if not (self._joined or self.finished):
            self._dialer.keep_connected(self._sockets, self.settings.awaits_host)

    def _after_match(self, verifier: ChainVerifier) -> None:
        if not self.judged:
            self._stays &= isinstance(verifier.items[-1], Closed | Disclosed)
            self._note_verdict()
        anchor = self.identity.next.link(0) if self._wants_rematch else None
        word = messages.Stay(anchor) if self.may_rematch else messages.Done()
        if self._joined and word != self._last_word:
            self._last_word = word
            self._send(word)
            if not self.may_rematch:
                self._joined.hang_up()
        if not (self._joined or self.may_rematch):
            self._finish()

    def _is_waiting(self) -> bool:
        """For something that is due. A player may think for as long as the clock allows."""
        verifier, display = self.verifier, self.display
        if not self._joined or not verifier or verifier.verdict:
            return not self._joined
        if not display or display.position.outcome or self.status.away or self._unanswered or verifier.halted:
            return True
        return verifier.phase != "free" or verifier.awaits_view or bool(verifier.clock.late(self.time))

    # What the host sends.

    def _send(self, message: Document) -> None:
        if self._joined:
            self._joined.send(message)

    def _receive(self, connection: SealedConnection, data: bytes) -> None:
        verifier = self.verifier
        if verifier and verifier.verdict and not self.may_rematch:
            return
        try:
            match read(data, messages.FromHost):
                case TermsOffer() as offer if connection is not self._joined:
                    self._join(connection, offer)
                case messages.Rejected() as rejected if not verifier:
                    raise TurnedAway(rejected)
                case Status() as status:
                    self._take_status(status)
                case messages.Description(answer):
                    self._data_channels.take_answer(connection, answer)
                case messages.Done():
                    self._stays = False
                case Founded() as founded if verifier and verifier.verdict:
                    self._begin_rematch(verifier, founded)
                case messages.Receipt() as receipt:
                    self._take_receipt(receipt)
                case messages.Said() as said:
                    self.chat.add(said)
                case messages.TickView(view) if verifier and self.display and verifier.game.tick_rate:
                    self._show(transition_of(read(view, SeatView), verifier.game))
                case item if isinstance(item, HostItem) and self._joined:
                    self._take(item)
                case _:
                    raise Garbled("a message has come out of turn")
        except Garbled as error:
            if not self.verifier:
                raise SpieltischError(f"the host sends what no peer would: {inert(str(error))}") from None
            self._stays = False
            self._give_up([HOST], "garbled")

    def _join(self, connection: SealedConnection, offer: TermsOffer) -> None:
        settings, terms = self.settings, offer.terms
        game = settings.registry.games.get(terms.game)
        if game is None or game.version != terms.version:
            here = f"version {game.version} is installed here" if game else "it is not installed here"
            raise CannotPlay(
                "other_rules",
                f"the host plays version {terms.version} of {inert(terms.game)}, and {here}; "
                f"install {offer.distribution} {offer.release}",
            )
        if game.revision != offer.revision:
            who = "the host has" if offer.revision < game.revision else "you have"
            raise CannotPlay(
                "other_rules",
                f"{who} an older revision of {game.id}; both need the same {inert(offer.distribution)}, "
                f"and the host's is {inert(offer.release)}",
            )
        seated = game_for(terms, settings.registry.games)
        if not self.verifier:
            self._check_trust(terms, seated)
        settings.check_bot(game, settings.bot)
        if self._joined:
            # What is still on its way there comes again on the new connection.
            self._joined.hang_up()
        self.offer, self._joined, self._last_word = offer, connection, None
        self._dealt_last = None
        self.terms = self.terms if self.verifier else terms
        self._stays &= offer.stays
        identity, have = self.identity, len(self.verifier.items) if self.verifier else 0
        self._send(messages.Join(settings.nick, identity.link(0), settings.bot, have, identity.match))
        self._answer()
        for action, _ in self._unanswered.values():
            self._hand_in(action)
        if settings.data_channels and offer.data_channels:
            self._data_channels.open(connection, self._dialer.connect)

    def _check_trust(self, terms: MatchTerms, game: AnyGame) -> None:
        """A puzzle cannot do without a keeper, and has no hands."""
        if terms.dealt and not is_dealt(type(game)):
            raise CannotPlay("other_rules", f"the host deals {game.id} without a keeper, but it needs one")
        if trust_of(terms, game) == "kept" and not (game.wants() or self.settings.accepts_keeper):
            raise CannotPlay(
                "keeper",
                "at this table the host's computer keeps all hidden cards, and the host could look at yours; "
                "to sit down all the same, add --accept-keeper",
            )

    def _take_status(self, status: Status) -> None:
        size = len(self.verifier.roster.members) if self.verifier else 0
        named = (*status.away, *status.awaited, *status.draw_offers, *status.hosted, *status.rematch)
        if any(member >= size for member in named):
            raise Garbled("somebody is named who is no member")
        self._set_time(status.now)
        nicks, bots = tuple(map(inert, status.nicks)), tuple(bot and inert(bot) for bot in status.bots)
        self._set_status(replace(status, nicks=nicks, bots=bots, host=inert(status.host)))

    def _begin_rematch(self, last: ChainVerifier, founded: Founded) -> None:
        """Only a host that this guest has asked knows its next anchor."""
        roster, identity = Roster(founded), self.identity.next
        if not is_rematch(roster, last.roster) or roster.members[self.member].anchor != identity.link(0):
            raise Garbled("the rematch is not the one that was agreed")
        self._outbox.store(item := NextMatch(identity.match, founded, add_wins(self.wins, last)))
        self._clear_match(identity, item.wins)
        self._last_word = None
        self._verify(founded)
        self._set_status(Status())

    def _take(self, item: HostItem) -> None:
        if isinstance(item, Proposed) and self.verifier and self.verifier.awaits_view:
            raise Garbled("the keeper has gone on without showing the last entry")
        transition, verifier = self._verify(item), self.verifier
        assert verifier
        assert self._moment
        if isinstance(item, Proposed) and not verifier.verdict:
            if self._is_early(verifier, self._moment):
                verifier.items.pop()
                self._give_up([HOST], "clock")
                return
            self._voted_at = self._moment
        self._outbox.store(item)
        self._calm_at = self._outbox.now
        if isinstance(item, Founded):
            self._set_status(Status())
        if transition:
            self._show(transition)
        if not verifier.verdict:
            self._answer()

    def _verify(self, item: Item) -> Transition | None:
        if self.verifier:
            return self.verifier.take(item)
        self._check_header(item)
        return None

    def _check_header(self, item: Item) -> None:
        if not isinstance(item, Founded):
            raise Garbled("the log does not begin with a header")
        verifier = verifier_for(item, self.settings.registry.games, (self.identity,))
        members, terms = verifier.roster.members, verifier.roster.header.terms
        keys, own = [(m.key, m.anchor) for m in members], (self.identity.key, self.identity.link(0))
        if own not in keys or members[HOST].key != self._dialer.host_key or not self._is_offered(terms):
            raise Garbled("the header is not the one that was agreed")
        if any(inert(member.nick) != member.nick for member in members):
            raise Garbled("a nick holds control characters")
        self._set_verifier(verifier, keys.index(own), {})
        self._dialer.is_member = True

    def _is_offered(self, terms: MatchTerms) -> bool:
        if not (offer := self.offer):
            return True
        seats = min(terms.seats, offer.terms.seats) if offer.waits else offer.terms.seats
        return terms == replace(offer.terms, seats=seats)

    def _is_early(self, verifier: ChainVerifier, now: Moment) -> bool:
        """The host's clock starts again after this peer's vote, so it cannot be ahead of this peer's."""
        if not verifier.count or self.member not in verifier.voters:
            return False
        steady, wall = self._voted_at
        passed = max(now.wall - wall, 0 if steady is None else now.steady - steady)
        claimed = verifier.proposals[-1].entry.at - verifier.proposals[-2].entry.at
        return claimed > passed * (1 + CLOCK_DRIFT) + CLOCK_STEP_MS

    def _answer(self) -> None:
        """All answers follow from what is stored, so they are the same after any restart."""
        if not (verifier := self.verifier) or verifier.verdict or self.member not in verifier.voters:
            return
        if verifier.phase == "votes" and not verifier.halted:
            self._send(messages.Agree(self.signer.sign(verifier.vote)))
        elif verifier.phase == "links":
            self._send(messages.Reveal(self.signer.next_link(verifier.count, verifier.drawn)))
        if isinstance(verifier, DealtVerifier):
            self._deal(verifier)

    def _deal(self, verifier: DealtVerifier) -> None:
        """What it has said early is not said again after the votes."""
        moment = verifier.replica.circle.transcript
        if self.member in verifier.speakers and moment != self._dealt_last:
            self._dealt_last = moment
            if tell := verifier.tell(self.member):
                self._send(messages.Contribute(self.signer.sign(tell)))
        if verifier.closing or verifier.halted:
            self._send(messages.Disclose(self.signer.sign(verifier.disclosure(self.member))))

    def _give_up(self, awaited: Sequence[int], cause: Cause) -> None:
        if self.verifier and not self.verifier.verdict:
            self.verifier.take(item := GivenUp(tuple(awaited), cause))
            self._outbox.store(item)

    # The own player.

    def _arrange(self, event: SeatingEvent) -> None:
        raise Refusal("not_host")

    def _choose_role(self, name: str, team: str) -> None:
        if not self._joined:
            raise Refusal("paused", t("peer.awaited_host"))
        self._send(messages.RoleWish(name, team))

    def _leave_before_start(self) -> None:
        self._finish()

    def _hand_in(self, action: Signed) -> None:
        self._send(messages.SubmitAction(action))

    def _say(self, text: str) -> None:
        if not self._joined:
            raise Refusal("paused", t("peer.awaited_host"))
        self._send(messages.Speak(text))

    def _press(self, press: messages.Press) -> None:
        self._send(press)
