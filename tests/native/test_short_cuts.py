"""Which short cuts the compiler takes, and that each leaves the game as the reference engine has it."""

import pytest

from support import PONDS, house_rule
from tilewright.bots.reference import random_choice
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Setup
from tilewright.language import builtins
from tilewright.native.codegen import analysis
from tilewright.native.codegen.plan import Plan
from tilewright.native.instance import NativeRules
from tilewright.native.kernel import flow
from tilewright.native.lockstep import Lockstep
from tilewright.records.files import open_program

WALLS = "define:\n  new walls(at): count(not empty(near) for near in neighbours(at))\n"


def requiring(condition, more=""):
    return open_program(
        house_rule(f"{more}actions:\n  place:\n    require:\n      new odd: |\n        {condition}\n", PONDS)
    )


@pytest.mark.parametrize(
    ("condition", "is_safe"),
    [
        ("abs(x(square)) + abs(y(square)) < 5", True),
        ("x(square) * 1000000 < 5", False),
        ("score(player) + x(square) > 0", False),
        ("x(square) / len(players) < 5", True),
        ("x(square) / len(tiles) < 5", False),
        ("x(square) < max(x(at) for at in laid)", True),
        ("x(square) < max(x(at) for at in laid if x(at) > 0)", False),
        ("all(tile(near) != tile for near in neighbours(square) if not empty(near))", True),
        ("all(empty(near) or tile(near) != tile for near in neighbours(square))", True),
        ("all(empty(square) or tile(near) != tile for near in neighbours(square))", False),
        ("all(not empty(near) or tile(near) != tile for near in neighbours(square))", False),
        ("[1, 2][abs(x(square)) % 2] == 1", True),
        ("[1, 2][abs(x(square)) % 3] == 1", False),
    ],
)
def test_a_move_is_guessed_only_if_nothing_can_fail(condition, is_safe):
    assert Plan(requiring(condition)).is_guessed("place") is is_safe


@pytest.mark.parametrize("rules", ["classic", "classic-river", "classic-inns", "safari"])
def test_the_built_in_games_can_be_chosen_in_any_order(rules):
    plan = Plan(open_program(rules))
    assert all(map(plan.chooses_freely, plan.actions))


def test_nothing_is_assumed_of_a_built_in_that_declares_nothing(monkeypatch):
    program = requiring("x(square) < 5")
    for key in ("x", "open_sides"):
        declared = builtins.BY_KEY[key]
        bare = builtins._declare(key, declared.signature, declared.says)
        assert bare.reads is builtins.Reads.GAME
        monkeypatch.setitem(builtins.BY_KEY, key, bare)
    assert not Plan(program).is_guessed("place")
    assert not analysis.is_local(program.features["pond"].complete)


@pytest.mark.parametrize(
    "condition",
    [
        "walls(square) == max(walls(at) for at in frontier if at != square(0, 1))",
        "square in [at for at in frontier if walls(at) == min(walls(other) for other in frontier)]",
        "any(len([a for a in laid if a != at] + around(square)) % 2 == x(square) % 2 for at in neighbours(square))",
        "turned(N, rotation) in [side for side in sides if empty(neighbour(square, side))]",
        "len(laid) < 20 or 1 / len([at for at in laid if false]) > x(square)",
    ],
)
def test_what_is_worked_out_once_gives_the_same_moves(condition):
    """`Lockstep` compares the moves at each decision."""
    program = requiring(condition, WALLS)
    match = Lockstep(NativeRules(program), Setup(program, 2, seed=1))
    chance = Stream(1)
    while not match.finished:
        match.take(random_choice(match, chance))
    assert match.is_followed
    assert len(match.answers) > 5


def test_look_alike_rotations_are_dropped_from_a_long_list():
    """The start tile has 4 squares beside it, and `channel` looks the same after a half turn."""
    body = """
        actions:
          place:
            choose: {new stake: "range(1, 5000)"}
            require: {every touching side matches: rotation >= 0}
        """
    program = open_program(house_rule(body, PONDS))
    setup = Setup(program, 2, 0, {"tiles": (("channel", program.over.body.span),)})
    match = Lockstep(NativeRules(program), setup, compares=False)
    assert match.instance.call(flow.list_moves, 0) == 4 * 2 * 5000
