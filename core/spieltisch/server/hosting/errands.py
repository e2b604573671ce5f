"""Background tasks that run for as long as they are wanted."""

from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import AbstractContextManager

import trio

Errand = Callable[[], Awaitable[None]]
Guarding = Callable[[], AbstractContextManager[None]]


class Errands:
    """A table that waits for people has no task at all.

    Only the tasks refer to their table, so that a finished match is freed without the garbage collector.
    """

    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._running: dict[Hashable, trio.CancelScope] = {}

    def keep(self, wanted: Mapping[Hashable, Errand], guard: Guarding, after: Callable[[], None]) -> None:
        """Cancel each errand whose key is no longer wanted, and start each new one.

        Each runs within `guard`, which must keep its exceptions from the nursery. `after` is called when
        an errand ends while it is still wanted.
        """
        if not (wanted or self._running):
            return
        for key in self._running.keys() - wanted.keys():
            self._running.pop(key).cancel()
        for key, errand in wanted.items():
            if key not in self._running:
                scope = self._running[key] = trio.CancelScope()
                self._nursery.start_soon(self._run, key, errand, scope, guard, after)

    def cancel(self) -> None:
        while self._running:
            self._running.popitem()[1].cancel()

    async def _run(
        self,
        key: Hashable,
        errand: Errand,
        scope: trio.CancelScope,
        guard: Guarding,
        after: Callable[[], None],
    ) -> None:
        with scope, guard():
            await trio.lowlevel.checkpoint_if_cancelled()
            await errand()
        if self._running.get(key) is scope:
            del self._running[key]
            with guard():
                after()
