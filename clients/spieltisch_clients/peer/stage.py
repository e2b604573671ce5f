"""Where a peer's match is seen: in the terminal, in a browser, or as a few printed lines."""

import math
import signal
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import trio

from spieltisch.api.errors import SpieltischError
from spieltisch.cli.replay import printable
from spieltisch.server.net.addresses import network_urls
from spieltisch.texts import Phrasebook, texts_of
from spieltisch_clients import connect
from spieltisch_clients.peer.desk import Desk
from spieltisch_clients.peer.host import HostPeer
from spieltisch_clients.peer.peer import Peer
from spieltisch_clients.peer.standing import TABLE, table_info
from spieltisch_clients.terminal import local
from spieltisch_clients.terminal.drawing.look import Wording
from spieltisch_clients.terminal.plan import Plan
from spieltisch_clients.terminal.screen import show
from spieltisch_clients.terminal.tokens import Tokens
from spieltisch_clients.terminal.visit import Visit
from spieltisch_clients.terminal.window import Window


def tell(line: str) -> None:
    print(printable(line), flush=True)


@dataclass(frozen=True)
class Stage:
    kind: Literal["terminal", "web", "lines"]
    stays: bool
    """A person looks at the last position for as long as they like."""
    language: str
    folder: Path

    @classmethod
    def chosen(cls, bot: bool, web: bool, seated: bool, language: str, folder: Path) -> "Stage":
        if web or bot:
            return cls("web" if web else "lines", not bot, language, folder)
        if sys.stdin.isatty() and sys.stdout.isatty():
            return cls("terminal", True, language, folder)
        if seated:
            raise SpieltischError("the table needs a terminal; without one, give --web or --bot")
        return cls("lines", False, language, folder)

    async def run(self, peer: Peer, on_end: Callable[[], None]) -> None:
        async def play() -> None:
            await peer.run()
            if not self.stays:
                nursery.cancel_scope.cancel()

        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            async with trio.open_nursery() as nursery:
                peer.on_end = on_end
                nursery.start_soon(play)
                nursery.start_soon(self._present, peer, nursery)
                await anext(signals)
                nursery.cancel_scope.cancel()

    async def _present(self, peer: Peer, nursery: trio.Nursery) -> None:
        await peer.until(lambda: peer.code if isinstance(peer, HostPeer) else table_info(peer))
        if isinstance(peer, HostPeer):
            tell(f"code: {peer.code}")
            if address := peer.door.address:
                reachable = [
                    url.split("/")[2] for url in network_urls(address.host or "0.0.0.0", address.port)
                ]
                tell(f"listening: {', '.join(reachable) or address}")
        if self.kind != "lines":
            url = await (desk := Desk(peer)).open(nursery)
            if self.kind == "terminal":
                await self._sit_in_terminal(url, desk.token, nursery)
                return
            tell(f"table: {url}/t/{TABLE}#token={desk.token}")
        peer.watchers.append(narrate := _Narrator(peer, Phrasebook.of(None, self.language), self.stays))
        narrate()

    async def _sit_in_terminal(self, url: str, token: str, nursery: trio.Nursery) -> None:
        window = Window(Wording(self.language, texts_of(None, self.language)))
        window.quit = nursery.cancel_scope.cancel
        with local.errors_into(self.folder / "errors.log"), tempfile.TemporaryDirectory() as spare:
            async with (
                trio.open_nursery() as screen,
                connect(
                    url, token=token, wants="scene", reconnect=math.inf, language=self.language
                ) as client,
            ):
                screen.start_soon(show, window)
                visit = Visit(
                    window, client, Plan(language=self.language), Tokens(Path(spare) / "token", url)
                )
                await visit.run(follow_plan=False)


class _Narrator:
    def __init__(self, peer: Peer, book: Phrasebook, with_verdict: bool) -> None:
        self._peer, self._book, self._with_verdict = peer, book, with_verdict
        self._told: list[tuple[str, str]] = []

    def __call__(self) -> None:
        info = table_info(self._peer)
        if not (info and info.peer) or (self._peer.ended.is_set() and not self._with_verdict):
            return
        texts = (text for text in (*info.peer.lines, info.peer.notice) if text and text.key != "peer.code")
        lines = [("", self._book.say(text)) for text in texts]
        lines += [(line.number, f"<{line.nick}> {self._book.say(line.text)}") for line in self._peer.lines]
        for line in lines:
            if line not in self._told:
                tell(line[1])
        self._told = lines
