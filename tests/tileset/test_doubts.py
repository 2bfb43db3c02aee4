"""Warnings about a set as a whole, and about its fit to the rules."""

import pytest

from support import ROOT, house_rule, only_problem, problems, tile_set


def codes(*arguments):
    return [problem["code"] for problem in problems(*arguments)]


@pytest.mark.parametrize("name", ["safari", "classic", "classic-inns", "classic-river"])
def test_the_built_in_sets_draw_no_warning(name):
    path = ROOT / "tiles" / f"{name}.yaml"
    assert problems(path) == problems(path, "--rules", name) == []


@pytest.mark.parametrize(
    ("face", "same"),
    [
        ("bush S with monkey", "`cap-M` (safari.yaml:"),
        ("baobab; trail N-E with monkey", "turned 180"),
        ("bush N with monkey, bird", None),
        ("bush E with bird; trail N to bush with giraffe", None),  # the mirror image of cap-right-G
        ("0 x bush S with monkey", None),
    ],
)
def test_one_face_under_two_ids(face, same):
    found = problems(tile_set(f"tiles:\n  mine: {face}"))
    assert [(problem["code"], same in problem["message"]) for problem in found] == [("same-face", True)] * bool(same)


def test_tiles_that_match_only_each_other_can_never_be_placed():
    islands = "terrains: {sea: area}\ntiles:\n  open-sea: 9 x sea N-E-S-W\n"
    assert codes(tile_set(islands)) == ["never-fits"]
    assert codes(tile_set(islands + "  shore: 2 x sea N")) == []


@pytest.mark.parametrize(
    ("tiles", "closes"),
    [
        ({"N": 2}, True),
        ({"N": 1, "N-S": 9}, False),
        ({"N-E": 4}, True),
        ({"N-E": 3, "N-S": 9, "N-E-S": 9}, False),
        ({"N-E": 3, "N-E-S": 1, "N": 1}, True),
        ({"N-E": 2, "N-E-S": 9, "N": 1}, False),
    ],
)
@pytest.mark.parametrize("role", ["area", "path"])
def test_whether_a_terrain_can_be_completed(tiles, closes, role):
    lines = "".join(f"  sea-{sides}: {count} x sea {sides}\n" for sides, count in tiles.items())
    assert codes(tile_set(f"terrains: {{sea: {role}}}\ntiles:\n{lines}")) == ([] if closes else ["never-complete"])


def test_rules_that_never_complete_a_terrain_do_not_mind():
    tile_set("terrains: {rift: path}\ntiles: {rift: rift N-S}")
    assert codes(house_rule("tiles: ./set.yaml\nfeatures: {rift: {}}")) == []


def test_a_word_that_only_an_explanation_uses_is_not_looked_at():
    tile_set("symbols: [nest]\ntiles: {roost: bush N with nest}")
    rule = 'tiles: ./set.yaml\nrules:\n  new note:\n    when: bush completed\n    do: player scores {} for "{{nest}}"'
    assert codes(house_rule(rule.format(1))) == ["unused-word"]
    assert codes(house_rule(rule.format("count(nest, it)"))) == []


HIPPO = "symbols: {animal: [hippo]}\ntiles: {pool: bush N with hippo}"
SCORING = """\
procedures:
  photograph(f, bonus): |
    player may boost(f)
    let n = distinct(animal, f)
    player scores {}"""


@pytest.mark.parametrize(
    ("body", "is_short"),
    [
        ("", True),
        ("parameters:\n  species_points: inherited + [21]", False),
        ("parameters:\n  species_points: inherited + [21] if len(players) < 5 else inherited", True),
        (SCORING.format("species_points[n]"), True),
        (SCORING.format("species_points[n - 1]"), False),
        (SCORING.format("species_points[min(n, 5)]"), False),
        (SCORING.format("species_points[n] if n < 6 else 21"), False),
        (SCORING.format("worth(n)") + "\ndefine:\n  worth(kinds): species_points[kinds]", True),
    ],
)
def test_a_score_table_that_is_too_short(body, is_short):
    tile_set(HIPPO)
    assert codes(house_rule(f"tiles: ./set.yaml\n{body}")) == ["short-table"] * is_short


def test_a_table_that_a_house_rule_shortened_is_blamed_there():
    found = only_problem(house_rule("parameters:\n  species_points: [0, 1, 3]"))
    assert (found["file"], found["line"], "3 entries too short" in found["message"]) == ("rule.yaml", 4, True)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("colours: {bushh: teal}", "did you mean `bush`?"),
        ("terrains: {чум: site}\nicons: {чюм: hut}", "did you mean `чум`?"),
        ("icons: {bush: tree}", "never drawn"),
        ("symbols: {fish: [perch, sea horse]}", "write `sea-horse`"),
        ("tiles:\n  mine: bush N with lion, baobab", "put `;` before it"),
    ],
)
def test_a_slip_in_a_name(body, said):
    assert said in only_problem(tile_set(body))["message"]
