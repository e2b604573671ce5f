"""For a plugin's own pytest suite."""

from spieltisch.api.game import AnyGame
from spieltisch.conformance import Invariant, Report, check
from spieltisch.registry import installed

__all__ = ["check_game"]


def check_game(
    game: str | type[AnyGame],
    matches: int = 20,
    *,
    invariant: Invariant | None = None,
    seconds: float | None = None,
    seed: int = 0,
) -> Report:
    """Run the conformance kit on a game, given by id or class, and fail with all that it finds.

    `invariant(game, state)` is called at every position; it fails by `assert` or by returning False.
    `seconds` limits the CPU time that is spent on play, and cuts long matches short.
    """
    __tracebackhide__ = True
    found = installed().find_game(game)[0] if isinstance(game, str) else game
    report = check(found, matches, seed=seed, invariant=invariant, seconds=seconds)
    if report.findings:
        raise AssertionError(report.text())
    return report
