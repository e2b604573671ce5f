"""Makes the parts of a server, and hands each what it uses. No part knows this module."""

from collections.abc import Mapping

import trio

from spieltisch.bus import Bus
from spieltisch.packs.stock import Stock
from spieltisch.protocol.requests import ListName
from spieltisch.registry import Registry
from spieltisch.server.accounts.accounts import Accounts
from spieltisch.server.accounts.device_links import DeviceLinks
from spieltisch.server.accounts.people import People
from spieltisch.server.accounts.push.sender import Sender
from spieltisch.server.accounts.push.subscriptions import Subscriptions
from spieltisch.server.accounts.sanctions import Sanctions
from spieltisch.server.allowance import Quota
from spieltisch.server.competition.dealing import Dealing
from spieltisch.server.competition.history import History
from spieltisch.server.competition.leaderboards import LeaderboardReader
from spieltisch.server.competition.matchmaking import Matchmaking
from spieltisch.server.competition.offered_packs import OfferedPacks
from spieltisch.server.competition.playing_on import PlayingOn
from spieltisch.server.competition.replays import Replays
from spieltisch.server.competition.reviews import Reviews
from spieltisch.server.competition.scoring import Scoring
from spieltisch.server.competition.tournaments.changes import Changes
from spieltisch.server.competition.tournaments.commands import TournamentCommands
from spieltisch.server.competition.tournaments.director import Director
from spieltisch.server.competition.tournaments.evenings import Evenings
from spieltisch.server.competition.tournaments.organising import Organising
from spieltisch.server.competition.tournaments.reporting import Reporting
from spieltisch.server.competition.tournaments.round_tables import RoundTables
from spieltisch.server.competition.tournaments.showing import Showing
from spieltisch.server.lobby.arrivals import Arrivals
from spieltisch.server.lobby.bot_accounts import BotAccounts
from spieltisch.server.lobby.catalogue import Catalogue
from spieltisch.server.lobby.chat_guard import ChatGuard
from spieltisch.server.lobby.commands.chat import ChatCommands
from spieltisch.server.lobby.commands.dispatch import Commands
from spieltisch.server.lobby.commands.games import GameCommands
from spieltisch.server.lobby.commands.hosting import HostCommands
from spieltisch.server.lobby.commands.operating import OperatorCommands
from spieltisch.server.lobby.commands.teams import TeamCommands
from spieltisch.server.lobby.following import Feed, Following
from spieltisch.server.lobby.rechecks import Rechecks
from spieltisch.server.lobby.rooms import Rooms
from spieltisch.server.membership import Membership
from spieltisch.server.metrics import Metrics
from spieltisch.server.routing import routes_of
from spieltisch.server.session import Sessions
from spieltisch.server.settings import Settings
from spieltisch.server.tables.admitting import Admitting
from spieltisch.server.tables.assisting import Assisting
from spieltisch.server.tables.attendance import Attendance
from spieltisch.server.tables.bots import BotPool
from spieltisch.server.tables.dissolving import Dissolving
from spieltisch.server.tables.hosting import Hosting
from spieltisch.server.tables.invitations import Invitations
from spieltisch.server.tables.listing import Listing
from spieltisch.server.tables.looking import Looking
from spieltisch.server.tables.matches import Matches
from spieltisch.server.tables.news import Newsfeed
from spieltisch.server.tables.playing import Playing
from spieltisch.server.tables.public import PublicTables
from spieltisch.server.tables.roles import Roles
from spieltisch.server.tables.seating import Seating
from spieltisch.server.tables.starting import Starting
from spieltisch.server.tables.talk import Talk
from spieltisch.server.tables.whereabouts import Whereabouts
from spieltisch.store import Store


