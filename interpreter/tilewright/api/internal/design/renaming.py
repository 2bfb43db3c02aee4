"""The texts of a new, renamed or copied file, and of the files that name it."""

import re
from collections.abc import Mapping
from pathlib import Path

from tilewright.api.internal.design import yaml_edits
from tilewright.api.internal.design.design import name_from, real
from tilewright.reading.documents import KINDS, RULEBOOK, TILESET, builtin_files, find_file
from tilewright.reading.words import fold

_NAMING_KEYS = ("extends", "tiles", "rules")
_BETWEEN_NAMES = re.compile(r"(\s*\+\s*|\s+or\s+)")


def new_text(kind: str, title: str, names: Mapping[str, str]) -> str:
    text = yaml_edits.put(f"{kind}:\n", [kind], title)
    for key, name in names.items():
        text = yaml_edits.put(text, [key], name)
    return text


def with_title(text: str, title: str) -> str:
    """Raises TilewrightError if it is no YAML."""
    kind = next((kind for kind in KINDS if yaml_edits.get(text, [kind]) is not None), None)
    return yaml_edits.put(text, [kind], title) if kind else text


def _file_named(name: str, folder: Path) -> str | None:
    if any(fold(name) == fold(built_in) for kind in (RULEBOOK, TILESET) for built_in in builtin_files(kind)):
        return None
    return real(find_file(name, folder) or folder / name.replace("\0", ""))


def with_files_moved(text: str, folder: Path, moves: Mapping[str, str], new_folder: Path | None = None) -> str:
    """Of a file in `folder`, which may itself move. `moves` are from real path to path. Raises TilewrightError."""

    def moved(name: str) -> str:
        file = _file_named(name, folder)
        if file and file in moves:
            return name_from(new_folder or folder, moves[file])
        parts = _BETWEEN_NAMES.split(name)
        if len(parts) > 1:
            parts[::2] = map(moved, parts[::2])
        return "".join(parts)

    for key in _NAMING_KEYS:
        written = yaml_edits.get(text, [key])
        if written and not isinstance(written, Mapping):
            text = yaml_edits.put(
                text, [key], moved(written) if isinstance(written, str) else list(map(moved, written))
            )
    return text
