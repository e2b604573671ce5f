"""From the arguments of `spieltisch bot` to a running account."""

import getpass
import logging
import os
import re
import signal
import sys
from itertools import islice
from pathlib import Path

import trio

from spieltisch.api.errors import SpieltischError
from spieltisch.bots.levels import LEVELS
from spieltisch.decoding import lines_of
from spieltisch.registry import installed
from spieltisch.server.tables.bots import BotPool
from spieltisch_clients.bot.account import Account
from spieltisch_clients.bot.player import BotPlayer

TOKEN_VARIABLE = "SPIELTISCH_BOT_TOKEN"


def launch(url: str, level: str, token_file: Path | None, pause: float, tournament: str | None) -> None:
    registry = installed()
    if level not in (known := ("random", *LEVELS, *registry.bots)):
        raise SpieltischError(f"there is no bot {level!r} (bots: {', '.join(known)})")
    account = Account(url, read_token(token_file), BotPlayer(registry, BotPool(registry, pause), level))
    log = logging.getLogger(__package__)
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler(sys.stdout))
    log.propagate = False
    trio.run(_run_until_interrupted, account, tournament)
    log.info("The bot has stopped. It keeps its seats.")


async def _run_until_interrupted(account: Account, tournament: str | None) -> None:
    """A `KeyboardInterrupt` could strike in any table's task, and be lost as that closes its connection."""
    with trio.open_signal_receiver(signal.SIGINT) as interrupts:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(account.run, tournament)
            await anext(interrupts)
            nursery.cancel_scope.cancel()


def read_token(file: Path | None) -> str:
    if file:
        with file.open("rb") as opened:
            source, text = str(file), "".join(islice(lines_of(opened), 100))
    elif TOKEN_VARIABLE in os.environ:
        source, text = TOKEN_VARIABLE, os.environ[TOKEN_VARIABLE]
    elif sys.stdin.isatty():
        source, text = "the answer", getpass.getpass("The bot's token: ")
    else:
        raise SpieltischError(f"give the bot's token in {TOKEN_VARIABLE}, or in a --token-file")
    # Copied from a terminal's chat, it may have been wrapped.
    if not re.fullmatch(r"[\w-]{20,64}", token := "".join(text.split()), re.ASCII):
        raise SpieltischError(f"{source} must hold a bot's token, and nothing else")
    return token
