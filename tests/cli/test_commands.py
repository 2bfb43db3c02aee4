import json
import subprocess
import sys
from pathlib import Path

import pytest

from support import PONDS, house_rule, problems, record, run, run_json, write

FAILING = "rules:\n  new odd: {when: after place, do: player scores 1 / (5 - turn_number)}"


@pytest.mark.parametrize("name", ["safari", "safari-official", "classic", "classic-inns", "classic-river"])
def test_the_built_in_games_draw_no_warning(name):
    assert problems(name) == []


@pytest.mark.parametrize(
    "call",
    [
        "check",
        "play safari --bots genius",
        "play safari --bots random,random --players 3",
        "play safari --set meeples",
        "play safari --seed -1",
        "simulate safari --games 0",
        "simulate safari --bots human",
        "fly safari",
    ],
)
def test_a_wrong_call_exits_2(call):
    assert run(*call.split()).exit_code == 2


@pytest.mark.parametrize("command", ["check", "play", "replay", "moves", "simulate", "rules"])
def test_a_fault_exits_1_with_problems(command):
    result = run_json(command, "absent.yaml")
    assert (result["exit"], result["problems"][0]["code"]) == (1, "file-not-found")


def test_a_warning_alone_exits_0():
    result = run_json("check", house_rule("actions:\n  new rest: nothing"))
    assert (result["exit"], result["problems"][0]["severity"]) == (0, "warning")


def test_several_files_give_an_object_a_line():
    result = run("check", "safari", "absent.yaml", "classic", "--json")
    assert [len(json.loads(line)["problems"]) for line in result.stdout.splitlines()] == [0, 1, 0]
    assert result.exit_code == 1


def test_a_seed_gives_one_game_and_its_record_replays():
    played = run_json("play", "safari", "--seed", 4, "--players", 3, "--set", "hole_bonus=9", "--record", "game.yaml")
    assert (
        run_json("play", "safari", "--seed", 4, "--players", 3, "--set", "hole_bonus=9")["events"] == played["events"]
    )
    replayed = run_json("replay", "game.yaml")
    assert (replayed["finished"], replayed["scores"], replayed["events"]) == (True, played["scores"], played["events"])


def test_a_file_is_not_overwritten_unasked():
    write("game.yaml", "mine")
    assert run("play", PONDS, "--record", "game.yaml").exit_code == 1
    assert Path("game.yaml").read_text() == "mine"
    assert run("play", PONDS, "--record", "game.yaml", "--force").exit_code == 0
    assert run_json("replay", "game.yaml")["finished"]


@pytest.mark.parametrize("call", [["play"], ["simulate"], ["simulate", "--workers", "2", "--engine", "reference"]])
def test_a_failing_rule_leaves_a_record_that_fails_alike(call):
    result = run_json(*call, house_rule(FAILING, PONDS), "--seed", 1)
    (found,), (again,) = result["problems"], problems(result["record"])
    assert (found["code"], found["line"]) == ("division-by-zero", 4)
    assert (again["code"], again["line"], again["message"]) == (found["code"], found["line"], found["message"])


def test_rules_that_are_not_for_two_get_their_least_number():
    rules = house_rule("game: {players: 3 to 4}", PONDS)
    assert len(run_json("play", rules)["scores"]) == len(run_json("simulate", rules, "--games", 1)["seats"]) == 3


def test_a_shared_win_counts_as_a_share():
    rules = house_rule("rules: {pay-pond: remove}", PONDS)
    seats = run_json("simulate", rules, "--games", 5, "--players", 4)["seats"]
    assert [(seat["mean_score"], seat["win_rate"]) for seat in seats] == [(0, 0.25)] * 4


@pytest.mark.parametrize("engine", ["native", "reference"])
def test_the_random_bot_picks_the_action_first(engine):
    """One action has one move and the other 50; with declining, each is taken a third of the time."""
    body = """
    game: {players: 1, over: turn_number == 30}
    turn: {draw: remove, lay: player may act or place, score: remove}
    actions:
      new single: {menu: act, do: player scores 1}
      new many: {menu: act, choose: {n: "range(1, 50)"}, do: nothing}
    """
    (seat,) = run_json("simulate", house_rule(body, PONDS), "--games", 40, "--engine", engine)["seats"]
    assert seat["mean_score"] == pytest.approx(10, abs=1.3)  # three standard errors


def test_new_starts_a_folder_that_works_and_never_overwrites_it():
    assert run("new", "mine").exit_code == 0
    assert [problems(path) for path in sorted(Path("mine").glob("*.yaml"))] == [[], [], []]
    write("mine/record.yaml", "edited")
    assert run("new", "mine").exit_code == 1
    assert Path("mine/record.yaml").read_text() == "edited"


def test_text_from_a_file_stays_text_in_the_terminal():
    title = r'"[bold]Mine[/] \e[2J"'
    shown = run("play", write("rule.yaml", f"rulebook: {title}\nextends: {PONDS}")).stdout
    assert "[bold]Mine[/]" in shown
    assert "\x1b" not in shown


def test_check_imports_nothing_heavy():
    call = [sys.executable, "-X", "importtime", "-m", "tilewright", "check", record()]
    done = subprocess.run(call, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "lark" in imported
    assert not imported & {"networkx", "jinja2", "rich.console", "llvmlite", "numpy"}
