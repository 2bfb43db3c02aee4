from pathlib import Path

import pytest

from support import HOUSE_RULES, house_rule, run


def told(*arguments):
    result = run("rules", *arguments)
    assert result.exit_code == 0
    return " ".join(result.stdout.split())


def test_the_rules_give_the_real_values():
    assert "score 3 and return it" in told("safari")
    assert "score 8 and return it" in told("safari", "--set", "ranger_points=8", "--full")


def test_a_card_holds_only_what_differs():
    card = told(house_rule("parameters: {ranger_points: 5}\nactions: {dig: remove}"))
    assert "score 5 and return it" in card
    assert "dig" in card
    assert "baobab" not in card


def test_a_definition_that_is_only_put_into_words_removes_nothing():
    assert "Removed" not in told("classic-hills")


def test_an_empty_says_keeps_bookkeeping_off_the_card():
    assert "Nothing differs" in told(house_rule('counters:\n  new tally: {start: 0, says: ""}'))


def test_a_formula_that_builds_on_another_says_which_is_which():
    card = told(house_rule("define:\n  strength(p, f): 2 * inherited"))
    assert "| 2 * inherited | where inherited is: total_strength(p, f)" in card


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(HOUSE_RULES.glob("*.yaml")), ids=lambda path: path.stem)
def test_every_card_fits_on_a_page(path):
    assert 2 < len(run("rules", path).stdout.splitlines()) <= 50


def test_the_format_follows_the_files_ending_and_text_stays_text():
    rules = house_rule("says: <script>alert(1)</script> *no*")
    for name in ("card.html", "card.md"):
        run("rules", rules, "-o", name)
    assert "&lt;script&gt;" in Path("card.html").read_text()
    assert "<script>" not in Path("card.html").read_text()
    assert Path("card.md").read_text().startswith("# Test")
    assert r"\*no\*" in Path("card.md").read_text()
