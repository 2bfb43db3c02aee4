"""A JSON Schema for each kind of file, made from the tables that the loaders read.

An editor uses it to complete keys and to catch misspelt ones. It knows only the proper spelling of keys, and nothing
of formulas and faces: those are for `check`.
"""

from collections.abc import Mapping

from tilewright.language import schema, styles, translations
from tilewright.language.schema import FieldSpec, Section, ValueForm
from tilewright.reading import limits
from tilewright.reading.documents import FORMAT, RECORD, RULEBOOK, STYLE, TILESET, TRANSLATION
from tilewright.records import reader
from tilewright.tileset import art, loader
from tilewright.tileset.model import ROLES
from tilewright.translation.grammar import GENDERS

Json = dict[str, object]

_TEXT: Json = {"type": "string"}
_SCALAR: Json = {"type": ["string", "integer", "boolean"]}
_EMPTY: Json = {"type": "null"}
_REMOVE: Json = {"const": "remove"}
_NUMBERS: Json = {"type": ["array", "string", "integer"], "items": {"type": ["integer", "string"]}}
_NAMES: Json = {"type": ["array", "string", "null"], "items": _SCALAR}
_FORMULA: Json = {"type": ["string", "integer", "boolean", "array"]}
_TILE_LINE: Json = {"type": ["string", "integer"], "description": "`COUNT x FACE`, or a new count."}
_TILE_LINES: Json = {"type": ["object", "null"], "additionalProperties": _TILE_LINE}
_WAIVERS: Json = {"type": ["array", "string", "object", "null"], "items": _TEXT}
_FORMAT: Json = {"type": "integer", "minimum": 1, "maximum": FORMAT}


def _fixed_keys(properties: Mapping[str, Json]) -> Json:
    return {"type": "object", "properties": dict(properties), "additionalProperties": False}


def _table(value: Json) -> Json:
    return {"type": ["object", "null"], "additionalProperties": value}


def _described(shapes: Mapping[str, Json], meanings: Mapping[str, str]) -> dict[str, Json]:
    return {key: {**shapes[key], "description": meaning} for key, meaning in meanings.items()}


def _field(field: FieldSpec) -> Json:
    shapes: dict[ValueForm, Json] = {
        ValueForm.FORMULA: _FORMULA,
        ValueForm.EFFECT: {"type": ["string", "array"]},
        ValueForm.WORDS: _SCALAR,
    }
    shape: Json = {"enum": [*field.options, "remove"]} if field.options else shapes.get(field.form, _TEXT)
    return {**shape, "description": field.says}


def _entry(section: Section) -> Json:
    keys = {field.name: _field(field) for field in section.fields}
    keys |= {table.name: _section(table) for table in section.tables}
    for relation in schema.RELATIONS if section.ordered else ():
        keys[relation] = {**_TEXT, "description": f"Puts it just {relation} this {section.noun}."}
    return {"anyOf": [_fixed_keys(keys), _field(section.fields[0]), _REMOVE, _EMPTY]}


def _section(section: Section) -> Json:
    return {**_table(_entry(section)), "description": section.says}


def _rulebook() -> dict[str, Json]:
    settings = {setting.name: {**_entry(setting), "description": setting.says} for setting in schema.GAME_SETTINGS}
    shapes: dict[str, Json] = {
        RULEBOOK: _SCALAR,
        "format": _FORMAT,
        "says": _TEXT,
        "extends": _NAMES,
        "tiles": {"anyOf": [_NAMES, _TILE_LINES]},
        schema.GAME: _fixed_keys(settings),
    }
    shapes |= {section.name: _section(section) for section in schema.SECTIONS}
    shapes[schema.WAIVE.name] = {"anyOf": [shapes[schema.WAIVE.name], _NAMES]}
    return _described(shapes, schema.TOP_KEYS)


def _tileset() -> dict[str, Json]:
    shapes: dict[str, Json] = {
        TILESET: _SCALAR,
        "format": _FORMAT,
        "says": _TEXT,
        "extends": _NAMES,
        "terrains": _table({"enum": list(ROLES)}),
        "symbols": {"anyOf": [_table(_NAMES), _NAMES]},
        "start": {"anyOf": [_table(_TEXT), {"type": "array", "items": _table(_TEXT)}]},
        "tiles": _TILE_LINES,
        "waive": _WAIVERS,
        "colours": _table({"type": ["string", "integer", "null"]}),
        "icons": _table({**_TEXT, "examples": list(art.builtin_icons())}),
        "shapes": _table({"enum": list(art.builtin_shapes())}),
        "styles": _table({"enum": list(art.STYLES)}),
    }
    return _described(shapes, loader.KEYS)


def _record() -> dict[str, Json]:
    shapes: dict[str, Json] = {
        RECORD: _SCALAR,
        "format": _FORMAT,
        "says": _TEXT,
        "rules": _NAMES,
        "fingerprint": {"type": ["string", "number"]},
        "shows": _TEXT,
        "waive": _WAIVERS,
        "players": {
            "type": ["integer", "array", "string"],
            "minimum": 1,
            "maximum": limits.PLAYERS,
            "pattern": ",",
            "items": _SCALAR,
        },
        "seed": {"type": "integer", "minimum": 0},
        "set": _table(_FORMULA),
        "draws": _table(_NAMES),
        "turns": {"type": ["array", "string", "null"], "items": _TEXT},
        "expect": _fixed_keys(_described(dict.fromkeys(reader.EXPECTED, _NUMBERS), reader.EXPECTED)),
    }
    return _described(shapes, reader.KEYS)


def _style() -> dict[str, Json]:
    conditions: Json = {"type": "object", "additionalProperties": {"type": ["string", "boolean", "null"]}}
    habits: Json = {"anyOf": [_TEXT, _EMPTY, conditions, {"type": "array", "items": {"anyOf": [_TEXT, conditions]}}]}
    shapes: dict[str, Json] = {
        STYLE: _SCALAR,
        "format": _FORMAT,
        "says": _TEXT,
        "bot": {**_TEXT, "examples": ["trained", "greedy", "mcts:1000", "random"]},
        "never": habits,
        "always": habits,
        "values": {"type": ["string", "integer"]},
    }
    return _described(shapes, styles.KEYS)


def _translation() -> dict[str, Json]:
    words: Json = {"type": ["string", "null"]}
    forms: dict[str, Json] = {"one": _NAMES, "many": _NAMES, "gender": {"enum": [*GENDERS, None]}, "counted": _NAMES}
    shapes: dict[str, Json] = {
        TRANSLATION: _SCALAR,
        "format": _FORMAT,
        "says": words,
        "nouns": _table({"anyOf": [words, _fixed_keys(_described(forms, translations.NOUN_KEYS))]}),
        "names": _table(words),
        "sentences": _table(words),
    }
    return _described(shapes, translations.KEYS)


def json_schema(kind: str) -> Json:
    keys = {RULEBOOK: _rulebook, TILESET: _tileset, RECORD: _record, STYLE: _style, TRANSLATION: _translation}[kind]()
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"Tilewright {kind}",
        **_fixed_keys(keys),
        "required": [kind],
    }
