"""What is fixed before play cannot read the game, by any route."""

import pytest

from support import house_rule, only_problem, problems, run

READINGS = [
    "count(ranger, box)",
    "1 if ranger in box else 0",
    "1 if lion in square(0, 0) else 0",
    "count(meeple, first(players))",
    "distinct(animal, first(points(square(0, 0))))",
    "len(pieces(box))",
    "len(tokens)",
    "held(box)",
    "count(ranger, store)",
    "sum(count(meeple, p) for p in players)",
    "1 if can(place) else 0",
]
PLACES = [
    "bags:\n  tiles:\n    order: {}",
    "bags:\n  tiles: copies({}, deck)",
    "counters:\n  new odd: {}",
    "pieces:\n  meeple:\n    each: {}",
    "says: It is {{{}}}.",
]
HELPERS = "define:\n  new held(place): count(ranger, place)\nparameters:\n  new store: box\n"


@pytest.mark.parametrize("reading", READINGS)
def test_reading_the_game_is_refused(reading):
    for place in [*PLACES, "  new odd: {}"]:
        found = problems(house_rule(HELPERS + place.format(reading)))
        assert "not-constant" in [each["code"] for each in found], place


def test_a_setting_cannot_read_the_game():
    assert only_problem("safari", "--set", "meeples=count(ranger, box)")["code"] == "not-constant"


def test_what_is_printed_on_a_tile_is_constant():
    assert problems(house_rule("bags:\n  tiles:\n    order: count(lion, it) + len(terrains(it))")) == []


@pytest.mark.parametrize(
    ("holds", "told"),
    [
        ("copies(10, deck)", "720 tiles"),
        ("deck\n  new spares: copies(2, deck)", "72 tiles in `tiles` and 144 tiles in `spares`"),
        ("copies(len(players), deck)", "144 to 360 tiles"),
    ],
)
def test_check_counts_the_tiles_in_the_bags(holds, told):
    assert f"(rules for {told})" in run("check", house_rule(f"bags:\n  tiles: {holds}")).stdout
