"""Play between peers who trust nobody, as state machines. docs/peers.md describes the protocol.

A driver gives a `HostPeer` or a `GuestPeer` each event with the time, and carries out the effects that come
back, in their order. Nothing here opens a socket, stores anything, reads a clock or draws a random number.
A `LocalServer` around a peer lets the page and the terminal sit at its table.
"""
