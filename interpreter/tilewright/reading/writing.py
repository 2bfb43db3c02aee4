"""Writing a file whole or not at all, and never over a user's file unasked."""

import itertools
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span, fail

_RANDOM_BYTES = 8  # in the name of a draft


def check_writable(path: Path, *, overwrite: bool = False) -> None:
    """Lets a command refuse before it does the work."""
    span = Span(str(path))
    try:
        if path.exists() and not path.is_file():
            fail(Code.CANNOT_WRITE, span, f"`{path}` is a folder or a device, not a file")
        if not overwrite and path.exists() and path.stat().st_size:
            fail(Code.FILE_EXISTS, span, f"`{path}` already exists", "choose another name, or ask for it with --force")
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            fail(Code.CANNOT_WRITE, span, f"nothing can be written in `{folder}`")
    except OSError as error:
        fail(Code.CANNOT_WRITE, span, f"`{path}` cannot be written: {error.strerror}")


def write_whole(path: Path, content: str | bytes, *, overwrite: bool = False) -> None:
    check_writable(path, overwrite=overwrite)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(_RANDOM_BYTES)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            stream.write(content.encode(errors="replace") if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        fail(Code.CANNOT_WRITE, Span(str(path)), f"`{path}` cannot be written: {error.strerror}")
    finally:
        with suppress(OSError):
            draft.unlink()


def unused_path(folder: Path, stem: str) -> Path:
    names = (f"{stem}.yaml" if number == 1 else f"{stem}-{number}.yaml" for number in itertools.count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))
