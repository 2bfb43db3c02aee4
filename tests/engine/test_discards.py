"""A tile that leaves the game is told everywhere, and the scoring events stay as they were."""

import pytest

import tilewright
from support import house_rule, only_problem, run, run_json, write

TOLD = "turn 3   p1  tile C leaves the game: it was drawn and fits nowhere"


@pytest.fixture
def game_with_a_discard():
    """Turn 2 closes the only city, so the all-city tile C fits nowhere."""
    return write(
        "game.yaml",
        """
        record: A discard
        rules: classic
        draws: {tiles: [U, E, C, K]}
        turns:
          - place U 1,0 0
          - place E 0,-1 180
          - place K 1,1 270
        """,
    )


@pytest.mark.parametrize("command", ["replay", "play"])
def test_the_commands_tell_of_it(game_with_a_discard, command):
    assert run(command, game_with_a_discard).stdout.count(TOLD) == 1
    found = run_json(command, game_with_a_discard)
    first = found["discards"][0]
    assert (first["turn"], first["player"], first["tile"], first["rule"]) == (3, 1, "C", "draw")
    assert all(event["points"] for event in found["events"])


def test_python_is_told_and_undo_takes_it_back(game_with_a_discard):
    game = tilewright.replay(game_with_a_discard)
    assert [discard.tile for discard in game.discards] == ["C"]
    assert game.events == ()
    while game.turn > 2:
        game.undo()
    assert game.discards == ()


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        ('move tile("C") from tiles to box', [(1, "C", "")]),
        ('move every tile("A") from tiles to box for "{len(tiles)} is too many"', [(1, "A", "71 is too many")] * 2),
        ('move tile("C") from tiles to hand(last(players))\ndraw 1 from hand(last(players)) to box', [(2, "C", "")]),
        ('move tile("C") from tiles to box\nmove everything from box to box', [(1, "C", "")]),
        ('move tile("C") from tiles to player\nmove meeple of player from player to box', []),
    ],
)
def test_every_way_into_the_box_is_a_discard(effect, told):
    lines = effect.replace("\n", "\n      ")
    rules = house_rule(f"rules:\n  new thin:\n    when: game starts\n    do: |\n      {lines}\n", "classic")
    discards = tilewright.load(rules).new_game(seed=1).discards
    assert [(each.player, each.tile, each.why) for each in discards if each.turn == 0] == told


@pytest.mark.parametrize("move", ['tile("C") from tiles to player', "meeple of player from player to box"])
def test_a_reason_that_nobody_would_see_is_refused(move):
    rules = house_rule(f'rules:\n  new thin:\n    when: game starts\n    do: move {move} for "why"\n', "classic")
    assert "only tiles that go to the `box`" in only_problem(rules)["message"]
