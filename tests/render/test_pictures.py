import io
import math
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image
from shapely import Point

from support import (
    EXAMPLES,
    EXPANSIONS,
    PONDS,
    house_rule,
    opened,
    played,
    problems,
    record,
    run,
    run_json,
    tile_set,
    write,
)
from tilewright.render.pictures.board import BoardPainter
from tilewright.render.pictures.layout import BESIDE_A_PATH, Disc
from tilewright.render.pictures.painter import Painter
from tilewright.render.pictures.raster import as_png
from tilewright.render.pictures.shapes import TILE
from tilewright.tileset.art import builtin_shapes

SETS = [
    "safari",
    "classic-inns+classic-river",
    *(str(EXAMPLES / "tile-sets" / f"{n}.yaml") for n in ("hippos", "swamp")),
    pytest.param(
        "+".join(name for name in EXPANSIONS if name != "classic-phantom"), id="expansions", marks=pytest.mark.slow
    ),
]
HIPPOS = SETS[2]
POINTS_A_MM = 72 / 25.4
# Along each side, clockwise: clear of the corners, and of a path's edges.
ALONG = (12, 30, 50, 70, 88)


def drawn(painter, face, rotation=0):
    painter.start_picture()
    content = painter.tile(face, rotation)
    return Image.open(io.BytesIO(as_png(painter.canvas.document("", (0, 0, 100, 100), content)))).convert("RGB")


def assert_marks_lie_apart_on_their_segments(layout, astray=0.1):
    shapes, segments = layout.shapes, layout.face.segments
    assert sorted(mark.symbol for mark in layout.marks if mark.symbol for _ in range(mark.number)) == list(
        layout.face.symbols
    )
    for one, other in combinations(layout.discs, 2):
        assert math.dist(one[:2], other[:2]) >= one.radius + other.radius - 0.01
    for index, _, _, (x, y, radius) in layout.marks:
        disc = Point(x, y).buffer(radius - 0.1)
        assert TILE.contains(disc)
        if index is None:  # it belongs to the whole tile
            continue
        role = segments[index].role
        if role in ("area", "ground"):
            assert shapes.bodies[index].contains(disc)
        elif role == "path":
            assert shapes.lines[index].distance(Point(x, y)) <= astray
            assert not any(shapes.bodies[other].intersects(disc) for other in shapes.lines if other != index)
        if role != "area":
            assert not any(shapes.bodies[area].boundary.intersects(disc) for area, _ in shapes.of_role("area"))


@pytest.mark.slow
@pytest.mark.parametrize("name", SETS, ids=lambda name: Path(name).stem)
def test_every_symbol_is_large_and_on_its_own_segment(name):
    tileset = opened(name)
    painter = Painter(tileset)
    for tile in tileset.every_tile.values():
        layout = painter.layout(tile.face)
        assert_marks_lie_apart_on_their_segments(layout)
        assert min((disc.radius for disc in layout.discs), default=7) >= 7, tile.id  # 6 mm across, in print


@pytest.mark.parametrize("name", SETS[:2])
def test_every_side_shows_its_terrains_where_a_neighbour_expects_them(name):
    tileset = opened(name)
    painter = Painter(tileset)
    for number, tile in enumerate(tileset.every_tile.values()):
        rotation = 90 * (number % 4)
        picture = drawn(painter, tile.face, rotation)
        for left, middle, right in tile.faces[rotation].edges:
            found = ["#" + bytes(picture.getpixel((2 * at + 5, 0))).hex() for at in ALONG]
            assert found == [painter.looks.colours[terrain] for terrain in (left, left, middle, right, right)], tile.id
            picture = picture.rotate(90)


@st.composite
def faces(draw):
    sides = draw(st.permutations("NESW"))
    cuts = sorted(draw(st.sets(st.integers(1, 4), min_size=1)))
    symbols = st.sampled_from(["", " with pennant", " with 2 pennants", " with 9 pennants"])
    segments = []
    for start, end in zip([0, *cuts], cuts, strict=False):
        terrain = draw(st.sampled_from(["city", "road", "river"]))
        ending = st.sampled_from(["", "", " to city", " to junction", " to monastery", " over river", " over city"])
        segments.append(f"{terrain} {'-'.join(sides[start:end])}{draw(ending) * (terrain != 'city')}{draw(symbols)}")
    return "; ".join(segments + draw(st.sampled_from([[], ["monastery"], ["monastery with pennant"]])))


@pytest.mark.slow
@settings(max_examples=60)
@given(faces())
def test_any_face_can_be_drawn(face):
    path = tile_set(f"tiles:\n  odd: {face}", "classic-river")
    assume(run("check", path).exit_code == 0)
    tileset = opened(path)
    painter, face = Painter(tileset), tileset.tiles["odd"].face
    assert drawn(painter, face).size == (200, 200)
    assert_marks_lie_apart_on_their_segments(painter.layout(face), astray=BESIDE_A_PATH)
    assert all(TILE.contains(Point(painter.layout(face).piece_disc(i, 1)[:2])) for i in range(len(face.segments)))


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_a_contact_sheet_labels_each_face_and_keeps_markup_as_text():
    path = tile_set("symbols: {animal: [ёж]}\ntiles: {<b>&: 3 x bush N with ёж, cap-M: 5}")
    assert run_json("tiles", "draw", path, "--only-new", "-o", "sheet.svg")["tiles"] == 3 + 3
    assert {"3 × <b>&", "3 × cap-M", "Ёж"} <= set(texts(Path("sheet.svg").read_text(encoding="utf-8")))


