"""The public surface of whichever Tilewright is imported, as plain data.

After a release, run this with that release on PYTHONPATH to rewrite released.json.
It uses nothing but the public surface itself, the Typer app and the built-in YAML files.
"""

import contextlib
import dataclasses
import enum
import inspect
import json
import tempfile
import typing
from functools import cache
from pathlib import Path

import typer
import yaml
from typer.testing import CliRunner

import tilewright
import tilewright.testing
from tilewright.cli.app import app

RELEASED = Path(__file__).with_name("released.json")

# ---- Commands


def commands(command=None, name="tilewright"):
    """For each command, what a call may hold and what it must."""
    command = command or typer.main.get_command(app)
    hints = typing.get_type_hints(command.callback) if command.callback else {}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    accepts = []
    needs = []
    for parameter in command.params:
        if parameter in arguments:
            spellings = [f"argument {arguments.index(parameter) + 1}"]
        else:
            spellings = [*parameter.opts, *parameter.secondary_opts]
        for spelling in spellings:
            accepts += _uses(spelling, parameter, hints.get(parameter.name))
        if parameter.required:
            needs.append(spellings[0])
    found = {name: {"accepts": accepts, "needs": needs}}
    for word, subcommand in getattr(command, "commands", {}).items():
        found |= commands(subcommand, f"{name} {word}")
    return found


def _uses(spelling, parameter, hint):
    if getattr(parameter, "is_flag", False):
        return [spelling]
    uses = [f"{spelling} VALUE"]
    if parameter.multiple or parameter.nargs == -1:
        uses.append(f"{spelling} VALUE, repeated")
    for kind in (hint, *typing.get_args(hint)):
        if isinstance(kind, enum.EnumType):
            uses += [f"{spelling} {member.value}" for member in kind]
    return uses


# ---- Python

_SPECIAL_METHODS = ("__copy__", "__deepcopy__", "_repr_svg_", "__hash__")


def python_names():
    """For each public name and member, what its user may count on and what a call must give."""
    found = {}
    for module in (tilewright, tilewright.testing):
        for name in module.__all__:
            value = getattr(module, name)
            path = f"{module.__name__}.{name}"
            found |= _class(path, value) if inspect.isclass(value) else {path: _function(value)}
    return found


def _class(path, cls):
    ancestors = [base.__name__ for base in cls.__mro__[1:-1]]
    found = {path: {"accepts": [f"is a {name}" for name in ancestors], "needs": []}}
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    for name in dict.fromkeys([*fields, *dir(cls)]):
        member = getattr(cls, name, None)
        is_public = not name.startswith("_") or (name in _SPECIAL_METHODS and member)
        if is_public and not hasattr(BaseException if issubclass(cls, BaseException) else (), name):
            found[f"{path}.{name}"] = _function(member)
    if issubclass(cls, BaseException) or cls is tilewright.Event:  # the others come only from Tilewright
        found[f"{path}.__init__"] = _function(cls.__init__)
    return found


def _function(value):
    if not callable(value):
        return {"accepts": ["is read as an attribute"], "needs": []}
    accepts = ["is called"]
    needs = []
    for position, parameter in enumerate(inspect.signature(value).parameters.values()):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if parameter.kind is not parameter.KEYWORD_ONLY:
            accepts.append(f"{parameter.name} at position {position}")
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            accepts.append(f"{parameter.name} by keyword")
        if parameter.default is parameter.empty:
            needs.append(parameter.name)
    return {"accepts": accepts, "needs": needs}


# ---- Built-in rulebooks and tile sets

# Within an entry, only these hold names. The rest is formulas, prose and settings.
_NAMED_PARTS = ("choose", "given", "require")


@cache
def builtin_names(root):
    """For each file, the names that a house rule can use, change or remove."""
    files = sorted([*root.glob("rulebook/*.yaml"), *root.glob("tiles/*.yaml")])
    files = [path for path in files if "." not in path.stem]  # not their translations
    return {path.relative_to(root).as_posix(): sorted(_names_in(path)) for path in files}


def _names_in(path):
    """With those that it inherits, so that a name may move to a file that this one extends."""
    document = yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader)
    names = _names_in(path.with_stem(document["extends"])) if "extends" in document else set()
    for section, entries in document.items():
        if isinstance(entries, dict):
            for key, entry in entries.items():
                names |= set(_entry_names(section, key, entry))
    return names


def _entry_names(section, key, entry):
    name = f"{section}: {_bare(key)}"
    yield name
    if section == "symbols" and isinstance(entry, list):
        yield from (f"{name}: {symbol}" for symbol in entry)
    if isinstance(entry, dict):
        if "menu" in entry:
            yield f"{name}: menu: {entry['menu']}"
        for part in _NAMED_PARTS:
            yield from (f"{name}: {part}: {_bare(inner)}" for inner in entry.get(part, ()))


def _bare(key):
    """`new f(a, b)` is `f(_, _)`, and `tile (a label)` is `tile`."""
    name, _, rest = key.removeprefix("new ").partition("(")
    if not rest or name.endswith(" "):
        return name.strip()
    return f"{name}({', '.join('_' for _ in rest.split(','))})"


# ---- JSON

