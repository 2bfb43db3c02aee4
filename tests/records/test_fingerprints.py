"""Saved games do not warn of changed rules just because Tilewright has been updated."""

import pytest

from support import house_rule, problems, record

RELEASED = {
    "classic": "9bb1d246fed7",
    "classic-inns": "a86f410668b0",
    "classic-river": "8c0a48232642",
    "safari": "ed5fa6e9124b",
    "safari-official": "cf05d7cca3a1",
}


def warnings_of(rules, fingerprint):
    saved = record(rules=rules, more=f"fingerprint: {fingerprint}")
    return [problem["message"] for problem in problems(saved)]


@pytest.mark.parametrize(("rules", "fingerprint"), RELEASED.items())
def test_the_built_in_games_keep_their_released_fingerprints(rules, fingerprint):
    assert warnings_of(rules, fingerprint) == []


def test_a_house_rule_still_changes_it():
    rules = house_rule("parameters: {meeples: 3}")
    (warning,) = warnings_of(f"./{rules}", RELEASED["safari"])
    assert "have changed" in warning
