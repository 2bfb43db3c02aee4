"""A piece that a house rule adds, and gives no strength, wins nothing for its owner."""

import random

import pytest

import tilewright
from support import house_rule, record, run_json

DOGS = """
pieces:
  dog: {each: 40}
actions:
  new put:
    menu: act
    choose: {feature: features(new_tile)}
    require: {at home: dog of player in player}
    do: move dog of player from player to feature
"""


def test_alone_in_a_city_it_is_not_paid():
    rules = house_rule(DOGS, "classic")
    saved = record("place E 0,-1 180; put 0,-1:S", rules=f"./{rules}")
    assert run_json("replay", saved)["final"] == [0, 0]


@pytest.mark.parametrize("base", ["classic", "safari", "safari-official"])
def test_a_whole_game_of_them_pays_nothing(base):
    parameters = {} if base == "classic" else {"ranger_points": 0, "starting_tokens": 0}
    game = tilewright.load(house_rule(DOGS, base), parameters=parameters).new_game(seed=3)
    chance = random.Random(3)
    while not game.finished:
        moves = game.legal_moves("put") if game.can_pass else game.legal_moves()
        game.play(chance.choice(moves) if moves else "pass")
    assert any(pieces for _, pieces in game.graph().nodes(data="pieces"))
    assert game.events == ()
