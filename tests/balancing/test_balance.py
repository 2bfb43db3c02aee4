import pickle
import re
from pathlib import Path

import pytest

import tilewright
from support import EXAMPLES, PONDS, house_rule, problems, run, run_json, write
from tilewright.balancing import playing
from tilewright.balancing.merit import Figure
from tilewright.balancing.options import Option
from tilewright.balancing.restricted import OptionResult
from tilewright.language.styles import Tier

FLAWS = {
    "unfair-seat": ("seat", "p1"),
    "deciding-tile": ("tile", "flock"),
    "useless-action": ("useless", "feed"),
    "dominant-action": ("dominant", "fish"),
    "runaway-leader": ("runaway", "leader"),
    "pure-luck": ("luck", "skill"),
}
# Dice alone score, and both seats roll seven times. So no seat or tile can be better than another.
FAIR = EXAMPLES / "flawed" / "pure-luck.yaml"
# The same, for rules to add to. A seat's lead has a standard deviation of 6.4.
RACE = FAIR.as_posix()
COINS = """
bags:
  new purse: copies(20, [coin, slug])
procedures:
  new take-coin(p): |
    draw 1 from purse to p
    p scores 6 * count(coin, p)
    move everything from p to purse
rules:
  new find-coin:
    when: turn starts
    do: |
      repeat (2 if score(player) > score(after(player)) else 1) times: take-coin(player)
"""


def balanced(rules, **settings):
    return tilewright.balance(rules, **{"bots": "greedy", "players": 2, "games": 500, **settings})


def tables(rules, **settings):
    return balanced(rules, **settings).to_dict()["by_players"][0]


def by_name(rows):
    return {row["name"]: row for row in rows}


def holds(figure, value):
    return figure["low"] <= value <= figure["high"]


@pytest.mark.slow
@pytest.mark.parametrize("name", FLAWS)
def test_a_planted_flaw_is_the_first_finding_and_is_new(name):
    path = EXAMPLES / "flawed" / f"{name}.yaml"
    assert problems(path) == []
    first = balanced(path, games=1000 if name == "unfair-seat" else 500).findings[0]
    assert (first.kind, first.subject) == FLAWS[name]
    assert first.origin == "new"


@pytest.mark.slow
def test_a_fair_game_seldom_has_an_unfair_seat_or_tile():
    runs = [balanced(FAIR, seed=seed, games=300).findings for seed in range(20)]
    assert sum(any(each.kind != "luck" for each in findings) for findings in runs) <= 3


@pytest.mark.slow
def test_a_sound_game_has_no_findings_and_says_how_closely_it_looked():
    result = balanced(PONDS)
    assert result.findings == ()
    assert result.verdict[0] == "Nothing stands out."
    assert re.search(r"each seat to within \d+ wins in 100 and each draw to within", result.verdict[1])


def test_unequal_turns_are_named_as_the_cause():
    """Fourteen tiles give three players 5, 5 and 4 rolls."""
    result = balanced(FAIR, players=3)
    seat = next(each for each in result.findings if each.kind == "seat")
    assert "unequal turns: seats 1 and 2 get 5 turns, and the other 4" in seat.message
    for each in result.to_dict()["by_players"][0]["seats"]:
        assert each["win_rate_on_equal_turns"] == pytest.approx(1 / 3, abs=0.08)


def test_the_rule_that_favours_a_seat_is_named():
    found = balanced(EXAMPLES / "flawed" / "unfair-seat.yaml", parameters={"home_points": 6}).findings[0]
    assert "“Home advantage”, which pays seat 1 6 points" in found.message


def test_a_flaw_of_the_base_is_not_laid_to_the_house_rule():
    rules = house_rule("says: No change.", (EXAMPLES / "flawed" / "dominant-action.yaml").as_posix())
    (found,) = balanced(rules).findings
    assert (found.kind, found.origin) == ("dominant", "inherited")
    assert found.message.endswith("That is so in Go fishing too.")


