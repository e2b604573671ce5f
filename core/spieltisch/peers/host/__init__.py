"""The peer that opens a table, and the parts that no guest has."""

from spieltisch.peers.host.peer import HostPeer

__all__ = ["HostPeer"]
