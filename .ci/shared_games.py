"""Holds the project to the games and tile lists in a folder that is not part of it: shared_games.py FOLDER."""

import json
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from typer.testing import CliRunner

from tilewright.cli.app import app
from tilewright.reading.problems import Report
from tilewright.records.files import open_program
from tilewright.tileset.geometry import SLOTS
from tilewright.tileset.jcloisterzone.importer import import_file
from tilewright.tileset.model import GROUND, Face

ENGINES = ("reference", "native")
SETS = {"classic.txt": "classic", "inns.txt": "classic-inns", "river.txt": "classic-river"}


def game_fault(path: Path, engine: str) -> str | None:
    result = CliRunner().invoke(app, ["replay", str(path), "--json", "--engine", engine], catch_exceptions=False)
    problems = json.loads(result.stdout)["problems"]
    if "reference engine" in result.stderr:
        return result.stderr
    if path.parent.name == "illegal":
        return refusal_fault(path, problems[0]) if problems else "it is not refused"
    return problems[0]["message"] if problems else None


def typed_fault(path: Path) -> str | None:
    """Without its `draws`, a game must come to just what it does with them."""
    text = re.sub(r"^draws:.*\n(?:[ \t]+.*\n)*", "", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    with tempfile.TemporaryDirectory() as folder:
        typed = Path(folder, path.name)
        typed.write_text(text, encoding="utf-8")
        runs = [CliRunner().invoke(app, ["replay", str(each), "--json"]) for each in (path, typed)]
    whole, inferred = (json.loads(run.stdout) for run in runs)
    if runs[1].exit_code:
        return inferred["problems"][-1]["message"]
    differing = [key for key in ("scores", "final", "finished") if whole[key] != inferred[key]]
    return f"without its draws, it differs in {differing}" if differing else None


def typed_case_fault(path: Path) -> str | None:
    """Its first line has the scores that are wanted."""
    wanted = re.search(r"Wanted: scores ([0-9 ]+)", path.read_text(encoding="utf-8"))[1]
    scores = json.loads(CliRunner().invoke(app, ["replay", str(path), "--json"]).stdout).get("scores")
    return None if scores == list(map(int, wanted.split())) else f"its scores are {scores}"


def file_fault(path: Path) -> str | None:
    result = CliRunner().invoke(app, ["check", str(path), "--json"], catch_exceptions=False)
    errors = [problem for problem in json.loads(result.stdout)["problems"] if problem["severity"] == "error"]
    return errors[0]["message"] if errors else None


def refusal_fault(path: Path, problem: dict) -> str | None:
    lines = path.read_text(encoding="utf-8").splitlines()
    turns = [number for number, line in enumerate(lines, 1) if line.startswith("  - ")]
    if problem["line"] == turns[-1] and f"turn {len(turns)}:" in problem["message"]:
        return None
    return f"it is refused before its last turn: {problem['message']}"


def listed_fields(text: str, face: Face) -> list[tuple[list[str], list[int]]]:
    """Each field's half-sides, and the areas that it borders."""
    fields = []
    for halves, beside in re.findall(r"field ?((?:[NESW]{3}-?)*)(?: ?beside ([NESW-]+))?", text):
        areas = {face.owners[SLOTS.index(side)] for side in beside.split("-") if side}
        fields.append((sorted(filter(None, halves.split("-"))), sorted(areas)))
    return [] if "no field" in text else sorted(fields)


def field_faults(folder: Path) -> dict[str, str | None]:
    faults = {}
    for file, rules in SETS.items():
        tiles = open_program(rules).tileset.every_tile
        for id, text in re.findall(r"^([^#:\n]+): (.+)$", (folder / file).read_text(encoding="utf-8"), re.MULTILINE):
            face = tiles[id.replace("start ", "start:")].face
            ground = [segment for segment in face.segments if segment.role == GROUND]
            derived = sorted((sorted(SLOTS[slot] for slot in s.contacts), sorted(s.beside)) for s in ground)
            if "field" in text:
                faults[f"{file} {id}"] = None if derived == listed_fields(text, face) else f"its fields are {derived}"
    return faults


def deck_of(rules: str) -> Counter[str]:
    """How many there are of each face, whatever its id and rotation. The start square counts apart."""
    tiles = open_program(rules).tileset
    looks = Counter(min(repr(face.look) for face in tiles.tiles[id].faces.values()) for id in tiles.deck)
    return looks + Counter(f"start {tile.face.look}" for tile in tiles.start.values())


def imported_deck(path: Path, sets: Sequence[str] = (), start: str | None = None) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "imported.yaml")
        saved.write_text(import_file(path, sets, start, Report()).text, encoding="utf-8")
        return deck_of(f"classic+{saved}")


def import_fault(path: Path) -> str | None:
    deck = imported_deck(path)
    if "basic" in path.name and deck != deck_of("classic"):
        return "its tiles are not those of `classic`"
    if path.name == "river.xml":
        # Each box has 12 tiles. Together they need only one spring and one lake.
        both = imported_deck(path, ["river/1:1", "river/2:1"], start="RI/s")
        if both.total() != 22:
            return f"River I with River II has {both.total()} tiles"
    return None


def main(shared: Path) -> int:
    if not (shared / "games").is_dir():
        print(f"{shared} has no games, so none is replayed")
        return 0
    paths = sorted([*shared.glob("games/*/*.yaml"), *shared.glob("released/games/*.yaml")])
    tile_files = sorted([*shared.glob("jcloisterzone/*.xml"), *shared.glob("scenarios/tiles/*.xml")])
    results = {
        "replays": {f"{path} ({engine})": game_fault(path, engine) for engine in ENGINES for path in paths},
        "files written for the release": {path: file_fault(path) for path in sorted(shared.glob("released/*.yaml"))},
        "games without their draws": {
            f"{path} (typed)": typed_fault(path) for path in sorted(shared.glob("games/real/*.yaml"))
        },
        "typed games": {path: typed_case_fault(path) for path in shared.glob("cases/reading/typed-game.yaml")},
        "faces": field_faults(shared / "tiles"),
        "imports": {path: import_fault(path) for path in tile_files},
    }
    faults = {name: fault for kind in results.values() for name, fault in kind.items() if fault}
    for name, fault in faults.items():
        print(f"{name}: {fault}")
    counts = ", ".join(f"{len(kind)} {label}" for label, kind in results.items())
    print(f"{counts}: {len(faults)} failed")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
