"""Who has come to a table before its match. A seat is held for as long as its guest is connected."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from spieltisch.api.errors import Refusal
from spieltisch.api.roles import SeatRole
from spieltisch.peers.chain.documents import Document, Member
from spieltisch.peers.chain.keys import Identity
from spieltisch.peers.connection import SealedConnection
from spieltisch.peers.effects import Outbox
from spieltisch.peers.journal import BotsSeated, RoleChosen
from spieltisch.peers.messages import Rejected, Status
from spieltisch.protocol.nicks import clean_nick, nick_key, numbered
from spieltisch.table import lineup


class WaitingList:
    def __init__(self, outbox: Outbox, host: Member, seats: int, bots: Iterable[str]) -> None:
        self.guests: dict[SealedConnection, Member] = {}
        self._bots = tuple(bots)
        """Their levels. They sit behind the people."""
        self._choices: dict[bytes, SeatRole | None] = {}
        """By a person's key."""
        self._outbox, self._host, self._seats = outbox, host, seats
        self._told: object = None

    @property
    def taken(self) -> int:
        return self._people + len(self._bots)

    @property
    def is_full(self) -> bool:
        return self.taken >= self._seats

    @property
    def _people(self) -> int:
        return (self._host.seat is not None) + len(self.guests)

    def read_back(self, item: BotsSeated | RoleChosen) -> None:
        if isinstance(item, BotsSeated):
            self._bots = item.levels
        else:
            self._choices[item.key] = item.role

    def add(self, connection: SealedConnection, guest: Member) -> None:
        """A guest who is here already keeps its place, on the new connection."""
        if earlier := next((held for held, other in self.guests.items() if other.key == guest.key), None):
            self.guests = {connection if held is earlier else held: one for held, one in self.guests.items()}
            earlier.drop()
            return
        self._forget_the_lost()
        if self.is_full:
            connection.send(Rejected("retired"))
            connection.hang_up()
        else:
            taken = [member.nick for member in (self._host, *self.guests.values())]
            self.guests[connection] = replace(guest, nick=_free_nick(guest.nick, taken))

    def add_bot(self, level: str) -> None:
        if self.is_full:
            raise Refusal("table_full")
        self._seat_bots((*self._bots, level))

    def remove_bot(self, seat: int) -> None:
        if not 0 <= (number := seat - self._people) < len(self._bots):
            raise Refusal("no_bot")
        self._seat_bots(self._bots[:number] + self._bots[number + 1 :])

    def choose_role(self, key: bytes, roles: Sequence[SeatRole], name: str, team: str) -> None:
        keys = [member.key for member in self._seated_people() if member.seat is not None]
        role = lineup.choose(roles, list(map(self._choices.get, keys)), keys.index(key), name, team)
        if role != self._choices.get(key):
            self._outbox.store(RoleChosen(key, role))
            self._choices[key] = role

    def members(self, host: Identity, roles: Sequence[SeatRole]) -> list[Member]:
        """The host, the guests in the order of their arrival, and the bots, each in the seat of its role."""
        members = self._seated_people()
        for number, (nick, level) in enumerate(zip(self._bot_nicks(), self._bots, strict=True)):
            bot = host.bot(number)
            members.append(Member(nick, bot.key, bot.link(0), self._people + number, level))
        keys = [member.key for member in members if member.seat is not None]
        seats = {key: seat for seat, key in enumerate(lineup.arranged(roles, keys, self._choices.get))}
        return [replace(member, seat=seats.get(member.key)) for member in members]

    def take_connections(self) -> list[SealedConnection]:
        """The match begins. They are in the order of `members`."""
        connections, self.guests = list(self.guests), {}
        return connections

    def tell_all(self, message: Document) -> None:
        for connection in self.guests:
            connection.send(message)

    def announce(self) -> Status:
        """Tell each guest of any change. The status is the host's own."""
        self._forget_the_lost()
        host, *guests = people = self._seated_people()
        players = [member for member in people if member.seat is not None]
        nicks = (*(player.nick for player in players), *self._bot_nicks())
        status = Status(nicks, host.seat, host.nick, bots=(*(player.bot for player in players), *self._bots))
        if any(choices := tuple(self._choices.get(player.key) for player in players)):
            status = replace(status, choices=choices)
        if self._told != (status, list(self.guests)):
            self._told = status, list(self.guests)
            for connection, guest in zip(self.guests, guests, strict=True):
                connection.send(replace(status, place=guest.seat))
        return status

    def _seat_bots(self, levels: tuple[str, ...]) -> None:
        self._outbox.store(BotsSeated(levels))
        self._bots = levels

    def _seated_people(self) -> list[Member]:
        seated = enumerate(self.guests.values(), int(self._host.seat is not None))
        return [self._host, *(replace(guest, seat=seat) for seat, guest in seated)]

    def _bot_nicks(self) -> list[str]:
        nicks = [member.nick for member in (self._host, *self.guests.values())]
        for _ in self._bots:
            nicks.append(_free_nick("Bot", nicks))
        return nicks[1 + len(self.guests) :]

    def _forget_the_lost(self) -> None:
        self.guests = {connection: guest for connection, guest in self.guests.items() if not connection.lost}


def _free_nick(wished: str, others: Iterable[str]) -> str:
    try:
        nick = clean_nick(wished)
    except Refusal:
        nick = "guest"
    taken = set(map(nick_key, others))
    candidates = (nick, *(numbered(nick, number) for number in range(2, len(taken) + 3)))
    return next(candidate for candidate in candidates if nick_key(candidate) not in taken)
