import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import EXAMPLES, HOUSE_RULES, PONDS, house_rule, only_problem, problems, record, run, run_json, write
from tilewright.native import jit
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.lockstep import Lockstep

BROKEN = EXAMPLES / "broken"
QUICK = ("--games", 4000)
BAD_BY_TWO_DUCKS = "rules:\n  new bad: {when: pond completed, do: 'player scores 6 / (2 - count(duck, it))'}\n"


def verify(rules, *more):
    return run_json("verify", rules, *(more if "--games" in more else (*QUICK, *more)))


def only_failure(rules, *more):
    result = verify(rules, *more)
    assert (result["exit"], len(result["failures"])) == (1, 1), result["failures"]
    return result["failures"][0]


@pytest.mark.slow
def test_each_broken_example_passes_check_and_says_what_is_wrong():
    paths = sorted(BROKEN.glob("*.yaml"))
    assert len(paths) >= 12
    for path in paths:
        assert problems(path) == []
        assert re.match(r"# The mistake: .*\n# `verify` finds: ", path.read_text())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "most_turns", "code"),
    [
        ("always-claim", 5, "no-legal-move"),
        ("rare-birds", 5, "division-by-zero"),
        ("closer-takes-all", 5, "index-out-of-range"),
        ("poachers", 5, "invariant-broken"),
        ("first-photo", 5, "missing-value"),
        ("round-the-camp", 5, None),
        ("dry-season", 8, None),
        ("impatient", 8, None),
        ("sudden-death", 72, "endless-game"),
    ],
)
def test_a_mistake_is_found_shrunk_and_saved(name, most_turns, code):
    """The first six can show within three turns. `replay` stops only at a fault or an invariant."""
    path = BROKEN / f"{name}.yaml"
    failure = only_failure(path, "--games", 60_000 if name in ("closer-takes-all", "poachers") else 10_000)
    assert failure["property"] == re.search("finds: (.*)", path.read_text())[1]
    assert failure["turns"] <= most_turns
    assert [each["code"] for each in problems(failure["record"])] == [code] * bool(code)
    assert Path(failure["picture"]).read_text().count("<svg") >= 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    ["classic-inns+classic-river", *(str(HOUSE_RULES / f"{n}.yaml") for n in ("for-children", "hand-of-three"))],
    ids=lambda rules: Path(rules).stem,
)
def test_sound_rules_pass_and_nothing_is_written(rules):
    result = verify(rules, "--games", 1000)
    assert (result["exit"], result["failures"], result["problems"]) == (0, [], [])
    assert result["games"] == 1000
    assert list(Path().iterdir()) == []


@pytest.mark.slow
def test_safari_is_covered_but_for_a_last_tile_that_fits_nowhere():
    result = verify("safari", "--games", 300_000)
    assert (result["exit"], result["players"], result["records"]) == (0, [2, 3, 4, 5], 11)
    assert [gap["text"] for gap in result["coverage"]["gaps"]] == ["if not can(place):"]
    assert all(claim["reached"] for claim in result["reachable"])


def test_what_no_game_reaches_is_listed_by_line():
    body = """
    parameters:
      bonus: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]
    actions:
      place:
        require:
          new it is not too late: turn_number < 99
      new rest:
        require:
          it is very late: turn_number > 99
        do: nothing
    turn:
      new pause: player may rest
    rules:
      new never: {when: pond completed, if: size(it) > 99, do: player scores 1}
      new count-turns:
        when: turn ends
        do: |
          if turn_number > 99: player scores 1
          for p in players if score(p) < 0: p scores 1
          player scores bonus[turn_number]
    """
    result = verify(house_rule(body, PONDS))
    gaps = [(gap["line"], gap["message"]) for gap in result["coverage"]["gaps"] if gap["file"] == "rule.yaml"]
    assert gaps == [
        *((4, f"position {at} of `bonus` was never used") for at in (0, 15, 16, 17)),  # there are 14 tiles
        (8, 'the requirement "it is not too late" never refused a move'),
        (9, "the action `rest` was never taken"),
        (11, 'the requirement "it is very late" never held'),
        (16, "the rule `never` never fired"),
        (20, "this was never true"),
        (21, "this loop never ran"),
    ]
    assert (result["exit"], [(p["code"], p["line"]) for p in result["problems"]]) == (
        0,
        [("never-used", 9), ("never-used", 16)],
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claim", "turns"),
    [("score(first(players)) < 2", 1), ("{after turn: turn_number < 3}", 3), ("{at end: len(tiles) > 0}", 14)],
)
def test_an_invariant_is_asked_at_its_moment(claim, turns):
    failure = only_failure(house_rule(f"invariants:\n  it holds: {claim}", PONDS))
    assert failure["property"] == "it holds"
    # A game is shorter than 14 turns if tiles are discarded.
    assert failure["turns"] == turns or (turns == 14 and failure["turns"] < 14)
    assert only_problem(failure["record"])["code"] == "invariant-broken"