class Assembly:
    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        store: Store,
        bus: Bus,
        membership: Membership,
        metrics: Metrics,
        news: Newsfeed,
        asset_urls: Mapping[str, dict[str, str]],
        nursery: trio.Nursery,
    ) -> None:
        self.store, self.metrics, self.membership, self._settings = store, metrics, membership, settings
        self._uptime = uptime = membership.uptime
        limits = settings.limits
        self.stock = Stock(store, registry)
        self.people = people = People(bus)
        self._accounts = accounts = Accounts(store, bus, people, limits.guests_per_address)

        self.bots = bots = BotPool(registry, settings.bot_pause, dev=settings.dev)
        dealing, scoring = Dealing(store, registry, self.stock), Scoring()
        whereabouts = Whereabouts(bus)
        invitations = Invitations(store, people, whereabouts)
        changes, on_tick = Changes(store), metrics.lateness.observe
        reporting = Reporting(registry, changes)
        matches = Matches(registry, uptime, bots, dealing, scoring, reporting, news, on_tick)
        by_address = Quota(bus, "tables", limits.tables_per_address)
        self.tables = tables = membership.make_tables(
            nursery, store, matches, people, whereabouts, by_address
        )
        self.dissolving = dissolving = Dissolving(store, tables, invitations)
        admitting = Admitting(store, registry, people)
        looking = Looking(nursery, store, people, whereabouts, tables, admitting)
        seating, playing = Seating(store, registry, bots, scoring), Playing(tables, looking)
        starting, talk = Starting(tables, seating, invitations), Talk(tables, looking)
        evenings = Evenings(store, registry, accounts, tables, dissolving, changes)
        attendance = Attendance(
            registry, tables, dissolving, seating, starting, looking, invitations, evenings.open_table
        )
        self._assisting = assisting = Assisting(bus, tables, looking, bots)
        hosting = Hosting(accounts, tables, dissolving, seating, starting, looking, attendance, invitations)
        public = PublicTables(store, bus, tables)
        listing, roles = Listing(tables, public), Roles(tables)
        self.matchmaking = matchmaking = Matchmaking(
            nursery, store, bus, registry, uptime, people, tables, attendance, looking
        )

        self.sender = Sender(
            nursery,
            store,
            looking.is_looking,
            registry,
            settings.push,
            settings.site.name,
            uptime.now,
            listing.count_waiting,
        )

        self.chat_guard = chat_guard = ChatGuard(bus, accounts)
        round_tables = RoundTables(
            store, registry, uptime, people, bots, tables, dissolving, attendance, looking, changes
        )
        self.director = Director(nursery, store, bus, registry, uptime, dealing, round_tables, changes)
        changes.on_due = self.director.wake
        self._showing = showing = Showing(nursery, store, bus, uptime, tables, evenings)
        organising = Organising(
            store, registry, accounts, people, chat_guard, bots, evenings, changes, showing
        )

        self._rooms = rooms = Rooms(store, bus, people, tables)
        feeds: dict[ListName, Feed] = {
            "tables": Feed(public.listed),
            "rooms": Feed(rooms.public),
            "seeks": Feed(matchmaking.public),
        }
        public.on_list_change = feeds["tables"].changed
        rooms.on_list_change = feeds["rooms"].changed
        matchmaking.on_list_change = feeds["seeks"].changed
        for feed in feeds.values():
            nursery.start_soon(feed.run)
        following = Following(bus, listing, feeds)
        rechecks = Rechecks(store, bus, people, rooms, following, invitations)
        for task in (public.keep_others_told, rooms.keep_told, rechecks.run):
            nursery.start_soon(task)
        watchers = (showing, following, matchmaking)
        arrivals = Arrivals(
            accounts,
            people,
            chat_guard,
            rooms,
            dissolving,
            attendance,
            looking,
            invitations,
            rechecks,
            watchers,
            settings.site.name,
        )
        catalogue = Catalogue(registry, bots, asset_urls, settings.relay.enabled)
        chat = ChatCommands(accounts, people, chat_guard, rooms, talk, arrivals)
        packs = OfferedPacks(store, registry, attendance)
        bot_accounts = BotAccounts(store, people, chat_guard, arrivals)
        games = GameCommands(
            registry,
            accounts,
            people,
            chat_guard,
            rooms,
            tables,
            attendance,
            invitations,
            playing,
            assisting,
            listing,
        )
        commands = Commands(
            accounts,
            limits.line_characters,
            chat,
            games,
            TeamCommands(registry, chat_guard, tables, roles, talk),
            matchmaking,
            packs,
            bot_accounts,
            TournamentCommands(registry, organising, showing, attendance),
            HostCommands(accounts, people, chat_guard, rooms, tables, hosting, starting),
            OperatorCommands(store, accounts, people, hosting),
        )

        self._history = history = History(store, bus, registry, accounts)
        self._playing_on = PlayingOn(bus, registry, history, bots, tables, attendance)
        reviews = Reviews(store, registry, bots.background)
        nursery.start_soon(reviews.chore.run)
        self._leaderboards = LeaderboardReader(store, bus, registry)
        routes = routes_of(
            *(accounts, tables, attendance, hosting, roles, playing, assisting),
            *(organising, showing),
            *(starting, looking, listing, matchmaking, Subscriptions(store, settings.push)),
            *(arrivals, catalogue, chat, commands, following),
            *(history, Replays(registry, history), reviews, self._playing_on, self._leaderboards, packs),
            *(DeviceLinks(store), Sanctions(store, accounts), bot_accounts),
        )
        self.sessions = Sessions(routes, playing, arrivals, catalogue, metrics, limits)
        membership.offer(
            looking,
            catalogue.english,
            *(dissolving, admitting, seating, starting, playing, talk, attendance, assisting, hosting),
            *(listing, roles, games, rooms.games, evenings, round_tables, showing),
        )

    async def keep_time(self) -> None:
        """Store how far the clocks have run, and wake the tables outside the memory whose time has come."""
        await self.tables.load_due(self._uptime.now())
        await self._uptime.save()
        await self.director.wake_due()
        await self.matchmaking.sweep()
        await self.matchmaking.pair_all()

    async def tidy(self) -> None:
        unload_after = self._settings.unload_after
        self._accounts.tidy()
        self._history.tidy()
        self._playing_on.allowance.tidy()
        self._leaderboards.tidy()
        self._showing.tidy()
        await self.director.tidy(self._settings.expire_after)
        self._assisting.hints.tidy()
        self.chat_guard.allowance.tidy()
        await self._rooms.tidy(unload_after)
        self.people.forget_absent(unload_after)
        await self.dissolving.tidy(unload_after, self._settings.expire_after)

    def mute(self) -> None:
        """Everybody is about to go, so nobody need hear of each departure, or be called."""
        self._rooms.mute()
        self.tables.mute()
        self.sender.stop()
