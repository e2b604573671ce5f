"""Starts each server as a process of its own on loopback, and reads what it uses."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import platformdirs
import psutil

from benchmarks.wire import BenchmarkError
from tests.released.release import NoHistory, Release

PEERS = Path(__file__).parent / "peers"
START_SECONDS = 120
DATABASE = "spieltisch.db"
TIMES_RELEASED = 1.6
"""So many times the released server's moves a CPU-second are wanted."""

RAISED_LIMITS = {
    f"SPIELTISCH_LIMITS_{name.upper()}": "100000"
    for name in ("connections_per_address", "guests_per_address", "tables_per_address", "messages_a_second")
}
"""All that differs from the server as shipped: every client comes from one address, and never thinks."""


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process
    start_seconds: float

    def cpu(self) -> float:
        """User and system seconds of all of its threads."""
        times = self.process.cpu_times()
        return float(times.user + times.system)

    def memory(self) -> int:
        """Resident bytes."""
        return int(self.process.memory_info().rss)

    def workers_memory(self) -> int:
        total = 0
        for child in self.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += child.memory_info().rss
        return total


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder on a disk. The usual temporary folder may be in memory, where a commit costs nothing."""
    with tempfile.TemporaryDirectory(dir=_cache()) as folder:
        yield Path(folder)


def _cache() -> Path:
    return platformdirs.user_cache_path("spieltisch-benchmarks", appauthor=False, ensure_exists=True)


def spieltisch(folder: Path, *flags: str) -> AbstractContextManager[Server]:
    return _running([*_serve(folder), *flags], folder, RAISED_LIMITS)


def released(folder: Path) -> AbstractContextManager[Server]:
    """0.1.0, from this clone's history, on the libraries of this environment."""
    return _running(_serve(folder), folder, {**RAISED_LIMITS, "PYTHONPATH": _release().env["PYTHONPATH"]})


VERSIONS = {"spieltisch": spieltisch, "0.1.0": released}


def _serve(folder: Path) -> list[str]:
    return [sys.executable, "-m", "spieltisch", "serve", "--port", "0", "--db", str(folder / DATABASE)]


@cache
def _release() -> Release:
    folder = _cache() / "0.1.0"
    shutil.rmtree(folder, ignore_errors=True)
    try:
        return Release("0.1.0", folder)
    except NoHistory as missing:
        raise BenchmarkError(f"{missing}; or leave it out with --servers") from None


def relay(folder: Path) -> AbstractContextManager[Server]:
    return _running([sys.executable, str(PEERS / "relay.py")], folder, {})


def node(script: str, folder: Path, *, mode: str = "") -> AbstractContextManager[Server]:
    command = ["node", str(_installed_peers() / script), mode]
    return _running(command, folder, {"NODE_ENV": "production"})


@cache
def _installed_peers() -> Path:
    if not (shutil.which("npm") and shutil.which("node")):
        raise BenchmarkError("boardgame.io and Colyseus need node and npm; --servers can leave them out")
    home = _cache() / "peers"
    shutil.copytree(PEERS, home, dirs_exist_ok=True)
    stamp, wanted = home / "installed", (PEERS / "package.json").read_text()
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing the peers into {home}", file=sys.stderr)
        install = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
        # Only this one package may run its script, which fetches or compiles its native part.
        for command in (install, ["npm", "rebuild", "better-sqlite3"]):
            if subprocess.run([*command, "--loglevel=error"], cwd=home, stdout=sys.stderr).returncode:
                raise BenchmarkError("npm could not install the peers")
        stamp.write_text(wanted)
    return home


@contextmanager
def _running(command: Sequence[str], folder: Path, settings: Mapping[str, str]) -> Iterator[Server]:
    log, began = folder / "server.log", time.perf_counter()
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SPIELTISCH_")}
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, cwd=folder, env={**inherited, **settings}
        )
    try:
        while not (ready := re.search(r"ready at http://[^\s/]+:(\d+)/", log.read_text())):
            if process.poll() is not None or time.perf_counter() - began > START_SECONDS:
                raise BenchmarkError(f"{' '.join(command)} did not start:\n{log.read_text()}")
            time.sleep(0.005)
        yield Server(int(ready[1]), psutil.Process(process.pid), time.perf_counter() - began)
        if process.poll() is not None or "Traceback" in log.read_text():
            raise BenchmarkError(f"the server failed:\n{log.read_text()[-4000:]}")
    except Exception:
        if process.poll() is not None:
            print(f"The server has ended:\n{log.read_text()[-4000:]}", file=sys.stderr)
        raise
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        process.kill()
        process.wait()
