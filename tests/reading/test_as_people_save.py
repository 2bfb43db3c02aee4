"""A file saved by Windows or a word processor, or typed loosely, gives the same result as a clean one."""

import re
import unicodedata

import pytest

from support import run_json, write

CLEAN = {
    "tiles.yaml": """\
tileset: Прайд
extends: safari
symbols:
  animal: [ёж]
tiles:
  big-roost: 3 x bush N-E with ёж, 2 bird; trail S to bush with lion
  cap-M: 4
""",
    "rules.yaml": """\
rulebook: Debts
extends: safari
tiles: ./tiles.yaml
parameters:
  ranger_points: 2 - 7
  species_points: [0, 1, 3, 6, 10, 15, 21]
rules:
  new pride:
    when: trail completed
    if: lion in it
    do: |
      for p in leaders(it):
        p scores 20
""",
    "record.yaml": """\
record: Two turns
rules: ./rules.yaml
players: 2
draws:
  tiles: [big-roost, big-roost]
  tokens: [ёж, zebra, zebra, zebra]
turns:
  - place big-roost 3,0 90; return-ranger 3,-1; claim 3,0:W; boost 3,0:W ёж => 21 0
  - place big-roost 2,-1 180; claim 2,-1:S => 21 0
expect:
  final: [22, 6]
""",
}
# Turn 1: -5 for the ranger, 6 for three species, 20 for the lion. At the end: a hedgehog and three birds; the tokens.
EXPECTED = {"problems": [], "scores": [21, 0], "final": [22, 6]}


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines()).encode()


def replacing(*pairs):
    def change(text):
        for pattern, replacement in pairs:
            text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
        return text.encode()

    return change


WAYS = {
    "clean": str.encode,
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "decomposed letters": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no last line break": lambda text: text.rstrip().encode(),
    "trailing spaces": each_line(lambda line: line + " \t "),
    "blank lines": each_line(lambda line: line + "\n"),
    "comments": each_line(lambda line: line + "  # a note"),
    "document marks": lambda text: f"---\n{text}...\n".encode(),
    "a Markdown fence": lambda text: f"```yaml\n{text}```\n".encode(),
    "full-width letters": replacing(("safari", "ｓａｆａｒｉ"), ("20", "２０")),
    "no-break spaces": replacing((" ", "\u00a0")),
    "en dashes": replacing(("-", "–")),
    "minus signs": replacing((r"-(?=\d)| - (?=\d)", " −"), (", −", ",−")),
    "bullets": replacing((r"^  - ", "  • ")),
    "capitals": lambda text: re.sub(r"(?<![/.\w])\w+(?![\w.])", lambda word: word[0].upper(), text).encode(),
    "capital keys": replacing((r"^( *)([a-z])(?=\w*:)", lambda key: key[0].upper())),
    "sides with spaces": replacing(("N-E", "N E"), ("3 x", "3x")),
    "sides with plus": replacing(("N-E", "n+e"), ("3 x", "3×"), ("2 bird", "2 birds")),
    "spaces in squares": replacing((r"(?<=\d),(?=-?\d)", ", ")),
    "deeper indents": replacing((r"^ +", lambda indent: indent[0] * 2)),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_result_is_the_same(way):
    for name, text in CLEAN.items():
        write(name, WAYS[way](text))
    result = run_json("replay", "record.yaml")
    assert {key: result.get(key) for key in EXPECTED} == EXPECTED


def test_what_yaml_would_take_for_booleans_and_numbers_stays_as_written():
    write("tiles.yaml", "tileset: no\nextends: safari\ntiles:\n  no: 010 x baobab\n  on: baobab\n  010: baobab")
    lines = "".join(f"  - place {id} 0,-{n} 0\n" for n, id in enumerate(["on", "010", *["no"] * 10], 1))
    text = f"record: 2:1\nrules: [safari, ./tiles.yaml]\ndraws:\n  tiles: [on, 010{', no' * 10}]\nturns:\n{lines}"
    assert run_json("replay", write("record.yaml", text))["problems"] == []
