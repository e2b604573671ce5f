"""Keeps a plugin's exception within its match."""

from collections.abc import Callable
from types import TracebackType


class Guard:
    """Hands each fault but those `passing` to `on_fault`. A class, as every move enters two."""

    __slots__ = ("_on_fault", "_passing")

    def __init__(
        self, on_fault: Callable[[BaseException], None], passing: tuple[type[Exception], ...]
    ) -> None:
        self._on_fault = on_fault
        self._passing = passing

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if error is None or isinstance(error, self._passing) or not isinstance(error, Exception | SystemExit):
            return False
        self._on_fault(error)
        return True