@pytest.mark.parametrize("colour", ["#ff00ff", '"#F0F"', "Magenta", "ff00ff"])
@pytest.mark.parametrize("kind", ["png", "svg"])
def test_colours_and_icons_are_data(colour, kind):
    Image.new("RGB", (8, 8), "#00ffff").save("mine.png")
    write(
        "mine.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="aqua"/></svg>',
    )
    body = f"colours:\n  bush: {colour}\nicons:\n  lion: ../mine.{kind}\ntiles: {{den: bush N-E-S-W with lion}}"
    tileset = opened(tile_set(body, name="sets/set.yaml"))
    picture = drawn(Painter(tileset), tileset.tiles["den"].face)
    assert (picture.getpixel((100, 0)), picture.getpixel((100, 100))) == ((255, 0, 255), (0, 255, 255))


@pytest.mark.parametrize(
    "icon",
    [
        'width="20mm" height="20mm" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="aqua"/>',
        'viewBox="0 0 10 10"><text x="5" y="17" font-size="40" text-anchor="middle" fill="aqua">I</text>',
    ],
)
def test_an_icon_in_millimetres_or_with_text_is_drawn(icon):
    write("mine.svg", f'<svg xmlns="http://www.w3.org/2000/svg" {icon}</svg>')
    tileset = opened(tile_set("icons: {lion: ./mine.svg}\ntiles: {den: bush N-E-S-W with lion}"))
    assert drawn(Painter(tileset), tileset.tiles["den"].face).getpixel((100, 100)) == (0, 255, 255)


def test_an_icon_that_refers_to_another_file_is_refused():
    write("mine.svg", '<svg xmlns="http://www.w3.org/2000/svg"><image href="frog.png"/></svg>')
    assert [problem["code"] for problem in problems(tile_set("icons: {lion: ./mine.svg}"))] == ["bad-picture"]


def test_a_script_in_an_icon_does_not_enter_the_picture():
    write("sly.svg", '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"><script>alert(1)</script></svg>')
    run(
        "tiles",
        "draw",
        tile_set("icons: {lion: ./sly.svg}\ntiles: {den: bush N with 2 lions}"),
        "--only-new",
        "-o",
        "a.svg",
    )
    assert "alert" not in Path("a.svg").read_text()


def test_new_art_does_not_outdate_a_record():
    rules = f"safari+{tile_set('')}"
    run("play", rules, "--record", "game.yaml")
    tile_set("colours: {bush: teal}")
    assert problems("game.yaml") == []


def outlines_of_pieces(rules):
    """For each kind that the first player starts with, the outline that it is drawn in."""
    state = played(rules, decisions=0)._match.state
    board = BoardPainter(state, Painter(state.setup.program.tileset))
    drawings = {piece.kind: board.piece(piece, Disc(0, 0, 10)) for piece in state.held["piece"]["player", 0]}
    return {kind: re.search(r' d="([^"]+)"', drawing)[1] for kind, drawing in drawings.items()}


def test_the_kinds_of_piece_of_all_expansions_differ_in_shape():
    outlines = outlines_of_pieces("+".join([*EXPANSIONS, "classic-inns"]))
    assert {"meeple", "big_meeple", "bridge", "floor", "tunnel_a", "tunnel_c", "phantom", "barn"} < set(outlines)
    assert len(set(outlines.values())) == len(outlines)


def test_a_new_kind_of_piece_gets_a_spare_shape_or_the_one_that_its_tile_set_names():
    rules = house_rule("pieces:\n  new scout: {each: 1}\n  new guide: {each: 1}\n  new porter: {each: 1}")
    outlines = outlines_of_pieces(f"{rules}+{tile_set('shapes: {porter: pawn}')}")
    assert len(set(outlines.values())) == 4
    assert outlines["porter"] == builtin_shapes()["pawn"]
    assert [problem["code"] for problem in problems(tile_set("shapes: {porter: blob}"))] == ["bad-value"]


@pytest.mark.parametrize("id", ["A", "B", "abbey-2", "abbey-7", "tunnel-1"])
def test_the_pieces_of_a_crowded_face_stand_apart_and_each_on_its_own_segment(id):
    tileset = opened("classic-abbey+classic-tunnel")
    layout = Painter(tileset).layout(tileset.tiles[id].face)
    discs = layout.first_pieces
    assert all(layout.regions[index].intersects(Point(disc[:2])) for index, disc in discs.items())
    assert min(math.dist(one[:2], other[:2]) for one, other in combinations(discs.values(), 2)) >= 15


