"""How guests reach a host: its code, its channel at a relay, and the handshakes that are under way."""

from collections.abc import Callable, Iterable

from spieltisch.peers.chain.keys import Identity
from spieltisch.peers.codes import Code
from spieltisch.peers.connection import Carrier, SealedConnection
from spieltisch.peers.crypto import Entropy
from spieltisch.peers.effects import Outbox
from spieltisch.peers.errors import CannotPlay
from spieltisch.peers.handshake import TRIES, Admission, admit
from spieltisch.peers.journal import GotChannel, Mistyped
from spieltisch.peers.messages import FROM_GUEST, TermsOffer
from spieltisch.peers.sockets import RelayClient, Sockets
from spieltisch.peers.table_link import TableLink
from spieltisch.protocol.relay import OpenChannel

HANDSHAKES_AT_ONCE = 32
RETRY_MS = 1500


class Listener:
    def __init__(
        self,
        outbox: Outbox,
        identity: Identity,
        entropy: Entropy,
        words: str,
        offer: TermsOffer,
        relay: str | None,
        receive: Callable[[SealedConnection, bytes], None],
    ) -> None:
        self.admission = Admission(words, offer.protocol, lambda: outbox.store(Mistyped()))
        self.channel: int | None = None
        self._outbox, self._identity, self._entropy = outbox, identity, entropy
        self._offer, self._url, self._receive = offer, relay, receive
        self._handshakes: list[SealedConnection] = []
        self._relay: RelayClient | None = None
        self._retry_at = 0

    @property
    def code(self) -> str:
        """Empty until the relay has given a channel."""
        return "" if self._url and not self.channel else str(Code(self.channel, self.admission.words))

    def link(self, page: str | None) -> str:
        if not (self._url and self.channel):
            return ""
        code = Code(self.channel, self.admission.words)
        return str(TableLink.at(self._url, code, self._offer.terms.game, page))

    def read_back(self, item: GotChannel | Mistyped) -> None:
        if isinstance(item, GotChannel):
            self.channel = item.number
        else:
            self.admission.failures += 1

    def check_tries(self) -> None:
        if self.admission.failures >= TRIES:
            raise CannotPlay(
                "mistyped", f"the code was mistyped {TRIES} times and is retired; host again for a new one"
            )

    def admit_only(self, keys: Iterable[bytes]) -> None:
        self.admission.full, self.admission.known = True, set(keys)

    def connect(self, carrier: Carrier) -> SealedConnection:
        connection = SealedConnection(
            self._outbox,
            carrier,
            lambda send: admit(send, self._identity, self._entropy, self.admission),
            self._receive,
            FROM_GUEST.size,
            self._offer,
        )
        self._handshakes = [other for other in self._handshakes if not (other.keys or other.lost)]
        if len(self._handshakes) >= HANDSHAKES_AT_ONCE:
            connection.drop()
        self._handshakes.append(connection)
        return connection

    def keep_channel(self, sockets: Sockets) -> None:
        """Only a relay that has never given a channel is an error. Any other is tried until it is back."""
        relay, now = self._relay, self._outbox.now
        if relay and relay.channel and not self.channel:
            self._outbox.store(GotChannel(relay.channel))
            self.channel = relay.channel
        if relay and relay.lost:
            if not self.channel:
                raise CannotPlay("unreachable", relay.lost)
            self._relay, self._retry_at = None, now + RETRY_MS
        if self._url and not self._relay and now >= self._retry_at:
            wish = OpenChannel(self._identity.claim, self.channel)
            self._relay = sockets.dial_relay(self._url, wish, self.connect)
