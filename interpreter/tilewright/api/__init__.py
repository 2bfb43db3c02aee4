"""Everything that Tilewright can do, above all of the parts that do it. `tilewright` gives the public names.

The commands, the studio and `tilewright.testing` call this package and nothing below it. Players count from 1.

An operation is one module, named for what it does. simulating.py is the pattern:
- It takes plain values, with the command's defaults, and checks them with internal/arguments.py.
- If it can take long, it takes `progress`, and passes that to a `Reporter`.
- It runs within `public_errors()`, and writes no file unless it is given a path.
- It returns a frozen `Result`, whose `to_dict()` is the command's JSON and whose `str()` is its text.
"""
