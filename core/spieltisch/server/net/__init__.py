"""The port and what speaks on it: TLS, HTTP, websockets, the limits by address, and the relay."""
