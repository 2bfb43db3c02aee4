"""Rules with no sentence are put into words, or else their line is named. No sentence outlives its rule."""

import string
from dataclasses import dataclass
from pathlib import Path

import pytest

import tilewright
from support import PONDS, house_rule, loaded, write
from tilewright.engine.match import laid_out
from tilewright.language import tree, types
from tilewright.language.vocabulary import Vocabulary
from tilewright.reading.problems import Span
from tilewright.render.rulesheet import action_sentences, teller_of
from tilewright.render.sheets.effect_words import EffectWords
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.terms import Simplifier
from tilewright.render.sheets.thing_words import Unsayable


def sheet(body, base="safari", **options):
    """Its text on one line, and the lines of the rule that it asks a `says` for."""
    found = tilewright.rule_sheet(house_rule(body, base), players=2, **options)
    gaps = [(Path(each.file).name, each.line) for each in found.problems if each.code == "no-words"]
    return " ".join(found.text.split()), gaps


def rule(when, *effects, condition="true"):
    lines = "".join(f"      {line}\n" for line in effects)
    return f"rules:\n  new mine:\n    when: {when}\n    if: {condition}\n    do: |\n{lines}"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (
            rule("pond completed", "player scores max(0, 2 * size(it) - 3 * count(duck, it))"),
            "scores 2 points for each tile in it, minus 3 points for each duck in it, but at least 0 in all.",
        ),
        (rule("turn ends", "player scores 1", condition="turn_number > 10"), "If it is turn 11 or later"),
        (
            rule("turn ends", "player scores -2", condition="not len(tiles) >= 3"),
            "at most 2 tiles left to draw, you lose 2",
        ),
        (rule("after place", "player scores 1", condition="duck not in tile"), "there are no ducks on the chosen tile"),
        (rule("turn starts", "player scores 1", condition="5 < score(player)"), "If your score is more than 5, you"),
        (rule("pond completed", "player scores size(it) / 2"), "1 point for every 2 tiles in it"),
        (
            rule("pond completed", "player scores 5 if size(it) == 2 else 1"),
            "5 points if there are exactly 2 tiles in it",
        ),
        (
            rule("turn ends", "for p in players if p != player: p scores -1"),
            "Each player other than you loses 1 point.",
        ),
        (
            rule(
                "game ends",
                "let most = max(score(p) for p in players)",
                "for p in players if score(p) == most: p scores -3",
            ),
            "Each player with the highest score loses 3 points.",
        ),
        (
            rule("turn ends", "end turn", condition="not (score(player) < 3 or len(tiles) == 0)"),
            "If your score is at least 3 and there is a tile left to draw, the turn ends at once.",
        ),
        ("game: {over: inherited or turn_number == 9}", "no tiles left to draw, or if it is turn 9"),
        ("game: {over: any(score(p) > 49 for p in players)}", "if a player has at least 50 points."),
        (
            rule("pond completed", "player scores size(it) + (3 if duck in it else 0)"),
            "1 point for each tile in it, plus a further 3 points if there is a duck in it.",
        ),
        ("features: {pond: size(it) >= 4}", "It is complete when there are at least 4 tiles in it."),
    ],
)
def test_a_simple_rule_is_put_into_words(body, words):
    text, gaps = sheet(body, PONDS)
    assert words in text
    assert gaps == []


@pytest.mark.parametrize(
    "body",
    [
        rule("pond completed", "player scores size(it) * size(it)"),
        rule("pond completed", "player scores (size(it) + 1) / 2"),
        rule("turn ends", "player scores x(last(laid))"),
        rule("game ends", "player scores 1"),
        # The score is no longer what it was when it was named.
        rule("turn ends", "let had = score(player)", "player scores 2", "player scores had"),
        rule("turn ends", "let due = 1", "if turn_number > 3: due = 2", "player scores due"),
        # Each pass sees what the one before did.
        rule("turn ends", "for p in players:", "  if score(p) == max(score(q) for q in players): p scores -5"),
        rule("turn ends", "if turn_number > 3:", "  if score(player) > 1: player scores 1", "else: player scores 2"),
    ],
)
def test_what_has_no_sure_words_is_named_and_not_guessed(body):
    text, gaps = sheet(body, PONDS)
    assert gaps == [("rule.yaml", 4)]
    assert "has not been put into words" in text
    assert "scores" not in text


def test_below_opening_words_one_note_stands_for_the_gaps():
    text, gaps = sheet(rule("game ends", "player scores 1") + "says: The last to move gets a point.", PONDS)
    assert text.endswith("gets a point. Some details have not been put into words yet. If in doubt, ask the designer.")
    assert gaps == [("rule.yaml", 4)]


def test_the_warning_can_be_waived():
    assert sheet(rule("game ends", "player scores 1") + "waive: no-words", PONDS)[1] == []


def test_a_node_or_a_built_in_that_is_not_known_is_declined():
    @dataclass(frozen=True, eq=False)
    class Juggle(tree.Effect):
        pass

    teller = teller_of(loaded(PONDS)._subject.program)
    simplifier = Simplifier(teller.tables[0])
    words = EffectWords(teller.index, Vocabulary(), {})
    with pytest.raises(Unsayable):
        words.sentences(simplifier.block((Juggle(Span("")),), {}))
    with pytest.raises(Unsayable):
        words.points(simplifier.formula(tree.Apply(types.NUMBER, Span(""), "juggled", ()), {}))


