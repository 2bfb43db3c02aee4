"""Telling whether games were played by this very code."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def code_digest() -> str:
    package = Path(__file__).parent.parent  # a wheel also has the examples' scripts in it, under `builtin`
    sources = sorted((p for p in package.rglob("*.py") if package / "builtin" not in p.parents), key=Path.as_posix)
    return hashlib.sha256(b"".join(path.read_bytes().replace(b"\r", b"") for path in sources)).hexdigest()