@pytest.mark.slow
def test_a_built_in_games_invariant_does_not_stop_play_and_can_be_removed():
    lose = "rules:\n  new lose: {when: after claim, do: move meeple of player from feature to box}\n"
    assert run_json("play", house_rule(lose), "--seed", 1)["finished"]
    assert "`no meeple is lost: remove`" in only_failure("rule.yaml")["message"]
    assert verify(house_rule(lose + "invariants: {no meeple is lost: remove}"), "--games", 100)["failures"] == []


@pytest.mark.slow
def test_what_is_reachable_is_shown_and_what_is_not_fails():
    body = "reachable:\n  a big pond: any(size(f) >= 6 for f in features)\n  a debt: score(active) < 0"
    result = verify(house_rule(body, PONDS))
    shown, missed = result["reachable"]
    assert (shown["turns"], missed["reached"]) == (5, False)  # the start tile is the sixth
    assert problems(shown["record"]) == []
    assert [(each["property"], each["record"]) for each in result["failures"]] == [("a debt", None)]
    assert (result["exit"], result["problems"][0]["code"]) == (1, "not-reached")


def test_a_claim_that_cannot_be_worked_out_is_a_failing_rule():
    failure = only_failure(house_rule("reachable: {odd: 1 / (3 - turn_number) == 7}", PONDS))
    assert (failure["property"], only_problem(failure["record"])["code"]) == ("no-rule-fails", "division-by-zero")


@pytest.mark.slow
@pytest.mark.parametrize("waiver", ["no-rule-fails", "[No rule fails, game-ends]", "{no-rule-fails: on purpose}"])
def test_a_property_can_be_waived(waiver):
    result = verify(house_rule(f"{BAD_BY_TWO_DUCKS}waive: {waiver}", PONDS))
    assert (result["exit"], result["failures"]) == (0, [])
    assert "no-rule-fails" in result["waived"]


@pytest.mark.slow
def test_a_waived_fault_does_not_hide_another():
    stuck = "actions: {new rest: {require: {early: turn_number < 6}, do: nothing}}\nturn: {new z: player must rest}\n"
    failure = only_failure(house_rule(f"{BAD_BY_TWO_DUCKS}{stuck}waive: no-rule-fails", PONDS))
    assert (failure["property"], failure["turns"]) == ("always-a-move", 6)


def test_a_misspelt_waiver_is_refused():
    assert "did you mean `game-ends`?" in only_problem(house_rule("waive: [game-end]"))["message"]


@pytest.mark.slow
def test_a_game_that_a_stubborn_player_can_prolong_for_ever():
    body = """
    actions:
      new redraw: {do: move everything from drawn to tiles}
    turn:
      lay: |
        if can(place): player must place or redraw
        move everything from drawn to box
    """
    assert only_failure(house_rule(body, PONDS), "--players", 1, "--games", 400)["property"] == "game-ends"


@pytest.mark.slow
def test_the_search_chooses_rolls_and_repairs_hands():
    body = """
    parameters: {die: "range(1, 20)"}
    counters: {streak: 0}
    rules:
      new gamble:
        when: turn ends
        do: |
          roll die as n
          streak = streak + 1 if n == 20 and drawn_duck else 0
    define:
      drawn_duck: giraffe in tile(new_tile)
    invariants: {no long streak: streak < 4}
    """
    failure = only_failure(house_rule(body, HOUSE_RULES / "hand-of-three.yaml"), "--games", 300_000, "--players", 2)
    assert failure["turns"] == 4
    assert only_problem(failure["record"])["code"] == "invariant-broken"


