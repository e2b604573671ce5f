"""The packs that the operator offers: how far a person is with each, and a table for the next puzzle."""

from msgspec.structs import replace

from spieltisch.packs import offering
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import OfferedPack
from spieltisch.registry import Registry
from spieltisch.server.accounts import house_rules
from spieltisch.server.accounts.people import Link
from spieltisch.server.lobby.commands.call import CommandCall, command
from spieltisch.server.routing import answers
from spieltisch.server.tables.attendance import Attendance, new_row
from spieltisch.store import Store, Transaction
from spieltisch.store.tables import Chair, PackPlace, TableRow


class OfferedPacks:
    def __init__(self, store: Store, registry: Registry, attendance: Attendance) -> None:
        self._store = store
        self._registry = registry
        self._attendance = attendance

    @answers(requests.ListPacks, before_hello=True)
    async def packs(self, link: Link, _: requests.ListPacks) -> list[OfferedPack]:
        viewer = link.signed_in

        def read(tx: Transaction) -> list[OfferedPack]:
            if not viewer and house_rules.load(tx).invitation:
                return []
            return [
                OfferedPack(
                    pack.name, game.id, pack.size, *(tx.deals.progress(pack, viewer.id) if viewer else (0, 1))
                )
                for pack, game in offering.on_offer(tx, self._registry)
            ]

        return await self._store.read(read)

    @answers(requests.PlayPack)
    async def play(self, link: Link, request: requests.PlayPack) -> str:
        player = Chair(link.person.nick, link.person.id)

        def plan(tx: Transaction) -> TableRow:
            pack, game = offering.find_offered(tx, self._registry, request.pack)
            number, puzzle = offering.puzzle_for(tx, pack, link.person.id, request.number)
            return replace(
                new_row(game, offering.options_for(game, puzzle), player),
                seats=(player,),
                seconds=game.move_seconds,
                access="link",
                pack=PackPlace(pack.name, number, pack.size, puzzle["id"]),
            )

        return await self._attendance.begin_or_return(link, await self._store.read(plan))

    @command("pack", "[NAME…]")
    async def list_or_play(self, call: CommandCall) -> None:
        if call.words:
            await self.play(call.link, requests.PlayPack(call.rest()))
            return
        if not (packs := await self.packs(call.link, requests.ListPacks())):
            call.person.notify("no_packs")
        for pack in packs:
            call.person.notify("pack", name=pack.name, solved=pack.solved, size=pack.size)
