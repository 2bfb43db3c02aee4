from collections import Counter
from pathlib import Path

import pytest
from scipy.stats import chisquare

from support import EXAMPLES, HOUSE_RULES, PONDS, house_rule, run, run_json, write
from tilewright.bots.builtin import built_in, native_seats
from tilewright.engine.match import Match
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Setup
from tilewright.native.instance import NativeRules
from tilewright.native.lockstep import Lockstep
from tilewright.reading.problems import Span
from tilewright.records.files import open_program

ENGINES = ["native", "reference"]


def started(rules, engine, bot, seed=0, **draws):
    program = open_program(str(rules))
    script = {bag: tuple((thing, Span("")) for thing in things.split()) for bag, things in draws.items()}
    native, setup = NativeRules(program), Setup(program, 2, seed, script)
    return (
        Lockstep(native, setup, native_seats([built_in(bot)] * 2))
        if engine == "native"
        else Match(native.machine, setup)
    )


def turn_by(match, bot, chance):
    while match.state.line == 1:
        match.take(built_in(bot).choose(match, chance))
    return [answer.text for answer in match.answers]


@pytest.mark.parametrize("engine", ENGINES)
def test_greedy_plans_a_whole_turn(engine):
    """The ranger's 3, then a trail of monkey, zebra and a lion token for 6, is the most that this tile can give."""
    match = started("safari", engine, "greedy", tiles="end-Z", tokens="lion lion zebra zebra")
    turn_by(match, "greedy", Stream(1))
    assert match.state.scores == [9, 0]


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("hint", "claims"), [("0", True), ("50 * count(meeple, player)", False)])
def test_greedy_heeds_the_hint(engine, hint, claims):
    match = started(house_rule(f"game:\n  hint: {hint}", "classic"), engine, "greedy", tiles="U")
    assert any("claim" in move for move in turn_by(match, "greedy", Stream(1))) == claims


@pytest.mark.parametrize("engine", ENGINES)
def test_ties_are_broken_at_random(engine):
    match = started(PONDS, engine, "greedy", tiles="bay")
    assert {built_in("greedy").choose(match, Stream(seed)) for seed in range(120)} == set(match.choices())


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("bot", ["random", "greedy", "greedy:0.5", "mcts:24"])
def test_what_a_bot_cannot_see_does_not_sway_it(engine, bot):
    own, rules = "cap-baobab-L band-G bend-baobab-M", HOUSE_RULES / "hand-of-three.yaml"
    worlds = [
        started(rules, engine, bot, seed, tiles=f"{own} {other}", tokens=f"lion zebra monkey giraffe {later}")
        for seed, other, later in [
            (1, "cap-M cap-G cap-Z end-Z", "lion lion"),
            (2, "baobab end-E bend-G band-L", "zebra"),
        ]
    ]
    for seed in range(4):
        one, other = (built_in(bot).choose(match, Stream(seed)) for match in worlds)
        assert one == other


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("bot", ["greedy", pytest.param("mcts:12", marks=pytest.mark.slow)])
def test_moves_that_only_hidden_things_make_legal(engine, bot):
    body = """
    rows: {under: {holds: tiles, seen by: nobody}}
    turn:
      new peek: |
        draw 1 from tiles to under
        if can(point): player must point
        move everything from under to box
    actions:
      new point:
        choose: {at: frontier}
        require: {the hidden tile has a duck: duck in first(under + deck)}
        do: player scores 1
    """
    for rules in (body, body.replace("duck in first(under + deck)", 'tile("bay") in under')):
        assert (
            run_json("simulate", house_rule(rules, PONDS), "--bots", bot, "--games", 4, "--engine", engine)["games"]
            == 4
        )


def test_a_native_random_move_is_any_legal_one_alike():
    match = started(HOUSE_RULES / "hand-of-three.yaml", "native", "random", tiles="baobab band-G cap-M")
    chance = Stream(0)
    counts = Counter(match.suggestion(chance) for _ in range(5000))
    assert set(counts) == set(match.choices())
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("engine", ENGINES)
def test_more_care_scores_more(engine):
    bots = "random,greedy:0.5,greedy"
    seats = run_json("simulate", PONDS, "--bots", bots, "--games", 60, "--engine", engine, "--workers", 1)["seats"]
    assert seats[0]["mean_score"] < seats[1]["mean_score"] < seats[2]["mean_score"]


def test_search_sees_past_the_turn():
    """Saving pays 5 in the next turn, which no final scoring shows. Spending pays 1 now."""
    body = """
    game: {players: 1, over: turn_number == 6}
    counters: {saved: 0}
    turn: {draw: player scores saved, lay: player must spend or save, score: remove}
    actions:
      place: remove
      new spend: |
        saved = 0
        player scores 1
      new save: saved = 5
    """
    for engine in ENGINES:
        results = [
            run_json("play", house_rule(body, PONDS), "--bots", bot, "--engine", engine)
            for bot in ("greedy", "mcts:200")
        ]
        assert [result["scores"] for result in results] == [[6], [5 * 5 + 1]]


@pytest.mark.parametrize("bots", ["greedy:2", "greedy:x1", "mcts:0", "random:3", "mcts:many"])
def test_a_bad_number_exits_2(bots):
    assert run("simulate", PONDS, "--bots", bots).exit_code == 2


@pytest.mark.parametrize("workers", [1, 2])
def test_a_python_bot_plays_beside_a_built_in_one(workers):
    bots = f"{EXAMPLES / 'cautious_bot.py'},greedy"
    result, again = (run_json("simulate", PONDS, "--bots", bots, "--games", 20, "--workers", n) for n in (workers, 1))
    assert (result["games"], result["seats"]) == (20, again["seats"])


def test_a_python_bot_gets_only_its_view():
    source = """
    def peek(game, chance):
        game.play(move := game.legal_moves()[0])
        with open("seen.txt", "a") as file:
            print("" if game.finished else game.legal_moves()[0].arguments[0], file=file)
        return move
    """
    run("play", PONDS, "--bots", write("spy.py", source) + ":peek", "--seed", 1, "--record", "game.yaml")
    drawn = [line.split()[2] for line in Path("game.yaml").read_text().splitlines() if "- place" in line]
    assert Path("seen.txt").read_text().split()[:10] != drawn[1:11]


@pytest.mark.parametrize(
    ("source", "line", "said"),
    [
        ("def choose(game, chance):\n    return 1 / 0", 2, "ZeroDivisionError"),
        ("def choose(game, chance):\n    return 'pass'", 1, "must `place`"),
        ("def chose(game, chance): ...", 1, "did you mean `chose`?"),
        ("import math\ndef choose(", 2, "cannot be loaded"),
    ],
)
def test_a_faulty_python_bot_gets_a_located_error(source, line, said, folder):
    (found,) = run_json("simulate", PONDS, "--bots", write(folder / "bot.py", source), "--workers", 1)["problems"]
    assert (found["code"], found["line"], said in found["message"]) == ("bot-failed", line, True)
