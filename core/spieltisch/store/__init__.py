"""All that must last, in the domain's words. The docstrings here are the contract for every back end."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

from spieltisch.api.errors import SpieltischError
from spieltisch.store.calls import CallStore, SubscriptionStore
from spieltisch.store.leases import LeaseStore
from spieltisch.store.matches import MatchStore, Progress, ResultStore
from spieltisch.store.packs import DealStore, PackStore
from spieltisch.store.people import BrowserStore, HouseRuleStore, PeopleStore, TokenStore
from spieltisch.store.rankings import FeatStore, RatingStore
from spieltisch.store.reviews import ReviewStore
from spieltisch.store.rooms import RoomStore
from spieltisch.store.scopes import Scope
from spieltisch.store.seeks import SeekStore
from spieltisch.store.tables import TableChatStore, TableStore
from spieltisch.store.tournaments import TournamentStore

T = TypeVar("T")


class StoreError(SpieltischError):
    """The database could not do it. Nothing of it was stored."""


class LeaseLost(StoreError):
    def __init__(self) -> None:
        super().__init__("another server has taken the table over")


class OutcomeUnknown(SpieltischError):
    """The database went away during a commit. A server waits to learn the outcome, unless it is stopping."""


class Transaction(Protocol):
    """What a job sees: the store as of one moment, with the job's own changes."""

    people: PeopleStore
    tokens: TokenStore
    browsers: BrowserStore
    subscriptions: SubscriptionStore
    calls: CallStore
    house_rules: HouseRuleStore
    rooms: RoomStore
    tables: TableStore
    table_chat: TableChatStore
    leases: LeaseStore
    seeks: SeekStore
    matches: MatchStore
    results: ResultStore
    reviews: ReviewStore
    ratings: RatingStore
    feats: FeatStore
    tournaments: TournamentStore
    packs: PackStore
    deals: DealStore


class Store(Protocol):
    """The server's. Jobs run in another thread, and whoever waits for one cannot be cancelled."""

    def read(self, job: Callable[[Transaction], T]) -> Awaitable[T]:
        """The job sees every write that has returned, and must change nothing."""

    def write(self, job: Callable[[Transaction], T], scope: Scope | None = None) -> Awaitable[T]:
        """Return once the job's changes are on the disk. If it raises, it alone is undone.

        Writes run one after the other, in the order of their calls, and take turns with those of other
        servers. Only moves may be stored meanwhile. A job must not pause for a second between its steps.

        One with a scope may overtake moves and writes that have none. It runs beside those of other servers
        whose scopes share nothing with its own.
        """

    def write_urgently(self, job: Callable[[Transaction], T], scope: Scope | None = None) -> Awaitable[T]:
        """As `write`, but it may overtake those that wait, so that a busy server is not taken for dead."""

    def append(self, progress: Progress) -> Awaitable[None]:
        """A write of `matches.append`, grouped with other moves. It may overtake writes that still wait."""


class BlockingStore(Transaction, Protocol):
    """A command's. Its own parts only read, each call by itself, so a long run holds up no server."""

    def write(self) -> AbstractContextManager[Transaction]:
        """All of the block is stored, or none if it raises."""