def test_a_site_with_a_style_is_a_patch_of_it():
    tileset = opened(tile_set("terrains: {mere: site}\nstyles: {mere: water}\ntiles: {mere: mere}"))
    red, _, blue = drawn(Painter(tileset), tileset.tiles["mere"].face).getpixel((100, 100))
    assert blue > red + 50


def test_two_areas_that_share_a_side_both_reach_it():
    tileset = opened("classic-hills")
    regions = Painter(tileset).layout(tileset.tiles["hills-2"].face).regions
    along_the_north = [next(i for i, region in regions.items() if region.contains(Point(x, 1))) for x in (25, 75)]
    assert along_the_north == [0, 1]  # city N-W; city E sharing N


def test_a_board_shows_pieces_tokens_and_rangers_where_they_are():
    path = record(
        "place baobab 0,-1 0; dig 0,0:NE lion", "place cap-M 0,1 270; move-ranger 3,0 0,2", tokens="lion lion"
    )
    assert run("replay", path, "--picture", "board.png").exit_code == 0
    assert run("replay", path, "--picture", "board.png").exit_code == 1
    picture = Image.open("board.png").convert("RGB")

    def has_colour(colour, x, y, reach):
        """The top left square is -1,-1, after a margin of 56; a unit is two pixels."""
        box = [2 * (value + 156 + side * reach) for side in (-1, 1) for value in (x, y)]
        return tuple(bytes.fromhex(colour)) in {pixel for _, pixel in picture.crop(box).getcolors(10**6)}

    table, first_seat, water = "f4efe4", "d55e00", "6db4e0"
    assert has_colour(first_seat, 100, 0, 9) and has_colour(water, 100, 0, 20)
    assert [has_colour(table, x, y, 2) for x, y in ((-50, 50), (50, 250), (150, 250))] == [False, False, True]


@pytest.mark.parametrize(
    "rules", ["safari", "classic-river+classic-inns", str(EXAMPLES / "bolder-rules" / "dragon.yaml")]
)
def test_a_notebook_gets_the_board_with_its_scores(rules):
    game = played(rules, seed=2)
    assert texts(game._repr_svg_())[-4:] == ["1", str(game.scores[0]), "2", str(game.scores[1])]


def pictures_on(page):
    """The left, bottom, right and top of each, in millimetres."""
    forms = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_FORM], max_depth=1)
    return [tuple(round(edge / POINTS_A_MM, 1) for edge in form.get_bounds()) for form in forms]


def test_an_expansion_prints_with_its_tokens_and_backs():
    run("tiles", "draw", HIPPOS, "--only-new", "--tokens", "--backs", "-o", "hippos.pdf")
    pages = list(pypdfium2.PdfDocument("hippos.pdf"))
    fronts, backs, tokens, _ = pictures = list(map(pictures_on, pages))
    assert list(map(len, pictures)) == [12, 12, 10, 10]
    assert [round(side / POINTS_A_MM) for side in pages[0].get_size()] == [210, 297]
    assert {(round(right - left), round(top - bottom)) for left, bottom, right, top in fronts} == {(45 + 3, 45 + 3)}
    assert [(round(210 - right, 1), bottom) for _, bottom, right, _ in fronts] == [back[:2] for back in backs]
    assert "100 mm" in pages[0].get_textpage().get_text_range()
    assert len(set(tokens)) == 10


def test_size_paper_and_cyrillic_names():
    path = write("set.yaml", "tileset: Бегемоты\nextends: safari\ntiles: {пруд: 7 x bush N}")
    run("tiles", "draw", path, "--only-new", "--size", 60, "--paper", "Letter", "-o", "big.pdf")
    (page,) = pypdfium2.PdfDocument("big.pdf")
    words = re.findall(r"\w+", page.get_textpage().get_text_range())
    assert (page.get_size(), words.count("пруд"), "Бегемоты" in words) == ((612, 792), 7, True)
    assert {round(right - left) for left, _, right, _ in pictures_on(page)} == {60 + 3}


def test_a_whole_set_prints_every_copy_and_its_start():
    run("tiles", "draw", PONDS, "-o", "ponds.pdf")
    assert sum(len(pictures_on(page)) for page in pypdfium2.PdfDocument("ponds.pdf")) == 14 + 1


@pytest.mark.parametrize("options", ["-o a.gif", "-o a.pdf --size 2", "-o a.pdf --paper a9", ""])
def test_a_wrong_call_exits_2(options):
    assert run("tiles", "draw", "safari", *options.split()).exit_code == 2


def test_a_house_rule_can_add_only_a_token():
    rules = house_rule("bags:\n  tokens: inherited + [lion]")
    result = run_json("tiles", "draw", rules, "--only-new", "--tokens", "-o", "a.svg")
    assert (result["tiles"], result["start"], result["tokens"]) == (0, 0, 1)
    assert run_json("tiles", "draw", rules, "--only-new", "-o", "b.svg")["exit"] == 1
