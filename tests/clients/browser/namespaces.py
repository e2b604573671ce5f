"""Two network namespaces with one cable between them, and no way out. WebRTC is tested only in there."""

import shlex
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

ADDRESSES = ("10.77.0.1", "10.77.0.2")


class Namespace:
    def __init__(self, running, *command):
        """It lasts as long as a process that waits for its input to end."""
        holding = [*command, "sh", "-c", "echo made; exec cat"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = running.enter_context(subprocess.Popen(holding, text=True, **pipes))
        if not process.stdout.readline():
            raise OSError(process.stderr.read())
        self.pid = process.pid
        self.enter = ["nsenter", f"--target={self.pid}", "--user", "--net", "--preserve-credentials"]

    def ip(self, *commands):
        run = [*self.enter, "ip", "-batch", "-"]
        done = subprocess.run(run, input="\n".join(commands), capture_output=True, text=True)
        if done.returncode:
            raise OSError(done.stderr)

    def script_for(self, program, path):
        """An executable that runs the program in here."""
        path.write_text(f'#!/bin/sh\nexec {shlex.join([*self.enter, program])} "$@"\n')
        path.chmod(0o700)
        return path


@contextmanager
def joined_namespaces():
    with ExitStack() as running:
        try:
            first = Namespace(running, "unshare", "--user", "--map-root-user", "--net")
            second = Namespace(running, *first.enter, "unshare", "--net")
            first.ip(f"link add name cable type veth peer name cable netns {second.pid}")
            for namespace, own, other in ((first, *ADDRESSES), (second, *reversed(ADDRESSES))):
                # Chromium offers the address of the default route alone. It drops its requests when an
                # address appears, as the cable's own for IPv6 would do a second or two later.
                namespace.ip(
                    "link set cable addrgenmode none",
                    *("link set lo up", "link set cable up"),
                    *(f"address add {own}/24 dev cable", f"route add default via {other}"),
                )
        except OSError as error:
            pytest.skip(f"network namespaces cannot be made here: {error}")
        yield first, second
