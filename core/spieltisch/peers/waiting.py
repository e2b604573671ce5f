"""Who has come to a table that is not full yet. A seat is held for as long as its guest is connected."""

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.peers.chain.documents import Member
from spieltisch.peers.connection import SealedConnection
from spieltisch.peers.messages import Status
from spieltisch.protocol.nicks import clean_nick, nick_key, numbered


class WaitingGuests:
    def __init__(self, host: Member) -> None:
        self.guests: dict[SealedConnection, Member] = {}
        self._host = host
        self._told: list[SealedConnection] = []

    def add(self, connection: SealedConnection, guest: Member) -> None:
        for earlier, other in self.guests.items():
            if other.key == guest.key:
                earlier.drop()
        self._forget_the_lost()
        self.guests[connection] = replace(guest, nick=self._free_nick(guest.nick))

    def members(self) -> tuple[Member, ...]:
        """The host, and the guests with seats in the order of their arrival."""
        seated = enumerate(self.guests.values(), int(self._host.seat is not None))
        return (self._host, *(replace(guest, seat=seat) for seat, guest in seated))

    def announce(self) -> Status:
        """Tell each guest of any change. The status is the host's own."""
        self._forget_the_lost()
        host, *guests = members = self.members()
        nicks = tuple(member.nick for member in members if member.seat is not None)
        if self._told != list(self.guests):
            self._told = list(self.guests)
            for connection, guest in zip(self.guests, guests, strict=True):
                connection.send(Status(nicks, guest.seat, host.nick))
        return Status(nicks, host.seat, host.nick)

    def _forget_the_lost(self) -> None:
        self.guests = {connection: guest for connection, guest in self.guests.items() if not connection.lost}

    def _free_nick(self, wished: str) -> str:
        try:
            nick = clean_nick(wished)
        except Refusal:
            nick = "guest"
        taken = {nick_key(member.nick) for member in self.members()}
        candidates = (nick, *(numbered(nick, number) for number in range(2, len(taken) + 3)))
        return next(candidate for candidate in candidates if nick_key(candidate) not in taken)
