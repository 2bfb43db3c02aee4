import runpy

import pytest

from support import EXAMPLES, PONDS, record, run_json


def test_the_first_game_plays_to_the_end(capsys):
    script = runpy.run_path(str(EXAMPLES / "first_game.py"))
    assert script["game"].finished
    assert "The largest feature is a" in capsys.readouterr().out


@pytest.mark.slow
def test_a_house_rule_is_verified_compared_and_plotted(monkeypatch, folder):
    monkeypatch.setattr("sys.argv", ["try_a_house_rule.py", "greedy"])
    monkeypatch.setenv("MPLBACKEND", "agg")
    script = runpy.run_path(str(EXAMPLES / "try_a_house_rule.py"))
    assert script["score"].b < script["score"].a  # fewer tiles pay fewer points
    assert (folder / "scores.png").read_bytes().startswith(b"\x89PNG")


def test_a_pond_pays_one_a_tile_and_two_a_duck():
    assert run_json("replay", record("place channel 0,-1 0", "place duck-bank 0,-2 180", rules=PONDS))["scores"] == [
        0,
        7,
    ]
