"""Python, the commands and the studio give one answer to one question."""

import dataclasses
import json
from pathlib import Path

import pytest

import tilewright
from support import PONDS, house_rule, run_json

BONUS = "parameters: {bonus: 3}\nrules:\n  new gift: {when: game ends, do: first(players) scores bonus}"
FEW = {"games": 12, "bots": "random", "seed": 4, "workers": 1}
# By command: its function, the arguments of both, and the options of both.
CALLS = {
    "check": (tilewright.check, ["rule.yaml"], {}),
    "play": (tilewright.play, ["rule.yaml"], {"bots": "greedy", "seed": 4}),
    "simulate": (tilewright.simulate, ["rule.yaml"], FEW),
    "compare": (tilewright.compare, [PONDS, "rule.yaml"], FEW),
    "rules": (tilewright.rule_sheet, ["rule.yaml"], {}),
    "verify": (tilewright.verify, ["rule.yaml"], {"games": 20, "seed": 4}),
}
TIMINGS = ("seconds", "games_per_second")


@pytest.fixture(autouse=True)
def rule():
    return house_rule(BONUS, PONDS)


def untimed(fields):
    return {key: value for key, value in json.loads(json.dumps(fields)).items() if key not in (*TIMINGS, "exit")}


@pytest.mark.parametrize(
    "command", [pytest.param(name, marks=[pytest.mark.slow] * (name == "verify")) for name in CALLS]
)
def test_a_result_is_what_its_command_prints(command, folder):
    operation, arguments, options = CALLS[command]
    result = operation(*arguments, **options)
    assert [path.name for path in folder.iterdir()] == ["rule.yaml"]
    flags = [f"--{name}={value}" for name, value in options.items()]
    assert untimed(result.to_dict()) == untimed(run_json(command, *arguments, *flags))
    assert not [value for row in result.to_rows() for value in row.values() if isinstance(value, dict | list)]
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.problems = ()


def test_a_sweep_is_what_its_command_prints(rule):
    result = tilewright.sweep(rule, {"bonus": [0, 10]}, **FEW)
    flags = [f"--{name}={value}" for name, value in FEW.items()]
    assert untimed(result.to_dict()) == untimed(run_json("sweep", rule, "--vary=bonus=0,10", *flags))
    without, with_ten = (row["metrics"]["mean_score"]["value"] for row in result.to_dict()["rows"])
    assert with_ten - without == pytest.approx(10 / 2)


def test_rules_may_be_a_name_a_path_or_loaded(rule):
    given = (rule, Path(rule), [rule], tilewright.load(rule))
    scores = {tilewright.play(rules, seed=1).scores for rules in given}
    first, second = tilewright.play(PONDS, seed=1).scores
    assert scores == {(first + 3, second)}


def test_both_take_the_nearest_number_of_players_that_the_rules_allow():
    rule = house_rule("game: {players: 3..4}", PONDS)
    assert len(tilewright.play(rule).scores) == len(run_json("play", rule)["scores"]) == 3


def test_markup_stays_text_in_a_notebook():
    rule = house_rule(BONUS, PONDS)
    Path(rule).write_text(Path(rule).read_text(encoding="utf-8").replace("Test", "<script>"), encoding="utf-8")
    shown = tilewright.compare(PONDS, rule, **FEW)._repr_html_()
    assert "&lt;script&gt;" in shown
    assert "<script>" not in shown


def test_progress_counts_up_to_all_the_games(rule):
    seen = []
    tilewright.simulate(rule, **FEW, progress=seen.append)
    counts = [each.done for each in seen if each.total == FEW["games"]]
    assert counts == sorted(counts)
    assert counts[-1] == FEW["games"]


def test_a_cancelled_simulation_keeps_its_finished_games(rule):
    def stop(progress):
        if progress.done:
            raise tilewright.Cancelled

    with pytest.raises(tilewright.Cancelled) as stopped:
        tilewright.simulate(rule, games=1_000_000, bots="random", workers=1, progress=stop)
    assert 0 < stopped.value.partial.games < 1_000_000
