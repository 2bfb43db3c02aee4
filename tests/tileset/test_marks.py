"""Marks, faces that are like another, and shared sides, as they are read and drawn."""

import pytest

from support import only_problem, opened, problems, tile_set
from tilewright.render.pictures.painter import Painter


def face_of(text, id="mine"):
    body = f"symbols: [volcano]\ntiles:\n  {id}: 1 x {text}\n"
    return opened(tile_set(body, "classic")).tiles[id].face


def test_a_mark_is_on_the_tile_and_in_no_segment():
    face = face_of("city N with pennant; with volcano")
    assert face.symbols == ("pennant", "volcano")
    assert [segment.symbols for segment in face.segments] == [("pennant",), ()]
    assert face.turned(90).marks == ("volcano",)


def test_a_face_like_another_has_its_segments_and_more():
    assert face_of("like D; monastery; with volcano") == face_of("city N; road E-W; monastery; with volcano")


def test_adding_to_an_inherited_face_is_no_replacement():
    assert problems(tile_set("tiles:\n  E: 5 x like E; with pennant\n", "classic")) == []


@pytest.mark.parametrize(
    ("face", "words"),
    [
        ("like DD; monastery", "no earlier tile is called `DD`"),
        ("city N; with penant", "no symbol is called `penant`"),
        ("city N; city E sharing S", "no other city has the side S"),
        ("city N; road E sharing N", "only an area can be `sharing`"),
        ("city N; city E sharing N; city W sharing N", "side N is already shared"),
    ],
)
def test_faults(face, words):
    assert words in only_problem(tile_set(f"tiles:\n  mine: 1 x {face}\n", "classic"))["message"]


@pytest.mark.parametrize("text", ["road E-W; with volcano", "city N-E-S-W with pennant; with volcano"])
def test_a_mark_is_drawn_large_enough_to_see(text):
    face = face_of(text)
    marks = Painter(opened("set.yaml")).layout(face).marks
    assert [mark.disc.radius > 8 for mark in marks if mark.symbol == "volcano"] == [True]
