"""docs/files.md lists every limit, with the value that the code has."""

import re

from support import ROOT
from tilewright.reading import limits

# How each one's row begins.
ROWS = {
    "FILE_BYTES": "the size of a file",
    "ICON_PIXELS": "an icon's width",
    "NESTING": "nesting, in YAML",
    "LINES_OF_AN_EFFECT": "lines that one effect",
    "EXTENDS_CHAIN": "an `extends` chain",
    "PLUSES_IN_A_PATH": "`+` signs",
    "DECK_TILES": "tiles in a deck",
    "PLAYERS": "players",
    "THINGS_OF_A_KIND": "tokens",
    "SEGMENTS_ON_A_FACE": "segments",
    "SYMBOLS_ON_A_SEGMENT": "copies of a symbol",
    "EXPANDED_PARTS": "parts of a formula",
    "EXPANDED_NESTING": "nesting, likewise",
    "SMALLEST_NUMBER": "the smallest number",
    "LARGEST_NUMBER": "the largest number",
    "LARGEST_SEED": "the largest seed",
    "LETTERS_IN_A_TRANSLATION": "letters in one entry",
    "FAULTS": "faults",
    "STEPS": "steps",
    "TURNS": "turns",
    "DECISIONS": "decisions",
    "GAMES_IN_A_RUN": "games in `simulate`",
    "GAMES_IN_A_STUDY": "games for a side",
    "SETTINGS_IN_A_SWEEP": "settings",
    "WORKERS": "`--workers`",
    "PLAYOUTS": "playouts",
    "TERRAINS_IN_A_REPORT": "terrains",
    "SMALLEST_PRINTED_SIDE": "the smallest `--size`",
    "LARGEST_PRINTED_SIDE": "the largest `--size`",
}
NO_LIMITS = {"SHARES_OF_A_WIN"}


def test_the_docs_list_every_limit():
    section = (ROOT / "docs" / "files.md").read_text(encoding="utf-8").partition("## Limits")[2]
    rows = re.findall(r"^\| (.+) \| (-?[0-9,]+)( MB)? \|$", section, re.MULTILINE)
    told = {what: int(number.replace(",", "")) * (2**20 if megabytes else 1) for what, number, megabytes in rows}
    assert set(ROWS) == {name for name in vars(limits) if name.isupper()} - NO_LIMITS
    assert len(told) == len(ROWS)
    for name, start in ROWS.items():
        assert [value for what, value in told.items() if what.startswith(start)] == [getattr(limits, name)], name
