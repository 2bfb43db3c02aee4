"""Rules that the source itself must keep."""

import ast
import re
from pathlib import Path

from support import ROOT
from tilewright.records.files import open_program

# The importer has to speak the other format's words.
SOURCES = sorted(path for path in (ROOT / "interpreter").rglob("*.py") if path.parent.name != "jcloisterzone")
# Words of the built-in games that are also plain words of the language or of programming.
GENERAL = {"field", "hole", "place", "claim", "extend"}


def game_words():
    words = set()
    for name in ("safari", "classic-inns+classic-river"):
        program = open_program(name)
        tiles = program.tileset
        words |= {*tiles.terrains, *tiles.symbols, *tiles.groups, *program.pieces, *program.features, *program.actions}
    return words - GENERAL


def identifiers(path: Path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        for key in ("id", "attr", "arg", "name", "value"):
            if isinstance(name := getattr(node, key, None), str) and name.isidentifier():
                yield from (part.lower() for part in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name))


def test_the_python_knows_no_game():
    words = game_words()
    assert {"baobab", "meeple", "city"} <= words
    found = {(path.name, part) for path in SOURCES for part in identifiers(path) if part.removesuffix("s") in words}
    assert found == set()
