import pickle

import pytest

from support import EXAMPLES, PONDS, house_rule, only_problem, problems, run, run_json, write
from tilewright.bots.builtin import built_in
from tilewright.bots.styles import styled_bot
from tilewright.native.instance import NativeRules
from tilewright.records.files import open_program
from tilewright.simulation.job import Simulation
from tilewright.training import trainer
from tilewright.training.stage import Stage

# Each seat has three turns. Only the first seat's gifts score, so its points tell what it chose.
GIFTS = """
counters:
  tolls(player): 0
turn:
  new gift: player may gifts
  new toll: player must pay-toll
actions:
  new take:
    menu: gifts
    choose: {amount: [1, 2, 30]}
    do: player scores 1000 * amount if seat(player) == 1 else 0
  new waste:
    menu: gifts
    do: player scores -1000 if seat(player) == 1 else 0
  new pay-toll:
    do: tolls(player) = tolls(player) + 1
game:
  over: turn_number == 6
"""
TURNS = 3
PLAYERS = [("native", "greedy"), ("reference", "greedy"), ("native", "mcts:6"), ("native", "trained")]


@pytest.fixture(autouse=True)
def brief_training(monkeypatch):
    monkeypatch.setattr(trainer, "FOUNDATION", (Stage(rounds=1, rate=0.004),))
    monkeypatch.setattr(trainer, "FINISH", Stage(rounds=1, rate=0.003))


def style(body, bot="greedy"):
    """Its body starts on line 3."""
    return write("style.yaml", f"style: Test\nbot: {bot}\n{body}\n")


def simulated(body, engine="native", bot="greedy", rival="greedy"):
    rules = house_rule(GIFTS, PONDS)
    return run_json("simulate", rules, "--bots", f"{style(body, bot)},{rival}", "--games", 2, "--engine", engine)


def thousands_a_turn(result):
    return round(result["seats"][0]["mean_score"] / 1000 / TURNS)


@pytest.mark.parametrize(("engine", "bot"), PLAYERS)
@pytest.mark.parametrize(
    ("body", "gift"),
    [
        ("", 30),
        ("never: take", 0),
        ("never: gifts", 0),
        ("never: [{take: amount > 5}]", 2),
        ("always: waste", -1),
        ("always:\n  take: amount == 1", 1),
        ("always: take\nnever:\n  take: amount > 1", 1),
        ("never: pay-toll", 30),
    ],
)
def test_a_seat_keeps_to_its_style(engine, bot, body, gift):
    assert thousands_a_turn(simulated(body, engine, bot)) == gift


@pytest.mark.parametrize(("engine", "bot"), [each for each in PLAYERS if "mcts" not in each[1]])
def test_what_a_seat_values_outweighs_points(engine, bot):
    """A search would see the end of so short a game, where only points count."""
    assert thousands_a_turn(simulated("values: -20 * score(player)", engine, bot)) == -1


@pytest.mark.parametrize("engine", ["native", "reference"])
def test_a_random_bot_keeps_to_its_style(engine):
    assert thousands_a_turn(simulated("always:\n  take: amount == 2", engine, "random", "random")) == 2


def test_the_other_seat_stays_free():
    """The second seat is paid nothing either way, and is made to take its gift by a style of its own."""
    write("other.yaml", "style: Other\nbot: greedy\nalways: take")
    result = simulated("never: gifts", rival="other.yaml")
    assert result["actions"]["take"]["taken"] == TURNS


@pytest.mark.parametrize(("engine", "bot"), PLAYERS)
@pytest.mark.parametrize("body", ["never:\n  take: 1 / (amount - 2) > 0", "says: x\nvalues: 1 / (turn_number - 3)"])
def test_a_formula_that_fails_stops_the_game_at_its_line(engine, bot, body):
    result = simulated(body, engine, bot)
    assert result["exit"] == 1
    assert [(each["file"], each["line"]) for each in result["problems"]] == [("style.yaml", 4)]


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("never: digg", 3, "`dig`"),
        ("never: dig if true", 3, "colon"),
        ("nevr: dig", 3, "`never`"),
        ("always:\n  - claim: size(feature)", 4, "a condition"),
        ("always:\n  - claim: terrain(featur) == bush", 4, "`feature`"),
        ("values: tokens(player)", 3, "`values`"),
    ],
)
def test_a_fault_is_located(body, line, words):
    found = only_problem(style(body), "--rules", "safari")
    assert (found["file"], found["line"]) == ("style.yaml", line)
    assert words in str(found)


def test_an_unknown_bot_is_located():
    found = only_problem(style("", "gredy"))
    assert found["line"] == 2
    assert "`greedy`" in str(found)


def test_a_rulebook_is_no_style():
    assert "a style is needed" in run("simulate", "safari", "--bots", house_rule("")).output


def test_a_style_that_does_not_fit_is_refused_before_training():
    output = run("simulate", "classic", "--bots", style("never: dig", "trained")).output
    assert "no action or menu is called `dig`" in output
    assert "Training" not in output


def test_a_style_causes_no_training():
    simulated("", bot="trained")
    assert (
        "Training" not in run("simulate", "rule.yaml", "--bots", style("never: take", "trained"), "--games", 1).output
    )


def test_a_style_travels_without_its_file(folder):
    program = open_program(house_rule(GIFTS, PONDS))
    bots = [styled_bot(style("always: waste")), built_in("greedy")]
    packed = pickle.dumps(Simulation(program, bots, 0, NativeRules(program)))
    (folder / "style.yaml").unlink()
    assert round(pickle.loads(packed).play(range(1)).points[0] / 1000) == -TURNS


@pytest.mark.parametrize("path", sorted((EXAMPLES / "styles").glob("*.yaml")), ids=lambda path: path.stem)
def test_the_examples_fit_safari(path):
    assert problems(path, "--rules", "safari") == []
