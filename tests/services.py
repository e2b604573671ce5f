"""Real PostgreSQL and Valkey servers, each in a temporary folder, for tests, soaks and benchmarks.

with Postgres() as postgres, Valkey() as valkey:
    serve("--db", postgres.database(), "--bus", valkey.url)
"""

import itertools
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path


class NotInstalled(Exception):
    pass


def find(program):
    """Where scripts/test installs it, on the PATH, or where Debian keeps PostgreSQL."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [Path(sys.prefix, "servers/bin"), *os.get_exec_path(), *debian]
    if found := shutil.which(program, path=os.pathsep.join(map(str, folders))):
        return Path(found).resolve()
    raise NotInstalled(f"{program} is not installed; scripts/test gets it with apt-get or micromamba")


class Service:
    """It keeps its port and its folder when it is stopped and started again.

    `host` is an address of this machine, such as its end of a link to a network namespace.
    """

    user = {}

    def __init__(self, host="127.0.0.1"):
        self.host, self.password, self.process = host, secrets.token_hex(8), None
        with socket.create_server((host, 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="spieltisch-service-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "log"
        with log.open("a") as file:
            self.process = subprocess.Popen(
                self.command(), stdout=file, stderr=file, cwd=self.folder, **self.user
            )
        deadline = time.monotonic() + 120
        while not self.ready():
            assert self.process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)

    def stop(self):
        self._end(signal.SIGINT)

    def kill(self):
        """As in a crash."""
        self._end(self.crash)

    def restart(self):
        self.stop()
        self.start()

    def _end(self, how):
        if self.process:
            self.process.send_signal(how)
            self.process.wait()


class Postgres(Service):
    """Unless it is `durable`, as a benchmark needs it, it survives its own crash but not the machine's."""

    crash = signal.SIGQUIT

    def __init__(self, host="127.0.0.1", *, durable=False):
        super().__init__(host)
        self.programs = find("initdb").parent
        self.durable = durable
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            self.user = {"user": 65534, "group": 65534, "extra_groups": []}

    def __enter__(self):
        super().__enter__()
        self.run(f"CREATE USER spieltisch PASSWORD '{self.password}'")
        return self

    def prepare(self):
        (self.folder / "password").write_text(self.password)
        if self.user:
            for path in (self.folder, self.folder / "password"):
                os.chown(path, self.user["user"], self.user["group"])
        login = ["--username=postgres", "--pwfile=password", "--auth=password"]
        # It sorts as a dictionary does, like most real ones, and unlike SQLite.
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en"]
        command = [self.programs / "initdb", "--no-sync", *login, *locale, "data"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self.folder, **self.user)
        with (self.folder / "data/pg_hba.conf").open("a") as rules:
            rules.write("host all all samenet password\n")

    def command(self):
        settings = {"listen_addresses": self.host, "port": self.port, "unix_socket_directories": ""}
        if not self.durable:
            settings |= {"fsync": "off", "full_page_writes": "off", "autovacuum": "off"}
        return [self.programs / "postgres", "-D", "data", *(f"--{k}={v}" for k, v in settings.items())]

    def ready(self):
        import psycopg

        try:
            self.run("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def url(self, name, user="spieltisch"):
        return f"postgresql://{user}:{self.password}@{self.host}:{self.port}/{name}"

    def run(self, statement):
        """As the superuser, which the user of a database is not."""
        import psycopg

        with psycopg.connect(self.url("postgres", user="postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def database(self, like="template0"):
        """The URL of a new one: empty, or a copy of the one at that URL, to which nobody is connected."""
        name = f"games{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} OWNER spieltisch TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)

    def drop(self, url):
        self.run(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")


class Valkey(Service):
    """It keeps nothing, so a restart loses all of its data."""

    crash = signal.SIGKILL

    def __init__(self, host="127.0.0.1"):
        super().__init__(host)
        self.program = find("valkey-server")
        self.url = f"valkey://:{self.password}@{self.host}:{self.port}"

    def command(self):
        address = ["--bind", self.host, "--port", str(self.port)]
        return [self.program, *address, "--requirepass", self.password, "--save", ""]

    def ready(self):
        with socket.socket() as probe:
            return probe.connect_ex((self.host, self.port)) == 0