@pytest.mark.slow
@pytest.mark.parametrize(("points", "origin"), [(12, "worse"), (3, "inherited"), (-6, "new")])
def test_a_change_to_an_unfair_game_is_told_from_its_base(points, origin):
    base = house_rule(
        "parameters: {home_points: 4}", (EXAMPLES / "flawed" / "unfair-seat.yaml").as_posix(), "base.yaml"
    )
    result = balanced(house_rule(f"parameters: {{home_points: {points}}}", f"./{base}"), games=2000)
    assert {each.origin for each in result.findings if each.kind == "seat"} == {origin}


def test_without_players_every_number_has_its_seats_looked_at():
    studies = balanced(PONDS, players=None, games=100).to_dict()["by_players"]
    assert [(each["players"], len(each["seats"])) for each in studies] == [(2, 2), (3, 3), (4, 4)]


@pytest.mark.slow
def test_a_token_is_worth_what_it_pays_though_the_leader_draws_more():
    """A coin pays 6 and a slug nothing, so they are worth 3 and -3. Where both pay 3, neither is better."""
    write("coins.yaml", f"tileset: Coins\nextends: {EXAMPLES.as_posix()}/ponds/tiles.yaml\nsymbols: [coin, slug]")
    plain = by_name(tables(house_rule("tiles: ./coins.yaml" + COINS.replace("2 if", "1 if"), RACE))["draws"])
    assert holds(plain["coin"]["worth"], 3) and holds(plain["slug"]["worth"], -3)
    assert plain["coin"]["worth"]["high"] < 4 and plain["coin"]["kind"] == "token"
    blank = COINS.replace("6 * count(coin, p)", "3")
    level = by_name(tables(house_rule("tiles: ./coins.yaml" + blank, RACE))["draws"])
    assert holds(level["coin"]["worth"], 0) and holds(level["slug"]["worth"], 0)


def with_action(action, more=""):
    return house_rule(f"turn:\n  new act: player may bet\nactions:\n  new bet: {action}\n{more}", RACE)


def test_an_option_that_pays_only_at_times_is_situational():
    """It pays 2 in four of a seat's seven turns, and costs 3 in the others."""
    bet = by_name(tables(with_action("player scores 2 if turn_number <= 8 else -3"))["options"])["bet"]
    assert (bet["never"]["value"], bet["always"]["value"], bet["verdict"]) == (8, 9, "situational")
    assert (bet["chances"], bet["use"]) == (7, pytest.approx(4 / 7))


def test_an_action_of_great_worth_that_is_often_best_left_is_no_flaw():
    """It pays 30 in four of a seat's seven turns, and costs 1 in the others."""
    bet = by_name(tables(with_action("player scores 30 if turn_number <= 8 else -1"))["options"])["bet"]
    assert (bet["never"]["value"], bet["always"]["value"], bet["verdict"]) == (120, 3, "situational")


def test_an_action_that_does_nothing_is_useless_though_the_bots_take_it():
    bet = by_name(tables(with_action("nothing"))["options"])["bet"]
    assert (bet["never"]["value"], bet["verdict"]) == (0, "useless")
    assert 0.4 < bet["use"] < 0.6


@pytest.mark.parametrize(
    ("never", "fault"), [((0.5, -5, 6), "useless"), ((4, -1, 7), None), ((0, -20, 20), None), ((5, 1, 7), None)]
)
def test_an_action_seems_useless_only_if_its_cost_is_near_zero_and_fairly_well_known(never, fault):
    result = OptionResult(Option("nap"), chances=30, use=0.1, slight=3)
    result.costs[Tier.NEVER].merit = Figure(*never)
    assert result.fault == fault


def test_an_action_is_split_by_what_is_chosen():
    options = by_name(tables(with_action("{choose: {stake: [1, 2]}, do: player scores stake}"))["options"])
    found = {name: (each["never"]["value"], each["verdict"]) for name, each in options.items()}
    assert found == {"bet": (14, "dominant"), "bet 1": (0, "useless"), "bet 2": (7, "dominant")}


def test_where_the_lowest_score_wins_to_score_is_a_loss():
    lowest = "game:\n  winners: p for p in players if score(p) == min(score(q) for q in players)"
    result = balanced(with_action("player scores 1", lowest))
    bet = by_name(result.to_dict()["by_players"][0]["options"])["bet"]
    assert (bet["never"]["value"], bet["verdict"]) == (-7, "overused")
    assert (result.findings[-1].kind, result.findings[-1].subject) == ("useless", "bet")
    assert "A player who never does it gains 7 points" in result.findings[-1].message


