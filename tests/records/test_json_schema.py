import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from support import ROOT, run
from tilewright.reading.documents import KINDS, STYLE

FOLDERS = ("rulebook", "tiles", "examples", "interpreter")
NAME_TABLE = ROOT / "interpreter/tilewright/records/jcloisterzone/names.yaml"  # no kind of file that users write
FILES = sorted({path for folder in FOLDERS for path in (ROOT / folder).rglob("*.yaml")} - {NAME_TABLE})


class Yaml12(yaml.SafeLoader):
    """Editors read YAML 1.2, in which `on` is text."""


Yaml12.add_constructor(
    "tag:yaml.org,2002:bool", lambda _, node: {"true": True, "false": False}.get(node.value, node.value)
)


def faults(text):
    document = yaml.load(text, Yaml12)
    schema = json.loads(run("schema", next(kind for kind in (*KINDS, STYLE, "translation") if kind in document)).stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    return [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(document)]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_every_file_of_the_project_is_valid(path):
    assert faults(path.read_text(encoding="utf-8")) == []


def test_a_written_record_is_valid():
    run("play", "safari", "--set", "meeples=4", "--record", "game.yaml")
    assert faults(Path("game.yaml").read_text()) == []


@pytest.mark.parametrize(
    "text",
    [
        "rulebook: A\nparamters: {}",
        "rulebook: A\nrules: {bonus: {wen: turn ends}}",
        "tileset: A\nterrains: {swamp: aera}",
        "record: A\nplayers: 9",
    ],
)
def test_a_slip_is_caught(text):
    assert len(faults(text)) == 1


def test_new_points_each_file_at_its_schema():
    run("new", "mine")
    for path in Path("mine").glob("*.yaml"):
        text = path.read_text()
        schema = json.loads((path.parent / text.splitlines()[0].split("$schema=")[1]).read_text())
        assert jsonschema.Draft7Validator(schema).is_valid(yaml.load(text, Yaml12))
