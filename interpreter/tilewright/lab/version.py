"""Telling whether games were played by this very code."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def code_digest() -> str:
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"), key=Path.as_posix)
    return hashlib.sha256(b"".join(path.read_bytes().replace(b"\r", b"") for path in sources)).hexdigest()
