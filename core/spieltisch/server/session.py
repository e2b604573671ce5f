"""One websocket: reads its requests in order, and gives each exactly one answer."""

import logging
from dataclasses import dataclass

import trio

from spieltisch.api.errors import Refusal
from spieltisch.api.moves import tokens
from spieltisch.protocol import PROTOCOL, requests
from spieltisch.protocol.codec import FROM_CLIENT, read_request, request_id, unpack
from spieltisch.protocol.replies import Error, Ok, Welcome
from spieltisch.protocol.requests import Request, RequestId
from spieltisch.referee.masking import encode
from spieltisch.server.catalogue import Catalogue
from spieltisch.server.metrics import Metrics
from spieltisch.server.people import Link, People, Person
from spieltisch.server.tables import Tables
from spieltisch.server.transport import Socket
from spieltisch.store.database import StoreError
from spieltisch.texts import Phrasebook

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    catalogue: Catalogue
    people: People
    tables: Tables
    metrics: Metrics


class Session:
    def __init__(self, socket: Socket, services: Services) -> None:
        self._socket = socket
        self._services = services
        self._link = Link(socket.send, "scene")
        self._person: Person | None = None

    async def run(self) -> None:
        try:
            while (frame := await self._socket.receive()) is not None:
                # A request is seen through even if its connection drops, so that none is half done.
                with trio.CancelScope(shield=True):
                    await self._answer(frame)
        finally:
            if self._person:
                self._services.people.dismiss(self._person, self._link)
                self._services.tables.disconnect(self._person, self._link)

    async def _answer(self, frame: bytes | str) -> None:
        answer_to: RequestId = None
        try:
            message = unpack(frame, FROM_CLIENT)
            answer_to = request_id(message)
            request = read_request(message)
            if isinstance(request, requests.Play):
                table = self._services.tables.of(self._signed_in(), request.table)
                await table.play(self._link, request.id, request.prompt, tokens(request.move))
                self._services.metrics.moves.inc()
            else:
                self._socket.send(encode(Ok(answer_to, await self._handle(request))))
        except Refusal as refusal:
            self._refuse(refusal, answer_to)
        except StoreError as error:
            log.warning("%s", error)
            self._refuse(Refusal("store"), answer_to)
        except Exception:
            log.exception("a request failed")
            self._refuse(Refusal("internal"), answer_to)

    def _refuse(self, refusal: Refusal, answer_to: RequestId) -> None:
        self._services.metrics.refusals.labels(refusal.code).inc()
        message = refusal.message
        if message == refusal.reason.readable():
            message = Phrasebook(self._services.catalogue.english(self._game())).say(refusal.reason)
        self._socket.send(encode(Error(refusal.code, refusal.reason, message, answer_to)))

    def _game(self) -> str | None:
        table = self._services.tables.loaded.get(self._person.table_id or "") if self._person else None
        return table.plan.game if table else None

    def _signed_in(self) -> Person:
        if self._person is None:
            raise Refusal("no_hello")
        return self._person

    async def _handle(self, request: Request) -> object:
        catalogue, tables = self._services.catalogue, self._services.tables
        match request:
            case requests.Hello():
                return await self._hello(request)
            case requests.Ping():
                return None
            case requests.Games(language):
                return catalogue.games(language)
            case requests.Texts(game, language):
                return catalogue.texts(game, language)
            case requests.Preview(game):
                return await trio.to_thread.run_sync(catalogue.preview, game)
            case requests.Peek(table):
                return (await tables.get(table)).info(self._person)
        return await self._handle_for(self._signed_in(), request)

    async def _handle_for(self, person: Person, request: Request) -> object:
        tables = self._services.tables
        match request:
            case requests.Rename(nick):
                await self._services.people.rename(person, nick)
                if person.table_id:
                    await tables.of(person).rename(person)
                return person.nick
            case requests.Open(game, options):
                return (await tables.open(person, game, options)).plan.id
            case requests.Sit(table) | requests.Watch(table):
                await tables.go(person, await tables.get(table), sit=isinstance(request, requests.Sit))
            case requests.Leave(table):
                await tables.leave(person, table)
            case requests.AddBot(table, level):
                await tables.of(person, table).add_bot(person, level)
            case requests.RemoveBot(table, seat):
                await tables.of(person, table).remove_bot(person, seat)
            case requests.Start(table):
                await tables.of(person, table).start(person)
        return None

    async def _hello(self, hello: requests.Hello) -> Welcome:
        if hello.protocol != PROTOCOL:
            raise Refusal("protocol", message=f"this server speaks protocol {PROTOCOL}, not {hello.protocol}")
        if self._person:
            raise Refusal("said_hello")
        self._link.wants = hello.wants
        self._person, token = await self._services.people.admit(self._link, hello.nick, hello.token)
        await self._services.tables.connect(self._person, self._link)
        return Welcome(PROTOCOL, self._person.nick, token)
