"""Games typed in from a table: no `draws`, and players with names."""

import re
from pathlib import Path

import pytest

import tilewright
from support import house_rule, problems, write
from tilewright.reading.problems import Report, TilewrightError
from tilewright.records.files import open_record
from tilewright.records.replay import replay

ROOT = Path(__file__).parents[2]
HOUSE_RULES = ROOT / "examples" / "house-rules"
CITY = ["place E 0,-1 180; claim 0,-1:S", "place U 1,0 0"]
RANGER = ["place end-Z 3,0 180; return-ranger 4,0", "place cap-M 0,1 270"]
LION_PRIZE = """\
rulebook: Lion prize
extends: safari
rules:
  new lions:
    when: game ends
    do: |
      for p in players: p scores 10 * count(lion, p)
"""
# The start tile's city is closed at once, so the tile that is all city fits nowhere.
FEW_TILES = 'rulebook: Few\nextends: classic\nbags:\n  tiles: \'[tile("E"), tile("C"), tile("U"), tile("V")]\'\n'


def record(folder, turns, rules="classic", players=2, more=""):
    path = folder / "typed.yaml"
    lines = "".join(f"  - {turn}\n" for turn in turns)
    path.write_text(f"record: Typed\nrules: {rules}\nplayers: {players}\nturns:\n{lines}{more}", encoding="utf-8")
    return path


def played(path):
    report = Report()
    return replay(open_record(str(path), report), report), [problem.code for problem in report.problems]


def refusal(path):
    with pytest.raises(TilewrightError) as raised:
        played(path)
    return raised.value.problems[-1].message


def without_draws(path):
    text = re.sub(r"^(draws|seed):.*\n(?: +.*\n)*", "", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    path.write_text(text, encoding="utf-8")
    return path


def test_tiles_come_from_the_moves(tmp_path):
    outcome, warnings = played(record(tmp_path, CITY))
    assert (outcome.scores, warnings) == ((4, 0), [])


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 5, 6, 7])
def test_the_seed_discards_nothing_that_the_players_did_not(tmp_path, seed):
    (tmp_path / "few.yaml").write_text(FEW_TILES)
    outcome, _ = played(record(tmp_path, [*CITY[:1], "place U 1,0 0; ..."], "./few.yaml", more=f"seed: {seed}"))
    assert outcome.scores == (4, 0)
    assert not outcome.discards


def test_a_tile_that_no_move_lays_was_discarded(tmp_path):
    (tmp_path / "few.yaml").write_text(FEW_TILES)
    turns = [*CITY, "place V 2,0 0"]
    outcome, warnings = played(record(tmp_path, turns, "./few.yaml", more="seed: 1"))
    assert outcome.match.finished
    assert [discard.tile for discard in outcome.discards] == ["C"]
    assert set(warnings) <= {"guessed-draws"}


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["hand-of-three", "tile-market", "recycled-tokens"])
def test_a_game_comes_to_the_same_without_its_draws(tmp_path, rules):
    game = tilewright.load(HOUSE_RULES / f"{rules}.yaml").new_game(seed=5)
    while game.turn < 12:
        moves = game.legal_moves()
        game.play(moves[game.turn * 7 % len(moves)])
    game.save(tmp_path / "game.yaml")
    assert tilewright.replay(without_draws(tmp_path / "game.yaml")).scores == game.scores


@pytest.mark.parametrize("token", ["lion", "zebra", "monkey", "giraffe", "elephant"])
def test_a_later_move_shows_a_token(tmp_path, token):
    turns = [RANGER[0], f"place cap-M 0,1 270; dig 0,0:NW {token}"]
    outcome, warnings = played(record(tmp_path, turns, "safari"))
    assert (outcome.scores, warnings) == ((3, 3), [])


def test_a_score_that_rests_on_a_guess_is_said_to(tmp_path):
    (tmp_path / "lions.yaml").write_text(LION_PRIZE)
    turns = RANGER
    assert played(record(tmp_path, turns, "./lions.yaml"))[1] == ["guessed-draws"]
    listed = "draws: {tokens: [lion, lion, zebra, zebra]}"
    outcome, warnings = played(record(tmp_path, turns, "./lions.yaml", more=listed))
    assert (outcome.final, warnings) == ((3 + 2 + 20, 2), [])


def test_written_scores_settle_a_guess(tmp_path):
    (tmp_path / "lions.yaml").write_text(LION_PRIZE)
    turns = RANGER
    outcome, warnings = played(record(tmp_path, turns, "./lions.yaml", more="expect: {final: [15, 12]}"))
    assert (outcome.final, warnings) == ((15, 12), [])


def test_a_wrong_move_is_refused_for_its_own_fault(tmp_path):
    assert "every touching side matches" in refusal(record(tmp_path, ["place E 0,-1 90"]))


def test_a_tile_cannot_be_laid_more_often_than_the_game_has_it(tmp_path):
    assert "the game has 1 of `X`" in refusal(record(tmp_path, ["place X 1,0 0", "place X 2,0 0"]))


def test_listed_draws_are_never_changed(tmp_path):
    assert "not a tile that was drawn" in refusal(record(tmp_path, CITY, more="draws: {tiles: [U]}"))


@pytest.mark.parametrize("players", ["[Anna Lee, Борис]", "Anna Lee, Борис"])
def test_names_mark_moves_and_winners_and_are_saved(tmp_path, players):
    turns = ["anna lee place E 0,-1 180; claim 0,-1:S", "Борис place U 1,0 0"]
    path = record(tmp_path, turns, players=players, more="expect: {winners: [Anna Lee]}")
    tilewright.replay(path).save(tmp_path / "saved.yaml")
    assert open_record(str(tmp_path / "saved.yaml"), Report()).names == ("Anna Lee", "Борис")


@pytest.mark.parametrize(
    ("players", "fault"),
    [("[Anna, anna]", "two players are called"), ("[p2, Anna]", "another seat"), ("[Anna]", "players, not 1")],
)
def test_names_that_cannot_be(tmp_path, players, fault):
    assert fault in refusal(record(tmp_path, CITY[:1], players=players))


def test_a_rule_that_fails_is_not_hidden_by_the_guessing():
    rules = house_rule("rules:\n  new slip: {when: after claim, do: player scores 1 / (size(feature) - 2)}", "classic")
    write("typed.yaml", f"record: Typed\nrules: {rules}\nturns:\n  - place E 0,-1 180; claim 0,-1:S")
    assert (problems("typed.yaml")[0]["file"].endswith(rules), problems("typed.yaml")[0]["line"]) == (True, 4)
