from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import opened, tile_set
from tilewright.tileset.geometry import ROTATIONS, SLOTS


def tile(face):
    return opened(tile_set(f"tiles:\n  it: {face}", base="classic-river")).tiles["it"]


def fields(face):
    """Each region's half-sides, and the first side of each area that it borders."""
    segments = tile(face).face.segments
    return {
        "-".join(SLOTS[slot] for slot in s.contacts): "".join(sorted(SLOTS[segments[i].contacts[0]] for i in s.beside))
        for s in segments
        if s.role == "ground"
    }


faces = st.sampled_from(
    [tile.face for name in ("safari", "classic-inns", "classic-river") for tile in opened(name).tiles.values()]
)
rotations = st.sampled_from(ROTATIONS)


@given(faces, rotations, rotations)
def test_rotations_compose(face, one, other):
    assert face.turned(one).turned(other) == face.turned((one + other) % 360)


@given(faces)
def test_a_quarter_turn_brings_west_to_north(face):
    north, east, south, west = face.edges
    assert face.turned(90).edges == (west, north, east, south)


@given(faces)
def test_every_slot_has_one_segment(face):
    assert sorted(slot for segment in face.segments for slot in segment.slots) == list(range(12))


@pytest.mark.parametrize(
    ("face", "regions"),
    [
        ("city N-E-S-W", {}),
        ("road N", {"NNW-NNE-ENE-ESE-SSE-SSW-WSW-WNW": ""}),
        ("road N-S", {"NNW-SSW-WSW-WNW": "", "NNE-ENE-ESE-SSE": ""}),
        ("city N-S", {"ENE-ESE": "N", "WSW-WNW": "N"}),
        ("city E; city W", {"NNW-NNE-SSE-SSW": "EW"}),
        ("city E; road N-S", {"NNW-SSW-WSW-WNW": "", "NNE-SSE": "E"}),
        ("city E; road W to city", {"NNW-NNE-WNW": "E", "SSE-SSW-WSW": "E"}),
        ("monastery; road N to monastery; road E to monastery", {"NNW-ESE-SSE-SSW-WSW-WNW": "", "NNE-ENE": ""}),
        ("road N; road E", {"NNW-NNE-ENE-ESE-SSE-SSW-WSW-WNW": ""}),
        ("river E-W; road N-S over river", {"NNW-WNW": "", "NNE-ENE": "", "ESE-SSE": "", "SSW-WSW": ""}),
        ("city N; field E; field S-W beside N", {"ENE-ESE": "", "SSE-SSW-WSW-WNW": "N"}),
    ],
)
def test_ground_is_derived(face, regions):
    assert fields(face) == regions


@pytest.mark.parametrize(
    ("face", "period"),
    [("monastery", 90), ("road E-W", 180), ("road S-W", 360), ("city N with pennant; city S", 360)],
)
def test_rotations_that_look_alike(face, period):
    assert tile(face).period == period


@pytest.mark.parametrize(
    "loose",
    [
        "3x city N E with 2 pennants",
        "3 х city N-Е with 2 pennants",
        "3× CITY n+e WITH 2 Pennant",
        "3 x city N–E with pennant, pennant;",
        "3\u00a0x  city E-N with pennant and pennant",
    ],
)
def test_loose_spellings(loose):
    clean, typed = tile("3 x city N-E with 2 pennant"), tile(loose)
    assert (typed.face, typed.count) == (clean.face, 3)


def test_the_safari_box():
    tiles = opened("safari")
    faces = [tiles.tiles[id].face for id in tiles.deck] + [tile.face for tile in tiles.start.values()]
    animals = dict.fromkeys(("elephant", "giraffe", "lion", "monkey", "zebra"), 20)
    assert len(tiles.deck) == 72
    assert Counter(symbol for face in faces for symbol in face.symbols) == {**animals, "bird": 35}
    assert sum(len(face.indices_of("baobab")) for face in faces) == 29


def test_the_classic_box():
    tiles = opened("classic")
    faces = [tiles.tiles[id].face for id in tiles.deck]
    assert (len(tiles.tiles), len(faces)) == (24, 71)
    assert sum(len(face.symbols) for face in faces) == 10
    assert sum(len(face.indices_of("monastery")) for face in faces) == 6


def test_two_expansions_of_one_box_give_the_box_and_both():
    assert len(opened(tile_set("", base="[classic-inns, classic-river]")).deck) == 71 + 18 + 11


def test_an_expansion_recounts_removes_and_joins_groups():
    tiles = opened(tile_set("symbols: {animal: [бегемот]}\ntiles: {CAP–m: 4, baobab: 0, пруд: bush N with Бегемот}"))
    assert Counter(tiles.deck).items() >= {"cap-M": 4, "пруд": 1}.items()
    assert "baobab" not in tiles.deck
    assert len(tiles.groups["animal"]) == 6
