"""The signed log of a match between peers, and all that can be checked about it.

It does no I/O and reads no clock, so a peer at the table and `spieltisch replay` judge by the same code.
"""
