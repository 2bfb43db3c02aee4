"""The faces that strokes make, and what the painter says of them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import ROOT, opened, tile_set
from tilewright.api.errors import ArgumentError
from tilewright.api.internal.design import canvas
from tilewright.api.internal.design.design import Design
from tilewright.api.internal.design.painting import Easel, Stroke, face_text, read
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report

RIVER = opened("classic-river")


def sides(terrain, names):
    return [Stroke("side", terrain, ("NESW".index(name),)) for name in names]


CROSSING = [*sides("river", "EW"), *sides("road", "NS")]


@pytest.mark.parametrize(
    ("strokes", "face"),
    [
        ([], "field"),
        (sides("city", "NE"), "city N-E"),
        (sides("city", "NS"), "city N; city S"),
        (sides("city", "NSE"), "city N-E-S"),
        (sides("city", "NEE"), "city N"),
        ([*sides("city", "NS"), Stroke("join", at=(0, 1)), Stroke("symbol", "pennant", (0,))], "city N-S with pennant"),
        ([*sides("city", "NE"), Stroke("part", at=(0,))], "city N; city E"),
        (
            [*sides("road", "ESW"), Stroke("junction", at=(0,))],
            "road E to junction; road W to junction; road S to junction",
        ),
        (
            [*sides("road", "S"), Stroke("site", "monastery"), Stroke("join", at=(1, 0))],
            "road S to monastery; monastery",
        ),
        ([*sides("city", "NS"), *sides("road", "E"), Stroke("join", at=(2, 1))], "city N; city S; road E to city S"),
        ([*CROSSING, Stroke("bridge", at=(1,))], "river E-W; road N-S over river"),
        ([Stroke("symbol", "pennant", (0,)), *sides("city", "N")], "city N; field with pennant"),
        ([Stroke("symbol", "pennant"), Stroke("symbol", "pennant")], "with 2 pennant"),
    ],
)
def test_strokes_make_the_face(strokes, face):
    easel = Easel(RIVER)
    for stroke in strokes:
        easel.paint(stroke)
    assert face_text(easel.face, "field") == face


@pytest.mark.parametrize("name", sorted(path.stem for path in (ROOT / "tiles").glob("*.yaml")))
def test_every_built_in_face_comes_off_the_easel_as_it_went_on(name):
    tileset = opened(name)
    for tile in (tile for tile in tileset.every_tile.values() if tile.span.file.endswith(f"{name}.yaml")):
        text = face_text(Easel(tileset, tile.face).face, tileset.ground)
        assert read(text, tileset, Report()).look == tile.face.look, text


INDEX = st.integers(0, 3)
STROKES = st.one_of(
    st.builds(Stroke, st.just("side"), st.sampled_from(["city", "road", "river", "field"]), st.tuples(INDEX)),
    st.builds(Stroke, st.just("join"), st.just(""), st.tuples(INDEX, INDEX)),
    st.builds(
        Stroke, st.sampled_from(["part", "junction", "bridge", "erase", "symbol"]), st.just("pennant"), st.tuples(INDEX)
    ),
    st.just(Stroke("site", "monastery")),
)


@settings(max_examples=100, deadline=None)
@given(st.sampled_from(list(RIVER.tiles.values())), st.lists(STROKES, min_size=2, max_size=12))
def test_the_text_gives_the_face_that_is_shown_or_the_crossing_is_marked(tile, strokes):
    easel = Easel(RIVER, tile.face)
    for stroke in strokes:
        try:
            easel.paint(stroke)
        except ArgumentError:
            continue
    report = Report()
    face = read(face_text(easel.face, "field"), RIVER, report)
    assert [each.code for each in report.problems] == ["crossing"] * bool(easel.unbridged)
    assert easel.unbridged or face.look == easel.face.look


def test_faults_and_doubts_show_on_the_tile():
    design = Design(tile_set("terrains: {lava: area}", base="classic-river"), Library(Report()))

    def painted(strokes):
        return canvas.painted(design, "", strokes, (), replaces=False)

    assert painted(CROSSING)["unbridged"] == [0, 1]
    assert "no bridge" in painted(CROSSING)["faults"][0]
    assert painted(sides("city", "S"))["doubts"] == [
        "The set already has this tile, as E. You could raise its count instead."
    ]
    assert "can never be laid" in painted(sides("lava", "NESW"))["doubts"][0]
    assert "No lava can be completed yet" in painted(sides("lava", "NE"))["doubts"][0]
