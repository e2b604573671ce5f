"""One soak: starts a server, has every game played on it, kills it if asked, and audits it."""

import random
import statistics
from contextlib import suppress
from dataclasses import dataclass, field

import psutil
import trio

from tests.faults.soak.audit import audit
from tests.faults.soak.ledger import Ledger
from tests.faults.soak.play import UNLOAD_MINUTES, Play, logged_faults
from tests.serving import running_server

SAMPLE_SECONDS = 5
FLAT_AFTER_SECONDS = 600
"""Memory is judged only in a run of at least this length, without kills."""
FLAT_MEGABYTES = 5
"""What the last quarter of a run may use beyond the third."""
MOST_BETWEEN_KILLS = 200
"""Moves."""


@dataclass
class Report:
    ledger: Ledger = field(default_factory=Ledger)
    kills: int = 0
    seconds: float = 0
    megabytes: list[float] = field(default_factory=list)
    """The server's resident memory, every few seconds."""

    def quarters(self):
        """The median memory in each quarter of the run."""
        size = len(self.megabytes) // 4
        return [statistics.median(self.megabytes[n * size : (n + 1) * size]) for n in range(4 if size else 0)]


def soak(folder, plan):
    report = Report()
    with running_server(folder, "--unload-after", UNLOAD_MINUTES) as server:
        trio.run(_Soak(server, plan, report).run)
    findings = report.ledger.findings
    findings += logged_faults(server)
    if report.ledger.stalled or not findings:
        findings += audit(server.database, report.ledger, replaying=True)
    if not plan.kills and report.seconds >= FLAT_AFTER_SECONDS:
        *_, third, last = report.quarters()
        if last - third > FLAT_MEGABYTES:
            findings.append(f"memory grows: from {third:.1f} to {last:.1f} MB in a quarter of the run")
    return report


class _Soak:
    def __init__(self, server, plan, report):
        self._server = server
        self._plan = plan
        self._report = report
        self._ledger = report.ledger
        self._rng = random.Random(plan.seed)
        self._play = Play(server.url, report.ledger, plan)
        self._orphans = []
        self._sent_at_start = 0

    async def run(self):
        began = trio.current_time()
        async with trio.open_nursery() as nursery:
            self._play.start(nursery)
            nursery.start_soon(self._sample_memory)
            await self._play.every_game_goes_on()
            while self._report.kills < self._plan.kills and not self._ledger.findings:
                await self._kill_and_audit()
            with trio.move_on_at(began + self._plan.seconds):
                await self._play.poll(lambda: False, 1)
            await self._play.every_game_goes_on()
            nursery.cancel_scope.cancel()
        await self._orphans_end()
        self._report.seconds = trio.current_time() - began

    async def _kill_and_audit(self):
        """Most kills come just after a move was sent, and the others while the clients come back."""
        rng, ledger, server = self._rng, self._ledger, self._server
        if self._report.kills and rng.random() < 0.2:
            await trio.sleep(rng.uniform(0, 0.5))
        else:
            goal = max(ledger.sent + 1, self._sent_at_start + rng.randint(1, MOST_BETWEEN_KILLS))
            await self._play.until(lambda: ledger.sent >= goal, lambda: "nobody moves any more", poll=0.001)
            await trio.sleep(rng.uniform(0, 0.005))
        self._orphans += psutil.Process(server.process.pid).children(recursive=True)
        # Before the kill, since a worker that is just starting complains of its lost parent.
        ledger.findings += logged_faults(server)
        server.kill()
        self._report.kills += 1
        (server.folder / "server.log").rename(server.folder / f"server-{self._report.kills}.log")
        await trio.to_thread.run_sync(server.start)
        self._sent_at_start = ledger.sent
        ledger.findings += await trio.to_thread.run_sync(audit, server.database, ledger.copy())

    async def _orphans_end(self):
        await self._play.until(
            lambda: not any(map(_is_alive, self._orphans)), lambda: "a worker process has outlived its server"
        )
        for worker in filter(_is_alive, self._orphans):
            worker.kill()

    async def _sample_memory(self):
        while True:
            with suppress(psutil.NoSuchProcess):
                self._report.megabytes.append(
                    psutil.Process(self._server.process.pid).memory_info().rss / 1e6
                )
            await trio.sleep(SAMPLE_SECONDS)


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
