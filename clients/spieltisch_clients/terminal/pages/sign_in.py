"""Asks who one is."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import trio

from spieltisch_clients.terminal.drawing.canvas import BOLD, Canvas
from spieltisch_clients.terminal.drawing.strips import paragraph
from spieltisch_clients.terminal.page import GAP, Page, buttons, entry
from spieltisch_clients.terminal.window import Prompt, Window


@dataclass
class Credentials:
    nick: str = ""
    password: str | None = None
    invitation: str | None = None
    register: bool = False


class SignInPage(Page):
    def __init__(self, window: Window, server: str, given: Credentials) -> None:
        super().__init__()
        self.given = given
        self._window, self._server = window, server
        self._sent = trio.Event()

    async def filled_in(self) -> Credentials:
        self._sent = trio.Event()
        self._window.open(self)
        if not self.given.nick:
            self._ask("nick")
        await self._sent.wait()
        return self.given

    def status(self) -> str:
        return self._window.words("connecting") if self._sent.is_set() else ""

    def parts(self, columns: int) -> Iterable[Canvas]:
        words = self._window.words
        yield from (paragraph(self._server, columns, BOLD), paragraph(words("sign_in.help"), columns), GAP)
        for name in ("nick", "password", "invitation"):
            value = getattr(self.given, name) or ""
            shown = "•" * len(value) if name == "password" else value
            text = f"{words(f'sign_in.{name}') + ':':<18}{shown or '…'}"
            yield entry(name, text, min(columns, 50), partial(self._ask, name), "buttons")
        yield GAP
        offered = [(words("sign_in.go"), partial(self._send, False))]
        if self.given.password:
            offered.append((words("sign_in.register"), partial(self._send, True)))
        yield buttons(columns, *offered)

    def _ask(self, name: str) -> None:
        def keep(typed: str) -> None:
            setattr(self.given, name, typed if name == "nick" else typed or None)
            self.cursor.id = f"button {self._window.words('sign_in.go')}"

        prompt = Prompt(self._window.words(f"sign_in.{name}"), keep, secret=name == "password")
        self._window.ask(prompt, getattr(self.given, name) or "")

    def _send(self, register: bool) -> None:
        self.given.register = register
        if self.given.nick:
            self._sent.set()
        else:
            self._ask("nick")
