"""Two people at a table of their own, whom no fault elsewhere may touch."""

import logging

import pytest

from spieltisch_clients import connect


class Bystanders:
    def __init__(self, server, tables):
        self._server = server
        self._mine, self._theirs = tables
        self._moves = 0

    @classmethod
    async def at(cls, server):
        """Their clients do not reconnect, so a dropped connection fails the test."""
        return cls(server, await server.match("race", *await server.guests("ada", "bob")))

    async def move(self):
        await self._mine.play("cheer")
        self._moves += 1
        await self._server.settle()
        assert self._theirs.history == ["cheer"] * self._moves

    async def are_unharmed(self):
        """They can move, and a newcomer can come in and open a table."""
        await self.move()
        async with connect(self._server.url, f"newcomer{self._moves}") as newcomer:
            await newcomer.say("/g race")
            await newcomer.say("/gq")


def check_log(caplog, case=""):
    for record in caplog.records:
        if record.levelno >= logging.ERROR:
            pytest.fail(f"{case}\n{caplog.handler.format(record)}")
