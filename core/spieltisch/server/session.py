"""One websocket: reads its requests in order, and gives each exactly one answer."""

import logging
from dataclasses import replace

import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.moves import tokens
from spieltisch.protocol import PROTOCOL, requests
from spieltisch.protocol.codec import FROM_CLIENT, id_of_unread, read_request, request_id, unpack
from spieltisch.protocol.lobby import AboutServer
from spieltisch.protocol.replies import Error, Ok, Welcome
from spieltisch.protocol.requests import Request, RequestId
from spieltisch.referee.masking import encode
from spieltisch.server import commands, picking, seating
from spieltisch.server.allowance import Pace
from spieltisch.server.commands.call import Call
from spieltisch.server.commands.chat import rename
from spieltisch.server.net.websocket import Socket
from spieltisch.server.people import Link, Person
from spieltisch.server.services import Services
from spieltisch.store import house_rules
from spieltisch.store.database import StoreError
from spieltisch.texts import Phrasebook

log = logging.getLogger(__name__)

BURST_SECONDS = 10
"""So many seconds' worth of messages may come at once."""


class Session:
    def __init__(self, socket: Socket, services: Services) -> None:
        self._socket = socket
        self._services = services
        self._listening = trio.CancelScope()
        self._link = Link(socket.send, socket.show, self._listening.cancel, address=socket.address)
        self._person: Person | None = None
        limits = services.limits
        self._frames = replace(FROM_CLIENT, size=limits.frame_bytes, depth=limits.nesting)
        rate = BURST_SECONDS * limits.messages_a_second, 1 / limits.messages_a_second
        self._pace, self._excess = Pace(*rate), Pace(*rate)

    async def run(self) -> None:
        try:
            with self._listening:
                while (frame := await self._socket.receive()) is not None:
                    await self._answer(frame)
        finally:
            self._sign_out()
        await self._socket.close()

    def _sign_out(self) -> None:
        person, self._person = self._person, None
        if person:
            self._services.people.depart(person, self._link)
            self._services.tables.disconnect(person, self._link)
            self._services.rooms.disconnect(person)

    async def _answer(self, frame: bytes | str) -> None:
        answer_to: RequestId = None
        in_time = self._pace.take()
        if not (in_time or self._excess.take()):
            # Refusing costs time too, so there is a limit to that.
            self._services.metrics.turned_away.labels("flood").inc()
            self._listening.cancel()
            return
        try:
            message = unpack(frame, self._frames)
            answer_to = request_id(message)
            if not in_time:
                raise Refusal("too_many_messages")
            request = read_request(message)
            if isinstance(request, requests.Play):
                table = self._services.tables.of(self._signed_in(), request.table)
                move = tokens(request.move)
                host, onlooker = table.hosting(self._link)
                await host.play(onlooker, request.id, request.prompt, move, self._socket.lag)
                self._services.metrics.moves.inc()
                if host.position.game.lag_credit:
                    # Only now, as the answer would have had to wait for the commit.
                    self._socket.measure_lag()
            else:
                # Like a move, it is seen through even if its connection drops, so that none is half done.
                with trio.CancelScope(shield=True):
                    self._socket.send(encode(Ok(answer_to, await self._handle(request))))
        except Refusal as refusal:
            self._refuse(refusal, id_of_unread(frame) if refusal.code == "bad_frame" else answer_to)
        except StoreError as error:
            log.warning("%s", error)
            self._refuse(Refusal("store"), answer_to)
        except (Exception, SystemExit):
            log.exception("a request failed")
            self._refuse(Refusal("internal"), answer_to)

    def _refuse(self, refusal: Refusal, answer_to: RequestId) -> None:
        self._services.metrics.refusals.labels(refusal.code).inc()
        game = refusal.game
        message = refusal.worded(Phrasebook(self._services.house.catalogue.english(game)).say).message
        self._socket.send(encode(Error(refusal.code, refusal.reason, message, answer_to, game)))

    def _signed_in(self) -> Person:
        if self._person is None:
            raise Refusal("no_hello")
        return self._person

    async def _handle(self, request: Request) -> object:
        services, catalogue = self._services, self._services.house.catalogue
        match request:
            case requests.Hello():
                return await self._hello(request)
            case requests.Ping():
                return None
            case requests.About():
                rules = await services.house.store.read(house_rules.load)
                return AboutServer(
                    bool(rules.invitation),
                    not rules.guests,
                    not rules.spectators,
                    rules.imprint,
                    rules.privacy,
                )
            case requests.Games(language):
                self._link.language = language
                return catalogue.games(language)
            case requests.Texts(game, language):
                return catalogue.texts(game, language)
            case requests.Preview(game):
                return await trio.to_thread.run_sync(catalogue.preview, game)
            case requests.Peek(table):
                return (await services.tables.get(table)).info(self._person)
        return await self._handle_for(self._signed_in(), request)

    async def _handle_for(self, person: Person, request: Request) -> object:
        services, link, address = self._services, self._link, self._socket.address
        tables, accounts, archive = services.tables, services.accounts, services.archive
        match request:
            case requests.Hold(table, keys, lease):
                tables.of(person, table).hold(link, keys, lease)
            case requests.Pick(table, picked):
                picking.show(tables.of(person, table), person, picked)
            case requests.Say():
                await commands.say(services, person, link, request)
            case requests.ListRooms():
                return services.rooms.listed()
            case requests.ListTables():
                return tables.listing.seen_by(person)
            case requests.Open():
                await services.check_role(person, "player" if request.sit else "organiser")
                return (await tables.open(person, request)).id
            case requests.Sit(table):
                await tables.sit(person, await tables.get(table))
            case requests.Watch(table):
                await tables.watch(person, await tables.get(table))
            case requests.Leave(table):
                await tables.leave(person, table)
            case requests.Configure(table):
                await seating.configure(await tables.get(table), person, request)
            case requests.AddBot(table, level):
                await seating.add_bot(await tables.get(table), person, level)
            case requests.RemoveBot(table, seat):
                await seating.remove_bot(await tables.get(table), person, seat)
            case requests.Start(table):
                await tables.start(await tables.hosted(person, table))
            case requests.Rename(nick):
                await rename(Call(services, person, link, (nick,), None))
                return person.nick
            case requests.SetPassword(password, old):
                await accounts.set_password(person, link, password, old, address)
            case requests.Devices():
                return await accounts.devices(person, link)
            case requests.Revoke(device):
                await accounts.revoke(person, device or link.device)
            case requests.DeleteAccount(password):
                await accounts.confirm(person, password, address)
                await services.delete_account(person)
            case requests.Leaderboards(game):
                return await archive.leaderboards(person, game)
            case requests.PastMatches(before):
                return await archive.past(person, before)
            case requests.Replay(match):
                return await archive.replay(person, match)
            case requests.GetRecord(match):
                return await archive.record(person, match)
            case requests.Results():
                return await archive.results(
                    person, request, anyones=await services.has_role(person, "organiser")
                )
        return None

    async def _hello(self, hello: requests.Hello) -> Welcome:
        if hello.protocol != PROTOCOL:
            raise Refusal("protocol", message=f"this server speaks protocol {PROTOCOL}, not {hello.protocol}")
        if self._person:
            raise Refusal("said_hello")
        services, link = self._services, self._link
        link.wants, link.language = hello.wants, hello.language
        person, row, token = await services.accounts.admit(hello, link, self._socket.address)
        self._person = person
        try:
            person.describe(row)
            for line in person.lines:
                link.send(line)
            await services.rooms.connect(person)
            await services.tables.connect(person, link)
        except Exception:
            self._sign_out()
            raise
        return Welcome(PROTOCOL, person.nick, token)
