"""Several servers, each on a machine of its own, with PostgreSQL, Valkey and the manual's proxy."""

import os
import re
import shutil
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.faults.soak import network
from tests.faults.soak.play import UNLOAD_MINUTES
from tests.services import Postgres, Service, Valkey, find
from tests.serving import RunningServer

MANUAL = Path(__file__).parents[3] / "docs" / "operating.md"


class Proxy(Service):
    """HAProxy, with the manual's time-outs and checks."""

    crash = Valkey.crash

    def __init__(self, servers):
        super().__init__()
        self.url = f"http://{self.host}:{self.port}"
        self._servers = servers

    def prepare(self):
        recipe = re.search(r"^defaults\n.*?^END", MANUAL.read_text(), re.DOTALL | re.MULTILINE)[0]
        kept = [line for line in recipe.splitlines()[:-1] if line.split()[:1] not in (["bind"], ["server"])]
        servers = [f"server s{n} {one.url.removeprefix('http://')}" for n, one in enumerate(self._servers)]
        lines = [*kept, f"bind {self.host}:{self.port}", *servers, "log stderr local0", ""]
        (self.folder / "haproxy.cfg").write_text("\n".join(lines))

    def command(self):
        return [find("haproxy"), "-db", "-f", "haproxy.cfg"]

    ready = Valkey.ready


class Installation(NamedTuple):
    url: str
    database: str
    postgres: Postgres
    valkey: Valkey
    machines: dict[RunningServer, network.Machine]


@contextmanager
def installation(folder, servers):
    network.leave_the_network()
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(network.address("database"), durable=True))
        valkey = stack.enter_context(Valkey(network.address("bus")))
        database, machines = postgres.database(), {}
        for number in range(1, servers + 1):
            machine = stack.enter_context(network.machine(number))
            (home := folder / f"server{number}").mkdir()
            flags = ["--host", network.address("proxy", number), "--bus", valkey.url]
            server = RunningServer(
                home,
                [*flags, "--unload-after", UNLOAD_MINUTES],
                [*machine.command, sys.executable, "-m", "spieltisch"],
                os.environ | {"SPIELTISCH_PROXIES": network.address("proxy")},
            )
            server.database = database
            server.start()
            stack.callback(server.kill)
            machines[server] = machine
        proxy = stack.enter_context(Proxy(machines))
        for service in (postgres, valkey, proxy):
            stack.callback(
                shutil.copy, service.folder / "log", folder / f"{type(service).__name__.lower()}.log"
            )
        yield Installation(proxy.url, database, postgres, valkey, machines)