@pytest.mark.slow
def test_a_saved_failure_is_replayed_first_and_kept_until_it_is_mended():
    saved = only_failure(house_rule(BAD_BY_TWO_DUCKS, PONDS), "--save", "found")["record"]
    assert only_failure("rule.yaml", "--save", "found", "--games", 1, "--seed", 5)["record"] == saved
    house_rule(BAD_BY_TWO_DUCKS.replace("(2 - ", "(1 + "), PONDS)
    result = verify("rule.yaml", "--save", "found")
    assert (result["exit"], result["mended"]) == (0, [saved])
    assert len(list(Path("found").glob("*.yaml"))) == 1


def test_a_file_of_the_users_is_not_replaced():
    mine = write("counterexamples/rule-no-rule-fails.yaml", "notes: mine")
    assert only_failure(house_rule(BAD_BY_TWO_DUCKS, PONDS))["record"].endswith("rule-no-rule-fails-2.yaml")
    assert Path(mine).read_text() == "notes: mine"


def test_the_folders_own_records_are_tests():
    rules = house_rule("", PONDS)
    record("place bank 0,-1 180 => 3 0", rules=f"../{rules}", name="records/wrong.yaml")
    record("place bank 0,-1 180 => 9 9", rules=PONDS, name="of-other-rules.yaml")
    write("torn.yaml", "record: [")
    result = verify(rules)
    assert [(f["property"], f["record"]) for f in result["failures"]] == [("record", str(Path("records/wrong.yaml")))]
    assert [p["file"] for p in result["problems"] if p["severity"] == "warning"] == ["torn.yaml"]


@pytest.mark.slow
def test_a_seed_repeats_the_search_on_any_number_of_cores():
    rules = house_rule("invariants: {small: all(size(f) < 6 for f in features)}", PONDS)

    def found(*more):
        call = [sys.executable, "-m", "tilewright", "verify", rules, "--json", "--games", "2000", *more]
        return json.loads(subprocess.run(call, capture_output=True, check=False).stdout)["failures"][0]["game"]

    assert found("--workers", "1", "--save", "a") == found("--workers", "3", "--save", "b")
    assert found("--save", "c") != found("--seed", "1", "--save", "d")
    assert not Path(".hypothesis").exists()


def test_when_time_runs_out_it_says_so():
    result = verify(PONDS, "--games", 10**9, "--seconds", 0)
    assert (result["exit"], result["cut_short"]) == (0, True)
    assert "not a proof" in run("verify", PONDS, "--games", 10).output


def test_a_fault_in_set_up_needs_no_search():
    failure = only_failure(house_rule("parameters:\n  meeples: '[6, 5, 4][len(players) - 2]'"))
    assert (failure["players"], failure["turns"]) == (5, 0)


@pytest.mark.slow
def test_a_difference_between_the_engines_is_reported(monkeypatch):
    answer = Lockstep._answer

    def miscount(self, move):
        answer(self, move)
        self.instance.game.set(GameMemory.score, self.instance.game.get(GameMemory.score) + (self.state.line > 2))

    monkeypatch.setattr(Lockstep, "_answer", miscount)
    failure = only_failure(PONDS)
    assert (failure["property"], failure["turns"]) == ("engines-agree", 2)


def test_without_native_code_hypothesis_searches_on_the_reference_engine(monkeypatch):
    def unavailable(*_):
        raise jit.Unavailable("not here")

    monkeypatch.setattr(jit, "runtime", unavailable)
    failure = only_failure(house_rule("invariants: {early: turn_number < 4}", PONDS))
    assert (failure["property"], failure["turns"]) == ("early", 3)
    other = house_rule("rules:\n  new tip: {when: turn ends, if: turn_number == 2, do: player scores 1}", PONDS)
    assert only_failure(other, "--against", PONDS)["turns"] == 2


def test_the_text_explains_draws_and_says_how_to_replay():
    output = run("verify", house_rule(BAD_BY_TWO_DUCKS, PONDS), *QUICK).output
    assert re.search(r"divides by zero.*rule.yaml:4.*turn 2 +place.*tilewright replay counterexamples", output, re.S)
