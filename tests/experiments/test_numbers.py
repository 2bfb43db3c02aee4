"""Numbers are read as they were meant, and printed without claiming more than was measured."""

import base64
import re
from pathlib import Path

import pytest

from support import HOUSE_RULES, PONDS, house_rule, run, run_json
from tilewright.experiments.charts import percent_tick
from tilewright.simulation.figures import figure, rough_share, span

# The first seat has a die and `bonus`, and the second a die. With no bonus each wins half.
DICE = """
parameters: {die: "range(1, 6)", bonus: 0}
game: {over: turn_number == 2}
rules:
  pay-pond: remove
  new luck:
    when: after place
    do: |
      roll die as pips
      player scores pips + (bonus if seat(player) == 1 else 0)
"""


def sweep(*arguments):
    return run_json("sweep", "--bots=greedy", house_rule(DICE, PONDS), "--bots", "random", *arguments)


def refusal(*arguments):
    result = run(*arguments)
    assert result.exit_code == 2, result.output
    return " ".join(result.output.split())


def test_when_no_deal_differs_there_is_still_an_interval_and_advice():
    result = run_json("compare", "--bots=greedy", PONDS, PONDS, "--games", 100, "--detect", "first_seat_win_rate=5%")
    assert all(each["low"] < 0 < each["high"] for each in result["metrics"].values())
    # 100 deals miss a change that touches this share of them once in 200 times.
    assert result["metrics"]["first_seat_win_rate"]["high"] == pytest.approx(1 - 0.005 ** (1 / 100))
    assert re.search("could have been missed.* 280 games would find", " ".join(result["verdict"]))
    assert "-0.0," not in str(result)


@pytest.mark.slow
@pytest.mark.parametrize("games", [50, 200])
def test_the_games_needed_where_the_last_seat_wins_draws(games):
    """It takes 140 if a tenth of the deals are draws, and 280 if a twentieth change hands."""
    rules = HOUSE_RULES / "last-seat-wins-draws.yaml"
    found = run_json(
        "compare", "--bots=greedy", "safari", rules, "--games", games, "--detect", "first_seat_win_rate=5%"
    )["metrics"]
    assert 140 <= found["first_seat_win_rate"]["games_to_settle"] <= 280
    assert all(each["low"] < each["high"] for each in found.values())


@pytest.mark.parametrize(
    ("goal", "games", "more", "outcome"),
    [
        ("70%", 3, (), "open"),
        ("50%", 10, (), "open"),
        ("70%", 200, (), "missed"),
        ("50%", 1000, (), "confirmed"),
        ("50%", 1000, ("--tolerance", "0,5%"), "open"),
        ("70%", 200, ("--tolerance", "30%"), "confirmed"),
    ],
)
def test_a_goal_is_confirmed_only_within_its_tolerance(goal, games, more, outcome):
    result = sweep("--vary", "bonus=0", "--target", f"first_seat_win_rate={goal}", "--games", games, *more)
    (target,) = result["targets"]
    assert (target["outcome"], target["confirmed"]) == (outcome, outcome == "confirmed")
    assert ("confirms" in result["verdict"][0]) == target["confirmed"]


def test_a_lopsided_interval_is_printed_by_its_ends():
    """With a bonus of 9 the first seat always wins. The interval starts at 0.025 ** (1 / 20)."""
    call = (
        "sweep",
        "--bots=greedy",
        house_rule(DICE, PONDS),
        "--vary",
        "bonus=0,9",
        "--games",
        20,
        "--html",
        "page.html",
    )
    for text in (run(*call).output, Path("page.html").read_text()):
        assert "100.0% (83.1 to 100.0)" in text
        assert "±" not in text
    charts = [base64.b64decode(each).decode() for each in re.findall(r'base64,([^"]*)"', text)]
    assert any(">100%<" in chart for chart in charts)


def test_simulate_does_not_take_equal_scores_for_certainty():
    rules = house_rule("rules: {pay-pond: remove}", PONDS)
    low, high = run_json("simulate", rules, "--games", 50)["seats"][0]["score_interval"]
    assert low < 0 < high


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        (figure(-0.0004, is_share=True, signed=True), "-0.04%"),
        (figure(-1e-17, is_share=True, signed=True), "0.0%"),
        (figure(0.9996, is_share=True), "99.96%"),
        (figure(-0.003), "-0.003"),
        (span(0.49996, 0.50004, is_share=True), "49.996% to 50.004%"),
        (span(0.012, 3.41, signed=True), "+0.01 to +3.5"),
        (span(0.1, 0.3), "0.1 to 0.3"),
        (rough_share(0.997), "over 99%"),
        (" ".join(percent_tick(step * 0.025) for step in range(4)), "0% 2.5% 5% 7.5%"),
        (percent_tick(-1e-17), "0%"),
    ],
)
def test_rounding_hides_nothing(shown, text):
    assert shown == text


@pytest.mark.parametrize(("written", "goal"), [("1%", 0.01), ("2,5 %", 0.025), ("2", 0.02), ("0.5", 0.5), ("0", 0)])
def test_a_share_without_its_sign_is_read_aloud(written, goal):
    call = (
        "sweep",
        "--bots=greedy",
        house_rule(DICE, PONDS),
        "--vary",
        "bonus=0",
        "--games",
        2,
        "--target",
        f"draws={written}",
    )
    assert run_json(*call)["targets"][0]["goal"] == goal
    assert ("is taken as" in run(*call).stderr) == (written in ("2", "0.5"))


@pytest.mark.parametrize(
    "values",
    [
        "1,000,2,000",
        "1,000",
        "500,1,000",
        "1,500,2,500",
        "10,500,12,500",
        "1,500; 2,500",
        "0,5, 1,5",
        "0,5,1,5",
        "1,05",
    ],
)
def test_a_comma_inside_a_value_is_named(values):
    assert "the comma in" in refusal("sweep", "--bots=greedy", "safari", "--vary", f"meeples={values}")


@pytest.mark.parametrize(
    "values", ["3,4,5,6", "0,100,200", "1,10,100", "5,250", "300,200,100", "6,2,4", "1,2,3, 4", "1, 500, 2"]
)
def test_an_honest_list_stays(values):
    rows = sweep("--vary", f"bonus={values}", "--games", 2)["rows"]
    assert [row["set"]["bonus"] for row in rows] == list(map(int, values.split(",")))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("compare", PONDS, PONDS, "--detect", "draws=1"), "1% or 100%"),
        (("compare", PONDS, PONDS, "--detect", "mean_score=1,000"), "the comma in `1,000`"),
        (("compare", PONDS, PONDS, "--games", "1,000"), "without the comma: 1000"),
        (("compare", PONDS, PONDS, "--bots", "greedy:0,25"), "the comma in `greedy:0,25`"),
        (("simulate", PONDS, "--games", "10.000"), "without the point: 10000"),
        (("simulate", PONDS, "--games", "0"), "not in the range"),
        (("simulate", PONDS, "--seed", "1,5"), "no comma"),
        (("verify", PONDS, "--seconds", "1,200"), "the comma in `1,200`"),
        (("verify", PONDS, "--seconds", "nan"), "not a number"),
        (("verify", PONDS, "--games", "50%"), "not a percentage"),
        (("sweep", "safari", "--vary", "meeples=1", "--tolerance", "2%"), "needs a --target"),
        (("sweep", "safari", "--vary", "meeples=1", "--target", "draws=5%", "--tolerance", "0"), "tolerance of 0"),
    ],
)
def test_a_doubtful_number_is_refused_with_its_cause(arguments, words):
    assert words in refusal(*arguments)
