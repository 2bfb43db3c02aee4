"""What a player reads in the terminal has no English in it, but for names and what has to be typed."""

import re

import pytest

import tilewright
from support import EXAMPLES, house_rule, run, write

SHORT = "game: {over: inherited or turn_number == 8}"
_MOVE = r"\b(place|claim|dig|extend|boost|move-ranger|return-ranger) [^;)\n]*"
_SOURCE = r"\S+\.yaml(:\d+ \S+)?"
_TILE_IN_HAND = r"(?m)(?<=рука: )\S+|(?<=тайл )\S+|^[a-z][\w-]+$"
_TYPED = r"`\w+`|--\w+|\bp\d|\d:[NESW]+\b"


def english_in(text, *allowed):
    """A board's single letters stand for symbols."""
    rest = re.sub("|".join([_TILE_IN_HAND, _SOURCE, _MOVE, _TYPED]), "", text)
    return set(re.findall(r"\b[A-Za-z]*[a-z][A-Za-z]*\b", rest)) - set(allowed)


def test_a_whole_game_of_safari_and_its_replay():
    seats = ["--bots", "human,random", "--seed", 5, "--record", "game.yaml"]
    played = run("play", "safari", *seats, "--language", "ru", typed="1\n" * 1000).output
    replayed = run("replay", "game.yaml", "--board", "--language", "ru").output
    assert "Итоговый счёт" in played and "Итоговый счёт" in replayed
    assert english_in(played + replayed) == set()
    assert not re.search(r"\b(?:[A-Z]{2,} )+[A-Z]{2,}\b", played)  # such as `place TILE SQUARE`


@pytest.mark.parametrize("points", ["1 очко", "2 очка", "5 очков", "12 очков", "21 очко"])
def test_a_score_has_the_form_that_its_number_asks_for(points):
    rules = house_rule(f"rules:\n  new gift: {{when: game starts, do: first(players) scores {points.split()[0]}}}")
    shown = run("play", rules, "--bots", "human", "--seed", 1, "--language", "ru", typed="quit\n").output
    assert f"p1: {points}; 6 фотоохотников" in shown


def test_a_reason_is_translated_and_all_else_in_the_json_stays():
    record = EXAMPLES / "records/swamp.yaml"
    english, russian = (tilewright.explain(record, language=language).to_rows() for language in ("en", "ru"))
    assert russian[0]["why"] == "болото (0,-2:S): 2 тайла; крокодилов: 0"
    assert [{**row, "why": ""} for row in russian] == [{**row, "why": ""} for row in english]


@pytest.mark.slow
def test_the_verdicts_of_experiments():
    short = house_rule(SHORT, name="до.yaml")
    rich = house_rule(f"{SHORT}\nparameters: {{ranger_points: 30}}", name="после.yaml")
    quick = {"bots": "random", "workers": 1, "engine": "reference", "language": "ru"}
    compared = tilewright.compare(short, rich, games=30, **quick)
    swept = tilewright.sweep(short, {"ranger_points": [1, 30]}, games=4, target="mean_score=9", **quick)
    assert "встреча с внедорожником, очков за партию" in str(compared)
    assert english_in(f"{compared}\n{swept}", "random") == set()
    assert set(compared.to_dict()["metrics"]) >= {"mean_score", "points:meet-ranger"}


@pytest.mark.slow
def test_work_on_other_threads_is_in_the_same_language():
    """`verify` holds a game against its replay, reasons and all, and `review` words the better move's points."""
    rules = house_rule(
        """
        game: {over: turn_number == 2}
        turn: {draw: remove, lay: player may bow}
        actions:
          new bow: {do: player scores 9 for "a bow"}
        """,
        EXAMPLES / "ponds/rules.yaml",
    )
    write("rule.ru.yaml", "translation: T\nnames: {bow: поклониться}\nsentences: {a bow: поклон}")
    record = write("game.yaml", f"record: T\nrules: {rules}\nplayers: 2\nturns: [pass, bow]")
    assert "Игрок 1 +9 поклон" in str(tilewright.review(record, workers=2, language="ru"))
    assert tilewright.verify(rules, games=50, workers=2, language="ru").to_dict()["failures"] == []
