"""An action's prompt, preview and sentence for the log."""

import pytest

import tilewright
from support import house_rule, only_problem


def phrases(rules):
    return tilewright.load(rules)._machine.program.phrases


def test_a_fault_in_a_phrase_is_located():
    found = only_problem(house_rule('actions:\n  claim:\n    tells: "{player} took {featur}."'))
    assert (found["code"], found["line"]) == ("unknown-name", 5)


def test_a_prompt_cannot_see_what_is_still_to_be_chosen():
    assert only_problem(house_rule('actions:\n  claim: {asks: "Take {feature}."}'))["line"] == 4


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ("actions: {boost: {do: [inherited, player scores 1]}}", {"asks", "previews", "tells"}),
        ("actions: {boost: {do: player scores 1}}", set()),
        ("procedures:\n  photograph(f, bonus): player may boost(f)", {"tells"}),
    ],
)
def test_words_lapse_with_the_rule_that_they_tell_of(change, kept):
    said = phrases(house_rule(change))["boost"]
    assert {key for key, words in vars(said).items() if words} == kept


def test_words_lapse_with_a_name_that_they_use():
    house_rule('parameters: {new tip: 2}\nactions: {claim: {previews: "Tip: {tip}"}}', name="tip.yaml")
    assert phrases("tip.yaml")["claim"].previews
    assert not phrases(house_rule("parameters: {tip: remove}", base="./tip.yaml"))["claim"].previews
