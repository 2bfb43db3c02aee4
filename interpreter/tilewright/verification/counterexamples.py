"""Saving a game that was found, as a record with its picture."""

import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from tilewright.reading.problems import TilewrightError
from tilewright.reading.writing import write_whole
from tilewright.records.writer import record_text
from tilewright.verification.findings import Evidence

USUAL_FOLDER = Path("counterexamples")
_LONGEST_NAME = 40


def keep(evidence: Evidence, folder: Path, words: Sequence[str], notes: dict[str, str]) -> Path:
    """A file that already holds this game is used again, and no other is replaced. Raises TilewrightError."""
    text = record_text(evidence.transcript, folder, notes)
    stem = "-".join(re.sub(r"\W+", "-", word)[:_LONGEST_NAME].strip("-") for word in words)
    for number in count(1):
        path = folder / (f"{stem}.yaml" if number == 1 else f"{stem}-{number}.yaml")
        if not os.path.lexists(path):
            write_whole(path, text)
        elif not path.is_file() or path.read_bytes() != text.encode(errors="replace"):
            continue
        return path
    raise AssertionError


def picture_beside(record: Path, evidence: Evidence) -> Path | None:
    from tilewright.render.pictures.board import board_picture

    path = record.with_suffix(".svg")
    if not evidence.state.board.tiles:
        return None
    picture = board_picture(evidence.state)
    try:
        if not path.is_file() or path.read_bytes() != picture.encode(errors="replace"):
            write_whole(path, picture)
    except (TilewrightError, OSError):
        return None
    return path
