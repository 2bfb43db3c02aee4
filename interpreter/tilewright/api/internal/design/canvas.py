"""What the page shows of a design's tiles, and of the one that is being painted."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tilewright.api.errors import ArgumentError
from tilewright.api.internal.design import painting, tiles
from tilewright.api.internal.design.design import Design, called, real
from tilewright.api.internal.design.painting import Easel, Stroke
from tilewright.api.internal.studio.art import Art
from tilewright.language.tile_fit import check_tiles_in_play
from tilewright.language.vocabulary import Vocabulary
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span, TilewrightError
from tilewright.render.pictures import svg
from tilewright.render.pictures.shapes import TILE
from tilewright.tileset import gaps
from tilewright.tileset.art import builtin_icons
from tilewright.tileset.doubts import check_tiles
from tilewright.tileset.geometry import EVERY_SIDE, NORTH, SOUTH, side_of
from tilewright.tileset.model import AREA, GROUND, PATH, SITE, Face, Segment, Tile, TileSet
from tilewright.translation import N_, Catalogue, listed

_ = Catalogue("studio-design").gettext

Json = dict[str, Any]
_MOST_FACES = 300
_MOST_GAPS = 12
_SIDE_WORDS = (N_("top"), N_("right"), N_("bottom"), N_("left"))
_SWATCH_SIDES = {GROUND: (), PATH: (NORTH, SOUTH), AREA: EVERY_SIDE}
_ON_THE_EASEL = Span("the easel")


def tile_list(design: Design, known: Collection[str]) -> Json:
    """Its own tiles come first. A tile whose count it has set to 0 is listed, so that it can come back."""
    tileset = design.tileset
    before = design.base_tileset.tiles if design.base_tileset else {}
    shown = [tile for tile in tileset.tiles.values() if tile.count or tile.id not in before or before[tile.id].count]
    shown.sort(key=lambda tile: not tiles.is_own(design, tile.span.file))
    art = Art(tileset, known)
    rows = [
        {
            "id": tile.id,
            "count": tile.count,
            "was": before[tile.id].count if tile.id in before else None,
            "is_own": tiles.is_own(design, tile.span.file),
            "art": art.tile(tile.face),
        }
        for tile in shown[:_MOST_FACES]
    ]
    return {
        "tiles": rows,
        "more": len(shown[_MOST_FACES:]),
        "deck": len(tileset.deck),
        "start": [art.tile(tile.face) for tile in list(tileset.start.values())[:_MOST_FACES]],
        "gaps": list(_gaps(tileset, design.vocabulary, art)),
        "companion": design.companion and real(design.companion.path),
        "art": art.definitions,
    }


def _gaps(tileset: TileSet, vocabulary: Vocabulary, art: Art) -> Iterator[Json]:
    with suppress(TilewrightError):  # too many terrains to go through
        for gap in gaps.unfillable(tileset)[:_MOST_GAPS]:
            tile, face = filler(gap, tileset, vocabulary)
            yield {**tile, "art": art.tile(face)}


def filler(gap: gaps.Gap, tileset: TileSet, vocabulary: Vocabulary) -> tuple[Json, Face]:
    text = gaps.filler(gap, tileset)
    face = painting.read(text, tileset, Report())
    assert face is not None
    return {"sides": ", ".join(called(side, vocabulary) for side in gap), "face": text}, face


def _palette(tileset: TileSet, vocabulary: Vocabulary, art: Art) -> Json:
    def swatch(terrain: str, role: str) -> str:
        easel = Easel(tileset)
        if role == SITE:
            return art.token(terrain)
        for side in _SWATCH_SIDES[role]:
            easel.side(terrain, side)
        return art.tile(easel.face)

    def brush(name: str, picture: str) -> Json:
        return {"name": name, "label": called(name, vocabulary), "art": picture}

    def one_more(group: str) -> str:
        return _("One more kind of {group}", group=vocabulary.thing(group))

    terrains = [(name, role) for name, role in tileset.terrains.items() if role != GROUND or name == tileset.ground]
    return {
        "terrains": [{**brush(name, swatch(name, role)), "role": role} for name, role in terrains],
        "symbols": [brush(name, art.token(name)) for name in tileset.symbols],
        "groups": [
            {"name": name, "members": members, "one_more": one_more(name)} for name, members in tileset.groups.items()
        ],
    }


def icons(design: Design, known: Collection[str]) -> Json:
    art = Art(replace(design.tileset, art=replace(design.tileset.art, icons={}, colours={})), known)
    return {"icons": [{"name": name, "art": art.token(name)} for name in builtin_icons()], "art": art.definitions}


def _label(segment: Segment, vocabulary: Vocabulary) -> str:
    sides = listed(dict.fromkeys(_(_SIDE_WORDS[side_of(slot)]) for slot in segment.contacts))
    terrain = called(segment.terrain, vocabulary)
    return _("{terrain} at the {sides}", terrain=terrain, sides=sides) if sides else terrain


def _segments(face: Face, vocabulary: Vocabulary, art: Art) -> Iterator[Json]:
    """Each with its outline, and a spot on it that is clear of the symbols."""
    layout = art.painter.layout(face)
    for index, segment in enumerate(face.segments):
        body = layout.shapes.bodies.get(index)
        outline = body and segment.role != SITE and re.search(r' d="([^"]*)"', svg.outline(body.intersection(TILE)))
        site = next((mark.disc for mark in layout.marks if mark.segment == index and mark.symbol is None), None)
        yield {
            "label": _label(segment, vocabulary),
            "role": segment.role,
            "outline": outline[1] if outline else "",
            "spot": (site or layout.piece_disc(index, 0))[:2],
            "has_symbols": bool(segment.symbols),
        }


def _doubts(design: Design, face: Face, id: str) -> Iterator[str]:
    """The tile set's own warnings about this tile, in a player's words."""
    others = {key: tile for key, tile in design.tileset.tiles.items() if key != id}
    tileset = replace(design.tileset, tiles={**others, "": Tile("", face, 1, _ON_THE_EASEL)})
    report = Report()
    if design.has_rules:
        check_tiles_in_play(replace(design.rules.program, tileset=tileset), report)
    else:
        check_tiles(tileset, report)
    codes = {each.code for each in report.problems if each.file == _ON_THE_EASEL.file}
    if Code.SAME_FACE.label in codes:
        looks = {repr(turned.look) for turned in tileset.tiles[""].faces.values()}
        twin = next(tile.id for tile in tileset.in_deck if repr(tile.face.look) in looks)
        yield _("The set already has this tile, as {id}. You could raise its count instead.", id=twin)
    if Code.NEVER_FITS.label in codes:
        yield _("This tile can never be laid: none of its sides matches a tile that can lie on the table.")
    for terrain in dict.fromkeys(segment.terrain for segment in face.segments):
        line = tileset.spans[terrain]
        found = (each for each in report.problems if (each.file, each.line) == (line.file, line.line))
        if any(each.code == Code.NEVER_COMPLETE.label for each in found):
            yield _(
                "No {terrain} can be completed yet. That takes two tiles on which it ends.",
                terrain=called(terrain, design.vocabulary),
            )


def painted(design: Design, start: str, strokes: Sequence[Stroke], known: Collection[str], *, replaces: bool) -> Json:
    """`start` is the id of the tile that the strokes go over, or "" for bare ground. The result `replaces` that one."""
    tileset = design.tileset
    if start and start not in tileset.tiles:
        raise ArgumentError("start", _("There is no longer a tile called {id}.", id=start))
    easel = Easel(tileset, tileset.tiles[start].face if start else None)
    for stroke in strokes:
        easel.paint(stroke)
    face = easel.face
    text = painting.face_text(face, tileset.ground)
    report = Report()
    painting.read(text, tileset, report)
    faults = [each.message for each in report.problems]
    if easel.unbridged:
        faults = [_("These cross with no bridge. Make one a bridge, part one, or let them meet at a junction.")]
    art = Art(tileset, known)
    return {
        "face": text,
        "id": tiles.unused_id(design, painting.suggested_id(face, tileset.ground)),
        "picture": art.tile(face),
        "sides": [called(terrain, design.vocabulary) for terrain in gaps.sides_of(face)],
        "segments": list(_segments(face, design.vocabulary, art)),
        "sites": [segment.terrain for segment in face.segments if segment.role == SITE],
        "has_marks": bool(face.marks),
        "unbridged": easel.unbridged,
        "faults": faults,
        "doubts": [] if faults else list(_doubts(design, face, start if replaces else "")),
        "palette": _palette(tileset, design.vocabulary, art),
        "art": art.definitions,
    }
