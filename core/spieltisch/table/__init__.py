"""The runner of one match: its clock, its bots and its audience.

It does no I/O, awaits nothing and reads no clock. A driver gives `runner.Runner` a command and the time,
and carries out the effects that it returns.
"""
