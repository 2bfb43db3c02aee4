"""A program written against the release keeps working. Additions pass here, and removals fail.

The expected values in released.json come from the release itself: see surface.py.
"""

import json
import subprocess
import sys
import urllib.request

import pytest

import tilewright
from browsing import studio
from release import surface
from support import ROOT, house_rule, record, write

RELEASED = json.loads(surface.RELEASED.read_text(encoding="utf-8"))


def breaks(released, current):
    """What a caller could use and no longer can, and what it must give and did not have to."""
    found = [f"{name} is gone" for name in released if name not in current]
    for name in released.keys() & current.keys():
        before = released[name]
        after = current[name]
        found += [f"{name} lost: {use}" for use in before["accepts"] if use not in after["accepts"]]
        found += [f"{name} needs: {need}" for need in after["needs"] if need not in before["needs"]]
    return found


def test_only_a_removal_or_a_new_demand_is_a_break():
    before = {"f": {"accepts": ["a", "b"], "needs": ["a"]}}
    assert breaks(before, {"f": {"accepts": ["a", "b", "c"], "needs": []}, "g": {}}) == []
    assert breaks(before, {"f": {"accepts": ["a", "c"], "needs": ["a", "c"]}}) == ["f lost: b", "f needs: c"]
    assert breaks(before, {}) == ["f is gone"]


def test_commands_flags_and_arguments():
    assert breaks(RELEASED["commands"], surface.commands()) == []


def test_python_names_and_signatures():
    assert breaks(RELEASED["python"], surface.python_names()) == []


def test_the_attributes_of_errors_and_of_the_graph():
    rules = house_rule("rules:\n  new fails: {when: game starts, do: 'for p in players: p scores 1 / score(p)'}")
    with pytest.raises(tilewright.RuleError) as raised:
        tilewright.load(rules).new_game(seed=1)
    assert isinstance(raised.value.problems[0], tilewright.Problem)
    assert "record:" in raised.value.record
    graph = tilewright.load("classic").new_game(seed=1).graph()
    assert {"square", "terrain", "tile", "symbols", "pieces"} <= graph.nodes["0,0:N"].keys()


@pytest.mark.parametrize("file", RELEASED["builtin"])
def test_the_names_in_a_built_in_file(file):
    assert set(RELEASED["builtin"][file]) - set(surface.builtin_names(ROOT)[file]) == set()


@pytest.mark.parametrize(
    "call", [pytest.param(call, marks=[pytest.mark.slow] if "--mutate" in call else []) for call in RELEASED["json"]]
)
def test_json_keys(call):
    released = RELEASED["json"][call]
    current = surface.json_keys(call)
    # Where there is nothing to give, a list of texts can be empty and a value can be null.
    keys = [path for path, kind in released.items() if not (path.endswith("[]") and kind == "text")]
    assert [path for path in keys if path not in current] == []
    changed = [path for path, kind in released.items() if kind and current.get(path) not in (kind, None)]
    assert changed == []


@pytest.mark.slow
@pytest.mark.parametrize("asking", ["--tilewright-records", "--override-ini=tilewright_records=true"])
def test_the_pytest_plugin(asking):
    """It has one option, one setting and no fixtures."""
    write("pytest.ini", "[pytest]")
    record("place end-E 1,1 270")
    result = subprocess.run([sys.executable, "-m", "pytest", "-v", asking], capture_output=True, text=True)
    assert "record.yaml::replay PASSED" in result.stdout


def test_the_one_public_route_is_the_studios_page():
    with studio("my-rules") as address, urllib.request.urlopen(address) as response:
        assert response.headers.get_content_type() == "text/html"
