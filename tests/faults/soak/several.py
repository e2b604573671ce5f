"""The soak of several servers: one fault after another while every game is played, and then the audit."""

import os
import random
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

import trio
from trio.to_thread import run_sync as in_thread

from tests.faults.soak.audit import audit
from tests.faults.soak.installation import installation
from tests.faults.soak.ledger import Ledger
from tests.faults.soak.network import NETS
from tests.faults.soak.play import Play
from tests.faults.soak.probes import Probes, Worst

SERVERS = 3
PROBES = 8
OTHER_FAULT_EVERY = 5
"""Kills and freezes."""
LOST_SERVER = ("kill", "freeze", "stop", "cut off")
MOST_WAIT = 15
"""Seconds for which a table may stand when one server is lost."""
MOST_CHARGED = 3
"""Seconds between two moves. A probe thinks for up to half of one, and the machine is busy."""


@dataclass
class Report:
    ledger: Ledger = field(default_factory=Ledger)
    faults: Counter = field(default_factory=Counter)
    worst: dict[str, Worst] = field(default_factory=dict)
    seconds: float = 0


def soak(folder, plan):
    report = Report()
    findings = report.ledger.findings
    with installation(folder, SERVERS) as site:
        trio.run(_Soak(site, plan, report).run)
        for server in site.machines:
            server.stop()
        copy = folder / "copy.db"
        subprocess.run([sys.executable, "-m", "spieltisch", "db", "copy", site.database, copy], check=True)
    for log in folder.glob("*/*.log"):
        text = log.read_text()
        if "Traceback" in text:
            findings.append(f"{log.relative_to(folder)} has a traceback")
        if site.postgres.password in text or site.valkey.password in text:
            findings.append(f"{log.relative_to(folder)} has a password")
    for fault, worst in report.worst.items():
        if fault in LOST_SERVER and worst.wait > MOST_WAIT:
            findings.append(f"{fault}: a table stood for {worst.wait:.1f} s\n{worst.stories['wait']}")
        if worst.charged > MOST_CHARGED:
            findings.append(f"{fault}: a clock was charged {worst.charged:.1f} s\n{worst.stories['charged']}")
        if fault in ("kill", "freeze", "stop") and (charged := worst.charged_reconnecting) > MOST_CHARGED:
            story = worst.stories["charged_reconnecting"]
            findings.append(f"{fault}: a clock was charged {charged:.1f} s for reconnecting\n{story}")
    findings += audit(copy, report.ledger, replaying=True)
    return report


class _Soak:
    def __init__(self, site, plan, report):
        self._site = site
        self._plan = plan
        self._report = report
        self._rng = random.Random(plan.seed)
        self._play = Play(site.url, report.ledger, plan)
        self._probes = Probes(site.url, report.ledger, PROBES)
        report.worst = self._probes.worst

    async def run(self):
        began = trio.current_time()
        async with trio.open_nursery() as nursery:
            self._play.start(nursery)
            self._probes.start(nursery)
            await self._play.every_game_goes_on()
            for name, fault in self._faults():
                if self._report.ledger.findings:
                    break
                self._probes.fault = name
                self._report.faults[name] += 1
                await fault(self._rng.choice(list(self._site.machines)))
                await self._probes_go_on(name)
                load = f"load {os.getloadavg()[0]:.1f}"
                print(f"{datetime.now():%T} {name}, {load}: {self._probes.worst[name]}", file=sys.stderr)
            with trio.move_on_at(began + self._plan.seconds):
                await self._play.poll(lambda: False, 1)
            await self._play.every_game_goes_on()
            nursery.cancel_scope.cancel()
        self._report.seconds = trio.current_time() - began

    def _faults(self):
        """Kills and freezes at random, and between them each of the other faults in its turn."""
        site = self._site
        others = [
            ("PostgreSQL crashes", partial(self._away, site.postgres, site.postgres.kill)),
            ("Valkey crashes", partial(self._away, site.valkey, site.valkey.kill)),
            ("cut off", partial(self._cut, NETS)),
            ("stop", self._stop),
            ("PostgreSQL restarts", partial(self._away, site.postgres, site.postgres.stop)),
            ("cut from PostgreSQL", partial(self._cut, ["database"])),
            ("cut from Valkey", partial(self._cut, ["bus"])),
        ]
        rounds = max(len(others), self._plan.kills // OTHER_FAULT_EVERY)
        for number in range(rounds):
            for _ in range(number, self._plan.kills, rounds):
                yield self._rng.choice([("kill", self._kill), ("freeze", self._freeze)])
            yield others[number % len(others)]

    async def _probes_go_on(self, fault):
        since = trio.current_time()
        await self._play.until(
            lambda: min(self._probes.last_moves) > since, lambda: f"a table has not moved since: {fault}"
        )
        await trio.sleep(self._rng.uniform(0, 1))

    async def _a_while(self):
        """Shorter than a lease, about as long, or longer than tables may stand."""
        await trio.sleep(self._rng.uniform(0, MOST_WAIT + 3))

    async def _kill(self, server):
        server.kill()
        await self._a_while()
        await self._start(server)

    async def _stop(self, server):
        await in_thread(server.stop)
        await self._start(server)

    async def _start(self, server):
        (server.folder / "server.log").rename(server.folder / f"server-{self._report.faults.total()}.log")
        await in_thread(server.start)

    async def _freeze(self, server):
        server.process.send_signal(signal.SIGSTOP)
        try:
            await self._a_while()
        finally:
            server.process.send_signal(signal.SIGCONT)

    async def _cut(self, nets, server):
        self._site.machines[server].cut(nets)
        await trio.sleep(MOST_WAIT + 3)
        self._site.machines[server].mend()

    async def _away(self, service, end, _):
        await in_thread(end)
        await self._a_while()
        await in_thread(service.start)
