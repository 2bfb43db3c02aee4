"""Records: games as files that people can read, write and replay.

A record is in memory in one of three forms:

- `reader.Record`, as read from a file and not yet played, with the position of each part for messages.
- `engine.transcript.Transcript`, as played, in plain text and numbers. `writer.py` makes a file of it.
- `engine.plot.Plot`, its draws and moves as values, which other rules can try to follow.
"""
