"""The table host: one referee with its clocks, bots and viewers.

It takes its viewers, its log and its workers as arguments, and knows nothing of sockets or SQLite.
"""