_FILES = {
    "few.yaml": """
tileset: Few
terrains: {field: ground, road: path}
start: {"0,0": road E-W}
symbols: {sign: [stop, go]}
tiles: {straight: 3 x road E-W with go, end: 3 x road E with stop}
""",
    "more.yaml": "tileset: More\nextends: ./few.yaml\ntiles: {bend: 1 x road E-S}",
    "small.yaml": """
rulebook: Small
tiles: ./few.yaml
parameters: {worth: 1}
game:
  players: 2 to 2
  over: len(tiles) == 0
  winners: p for p in players if score(p) == max(score(q) for q in players)
bags: {tiles: deck}
hands: {hand: {holds: tiles}}
features: {road: {complete: open_sides(it) == 0}}
turn:
  draw: draw 1 from tiles to hand(player)
  lay: player must place
actions:
  place:
    choose: {tile: hand(player), square: frontier, rotation: rotations}
    require: {it fits: "fits(tile, square, rotation)"}
    do: lay tile from hand(player) on square turned rotation
rules:
  pay: {when: after place, do: player scores worth}
  pay-at-end: {when: game ends, do: "for p in players: p scores 1"}
  never: {when: after place, if: len(tiles) > 99, do: player scores worth}
reachable:
  a tile is laid: len(tiles) < 6
""",
    "wave.yaml": """
rulebook: Wave
extends: ./small.yaml
actions:
  new wave: {do: player scores 1}
turn:
  new wave: player may wave
""",
    "louder.yaml": "rulebook: Louder\nextends: ./small.yaml\nactions: {wave: {do: player scores 2}}",
    "double.yaml": "rulebook: Double\nextends: ./small.yaml\nparameters: {worth: 2}",
    "triple.yaml": "rulebook: Triple\nextends: ./small.yaml\nparameters: {worth: 3}",
    "broken.yaml": """
rulebook: Broken
extends: ./small.yaml
invariants:
  nobody scores: all(score(p) == 0 for p in players)
""",
    "stops.yaml": "rulebook: Stops\nextends: ./small.yaml\nrules: {pay: {do: player scores 1 / (len(tiles) - 4)}}",
    "typo.yaml": "rulebook: Typo\nextends: safari\nparameters: {ranger_pionts: 2}",
    "game.yaml": """
record: Game
rules: ./small.yaml
draws: {tiles: [straight]}
turns:
  - place straight 1,0 0
""",
    "doubled.yaml": """
record: Doubled
rules: ./double.yaml
draws: {tiles: [straight]}
turns:
  - place straight 1,0 0 => 2 0
""",
    "one.xml": '<d><tile id="T" author="A"><city>N</city></tile></d>',
}

_FEW_GAMES = "--games 4 --bots random --engine reference --workers 1"
_SHORT_SEARCH = "--games 40 --workers 1"
CALLS = (
    "new started",
    "check small.yaml",
    "check typo.yaml",
    "rules small.yaml",
    "rules double.yaml",
    "play small.yaml --bots random --seed 1 --engine reference --record played.yaml",
    "play stops.yaml --bots random --seed 1 --engine reference",
    "replay game.yaml --engine reference",
    "replay missing.yaml",
    "moves game.yaml",
    f"simulate small.yaml {_FEW_GAMES}",
    f"compare small.yaml wave.yaml {_FEW_GAMES} --skill --detect mean_score=2 --csv games.csv",
    f"sweep small.yaml --vary worth=1..2 --target mean_score=4 {_FEW_GAMES} --csv games.csv",
    "tiles report more.yaml --rules small.yaml --games 2 --engine reference",
    "tiles draw few.yaml -o few.svg",
    "tiles import one.xml -o one.yaml",
    f"verify small.yaml --mutate {_SHORT_SEARCH}",
    f"verify broken.yaml+wave.yaml {_SHORT_SEARCH}",
    f"verify double.yaml+triple.yaml {_SHORT_SEARCH}",
    f"verify wave.yaml+louder.yaml {_SHORT_SEARCH}",
    f"verify double.yaml --against small.yaml {_SHORT_SEARCH}",
)

_KINDS = {dict: "object", list: "list", str: "text", bool: "boolean", int: "number", float: "number"}


def json_keys(call):
    """The kind of value at each path, and the columns of a CSV. It writes files in the current folder."""
    for name, text in _FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    result = CliRunner().invoke(app, [*call.split(), "--json"], catch_exceptions=False)
    found = {"exit code": str(result.exit_code)}
    _add_paths(found, "", json.loads(result.stdout))
    if "--csv" in call:
        header = Path("games.csv").read_text(encoding="utf-8-sig").splitlines()[0]
        found |= {f"CSV column {name}": "text" for name in header.split(",")}
    return found


def _add_paths(found, path, value):
    found[path] = _KINDS.get(type(value)) or found.get(path)
    if isinstance(value, dict):
        for key, inner in value.items():
            _add_paths(found, f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            _add_paths(found, f"{path}[]", inner)


def _in_a_new_folder(call):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        return json_keys(call)


if __name__ == "__main__":
    surface = {
        "commands": commands(),
        "python": python_names(),
        "builtin": builtin_names(Path(tilewright.__file__).parents[2]),
        "json": {call: _in_a_new_folder(call) for call in CALLS},
    }
    RELEASED.write_text(json.dumps(surface, indent=1) + "\n", encoding="utf-8")
