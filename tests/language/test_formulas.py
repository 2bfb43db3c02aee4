"""What formulas come to, as docs/language.md and docs/builtins.md define them."""

import re

import pytest

import tilewright
from support import PONDS, house_rule, run
from tilewright.engine.functions import FUNCTIONS
from tilewright.language.builtins import BUILTINS

# Three tiles: a closed pond with a duck on 0,0 and 0,-1, and an open bay (north and east) on 1,0.
TABLE = """
pieces:
  new boat: {each: 2}
  new buoy: {shared: 1}
features:
  grass: {}
  jetty: {on: point}
rules:
  new set-the-table:
    when: game starts
    do: |
      lay tile("duck-bank") from tiles on square(0, -1) turned 180
      lay tile("bay") from tiles on square(1, 0) turned 0
      let home = first(features(square(0, 0), N))
      let bay = first(features(square(1, 0), N))
      move boat from last(players) to home
      move buoy from box to square(5, 5)
      build jetty on first(points(square(1, 0))) as pier
      complete features
      first(players) scores 1000 for "{FORMULA}"
"""

CASES = {
    "2 + 3 * 4": "14",
    "(2 + 3) × 4": "20",
    "10 - 3 - 2": "5",
    "7 / 2": "3",
    "-7 / 2": "-4",
    "-7 % 3": "2",
    "010": "10",
    "abs(3 - 5)": "2",
    "1 < 2 and 2 <= 2 and 3 > 2 and 3 >= 3 and 1 != 2": "true",
    "not true or yes": "true",
    "false and 1 / 0 == 0": "false",
    "1 if false else 2 if no else 3": "3",
    "[5, 6, 7][1]": "6",
    "[1] + [2, 3]": "1, 2, 3",
    "[n * n for n in range(1, 4) if n != 2]": "1, 9, 16",
    "[10 * a + b for a in [1, 2] for b in [3, 4]]": "13, 14, 23, 24",
    "sum(n for n in range(1, 100))": "5050",
    "sum(range(1, 0))": "0",
    "min(4, 2, 9) + max([1, 7])": "9",
    "sorted([3, 1, 2])": "1, 2, 3",
    "unique([2, 1, 2])": "2, 1",
    "copies(2, [1, 2]) + copies(2, 9)": "1, 2, 1, 2, 9, 9",
    "position(7, [5, 7, 7])": "1",
    "count(n > 1 for n in [1, 2, 3])": "2",
    "count(2, [2, 1, 2])": "2",
    "count([1, 2], [2, 1, 2, 3])": "3",
    "distinct([1, 2, 4], [2, 1, 2, 3])": "2",
    "2 in [1, 2] and 3 not in [1, 2] and [3, 2] in [1, 2]": "true",
    "any(1 / n == 1 for n in [1, 0])": "true",
    "all(1 / n == 0 for n in [1, 0])": "false",
    "[seat(p) for p in players]": "1, 2, 3",
    "after(last(players))": "player 1",
    "[player, active]": "player 1, player 1",
    "nobody == none(player)": "true",
    "[score(p) for p in players]": "4, 0, 0",
    "turn_number": "0",
    "[len(deck), len(tiles), len(tiles(tiles))]": "14, 12, 12",
    "pieces(home)": "player 3's boat",
    "count(boat, last(players))": "1",
    "boat of last(players) in home and boat of player not in home": "true",
    "owners(home)": "player 3",
    "owner(first(pieces(square(5, 5))))": "nobody",
    "kind(first(pieces(home)))": "boat",
    "squares(buoy)": "5,5",
    "len(tokens(box))": "0",
    "printed(home) + printed(tile(square(0, -1)))": "2 ducks",
    "[len(features), len(features(pond)), len(claimed), len(features(square(1, 0)))]": "5, 2, 1, 2",
    "features(point(pier))": "jetty at 1,0:NW",
    "terrain(home)": "pond",
    "[size(home), size(bay), size(pier)]": "2, 1, 0",
    "squares(home)": "0,-1 and 0,0",
    "[open_sides(home), open_sides(bay)]": "0, 2",
    "tiles_around(bay)": "2",
    "[completed(home), completed(bay)]": "true, false",
    "[len(borders(home)), len(borders(bay))]": "2, 1",
    "laid": "0,0 and 0,-1 and 1,0",
    "frontier": "0,-2 and -1,-1 and 1,-1 and -1,0 and 2,0 and 0,1 and 1,1",
    "len(points)": "8",
    "[x(square(3, -4)), y(square(3, -4))]": "3, -4",
    "[empty(square(0, 0)), empty(square(0, 1))]": "false, true",
    "neighbour(square(0, 0), N)": "0,-1",
    "neighbours(square(0, 0))": "0,-1 and -1,0 and 1,0 and 0,1",
    "len(around(square(0, 0)))": "8",
    "squares(point(pier))": "0,-1 and 1,-1 and 0,0 and 1,0",
    "[corners(grass, point(pier)), corners(pond, points(square(1, 0))[1])]": "3, 1",
    "[fits(first(deck), square(2, 0), r) for r in rotations]": "false, false, false, true",
    "[terrain(square(1, 0), s) for s in sides]": "pond, pond, grass, grass",
    "terrain(first(deck), 90, E)": "pond",
    "terrains(first(deck))": "grass, pond",
    "turned(W, 180)": "E",
    "can(place)": "false",
}


@pytest.mark.parametrize("formula", CASES)
def test_value(formula):
    game = tilewright.load(house_rule(TABLE.replace("FORMULA", formula), PONDS)).new_game(players=3, seed=0)
    assert game.events[-1].why == CASES[formula]


def test_native_code_gives_the_same_values():
    """Each formula is compared with what the reference engine finds, through a counter or through points."""
    lines = [f"player scores 1 if ({formula}) == ({formula}) else 2" for formula in CASES]
    lines += [f"player scores 1 if {formula} else 2" for formula, value in CASES.items() if value in ("true", "false")]
    numbers = {formula: value for formula, value in CASES.items() if re.fullmatch(r"-?\d+(, -?\d+)*", value)}
    lines += [
        f"for n in {formula}: player scores n" if "," in value else f"player scores {formula}"
        for formula, value in numbers.items()
    ]
    rules = house_rule(TABLE.replace('first(players) scores 1000 for "{FORMULA}"', "\n      ".join(lines)), PONDS)
    result = run("play", rules, "--players", 3, "--engine", "native")
    assert (result.exit_code, "reference engine" in result.stderr) == (0, False)


def test_the_engine_has_one_function_for_each_built_in():
    keys = [builtin.key for builtin in BUILTINS]
    assert sorted(keys) == sorted(FUNCTIONS)
