import base64
import csv
import html
import re
from pathlib import Path

import pytest

from support import EXAMPLES, HOUSE_RULES, PONDS, house_rule, problems, run, run_json, write
from tilewright.native import jit

RANDOM = ("--bots", "random")
# Four turns, in which the seats score 2, 3, 0 and 0; the first seat gets `late` at the end.
SCRIPTED = """
parameters: {late: 0, points: [0, 2, 3, 0, 0]}
game: {over: turn_number == 4}
rules:
  pay-pond: remove
  new pay-turn: {when: after place, do: "player scores points[turn_number]"}
  new pay-late: {when: game ends, do: first(players) scores late}
measures:
  tiles on the table: len(laid)
  a sweep: score(first(players)) > 5
"""
DICE = """
parameters: {die: "range(1, 6)", bonus: 0}
game: {over: turn_number == 2}
rules:
  pay-pond: remove
  new luck:
    when: after place
    do: |
      roll die as pips
      player scores pips + (bonus if seat(player) == 1 else -2)
"""


def compare(*arguments):
    result = run_json("compare", "--bots=greedy", *arguments)
    assert result["exit"] == 0, result
    return result


def sides(result):
    return {name: (each["a"], each["b"]) for name, each in result["metrics"].items()}


@pytest.mark.parametrize("engine", ["native", "reference"])
def test_each_measure_of_a_game_that_is_known(engine):
    rules = house_rule(SCRIPTED, PONDS)
    result = compare(rules, rules, "--set-b", "late=5", "--games", 20, "--engine", engine, *RANDOM)
    found = sides(result)
    assert {name: found[name] for name in found if "choices" not in name} == {
        "mean_score": (2.5, 5),
        "first_seat_win_rate": (0, 1),
        "winning_margin": (1, 4),
        "comebacks": (0, 1),
        "first_seat_lead": (-1, 4),
        "draws": (0, 0),
        "lead_changes": (1, 2),
        "score_spread": (0.5, 2),
        "turns": (4, 4),
        "measure:tiles on the table": (5, 5),
        "measure:a sweep": (0, 1),
        "points:pay-late": (0, 5),
        "points:pay-turn": (5, 5),
        "taken:place": (4, 4),
    }
    assert result["metrics"]["mean_score"] | {"difference": 2.5, "significant": True} == result["metrics"]["mean_score"]
    assert result["came_into_play"] == {"a": 1, "b": 1}
    assert result["verdict"][0] == "With late=5, players score more: 5.00 points against 2.50."


@pytest.mark.parametrize("engine", ["native", "reference"])
def test_choices_count_each_move_and_declining(engine):
    body = "actions: {place: remove, new call: {choose: {n: 'range(1, 6)'}, do: nothing}}\nturn: {lay: player may call}"
    rules = house_rule(body, PONDS)
    assert sides(compare(rules, rules, "--games", 3, "--engine", engine))["choices_per_turn"] == (7, 7)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["native", "reference"])
def test_how_often_the_change_came_into_play(engine):
    """A six is thrown in 11 of 36 games."""
    dice = house_rule(DICE, PONDS, "dice.yaml")
    lucky = (
        "rules:\n  new lucky: {when: turn ends, if: score(player) == 6 - 2 * (seat(player) - 1), do: player scores 1}"
    )
    found = compare(dice, house_rule(lucky, "./dice.yaml"), "--games", 400, "--engine", engine, *RANDOM)[
        "came_into_play"
    ]
    assert found["a"] == found["b"] == pytest.approx(11 / 36, abs=0.07)


def test_a_restriction_shows_in_the_games_of_the_rules_that_lack_it():
    near = house_rule("actions:\n  place:\n    require: {new near: abs(x(square)) < 3}", PONDS)
    found = compare(PONDS, near, "--games", 100, *RANDOM)["came_into_play"]
    assert found["b"] == 0 < 0.3 < found["a"]


@pytest.mark.parametrize("games", [1, 2, 30])
def test_identical_games_differ_by_zero(games):
    result = compare(PONDS, PONDS, "--games", games)
    assert {(each["difference"], each["significant"]) for each in result["metrics"].values()} == {(0, False)}
    assert "very same results" in result["verdict"][0]


def test_no_difference_comes_with_its_bounds_and_advice():
    verdict = " ".join(
        compare(PONDS, house_rule("bags: {tiles: 'inherited + [first(deck)]'}", PONDS), "--games", 40)["verdict"]
    )
    assert re.search(r"No difference was found in .*to within .* [\d,]+ games would find .* greedy bots", verdict)


def test_an_action_that_the_bots_ignore_is_no_evidence():
    body = "actions: {new donate: player scores -5}\nturn: {new give: player may donate}"
    verdict = " ".join(compare(PONDS, house_rule(body, PONDS), "--games", 30)["verdict"])
    assert "“Donate” in none of the games" in verdict
    assert "--bots trained" in verdict
    assert "No difference" not in verdict


