import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import Phase, find, given, settings

import tilewright
from support import EXAMPLES, PONDS, house_rule, problems, record, tile_set, write
from tilewright.testing import faces, fired, games, positions, tile_sets


def errors(path):
    return [each["message"] for each in problems(path) if each["severity"] == "error"]


@pytest.mark.slow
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


@pytest.mark.slow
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


def failure_of(claim, strategy):
    """With the default health checks, as in a user's test."""
    plain = settings(max_examples=15, suppress_health_check=[], phases=[Phase.generate])
    with pytest.raises(AssertionError) as raised:
        plain(given(strategy)(claim))()
    return raised.value


def test_a_false_claim_about_scoring_fails_with_a_record():
    seen = []

    def holes_are_never_filled(game):
        seen.append(game)
        assert all(event.rule != "pay-hole" for event in game.events)

    notes = failure_of(holes_are_never_filled, games("safari")).__notes__
    (text,) = (note for note in notes if "record:" in note)
    assert tilewright.replay(write("failed.yaml", text)).events == seen[-1].events


@pytest.mark.parametrize("bots", [None, "verify", "random", ["greedy", "random"]])
def test_each_way_of_playing_gives_games_that_replay(bots):
    @settings(max_examples=8)
    @given(games(PONDS, bots=bots))
    def replays(game):
        again = tilewright.replay(write("game.yaml", game.to_record()))
        assert (again.finished, again.scores) == (True, game.scores)

    replays()


@settings(max_examples=8)
@given(positions(PONDS, bots="verify"))
def test_a_position_can_be_played_on_and_taken_back(game):
    before = game.to_record()
    moves = 0
    while not game.finished:
        game.play(game.legal_moves()[-1])
        moves += 1
    for _ in range(moves):
        game.undo()
    assert game.to_record() == before


def test_a_rule_fires_only_when_its_condition_holds():
    rules = house_rule(
        "rules:\n"
        "  new always: {when: after place, do: player scores 0}\n"
        "  new second: {when: after place, if: turn_number == 2, do: player scores 0}\n"
        "  new never: {when: after place, if: turn_number == 9, do: player scores 0}",
        PONDS,
    )
    game = tilewright.replay(record("place channel 0,-1 0", "place duck-bank 0,-2 180", rules=rules))
    counts = fired(game)
    assert [counts[name] for name in ("place", "always", "second")] == [2, 2, 1]
    assert ("never", 0) in counts.items()
    game.undo()
    assert fired(game)["second"] == 0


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


TWO_PROPERTIES = """
from hypothesis import given, settings
from tilewright.testing import games

def few(test):
    return settings(max_examples=3, deadline=None)(given(games("mine.yaml", bots="random"))(test))

@few
def test_true(game):
    assert game.finished

@few
def test_false(game):
    assert not game.finished
"""


@pytest.mark.slow
def test_pytest_names_what_never_fired_and_prints_the_game_that_failed():
    shutil.move(
        house_rule("rules:\n  new idle: {when: after place, if: turn_number < 0, do: player scores 1}", PONDS),
        "mine.yaml",
    )
    write("test_mine.py", TWO_PROPERTIES)
    output = pytest_here()
    assert re.search(r"test_true: in 3 games, never fired: .*idle", output)
    text = re.search(r"`tilewright replay` -+\n(.*?)\n=====", output, re.DOTALL)[1]
    assert tilewright.replay(write("failed.yaml", text)).finished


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
