"""The messages between client and server. docs/protocol.md describes them."""

PROTOCOL = 1
