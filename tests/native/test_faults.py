"""A faulty rule, a game too large, and a machine with no native code or no cache."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import PONDS, house_rule, problems, run, run_json
from tilewright.native.llvm import machine_code

FAULTS = {
    "division-by-zero": "player scores 7 % (3 - turn_number)",
    "index-out-of-range": "player scores [1, 2, 3][turn_number - 2]",
    "index-out-of-range: an empty list": "player scores max(size(f) for f in claimed)",
    "index-out-of-range: no position": "player scores position(turn_number, [1, 2])",
    "overflow": "player scores 1000000000 * turn_number / 1000",
    "overflow: of a score": "player scores 2000000000",
    "overflow: of a sum": "player scores sum(copies(turn_number, 1000000000)) / 1000",
    "missing-value": "chief scores 1",
    "missing-value: no tile": "player scores len(printed(tile(square(9, 9))))",
    "missing-value: no point": "player scores corners(pond, point(first(features)))",
    "none-left": "move duck from box to player",
    "impossible-effect: a taken square": "lay first(tiles) from tiles on square(0, 0) turned 0",
    "impossible-effect: no rotation": "lay first(tiles) from tiles on square(9, 9) turned 45",
    "impossible-effect: copies": "player scores len(copies(-1, deck))",
    "division-by-zero: in the list of an `any`": "if any(n > 0 for n in [1 / (2 - k) for k in [1, 2]]): end turn",
    "overflow: that words an explanation": "if turn_number * 2000000000 > 0: nothing",
    "no-legal-move": "player must place",
    "step-budget": "repeat 2000000000 times: nothing",
    "step-budget: a long list": "player scores len(range(1, 2000000000))",
    "step-budget: to no effect": "if len(range(1, 2000000)) > 0: nothing",
    "step-budget: before `in` is answered": "if 1 in [len(range(1, k)) for k in [1, 2000000]]: end turn",
    "step-budget: nested": "player scores count(a < b for a in range(1, 2000) for b in range(1, 2000))",
}
LONG = ("step-budget", "step-budget: nested", "step-budget: in a requirement", "step-budget: worked out once")


def with_effect(effect, more=""):
    rule = f"rules:\n  new odd:\n    when: turn ends\n    do: |\n      {effect}\n"
    return house_rule(f"counters: {{new chief: nobody, new far(square): 0}}\n{rule}{more}", PONDS)


def on_each_engine(rules, *options):
    return [
        run_json("simulate", rules, "--games", 3, "--engine", engine, *options) for engine in ("native", "reference")
    ]


def slow_if_long(faults):
    """The reference engine takes seconds to use up a step budget."""
    return [pytest.param(name, marks=[pytest.mark.slow] if name in LONG else []) for name in faults]


@pytest.mark.parametrize("fault", slow_if_long(FAULTS))
def test_the_same_located_error_and_a_record_of_it(fault):
    native, reference = on_each_engine(with_effect(FAULTS[fault]))
    assert [(problem["code"], problem["line"]) for problem in native["problems"]] == [(fault.partition(":")[0], 8)]
    assert native["problems"] == reference["problems"]
    assert problems(native["record"])[0]["message"] == native["problems"][0]["message"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        pytest.param("game: {over: false}", "endless-game", marks=pytest.mark.slow),
        ("actions: {place: {require: {new odd: 'x(square) / (len(laid) - 4) < 9'}}}", "division-by-zero"),
        ("game: {hint: 1 / (turn_number - 3)}", "division-by-zero"),
        ("parameters: {new odd: 1 / 0}", "division-by-zero"),
        ("game: {winners: '[players[5]]'}", "index-out-of-range"),
    ],
)
def test_a_fault_outside_an_effect(body, code):
    native, reference = on_each_engine(house_rule(body, PONDS), "--bots", "greedy")
    assert [problem["code"] for problem in native["problems"]] == [code]
    assert native["problems"] == reference["problems"]


def with_bid(choose, require):
    """An action that is offered at the end of every game."""
    bid = f"actions:\n  new bid:\n    choose: {choose}\n    require: {require}\n    do: player scores 1\n"
    return house_rule(f"{bid}rules:\n  new offer: {{when: game ends, do: player must bid}}\n", PONDS)


THOUSAND = '{n: "range(1, 1000)"}'
# Guessing a move, or testing in another order, would miss each of these.
BAD_BIDS = {
    "overflow": (THOUSAND, "{ok: n * 2150000 > 0}"),
    "overflow: of a sum": (THOUSAND, "{ok: n + 2147482648 > 0}"),
    "overflow: of a difference": (THOUSAND, "{ok: -2147482649 - n < 0}"),
    "overflow: of a total": (THOUSAND, '{ok: "sum([n, 2147482648]) > 0"}'),
    "overflow: by a score": (THOUSAND, "{ok: n + score(player) * 0 + score(player) + 2147482648 > 0}"),
    "overflow: of a far square": (THOUSAND, '{ok: "n < 1000 or x(square(n * 1000, 0)) * 3000 > 0"}'),
    "overflow: in a later list": ('{a: "range(1, 1000)", n: "[a * 2150000]"}', "{ok: true}"),
    "overflow: in a test that could wait": (
        '{n: "range(1, 1000)", m: "[1]"}',
        '{long: "all(n * 2150000 > x(s) for s in laid)", cheap: n < 1000 and m == 1}',
    ),
    "missing-value": ('{at: "laid + [first(frontier)]"}', "{ok: tile(at) == tile(at)}"),
    "missing-value: the wrong guard": ("{at: laid}", '{ok: "empty(at) or terrain(neighbour(at, N), S) == pond"}'),
    "step-budget": ('{a: "range(1, 1100)", b: "range(1, 1100)"}', "{ok: a + b > 0}"),
    "step-budget: in a requirement": (THOUSAND, '{ok: "count(k > n for k in range(1, 600)) >= 0"}'),
    "step-budget: worked out once": (THOUSAND, '{ok: "n <= max(k for k in range(1, 1000))"}'),
}


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["random", pytest.param("greedy", marks=pytest.mark.slow)])
@pytest.mark.parametrize("fault", slow_if_long(BAD_BIDS))
def test_a_fault_in_one_move_of_many(fault, bots):
    native, reference = on_each_engine(with_bid(*BAD_BIDS[fault]), "--bots", bots, "--games", 1)
    assert [problem["code"] for problem in native["problems"]] == [fault.partition(":")[0]]
    if not fault.startswith("missing-value"):  # its message names a square, and the bots play other games
        assert native["problems"] == reference["problems"]


def test_a_thinking_bot_cannot_decline_its_way_past_a_fault():
    rules = Path(with_bid(*BAD_BIDS["overflow"]))
    rules.write_text(rules.read_text().replace("must bid", "may bid"))
    for seed in range(6):
        found = run_json("simulate", rules, "--games", 1, "--bots", "greedy", "--seed", seed)
        assert [problem["code"] for problem in found["problems"]] == ["overflow"]


@pytest.mark.parametrize(
    "effect",
    [
        "if any(true for f in features if 1 / (position(f, features) - 1) < 0): player scores 1",
        "move every [t for t in tiles if false] from players[9] to box",
        "for a in [1]: player scores count(n < 0 and n < 1 / sum([0, 0]) for n in [1, 2])",
    ],
)
def test_what_the_rules_never_work_out_cannot_fail(effect):
    found = run_json("play", with_effect(effect), "--engine", "native", "--seed", 1)
    assert (found["problems"], found["finished"]) == ([], True)


@pytest.mark.parametrize("square", ["16000, 0", "0, -16000", "15999, 0"])
@pytest.mark.parametrize(
    "command", ["play --bots greedy --seed 1", "play --engine native --seed 1", "simulate --games 20"]
)
def test_a_board_that_reaches_the_farthest_square(square, command):
    far = (
        f"rules:\n  new far:\n    when: game starts\n    do: lay first(tiles) from tiles on square({square}) turned 0\n"
    )
    name, *options = command.split()
    result = run(name, house_rule(far, PONDS), *options)
    assert result.exit_code == 0, result.output


@pytest.mark.slow
def test_verify_takes_a_board_that_reaches_the_farthest_square():
    far = (
        "rules:\n  new far:\n    when: game starts\n    do: lay first(tiles) from tiles on square(16000, 0) turned 0\n"
    )
    result = run("verify", house_rule(far, PONDS), "--games", 200)
    assert (result.exit_code, "outgrew" in result.output) == (0, True)


@pytest.mark.parametrize(
    "effect",
    [
        "for n in range(1, 600): far(square(n, turn_number)) = 1",
        "far(square(1000000, 0)) = 1",
        "for n in range(1, 1): far(square(len(unique(range(1, 5000) + [1])), 0)) = 1",
    ],
)
def test_a_game_that_outgrows_native_memory_is_played_by_the_reference(effect):
    rules = with_effect(effect)
    native, reference = on_each_engine(rules)
    assert (native["games"], native["seats"]) == (3, reference["seats"])
    assert "outgrew" in run("simulate", rules, "--games", 1).stderr
    assert "outgrown" in run("play", rules, "--engine", "native").stderr


def test_rules_that_native_code_cannot_take_say_so():
    result = run("simulate", house_rule("parameters:\n  new far: square(99999, 0)", PONDS), "--games", 2)
    assert (result.exit_code, "reference engine is used" in result.stderr) == (0, True)


def simulated(cache, *more_path):
    environment = {**os.environ, "TILEWRIGHT_CACHE": str(cache), "PYTHONPATH": os.pathsep.join(map(str, more_path))}
    call = [sys.executable, "-m", "tilewright", "simulate", PONDS, "--games", "50"]
    done = subprocess.run(call, capture_output=True, text=True, env=environment, check=True)
    return done.stdout.partition("\n")[2], done.stderr


@pytest.mark.slow
def test_a_damaged_or_unwritable_cache_costs_only_time():
    expected, said = simulated("cache")
    assert "happens once" in said
    assert simulated("cache") == (expected, "")
    smaller, larger = sorted(Path("cache").iterdir(), key=os.path.getsize)
    smaller.write_bytes(larger.read_bytes())
    larger.write_bytes(larger.read_bytes()[:-100])
    assert simulated("cache")[0] == expected
    assert simulated(smaller / "not-a-folder")[0] == expected


@pytest.mark.slow
def test_without_native_code_it_says_so_and_goes_on():
    Path("broken").mkdir()
    Path("broken/llvmlite.py").write_text("raise ImportError('no such platform')")
    results, said = simulated("cache", "broken")
    assert "p1" in results
    assert "no such platform" in said and "reference engine is used" in said


def test_another_value_of_a_parameter_compiles_nothing(monkeypatch):
    run("simulate", "safari", "--games", 1)
    compiled = []
    monkeypatch.setattr(machine_code, "object_code", lambda name, *_, **__: compiled.append(name))
    assert run("simulate", "safari", "--games", 1, "--set", "species_points=[0,2,3,4,5,6,7]").exit_code == 0
    assert compiled == []
