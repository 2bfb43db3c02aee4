"""Warnings about a set as a whole, and about its fit to the rules."""

import pytest

from support import ROOT, house_rule, only_problem, problems, record, run, tile_set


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


ISLAND = "terrains: {sea: area}\ntiles:\n  open-sea: 9 x sea N-E-S-W\n"
AT_SEA = "tiles: ./set.yaml\nfeatures: {sea: open_sides(it) == 0}\n"
MATCHING = "actions:\n  place:\n    require:\n      every touching side matches: "


@pytest.mark.parametrize(
    ("body", "warns"),
    [
        ("", True),
        (MATCHING + "inherited and turn_number > 0", True),
        (MATCHING + "remove", False),
        (MATCHING + "inherited or sea in terrains(tile)", False),
        (
            'rules:\n  new x:\n    when: game starts\n    do: lay tile("open-sea") from tiles on square(9, 9) turned 0',
            False,
        ),
    ],
)
def test_a_tile_never_fits_only_if_the_rules_make_sides_match(body, warns):
    tile_set(ISLAND)
    assert codes(house_rule(AT_SEA + body)) == (["never-fits"] if warns else [])


@pytest.mark.slow
@pytest.mark.parametrize(("body", "warns"), [("", True), (MATCHING + "remove", False)])
def test_drawing_the_tiles_minds_the_rules_too(body, warns):
    tile_set(ISLAND)
    assert ("never-fits" in run("tiles", "draw", house_rule(AT_SEA + body), "-o", "tiles.svg").output) == warns


def test_a_terrain_that_completes_in_another_way_need_not_close():
    tile_set("terrains: {rift: path}\ntiles: {rift: 9 x rift N-S}")
    assert codes(house_rule("tiles: ./set.yaml\nfeatures: {rift: open_sides(it) == 0}")) == ["never-complete"]
    assert codes(house_rule("tiles: ./set.yaml\nfeatures: {rift: open_sides(it) == 0 or size(it) > 4}")) == []


@pytest.mark.parametrize("waiver", ["never-fits", "[same-face, Never fits]", "{never-fits: It is a spare.}"])
def test_a_file_waives_a_warning_by_name(waiver):
    assert codes(tile_set(f"{ISLAND}waive: {waiver}")) == codes(house_rule(AT_SEA)) == []
    tile_set(ISLAND)
    assert codes(house_rule(f"{AT_SEA}waive: {waiver}")) == []
    assert codes(house_rule(f"{AT_SEA}waive: same-face")) == ["never-fits"]


def test_a_set_s_waiver_does_not_cover_the_sets_that_extend_it():
    tile_set("waive: never-fits", name="base.yaml")
    assert codes(tile_set(ISLAND, "./base.yaml")) == ["never-fits"]


def test_a_record_waives_a_warning():
    assert codes(record(more="fingerprint: abc\nwaive: rules-changed")) == []


@pytest.mark.parametrize("make", [tile_set, house_rule])
def test_only_a_warning_can_be_waived(make):
    assert "cannot be waived" in only_problem(make("waive: syntax"))["message"]
    assert "did you mean `never-fits`?" in only_problem(make("waive: never-fit"))["message"]
