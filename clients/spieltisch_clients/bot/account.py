"""A bot account on a server: its invitations, and a connection for each of its tables."""

import logging
import math
from contextlib import suppress

import trio

from spieltisch.api.errors import Refusal
from spieltisch.protocol import requests
from spieltisch.protocol.lobby import Invitation
from spieltisch.protocol.tournaments import JoinTournament
from spieltisch_clients.bot.player import BotPlayer
from spieltisch_clients.client import Client, connect
from spieltisch_clients.connection import ConnectionLost

log = logging.getLogger(__name__)

MOST_WITH_ONE_HOST = 10
"""So that one person cannot use up the bot's seats."""
RETRY_SECONDS = 1


class Account:
    def __init__(self, url: str, token: str, player: BotPlayer) -> None:
        self._url = url
        self._token = token
        self._player = player
        self._hosts: dict[str, str] = {}
        """The tables that are being attended, each with its host's nick. That of a declined one is empty."""

    async def run(self, tournament: str | None = None) -> None:
        """Until the server refuses the token. A connection that is lost is tried again for ever."""
        async with connect(self._url, token=self._token, wants="sight", reconnect=math.inf, table="") as home:
            await home.follow("mine")
            if tournament:
                await home.ask(JoinTournament(tournament))
            log.info("%s is ready, as the bot %s. Ctrl-C stops it.", home.nick, self._player.level)
            async with trio.open_nursery() as nursery:
                try:
                    await self._supervise(home, nursery)
                except Refusal as refusal:
                    ending = refusal
                nursery.cancel_scope.cancel()
            raise ending

    async def _supervise(self, home: Client, nursery: trio.Nursery) -> None:
        """`home` looks at no table, so that its list tells of all."""

        def unattended() -> dict[str, str]:
            hosts = {table.id: table.host for table in home.lists.mine.values()}
            hosts |= {invitation.table: invitation.host for invitation in home.invitations}
            return {table: host for table, host in hosts.items() if table not in self._hosts}

        while True:
            # A table's task may end without any message, so the wait is cut short now and then.
            with trio.move_on_after(RETRY_SECONDS):
                await home.wait_for(lambda: not home.connected or home.table or unattended())
            with suppress(ConnectionLost):
                if not home.connected:
                    log.info("The connection has ended.")
                    await home.wait_for(lambda: home.connected)
                    log.info("The server is back.")
                if home.table:
                    await home.look_away()
            invitations = {invitation.table: invitation for invitation in home.invitations}
            for table, host in unattended().items():
                crowded = list(self._hosts.values()).count(host) >= MOST_WITH_ONE_HOST
                self._hosts[table] = host
                nursery.start_soon(self._attend, table, invitations.get(table), crowded)

    async def _attend(self, table_id: str, invitation: Invitation | None, crowded: bool) -> None:
        try:
            async with connect(self._url, token=self._token, wants="sight", table="") as client:
                if invitation is None:
                    # `sit` would take a new seat, if this one has just been taken away.
                    await self._player.stay(client, await client.watch(table_id))
                elif await self._answer(client, invitation, crowded) and client.table:
                    await self._player.stay(client, client.table)
        except* (ConnectionLost, Refusal) as group:
            log.debug("%s: %s", table_id, group.exceptions)
        await trio.sleep(RETRY_SECONDS)
        del self._hosts[table_id]

    async def _answer(self, client: Client, invitation: Invitation, crowded: bool) -> bool:
        """Whether it is accepted."""
        try:
            if not self._player.plays(invitation.game):
                raise Refusal("unknown_game", message="the bot does not play that")
            if crowded:
                raise Refusal("busy", message=f"they have {MOST_WITH_ONE_HOST} tables with the bot")
            await client.sit(invitation.table)
        except Refusal as refusal:
            log.info(
                "%s: declined %s from %s: %s", invitation.table, invitation.game, invitation.host, refusal
            )
            self._hosts[invitation.table] = ""
            await client.ask(requests.Decline(invitation.table))
            return False
        log.info("%s: accepted %s from %s", invitation.table, invitation.game, invitation.host)
        return True