def test_different_bots_change_seats_unless_they_are_fixed():
    def first_seat(*more):
        found = sides(compare(PONDS, PONDS, "--games", 200, "--bots", "greedy,random", *more))
        return found["first_seat_win_rate"][0], found["win_rate:greedy"][0]

    rotated, fixed = first_seat(), first_seat("--fixed-seats")
    assert fixed[0] == fixed[1] > 0.8
    assert rotated[1] > 0.8 > 0.65 > rotated[0] > 0.35


@pytest.mark.slow
def test_skill_counts_for_nothing_in_a_game_of_dice():
    dice = house_rule(DICE, PONDS)
    found = compare(dice, PONDS, "--games", 1500, "--skill", *RANDOM)["metrics"]["skill"]
    assert found["a"] == pytest.approx(0.5, abs=0.04)
    assert found["b"] > found["a"]


def test_a_range_of_players():
    result = compare(PONDS, PONDS, "--games", 5, "--players", "1..3")
    assert [each["players"] for each in result["by_players"]] == [1, 2, 3]
    assert "win_rate:p3" in result["by_players"][2]["metrics"]
    assert (
        run_json("compare", "--bots=greedy", PONDS, "safari", "--players", 5)["problems"][0]["code"] == "player-count"
    )


def test_a_measure_is_taken_on_both_sides_where_it_can_be():
    body = "counters: {luck: 7}\nmeasures:\n  luck: luck\n  tiles: len(laid)"
    found = sides(compare(PONDS, house_rule(body, PONDS), "--games", 5))
    assert (found["measure:luck"], found["measure:tiles"]) == ((None, 7), (15, 15))


@pytest.mark.slow
@pytest.mark.parametrize(
    "body", ["measures: {odd: 1 / len(tiles)}", "rules: {new z: {when: game ends, do: player scores 1 / 0}}"]
)
def test_a_rule_that_fails_is_named(body):
    result = run_json("compare", "--bots=greedy", house_rule(body, PONDS), PONDS, "--games", 5)
    assert (result["exit"], result["problems"][0]["code"], result["problems"][0]["line"]) == (1, "division-by-zero", 3)
    assert run_json("replay", result["record"])["problems"][0]["code"] == "division-by-zero"
    verified = run_json("verify", "rule.yaml", "--games", 100)
    assert ([each["property"] for each in verified["failures"]], verified["records"]) == (["no-rule-fails"], 0)


@pytest.mark.slow
def test_a_bot_in_python():
    found = compare(
        PONDS, PONDS, "--games", 4, "--bots", f"{EXAMPLES / 'cautious_bot.py'},greedy", "--html", "page.html"
    )
    assert found["metrics"]["mean_score"]["difference"] == 0


@pytest.mark.slow
def test_the_pages_games_replay_to_the_scores_in_the_table():
    compare("safari", HOUSE_RULES / "recall.yaml", "--games", 12, "--html", "out/page.html", "--csv", "games.csv")
    page = Path("out/page.html").read_text()
    rows = [row for row in csv.DictReader(Path("games.csv").read_text("utf-8-sig").splitlines()) if row["side"] == "b"]
    records = re.findall(r'href="data:text/yaml;base64,([^"]*)"', page)
    margins = []
    for record, number in zip(records, re.findall(r"Game (\d+) ended", page), strict=True):
        scores = run_json("replay", write("out/game.yaml", base64.b64decode(record)))["scores"]
        assert scores == [int(rows[int(number) - 1][f"score:p{seat}"]) for seat in (1, 2)]
        margins.append(abs(scores[0] - scores[1]))
    assert margins[1] == max(abs(int(row["score:p1"]) - int(row["score:p2"])) for row in rows)
    assert "Take one of your meeples back" in page
    assert not re.search(r'(src|href)="(?!data:)', page)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["<script>alert(1)</script>", "=1+1", "$\\frac$ @x"])
def test_a_name_stays_text(name):
    rules = write("rule.yaml", f"rulebook: '{name}'\nextends: {PONDS}\nsays: '{name}'\nmeasures:\n  '{name}': 1\n")
    assert problems(rules) == []
    compare(PONDS, rules, "--games", 3, "--html", "page.html", "--csv", "games.csv")
    page = Path("page.html").read_text()
    assert "<script" not in page
    assert name in html.unescape(page)
    cells = {cell for row in csv.reader(Path("games.csv").read_text("utf-8-sig").splitlines()) for cell in row}
    assert ("'" + name if name[0] == "=" else name) in cells
    assert not any(cell.startswith(("=", "@", "+")) for cell in cells)