@pytest.mark.slow
def test_a_definition_is_told_by_what_it_is_used_for():
    text, gaps = sheet("define:\n  road_worth(f): 2 * size(f) if completed(f) else 0", "classic")
    assert "It is worth 2 points for each tile in it if it is completed, and otherwise 0 points." in text
    assert gaps == []


def test_a_rule_that_builds_on_another_keeps_its_sentence_and_adds_to_it():
    text, gaps = sheet(
        """
        rules:
          pay-bush: {do: "photograph(it, size(it))"}
          meet-ranger: {if: inherited and turn_number > 10}
          pay-baobab: {do: [inherited, "for p in owners(it): p scores 4"]}
        define:
          share(points, f): points / len(leaders(f))
        """
    )
    assert gaps == []
    assert "That is not your action. This applies only if it is turn 11 or later" in text
    assert "Its owner draws 2 tokens. After that, each player with a piece in it scores 4 points." in text
    assert "number of different animals in it, plus 1 point for each tile in it" in text
    assert "the points divided by the number of players with the most meeples in the feature, rounded down" in text
    assert "a bird" not in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "outdated"),
    [
        ("rules: {meet-ranger: {if: inherited or turn_number > 3}}", "If a ranger stood"),
        ("rules: {climb-baobab: {when: before claim}}", "For a baobab, draw"),
        ("define:\n  share(points, f): 2 * inherited", "Tied players each get half"),
        ("procedures:\n  draw_tokens(p, number): inherited(p, 1)", "draws 2 tokens"),
        ("actions: {boost: remove}", "may boost it"),
        ("actions: {claim: {choose: {feature: features}}}", "of the new tile"),
        ("features: {baobab: remove}", "a bush or a baobab"),
        ("features: {hole: remove}\nactions: {dig: remove, extend: remove}", "to the owner of its meeple"),
        ("actions: {claim: {require: {the feature holds no meeple: size(feature) > 1}}}", "holds no meeple"),
    ],
)
def test_a_sentence_that_a_later_file_outdates_is_not_shown(change, outdated, safari):
    assert outdated in safari
    assert outdated not in sheet(change, full=True)[0]


@pytest.fixture(scope="module")
def safari():
    return " ".join(tilewright.rule_sheet("safari").text.split())


@pytest.mark.slow
def test_a_change_under_a_sentence_is_named_at_its_own_line():
    assert sheet("define:\n  tiles_left: inherited / 2")[1] == [("rule.yaml", 4)] * 2


def test_the_prompt_drops_an_outdated_sentence_too():
    machine = tilewright.load(house_rule("actions: {place: {do: nothing}}", PONDS))._machine
    assert action_sentences(laid_out(machine, 2), machine) == {}


BONUS = """
says: A big pond is worth a bonus.
parameters: {bonus: 3, big: 4}
counters: {paid: 0}
rules:
  new big-pond:
    says: A pond of four tiles pays {bonus} more.
    when: pond completed
    if: size(it) >= big and paid == 0
    do: player scores bonus
"""


@pytest.mark.parametrize(
    ("change", "has_opening", "has_sentence"),
    [
        ("parameters: {bonus: 5}", True, True),
        ("parameters: {big: 5}", False, False),
        ("counters: {paid: 1}", False, False),
        ("rules: {big-pond: remove}", False, False),
        ("rules: {big-pond: {if: inherited and turn_number > 2}}", True, True),
    ],
)
def test_a_house_rule_can_be_outdated_by_one_that_extends_it(change, has_opening, has_sentence):
    house_rule(BONUS, PONDS, "bonus.yaml")
    text, _ = sheet(change, "./bonus.yaml", full=True)
    assert ("worth a bonus" in text, "of four tiles" in text) == (has_opening, has_sentence)


def test_what_was_left_to_outdated_opening_words_is_told_again():
    house_rule(
        "says: Start with 5.\nparameters: {gift: 5}\n"
        + rule("game starts", "first(players) scores gift")
        + '    says: ""',
        PONDS,
        "gift.yaml",
    )
    text, _ = sheet("parameters: {gift: 7}", "./gift.yaml")
    assert "The player in the first seat scores 7 points." in text


def test_names_in_another_script_stay_as_they_are():
    write("set.yaml", f"tileset: T\nextends: {Path(PONDS).with_name('tiles.yaml').as_posix()}\nsymbols: [цапля]")
    text, _ = sheet("tiles: ./set.yaml\n" + rule("pond completed", "player scores count(цапля, it)"), PONDS)
    assert "1 point for each цапля in it" in text


def test_every_phrase_is_used_and_names_its_placeholders():
    source = "".join(
        path.read_text(encoding="utf-8") for path in Path(tilewright.__file__).parent.glob("render/**/*.py")
    )
    assert [name for name in Phrase.__members__ if f"Phrase.{name}" not in source] == []
    templates = [text for each in Phrase for text in (each.value if isinstance(each.value, tuple) else [each.value])]
    fields = {field for text in templates for _, field, _, _ in string.Formatter().parse(text) if field is not None}
    assert all(field.isidentifier() for field in fields)
