"""Paths with signs in them: in stacks, and in the commands that we suggest."""

import re
import shlex
import sys
from pathlib import Path, PureWindowsPath

import pytest

from support import PONDS, house_rule, only_problem, problems, record, run, run_json, tile_set, write
from tilewright.reading.commands import command_line


def scoring(points, name):
    body = f"rules:\n  new gift-{'x' * points}: {{when: game starts, do: player scores {points}}}"
    return house_rule(body, name=name)


@pytest.mark.parametrize("name", ["a+b.yaml", "c++/rule.yaml", "safari+extras/rule.yaml", "a + b/c+d.yaml"])
@pytest.mark.parametrize("stack", ["safari+{}+two.yaml", "{}+two.yaml", "two.yaml+{}"])
def test_a_stack_holds_a_path_with_a_plus(name, stack):
    scoring(2, "two.yaml")
    rules = stack.format(scoring(1, name))
    assert run_json("replay", record(rules=rules))["scores"] == [3, 0]


def test_a_tile_set_s_path_may_hold_a_plus():
    assert problems("safari+" + tile_set("tiles: {cap-M: 3}", name="a+b/set.yaml")) == []


def test_a_mistyped_layer_is_named_whole():
    scoring(1, "c++/rule.yaml")
    assert "did you mean `c++/rule.yaml`?" in only_problem("safari+c++/rlue.yaml")["message"].replace("\\", "/")
    assert "did you mean `safari-official`?" in only_problem("safari+safari-oficial+c++/rule.yaml")["message"]


@pytest.mark.slow
def test_verify_replays_a_layer_s_records_in_a_folder_with_a_plus():
    one = house_rule("rules: {new one: {when: game starts, do: player scores 1}}", PONDS, "c++/one.yaml")
    two = house_rule("rules: {new two: {when: game starts, do: player scores 2}}", PONDS, "c++/two.yaml")
    write("c++/records/one.yaml", "record: x\nrules: ../one.yaml\nexpect: {scores: [1, 0]}")
    result = run_json("verify", f"{one}+{two}", "--games", 20, "--players", 2)
    (failing,) = result["stack"]["failing_records"]
    assert "3 0" in str(failing)


@pytest.mark.skipif(sys.platform == "win32", reason="reads the command as a POSIX shell does")
@pytest.mark.parametrize("name", ["my games/it's (1).yaml", "$HOME & more.yaml", "-1.yaml"])
def test_a_suggested_command_can_be_pasted(name):
    failing = house_rule("rules: {new x: {when: turn ends, do: player scores 1 / 0}}", PONDS)
    stopped = run("play", failing, f"--record={name}").output
    paused = run("play", PONDS, "--bots", "human, random", f"--record=2{name}", typed="quit\n").output
    replay = shlex.split(re.search("again: tilewright (.*)", stopped)[1])
    resume = shlex.split(re.search("go on: tilewright (.*)", paused)[1])
    assert run_json(*replay)["problems"][0]["code"] == "division-by-zero"
    assert resume == ["play", str(Path(f"2{name}")), "--bots", "human, random"]


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (PureWindowsPath(r"C:\games\Łódź.yaml"), r"C:\games\Łódź.yaml"),
        (PureWindowsPath(r"C:\My Games\a.yaml"), r'"C:\My Games\a.yaml"'),
        (PureWindowsPath("R&D(1).yaml"), '"R&D(1).yaml"'),
        (PureWindowsPath("Ann's $5.yaml"), "'Ann''s $5.yaml'"),
        ("human,greedy", '"human,greedy"'),
    ],
)
def test_quoting_on_windows(monkeypatch, word, quoted):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        suggested = command_line("play", word)
    assert suggested == f"tilewright play {quoted}"


@pytest.mark.skipif(sys.platform == "win32", reason="reads the command as a POSIX shell does")
def test_the_first_steps_can_be_pasted():
    check, replay, *_ = re.findall("^  tilewright (.*)", run("new", "Ann's games").output, re.MULTILINE)
    assert run(*shlex.split(check)).exit_code == run(*shlex.split(replay)).exit_code == 0
