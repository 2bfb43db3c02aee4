import runpy

from support import EXAMPLES, PONDS, record, run_json


def test_the_first_game_plays_to_the_end(capsys):
    script = runpy.run_path(str(EXAMPLES / "first_game.py"))
    assert script["game"].finished
    assert "The largest feature is a" in capsys.readouterr().out


def test_a_pond_pays_one_a_tile_and_two_a_duck():
    assert run_json("replay", record("place channel 0,-1 0", "place duck-bank 0,-2 180", rules=PONDS))["scores"] == [
        0,
        7,
    ]
