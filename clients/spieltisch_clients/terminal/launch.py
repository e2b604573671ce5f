"""Starts the screen and perhaps a server, and keeps somebody signed in."""

import getpass
import math
import signal
import sys
from contextlib import suppress
from pathlib import Path

import trio

from spieltisch.api.errors import Refusal, SpieltischError
from spieltisch.registry import installed
from spieltisch.texts import texts_of
from spieltisch.watchdog import watchdog
from spieltisch_clients import connect
from spieltisch_clients.terminal import local
from spieltisch_clients.terminal.drawing.letters import harmless
from spieltisch_clients.terminal.drawing.look import Wording
from spieltisch_clients.terminal.pages.sign_in import Credentials, SignInPage
from spieltisch_clients.terminal.plan import Plan
from spieltisch_clients.terminal.screen import show
from spieltisch_clients.terminal.tokens import Tokens, tokens_path
from spieltisch_clients.terminal.visit import Visit
from spieltisch_clients.terminal.window import Window


def launch(plan: Plan) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise SpieltischError("`spieltisch play` needs a terminal")
    try:
        if plan.server:
            trio.run(_run, plan, None)
        else:
            with (
                local.own_folder(tokens_path().parent) as folder,
                local.errors_into(folder / "server.log"),
                watchdog(installed()),
            ):
                trio.run(_run, plan, folder)
    except* SpieltischError as group:
        raise first_error(group) from None


def first_error(error: BaseException) -> SpieltischError:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    # The message may be the server's, and goes to the bare terminal.
    return SpieltischError(harmless(str(error)))


async def _run(plan: Plan, folder: Path | None) -> None:
    window = Window(Wording(plan.language, texts_of(None, plan.language)))
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as nursery:
            window.quit = nursery.cancel_scope.cancel
            if folder:
                url, tokens = (
                    await local.start_server(nursery, folder),
                    Tokens(folder / "tokens.json", "local"),
                )
            else:
                url, tokens = str(plan.server), Tokens(tokens_path(), str(plan.server))
            nursery.start_soon(show, window)
            nursery.start_soon(stay_signed_in, window, plan, url, tokens)
            await anext(signals)
            window.quit()


async def stay_signed_in(window: Window, plan: Plan, url: str, tokens: Tokens) -> None:
    form = SignInPage(window, plan.server or "", Credentials(plan.nick or "", invitation=plan.invitation))
    token = tokens.find(plan.nick)
    if not plan.server and not plan.nick:
        form.given.nick = login_name()
    ready, arrived = bool(token or form.given.nick), False
    while True:
        given = form.given if ready else await form.filled_in()
        visit = None
        try:
            async with connect(
                url,
                given.nick,
                token=token,
                wants="scene",
                reconnect=math.inf,
                language=plan.language,
                password=given.password,
                register=given.register,
                invitation=given.invitation,
            ) as client:
                token = client.token
                visit = Visit(window, client, plan, tokens)
                await visit.run(follow_plan=not arrived)
        except Refusal as refusal:
            if visit and not visit.arrived:
                raise
            if token and refusal.code in ("bad_token", "revoked", "deleted"):
                tokens.forget(token)
                if not visit and given.nick:
                    token = None
                    continue
            window.complain(window.words.say(refusal.reason))
        arrived = arrived or bool(visit)
        ready, token, given.password = False, None, None


def login_name() -> str:
    with suppress(OSError, KeyError):
        return "".join(getpass.getuser().split())[:20]
    return "me"
