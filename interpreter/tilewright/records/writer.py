"""A transcript as the text of a record."""

import os
import re
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path

import yaml

from tilewright.engine.transcript import Line, Transcript
from tilewright.reading.documents import FORMAT
from tilewright.records.reader import GOES_ON

_PLAIN_ITEM = re.compile(r"(?:\./|\.\./)*\w[\w./-]*|/[\w./-]*")
_PLAIN_LINE = re.compile(r"\w(?:[\w ,;=>.+-]|:(?=\w))*")
_WIDTH = 110


def record_text(transcript: Transcript, folder: Path | None = None, notes: Mapping[str, str] | None = None) -> str:
    """With the `folder` that it will be kept in, rule files are named by relative paths. `notes` are further keys."""
    origin = transcript.origin
    files = [_file_name(file, folder) for file in origin.files]
    lines = [
        f"record: {_scalar(origin.title, _PLAIN_LINE)}",
        *(f"{key}: {_scalar(text, _PLAIN_LINE)}" for key, text in (notes or {}).items()),
        f"format: {FORMAT}",
        f"rules: {_scalar(files[0]) if len(files) == 1 else _flow(files)}",
        f"fingerprint: {origin.fingerprint}",
        f"players: {_flow(transcript.names) if transcript.names else transcript.players}",
        f"seed: {transcript.seed}",
    ]
    if origin.settings:
        lines += ["set:", *(f"  {_scalar(name)}: {_scalar(value)}" for name, value in origin.settings)]
    if transcript.draws:
        lines += ["draws:", *(_wrapped(f"{bag}: {_flow(draws)}") for bag, draws in transcript.draws.items())]
    lines.append("turns:" if transcript.lines else "turns: []")
    lines += [f"  - {_scalar(turn_text(line), _PLAIN_LINE)}" for line in transcript.lines]
    if transcript.final is not None:
        lines += ["expect:", f"  final: {list(transcript.final)}"]
        lines += [] if transcript.winners is None else [f"  winners: {list(transcript.winners)}"]
    return "\n".join(lines) + "\n"


def turn_text(line: Line) -> str:
    if line.scores is None:
        return "; ".join([*line.moves, GOES_ON])
    return f"{'; '.join(line.moves)} => {' '.join(map(str, line.scores))}"


def _file_name(file: str | Path, folder: Path | None) -> str:
    if isinstance(file, str):
        return file
    try:
        relative = Path(os.path.relpath(file, folder.resolve())).as_posix() if folder else None
    except ValueError:  # on another drive
        relative = None
    return file.as_posix() if relative is None else relative if relative.startswith("../") else f"./{relative}"


def _scalar(text: str, plain: re.Pattern[str] = _PLAIN_ITEM) -> str:
    if plain.fullmatch(text):
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=10**9).strip()


def _flow(items: Iterable[str]) -> str:
    return f"[{', '.join(map(_scalar, items))}]"


def _wrapped(line: str) -> str:
    return textwrap.fill(
        line, _WIDTH, initial_indent="  ", subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
