"""Teams, and house rules that suit either game."""

import pytest

import tilewright
from support import EXAMPLES, HOUSE_RULES, house_rule, loaded, only_problem, played, problems, record, write

TEAMS = (EXAMPLES / "bolder-rules" / "teams.yaml").as_posix()
HAND = (HOUSE_RULES / "hand-of-three.yaml").as_posix()
MARKET = (HOUSE_RULES / "tile-market.yaml").as_posix()
BONUSES = """
game: {players: 4, team: seat(player) % 2}
rules:
  new bonus:
    when: game starts
    do: |
      for p in players: p scores [30, 40, 30, 10][seat(p) - 1]
"""


def test_the_team_with_the_most_wins_though_its_rival_has_the_best_player():
    path = record("place U 1,0 0", rules=house_rule(BONUSES, "classic"), players=4, more="expect: {winners: [1, 3]}")
    assert problems(path) == []
    assert tilewright.replay(path).teams == ((1, 3), (2, 4))


def test_without_teams_each_stands_alone():
    assert loaded("safari").new_game(players=3).teams == ((1,), (2,), (3,))


def test_a_team_is_fixed_before_play():
    assert only_problem(house_rule("game: {team: turn_number}"))["code"] == "not-constant"


GIFTS = """
game: {players: 4, team: seat(player) % 2, over: turn_number == 4}
turn: {act: player must give}
actions:
  new give:
    choose: {friend: p for p in players if p != player}
    do: friend scores 100
"""


@pytest.mark.parametrize("engine", ["reference", pytest.param("native", marks=pytest.mark.slow)])
def test_greedy_plays_for_its_team(engine):
    result = tilewright.simulate(house_rule(GIFTS, "classic"), games=2, bots="greedy", workers=1, engine=engine)
    assert all(100 <= seat["mean_score"] < 120 for seat in result.to_dict()["seats"])


@pytest.mark.parametrize(
    ("stack", "tiles"), [(HAND, 72), (f"classic+{HAND}", 71), (f"{HAND}+classic-inns", 89), (f"{TEAMS}+{HAND}", 72)]
)
def test_a_rule_for_either_game_takes_the_one_in_its_stack(stack, tiles):
    result = tilewright.check(stack)
    assert (list(result.problems), result.summary) == ([], f"rules for {tiles} tiles")


def test_a_rule_that_claims_both_games_is_checked_with_both():
    found = only_problem(house_rule("parameters: {ranger_points: 2}", "safari or classic"))
    assert (found["line"], "does not suit `classic`" in found["message"]) == (2, True)


def test_a_file_may_have_or_in_its_name():
    write("all or nothing.yaml", "rulebook: Base\nextends: safari")
    assert problems(house_rule("", "all or nothing.yaml")) == []


@pytest.mark.parametrize("draw", [HAND, MARKET], ids=["hand", "market"])
@pytest.mark.parametrize(
    ("river", "length", "lake"), [("classic-river", 11, "lake"), ("classic-river-2", 11, "volcano-lake")]
)
def test_the_whole_river_is_laid_first_whatever_the_draw(draw, river, length, lake):
    board = played(f"{river}+{draw}", seed=1, players=3, decisions=40)._match.state.board
    laid = list(board.tiles.values())[1:]
    is_river = [any(part.terrain == "river" for part in each.face.segments) for each in laid]
    assert is_river[: length + 1] == [True] * length + [False]
    assert laid[length - 1].tile.id == lake
