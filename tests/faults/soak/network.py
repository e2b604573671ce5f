"""Machines on a network of their own, which can be cut. It needs root, and touches no other network."""

import ctypes
import os
import subprocess
from contextlib import contextmanager

NETS = {"proxy": "10.77.1", "database": "10.77.2", "bus": "10.77.3"}
"""Each machine has a cable to each of these. What they lead to runs in the namespace of this process."""

_CLONE_NEWNET = 0x40000000


def address(net, machine=0):
    """Machine 0 is this one."""
    return f"{NETS[net]}.{machine + 1}"


def _ip(*lines, within=()):
    subprocess.run([*within, "ip", "-batch", "-"], input="\n".join(lines), text=True, check=True)


def leave_the_network():
    """From now on this thread, and all that it starts, is in a new network namespace."""
    if ctypes.CDLL(None, use_errno=True).unshare(_CLONE_NEWNET):
        raise OSError(f"cannot make a network namespace: {os.strerror(ctypes.get_errno())}")
    _ip("link set lo up")
    for net in NETS:
        _ip(f"link add name {net} up type bridge", f"address add {address(net)}/24 dev {net}")


class Machine:
    def __init__(self, number, pid):
        self.number = number
        self.command = ["nsenter", f"--target={pid}", "--net"]
        """What follows it runs on this machine."""
        for net in NETS:
            _ip(f"link add name {net}{number} up master {net} type veth peer name {net} netns {pid}")
            _ip(f"address add {address(net, number)}/24 dev {net}", f"link set {net} up", within=self.command)

    def cut(self, nets):
        """Packets vanish in both directions, and neither side is told."""
        _ip(*(f"link set {net}{self.number} nomaster" for net in nets))

    def mend(self):
        _ip(*(f"link set {net}{self.number} master {net}" for net in NETS))


@contextmanager
def machine(number):
    # It keeps the namespace until its input closes.
    holder = ["unshare", "--net", "sh", "-c", "echo && cat"]
    with subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield Machine(number, process.pid)
