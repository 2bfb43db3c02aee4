"""What many tests need: files in the current folder, the commands, and games played out."""

import json
import random
from functools import cache
from pathlib import Path
from textwrap import dedent

from typer.testing import CliRunner

import tilewright
from tilewright.cli.app import app
from tilewright.reading.documents import TILESET, Library
from tilewright.reading.problems import Report
from tilewright.records.files import given_name
from tilewright.tileset.loader import load_tileset

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
HOUSE_RULES = EXAMPLES / "house-rules"
PONDS = (EXAMPLES / "ponds" / "rules.yaml").as_posix()
EXPANSIONS = [
    f"classic-{name}"
    for name in [
        "abbot",
        "traders",
        "dragon",
        "tower",
        "abbey",
        "bridges",
        "hills",
        "king",
        "river-2",
        "siege",
        "phantom",
        "tunnel",
    ]
]

loaded = cache(tilewright.load)


def opened(name):
    library = Library(Report())
    return load_tileset(library.open_stack(given_name(name), Path(), (TILESET,)), library)


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
    return str(name)


def house_rule(body, base="safari", name="rule.yaml"):
    """Its body starts on line 3."""
    return write(name, f"rulebook: Test\nextends: {base}\n" + dedent(body).lstrip("\n"))


def tile_set(body, base="safari", name="set.yaml"):
    """Its body starts on line 3."""
    return write(name, f"tileset: Test\nextends: {base}\n" + dedent(body).lstrip("\n"))


def record(*turns, rules="safari", tokens="", players=2, more="", name="record.yaml"):
    """The tiles are drawn as the turns place them. Turn N is on line 6 + N."""
    placed = [move.split()[1] for turn in turns for move in turn.split(";") if move.split()[:1] == ["place"]]
    draws = f"tiles: [{', '.join(placed)}]" + (f", tokens: [{', '.join(tokens.split())}]" if tokens else "")
    lines = "".join(f"  - {turn}\n" for turn in turns)
    head = f"record: Test\nrules: {rules}\nplayers: {players}\nseed: 0\ndraws: {{{draws}}}\nturns:\n"
    return write(name, head + lines + dedent(more))


def run(*arguments, typed=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)


def run_json(*arguments):
    """The command's one JSON object, with its exit code under "exit"."""
    result = run(*arguments, "--json")
    return {**json.loads(result.stdout), "exit": result.exit_code}


def problems(*arguments):
    return run_json("check", *arguments)["problems"]


def only_problem(*arguments):
    found = problems(*arguments)
    assert len(found) == 1, found
    return found[0]


def play_some(game, chance, decisions=10**9):
    """Random moves, by way of the public API."""
    while not game.finished and decisions:
        moves = game.legal_moves()
        action = chance.choice([*dict.fromkeys(move.action for move in moves), *[None] * game.can_pass])
        game.play(chance.choice([move for move in moves if move.action == action]) if action else "pass")
        decisions -= 1
    return game


def played(rules, seed=0, players=2, decisions=10**9):
    return play_some(loaded(rules).new_game(players=players, seed=seed), random.Random(seed), decisions)
