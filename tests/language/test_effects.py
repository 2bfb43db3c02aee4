"""Effects, events and decisions, as docs/semantics.md defines them."""

from pathlib import Path
from textwrap import dedent, indent

import pytest

import tilewright
from support import PONDS, house_rule, only_problem, problems, record, run_json, write


def started(effects, more="", players=2):
    body = "rules:\n  new opening:\n    when: game starts\n    do: |\n" + indent(dedent(effects).strip("\n"), " " * 6)
    return tilewright.load(house_rule(f"{body}\n{dedent(more)}", PONDS)).new_game(players=players, seed=0)


@pytest.mark.parametrize(
    ("effects", "points"),
    [
        ("let a = 2\na += 5\na -= 1\nplayer scores a", [6]),
        ("player scores 0", []),
        ("for n in [1, 2, 3] if n != 2: player scores n", [1, 3]),
        ("repeat 3 times: player scores 1", [1, 1, 1]),
        ("repeat 9 times until score(player) > 3: player scores 2", [2, 2]),
        ("repeat 9 times until true: player scores 2", []),
        ("if false: player scores 1\nelif true:\n  player scores 2\nelse: player scores 3", [2]),
        ("if false: nothing\nelse: player scores 3", [3]),
        ("draw 99 from tiles to drawn\nplayer scores len(drawn)\nmove everything from drawn to tiles", [14]),
        ('move every tile("bank") from tiles to box\nplayer scores len(tiles(box))', [6]),
        ("for t in tiles:\n  move t from tiles to box\n  move t from box to tiles\nplayer scores len(tiles)", [14]),
    ],
)
def test_effects(effects, points):
    assert [event.points for event in started(effects).events] == points


def test_a_decision_inside_a_loop_can_be_copied_undone_and_saved():
    actions = """
    actions:
      new bid:
        given: {round: number}
        choose: {amount: "range(1, round)"}
        do: player scores amount
    """
    game = started("for n in [1, 2]:\n  for p in players: p must bid(n)", actions)
    game.play("bid 1 1")
    assert (game.player, list(map(str, game.legal_moves()))) == (2, ["p2 bid 1 1"])
    game.play("p2 bid 1 1")
    twin = game.copy()
    game.play("bid 2 2")
    twin.play("bid 2 1")
    assert (game.scores, twin.scores) == ((3, 1), (2, 1))
    game.save("saved.yaml")
    game.undo()
    assert game.scores == (1, 1)
    resumed = tilewright.replay("saved.yaml")
    assert (resumed.scores, resumed.player, len(resumed.legal_moves())) == ((3, 1), 2, 2)


def test_events_come_in_their_order():
    whens = ["game starts", "turn starts", "before place", "after place", "pond completed", "turn ends", "game ends"]
    lines = [f"  new r{n}: {{when: {when}, do: player scores {n}}}" for n, when in enumerate(whens, 1)]
    rules = house_rule("game: {over: true}\nrules:\n  pay-pond: remove\n" + "\n".join(reversed(lines)), PONDS)
    events = run_json("replay", record("place bank 0,-1 180", rules=rules))["events"]
    assert [event["points"] for event in events] == [1, 2, 3, 4, 5, 6, 7]


def test_counters_of_merged_features_add_up_and_references_follow():
    rules = """
    counters: {visits(feature): 0, latest: none(feature)}
    rules:
      pay-pond: player scores 10 * visits(it) + size(latest)
      new visit:
        when: after place
        do: |
          for f in features(square):
            visits(f) += 1
            if turn_number == 1: latest = f
    """
    turns = "place bank 1,0 0", "place bay 1,-1 180", "place bay 0,-1 90"
    assert run_json("replay", record(*turns, rules=house_rule(rules, PONDS)))["scores"] == [34, 0]


def test_a_written_pass_declines_the_next_optional_decision():
    rules = """
    turn:
      new early: {do: player may cheer(1), before: lay}
      new late: player may cheer(1)
    actions:
      new cheer: {given: {times: number}, do: player scores times * len(laid)}
    """
    rules = house_rule(rules, PONDS)
    assert run_json("replay", record("place bank 1,0 0; cheer 1", rules=rules))["scores"] == [1, 0]
    assert run_json("replay", record("pass; place bank 1,0 0; cheer 1", rules=rules))["scores"] == [2, 0]


DICE = """
parameters: {die: [1, 1, 7]}
rules:
  new luck:
    when: after place
    do: |
      roll die as pips
      player scores pips
  pay-pond: remove
"""


def test_a_die_shows_each_face_as_often_as_it_has_it():
    (seat,) = run_json("simulate", house_rule(DICE, PONDS), "--games", 50, "--players", 1)["seats"]
    assert seat["mean_score"] == pytest.approx(14 * 3, abs=4.5)  # three standard errors


def test_a_record_keeps_and_dictates_the_rolls():
    rules = house_rule(DICE, PONDS)
    played = run_json("play", rules, "--record", "game.yaml")
    assert "  die: [" in Path("game.yaml").read_text()
    assert run_json("replay", "game.yaml")["scores"] == played["scores"]
    text = f"record: Rolls\nrules: {rules}\ndraws: {{tiles: [bank], die: [ROLL]}}\nturns: ['place bank 1,0 0']"
    assert run_json("replay", write("seven.yaml", text.replace("ROLL", "7")))["scores"] == [7, 0]
    assert "no such face" in only_problem(write("six.yaml", text.replace("ROLL", "6")))["message"]


def test_a_step_can_be_run_from_a_rule_but_not_from_itself():
    rules = "turn: {score: player scores 2}\nrules:\n  new again: {when: after place, do: run STEP}"
    twice = house_rule(rules.replace("STEP", "score"), PONDS)
    assert run_json("replay", record("place bank 1,0 0", rules=twice))["scores"] == [4, 0]
    assert only_problem(house_rule(rules.replace("STEP", "lay"), PONDS))["code"] == "cycle"
    assert "write `run score`" in only_problem(house_rule(rules.replace("run STEP", "score"), PONDS))["message"]


def test_a_pile_in_text_is_what_it_holds():
    assert started('move tile("bay") from tiles to drawn\nplayer scores 1 for "{drawn}"').events[0].why == "bay"


def test_moving_a_laid_tile_as_a_loose_one_says_how_to_lift_it():
    with pytest.raises(tilewright.RuleError, match="move tile on SQUARE to PLACE"):
        started("move tile(square(0, 0)) from square(0, 0) to box")


def test_an_invariant_at_the_end_is_not_asked_earlier():
    rules = house_rule("invariants:\n  the bag is empty: {at end: len(tiles) == 0}", PONDS)
    assert problems(rules) == []
    assert run_json("play", rules)["exit"] == 0


@pytest.mark.parametrize(("line", "meant"), [("player scors 3", "scores"), ("player mst place", "must")])
def test_a_mistyped_effect_gets_the_shape_that_was_meant(line, meant):
    found = only_problem(house_rule(f"rules: {{new opening: {{when: game starts, do: {line}}}}}", PONDS))
    assert f"did you mean `PLAYER {meant} " in found["message"]


def test_a_shared_piece_that_is_sent_home_goes_to_the_box():
    body = """
    pieces:
      ghost: {shared: 1}
    rules:
      new haunt: {when: game starts, do: "move ghost from box to first(features(square(0, 0), N))"}
      new count: {when: turn ends, do: "player scores count(ghost, box)"}
    """
    path = record("place E 0,-1 180", rules=house_rule(body, "classic"))
    assert run_json("replay", path, "--engine", "native")["scores"] == [1, 0]
