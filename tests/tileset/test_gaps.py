from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import problems, run_json, write

ROLES = {"grass": "ground", "sand": "ground", "wood": "area", "town": "area", "lane": "path", "brook": "path"}
HALVES = [("NNW", "NNE"), ("ENE", "ESE"), ("SSE", "SSW"), ("WSW", "WNW")]
patterns = st.tuples(*[st.sampled_from(list(ROLES))] * 4)


def face(sides):
    """Each side by itself."""
    parts = [f"{terrain} {side}" for terrain, side in zip(sides, "NESW", strict=True)]
    beside_paths = [
        half for terrain, pair in zip(sides, HALVES, strict=True) if ROLES[terrain] == "path" for half in pair
    ]
    return "; ".join(parts + [f"grass {half}" for half in beside_paths])


def turns(sides):
    return frozenset(tuple(sides[turn:] + sides[:turn]) for turn in range(4))


def saved(start, tiles):
    lines = "".join(f"  t{number}: {face(sides)}\n" for number, sides in enumerate(tiles))
    terrains = "".join(f"  {name}: {role}\n" for name, role in ROLES.items())
    return write("set.yaml", f"tileset: Made up\nterrains:\n{terrains}start:\n  0,0: {face(start)}\ntiles:\n{lines}")


def reported(path):
    return run_json("tiles", "report", path, "--games", 0)


@pytest.mark.slow
@settings(max_examples=40)
@given(patterns, st.lists(patterns, min_size=1, max_size=12))
def test_unfillable_equals_a_brute_force_count(start, tiles):
    shown = {terrain for sides in (start, *tiles) for terrain in sides}
    expected = {turns(gap) for gap in product(shown, repeat=4) if not turns(gap) & set(tiles)}
    found = reported(saved(start, tiles))["unfillable"]
    assert (len(found), set(map(turns, found))) == (len(expected), expected)


@pytest.mark.slow
@settings(max_examples=40)
@given(patterns, st.lists(patterns, min_size=1, max_size=6))
def test_the_suggested_tiles_close_the_gaps_that_they_claim_to(start, tiles):
    before = reported(path := saved(start, tiles))
    write(path, Path(path).read_text() + "".join(f"  {each['line']}\n" for each in before["suggestions"]))
    claimed = [gap for each in before["suggestions"] for gap in each["closes"]]
    assert len(claimed) == min(5, len(before["unfillable"]))
    assert reported(path)["unfillable"] == [gap for gap in before["unfillable"] if gap not in claimed]


def test_suggestions_can_close_every_gap():
    path = saved(("grass", "wood", "lane", "brook"), [("grass",) * 4])
    while suggestions := reported(path)["suggestions"]:
        write(path, Path(path).read_text() + "".join(f"  {each['line']}\n" for each in suggestions))
    assert problems(path) == []
    assert reported(path)["tiles"] == 70  # the necklaces of four beads in four colours
