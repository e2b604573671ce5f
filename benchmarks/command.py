"""Measures the server over real sockets on loopback. Run it in the project's environment, on an idle machine.

It prints Markdown tables, and fails if a target is missed. docs/performance.md gives the method.
"""

import argparse
import gc
import json
import resource
import sys
from collections.abc import Callable, Collection

from benchmarks import archive, compare, crowd, mix, scale, slow, spectators
from benchmarks.report import Report
from benchmarks.servers import VERSIONS
from benchmarks.wire import BenchmarkError


def _at_least(least: int) -> Callable[[str], int]:
    def number(typed: str) -> int:
        if int(typed) < least:
            raise argparse.ArgumentTypeError(f"{typed} is less than {least}")
        return int(typed)

    return number


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scripts/bench-server", description=__doc__)
    commands = parser.add_subparsers(required=True)

    def add(
        measure: Callable[..., Report], summary: str, **numbers: tuple[int, int]
    ) -> argparse.ArgumentParser:
        """Each of `numbers` is an option, with its default and its least value."""
        command = commands.add_parser(measure.__name__, help=summary, description=summary)
        command.set_defaults(measure=measure)
        command.add_argument("--json", action="store_true", help="print JSON, with every single run")
        for name, (default, least) in numbers.items():
            option = f"--{name.replace('_', '-')}"
            command.add_argument(option, type=_at_least(least), default=default, help=f"default: {default}")
        return command

    def choose_servers(
        command: argparse.ArgumentParser, among: Collection[str], default: Collection[str]
    ) -> None:
        command.add_argument("--servers", dest="names", nargs="+", choices=among, default=list(default))

    def choose_sizes(command: argparse.ArgumentParser, default: list[int], least: int) -> None:
        command.add_argument("--sizes", nargs=2, type=_at_least(least), default=default, help=str(default))

    summary = "moves a CPU-second, waits and bytes, beside the peers"
    moves = add(compare.moves, summary, rounds=(5, 1), tables=(100, 1), warm_up=(4, 0), seconds=(3, 1))
    choose_servers(
        moves, compare.CONTENDERS, [name for name in compare.CONTENDERS if name != "boardgame.io-deflate"]
    )
    summary = "moves a CPU-second in the games that people play, beside 0.1.0"
    mixed = add(mix.mix, summary, rounds=(5, 1), tables=(40, 5), warm_up=(50, 0), moves=(250, 10))
    choose_servers(mixed, VERSIONS, VERSIONS)
    idle = add(compare.idle, "memory a connection, beside the peers", rounds=(3, 1), connections=(2000, 2))
    choose_servers(idle, compare.CONTENDERS, ["spieltisch-scenes", *compare.STORING_NOTHING, "relay"])
    many = add(crowd.crowd, "many people in a mix of games", connections=(5000, 50), seconds=(120, 5))
    choose_servers(many, VERSIONS, VERSIONS)
    summary = "CPU time a move on several servers, with PostgreSQL and Valkey"
    numbers = {"rounds": (3, 1), "tables": (200, 5), "warm_up": (20, 0), "moves": (60, 1), "pause_ms": (0, 0)}
    choose_sizes(add(scale.scale, summary, **numbers), [2, 4], 1)
    stored = add(archive.archive, "costs as the database grows", rounds=(5, 1), seconds=(2, 1))
    choose_sizes(stored, [10_000, 100_000], 1000)
    choose_sizes(add(slow.slow, "costs as slow tables wait", rounds=(5, 1)), [10_000, 100_000], 100)
    choose_sizes(add(spectators.spectators, "costs as an audience grows", rounds=(5, 1)), [100, 1000], 10)
    return parser


def main() -> None:
    parser = _parser()
    asked = vars(parser.parse_args())
    measure, as_json = asked.pop("measure"), asked.pop("json")
    if len(set(asked.get("sizes", "ab"))) < 2:
        parser.error("the two sizes must differ")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    # A pause of the driver's would be taken for the server's.
    gc.disable()
    try:
        report = measure(**asked)
    except* (BenchmarkError, OSError) as failures:
        failure: BaseException = failures
        while isinstance(failure, BaseExceptionGroup):
            failure = failure.exceptions[0]
        print(f"error: {str(failure) or 'a server gave no answer'}", file=sys.stderr)
        report = None
    if report:
        print(json.dumps(report.data(), indent=2) if as_json else report.markdown())
    sys.exit(not (report and report.holds))