def test_an_action_that_never_comes_up_is_named():
    found = balanced(with_action("{require: {too late: turn_number > 99}, do: player scores 5}")).findings[-1]
    assert (found.kind, found.subject, found.effect, found.origin) == ("useless", "bet", 0, "new")
    assert "never comes up" in found.message


@pytest.mark.slow
def test_a_game_in_which_dice_outweigh_skill_is_named():
    """Good play is worth about 12 points against random moves, and the dice give a lead a spread of 26."""
    dice = "rules:\n  new race:\n    when: turn ends\n    do: |\n      roll die as pips\n      player scores 4 * pips"
    found = balanced(house_rule(f"parameters: {{die: [1, 2, 3, 4, 5, 6]}}\n{dice}", PONDS), games=1000).findings[0]
    assert found.kind == "luck" and found.message.startswith("Luck goes far to decide the game.")


@pytest.mark.parametrize("players", [1, 2])
def test_players_who_win_together_have_no_seats_or_leader(players):
    rules = house_rule("game:\n  winners: players if sum(score(p) for p in players) > 16 else []", PONDS)
    result = balanced(rules, players=players)
    study = result.to_dict()["by_players"][0]
    assert (study["seats"], study["tension"]) == ([], None)
    assert "luck" not in [each.kind for each in result.findings]


def test_the_command_gives_what_python_does_on_any_number_of_workers_and_resumes():
    path = EXAMPLES / "flawed" / "dominant-action.yaml"
    call = ("balance", path, "--bots", "greedy", "--players", 2, "--games", 60, "--seed", 5)
    first = run_json(*call, "--workers", 1, "--fresh")
    assert first == {**balanced(path, games=60, seed=5, workers=2, fresh=True).to_dict(), "exit": 0}
    assert "kept from an earlier run" in run(*call).output
    assert run_json(*call) == first


def test_its_games_can_be_played_on_another_machine(monkeypatch):
    path = EXAMPLES / "flawed" / "dominant-action.yaml"
    here = balanced(path, games=20, fresh=True).to_dict()
    series = playing.Series
    monkeypatch.setattr(playing, "Series", lambda *arguments: pickle.loads(pickle.dumps(series(*arguments))))
    assert balanced(path, games=20, fresh=True).to_dict() == here


@pytest.mark.slow
@pytest.mark.usefixtures("brief_training")
def test_trained_bots_find_a_flaw():
    result = balanced(EXAMPLES / "flawed" / "deciding-tile.yaml", bots="trained", games=1000)
    assert (result.findings[0].kind, result.findings[0].subject) == FLAWS["deciding-tile"]


def test_a_style_can_fill_the_seats():
    write("calm.yaml", "style: Calm\nbot: greedy\nnever:\n  bet: turn_number > 2")
    bet = by_name(tables(with_action("player scores 1"), bots="calm.yaml")["options"])["bet"]
    assert bet["never"]["value"] == 1


def test_a_rule_that_fails_is_located():
    result = run_json("balance", with_action("player scores 1 / (9 - turn_number)"), "--bots", "random", "--games", 50)
    assert result["exit"] == 1
    assert (result["problems"][0]["file"], result["problems"][0]["line"]) == ("rule.yaml", 6)


@pytest.mark.parametrize("options", [("--bots", "greedy,random"), ("--games", 3)])
def test_a_call_that_can_show_nothing_is_refused(options):
    assert run("balance", PONDS, *options).exit_code == 2


def test_the_page_has_pictures_and_keeps_a_title_as_text():
    write(
        "odd.yaml", f"rulebook: <script>alert(1)</script>\nextends: {EXAMPLES.as_posix()}/flawed/dominant-action.yaml"
    )
    balanced("odd.yaml", games=100).save_html("page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "<script>" not in page and "&lt;script&gt;" in page
    assert page.count('<img src="data:image/svg+xml') == 4 + 3  # the kinds of tile, and the charts
