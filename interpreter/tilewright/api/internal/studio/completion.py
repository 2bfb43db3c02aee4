"""For the editor: a file's faults, and the words that can be completed."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from tilewright.api.internal.design import glossary
from tilewright.language import builtins, schema
from tilewright.language.events import ANY_FEATURE, MOMENTS, OF_FEATURES, POINTS_SCORED
from tilewright.language.loader import base_of
from tilewright.language.program import Program
from tilewright.language.properties import Property
from tilewright.language.syntax import RESERVED, rules_parser
from tilewright.reading.documents import KINDS, RULEBOOK, Library
from tilewright.reading.problems import Problem, TilewrightError
from tilewright.records.checking import check_file
from tilewright.records.files import given_name
from tilewright.records.json_schema import json_schema
from tilewright.tileset.model import TileSet

Json = dict[str, Any]


def check(path: str, library: Library) -> tuple[tuple[Problem, ...], Json]:
    """The faults; and if none is an error, the file's names, and as `base` the path of the game that it changes."""
    try:
        checked = check_file(path, None, [], library)
    except TilewrightError as error:
        return error.problems, {}
    names = {
        **(_of_tiles(checked.tileset) if checked.tileset else {}),
        **(_of_rules(checked.program) if checked.program else {}),
    }
    if checked.program and (document := library.open(given_name(path), Path(), KINDS)).kind == RULEBOOK:
        names["base"] = base_of([document], library)[-1].path
    return library.report.problems, {"summary": checked.summary, **names}


def _of_tiles(tileset: TileSet) -> Json:
    words = {"terrain": tileset.terrains, "symbol": tileset.symbols, "group of symbols": tileset.groups}
    return {
        "words": [{"label": name, "detail": noun} for noun, names in words.items() for name in names],
        "tiles": list(tileset.tiles),
    }


def _of_rules(program: Program) -> Json:
    """`entries` are the keys that a house rule can change, by the keys that lead to them."""
    nouns = {section.name: section.noun for section in schema.SECTIONS if section not in schema.CLAIMS}
    entries = defaultdict(list)
    names = []
    for each in program.passages:
        brackets = f"({', '.join(each.parameters)})" if each.parameters else ""
        entries[f"actions/{each.within}/{each.section}" if each.within else each.section].append(each.name + brackets)
        if each.section in nouns and each.section != schema.RULES.name:
            names.append({"label": each.name, "detail": f"{brackets} {nouns[each.section]}".strip()})
    events = [*MOMENTS, POINTS_SCORED]
    events += [f"{kind} {event}" for event in OF_FEATURES for kind in (*program.features, ANY_FEATURE)]
    events += [
        f"{when} {name}"
        for when in schema.RELATIONS
        for name in (*program.actions, *(e.partition("(")[0] for e in entries["procedures"]))
    ]
    return {
        "names": names,
        "entries": entries,
        "events": events,
        "players": list(program.players),
        "glossary": list(glossary.names(program)),
    }


def language() -> Json:
    spelt = (terminal.pattern.value for terminal in rules_parser().terminals)
    return {
        "keywords": sorted({*(word for word in spelt if word.isalpha()), *RESERVED, "new", "it", "true", "false"}),
        "builtins": [
            {
                "label": name,
                "detail": each[0].signature[len(name) :],
                "info": "\n".join(f"{b.signature}: {b.says}" for b in each),
            }
            for name, each in builtins.BY_NAME.items()
            if name[0].isalpha() and name not in RESERVED
        ],
        "glossary": glossary.keywords(),
        "properties": [{"label": each.label, "info": each.value} for each in Property],
        "schemas": {kind: json_schema(kind) for kind in KINDS},
    }