def test_a_file_is_not_replaced_unasked():
    write("page.html", "mine")
    assert (
        run_json("compare", "--bots=greedy", PONDS, PONDS, "--html", "page.html")["problems"][0]["code"]
        == "file-exists"
    )


def test_a_sweep_finds_the_fair_handicap_and_compiles_once(monkeypatch):
    """The second seat has its die less 2, so the game is fair when the first has too."""
    rules, compiled, make = house_rule(DICE, PONDS), [], jit._cached
    run("simulate", PONDS, "--games", 1)
    jit._loaded.cache_clear()
    monkeypatch.setattr(jit, "_cached", lambda *arguments: compiled.append(1) or make(*arguments))
    result = run_json(
        "sweep",
        "--bots=greedy",
        rules,
        "--vary",
        "bonus=-4..0",
        "--target",
        "first_seat_win_rate=50%",
        "--html",
        "page.html",
    )
    assert [row["set"] for row in result["rows"]] == [{"bonus": bonus} for bonus in range(-4, 1)]
    wins = [row["metrics"]["first_seat_win_rate"]["value"] for row in result["rows"]]
    assert wins == pytest.approx([8 / 36, 12.5 / 36, 0.5, 23.5 / 36, 28 / 36], abs=0.06)
    (target,) = result["targets"]
    assert (target["set"], target["confirmed"]) == ({"bonus": -2}, True)
    assert target["fresh"]["value"] != target["value"]
    assert len(compiled) == 1
    assert Path("page.html").read_text().count("<img") >= 4


def test_a_grid_of_lists_and_numbers():
    arguments = "--vary", "die=[1,1],[2, 4]", "--vary", "bonus=0,10", "--games", 200, "--csv", "games.csv", *RANDOM
    rows = run_json("sweep", "--bots=greedy", house_rule(DICE, PONDS), *arguments)["rows"]
    assert [list(row["set"].values()) for row in rows] == [[[1, 1], 0], [[1, 1], 10], [[2, 4], 0], [[2, 4], 10]]
    assert [row["metrics"]["mean_score"]["value"] for row in rows] == pytest.approx([0, 5, 2, 7], abs=0.2)
    assert len(Path("games.csv").read_text().splitlines()) == 1 + 4 * 200


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (("--vary", "meeples"), 2, "NAME=VALUE"),
        (("--vary", "meeples="), 2, "no values"),
        (("--vary", "meeples=0..999999999"), 2, "limit of 1,000"),
        (("--vary", "meeples=1", "--vary", "Meeples=2"), 2, "twice"),
        (("--vary", "meeples=1", "--set", "meeples=2"), 2, "both set and varied"),
        (("--vary", "meepls=1..2"), 1, "did you mean `meeples`?"),
        (("--vary", "meeples=1,lion"), 1, "must be a number"),
        (("--vary", "meeples=1", "--target", "first_seat_wins_rate=50%"), 2, "did you mean `first_seat_win_rate`?"),
        (("--vary", "meeples=1", "--target", "mean_score=50%"), 2, "a plain number"),
        (("--vary", "meeples=1", "--players", "two"), 2, "2..5"),
    ],
)
def test_a_wrong_sweep_is_refused_before_any_game(arguments, code, words):
    result = run("sweep", "--bots=greedy", "safari", *arguments)
    assert (result.exit_code, words in " ".join(result.output.split())) == (code, True), result.output


def test_a_dash_between_numbers_is_a_range():
    rows = run_json("sweep", "--bots=greedy", house_rule(DICE, PONDS), "--vary", "bonus=1-3,-1", "--games", 2)["rows"]
    assert [row["set"]["bonus"] for row in rows] == [1, 2, 3, -1]


def test_a_few_games_claim_nothing_and_a_shunned_cost_is_named():
    free = house_rule("actions: {new cheer: player scores 1}\nturn: {new pause: player may cheer}", PONDS, "free.yaml")
    fined = house_rule("rules: {new fine: {when: after cheer, do: player scores -5}}", "./free.yaml")
    verdict = " ".join(compare(free, fined, "--games", 15)["verdict"])
    assert "“Cheer” is chosen 0 times a game, down from 14." in verdict
    assert "No points came from “Fine”" in verdict
    assert "15 games are too few to judge" in verdict


def test_a_parameter_of_b_alone_needs_set_b():
    (found,) = run_json("compare", "--bots=greedy", PONDS, house_rule(DICE, PONDS), "--set", "bonus=1")["problems"]
    assert "use --set-b" in found["message"]


def test_a_measure_that_fails_on_the_other_side_names_it_and_leaves_no_record():
    result = run_json(
        "compare", "--bots=greedy", PONDS, house_rule("measures: {odd: 1 / len(tiles)}", PONDS), "--games", 5
    )
    (found,) = result["problems"]
    assert (result["exit"], found["line"], result.get("record")) == (1, 3, None)
    assert found["message"].startswith("in a game of Ponds")
