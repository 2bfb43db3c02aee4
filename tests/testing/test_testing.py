import shutil
import subprocess
import sys

import pytest
from hypothesis import find, given, settings

import tilewright
from support import EXAMPLES, PONDS, house_rule, problems, record, tile_set, write
from tilewright.testing import faces, games, positions, tile_sets


def errors(path):
    return [each["message"] for each in problems(path) if each["severity"] == "error"]


@pytest.mark.parametrize("base", ["safari", "classic-river"])
def test_every_face_is_sound(base):
    @settings(max_examples=60)
    @given(faces(base))
    def is_sound(face):
        assert errors(tile_set(f"tiles:\n  drawn: {face}", base)) == []

    is_sound()


def test_faces_reach_beyond_the_box():
    assert find(faces("safari"), lambda face: "N-E-S-W" in face) == "bush N-E-S-W"


@settings(max_examples=15)
@given(tile_sets(EXAMPLES / "ponds" / "tiles.yaml", max_faces=3))
def test_every_tile_set_is_sound(text):
    assert errors(write("drawn.yaml", text)) == []
    assert 1 <= text.count(" x ") <= 3


@settings(max_examples=25)
@given(positions(PONDS, max_turns=20))
def test_a_position_waits_for_a_decision(game):
    assert not game.finished
    assert game.legal_moves()


def test_a_position_shrinks():
    game = find(positions("safari", players=3), lambda game: game.turn >= 3)
    assert (game.turn, len(game.scores)) == (3, 3)


@settings(max_examples=5)
@given(games(tilewright.load(PONDS)))
def test_a_game_is_finished(game):
    assert game.finished


def test_a_failing_rule_comes_with_its_record():
    with pytest.raises(tilewright.RuleError) as raised:
        find(
            games(house_rule("rules:\n  new bad: {when: after place, do: player scores 1 / 0}", PONDS)), lambda _: False
        )
    assert problems(write("found.yaml", raised.value.record))[0]["code"] == "division-by-zero"


def pytest_here(*arguments):
    call = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(call, capture_output=True, text=True, check=False).stdout


@pytest.mark.slow
def test_records_are_collected_only_when_asked():
    record("place end-Z 1,1 270; claim 1,1:N => 3 0", name="good.yaml")
    record("place end-Z 1,1 270; claim 1,1:N => 4 0", name="bad.yaml")
    house_rule("parameters: {meeples: 5}")
    assert "no tests ran" in pytest_here()
    write("pytest.ini", "[pytest]\ntilewright_records = true\n")
    output = pytest_here()
    assert "1 failed, 1 passed" in output
    assert "bad.yaml:7" in output


UNRELATED_TEST = """
import sys

def test_modules():
    ours = [name for name in sys.modules if name.startswith("tilewright")]
    assert sorted(ours) == ["tilewright", "tilewright.testing", "tilewright.testing.plugin"]
    assert not {"hypothesis", "lark", "numpy", "yaml"} & sys.modules.keys()
"""


def test_another_projects_tests_load_only_the_plugin():
    write("test_unrelated.py", UNRELATED_TEST)
    assert "1 passed" in pytest_here()


@pytest.mark.parametrize("package", [tilewright, tilewright.testing])
def test_names_that_load_late_behave_like_others(package):
    assert set(package.__all__) <= set(dir(package))
    assert [getattr(package, name).__name__ for name in package.__all__] == package.__all__
    assert not hasattr(package, "no_such_name")


@pytest.mark.slow
def test_the_examples_pass():
    for folder in ("property-tests", "house-rules"):
        shutil.copytree(EXAMPLES / folder, folder)
    shutil.copy(EXAMPLES / "records" / "recall.yaml", "property-tests")
    assert "5 passed" in pytest_here("--tilewright-records", "property-tests")
