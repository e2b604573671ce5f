"""Interrupts a game that does not return, which would otherwise hold up everything in its process."""

import _thread
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from spieltisch.registry import Registry

if sys.platform == "win32":
    _SIGNAL = signal.SIGBREAK
else:
    _SIGNAL = signal.SIGALRM

LOOK_SECONDS = 0.5
BUSY_SECONDS = 2
"""The processor time that one call of a game may take."""
MOST_LOOKS = 12
"""At so many looks it is stopped even if it only waits. Time in which the machine sleeps does not count."""


class Hung(SystemExit):
    """Raised inside a game. It is no `Exception`, so that the game's own `except` does not swallow it."""


class _Watch:
    def __init__(self, registry: Registry) -> None:
        self._plugins = {
            game.__module__: registry.plugin_of(game.id).name for game in registry.games.values()
        }
        self._packages = {module.partition(".")[0] for module in self._plugins}
        self._callers = {frame for frame, _ in traceback.walk_stack(sys._getframe())}
        self._call: FrameType | None = None
        self._since, self._looks = 0.0, 0

    def look(self, _: int, innermost: FrameType | None) -> None:
        """A signal handler. It costs the calls nothing, and sees them wherever they are made."""
        call = None
        for frame, _line in traceback.walk_stack(innermost):
            if frame not in self._callers and _module(frame).partition(".")[0] in self._packages:
                call = frame
        if call is None or call is not self._call:
            self._call, self._since, self._looks = call, time.thread_time(), 0
            return
        self._looks += 1
        if time.thread_time() - self._since >= BUSY_SECONDS or self._looks >= MOST_LOOKS:
            module = _module(call)
            parts = set(enumerate(module.split(".")))
            plugin = self._plugins[
                max(self._plugins, key=lambda own: len(parts & {*enumerate(own.split("."))}))
            ]
            raise Hung(f"the plugin {plugin!r} does not return from {module}.{call.f_code.co_qualname}")


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


@contextmanager
def watchdog(registry: Registry) -> Iterator[None]:
    """A game that is called within gets `Hung` after a few seconds. Signals reach only the main thread."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(_SIGNAL, _Watch(registry).look)
    stop = _start_timer()
    try:
        yield
    finally:
        stop()
        signal.signal(_SIGNAL, handler)


def _start_timer() -> Callable[[], object]:
    if sys.platform != "win32":
        before = signal.setitimer(signal.ITIMER_REAL, LOOK_SECONDS, LOOK_SECONDS)
        return lambda: signal.setitimer(signal.ITIMER_REAL, *before)
    stopped = threading.Event()

    def repeat() -> None:
        while not stopped.wait(LOOK_SECONDS):
            _thread.interrupt_main(_SIGNAL)

    threading.Thread(target=repeat, daemon=True).start()
    return stopped.set
