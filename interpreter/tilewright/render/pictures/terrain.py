"""A face's ground, areas and paths, painted."""

import random
import zlib

import numpy as np
import shapely
from shapely import Point

from tilewright.render.pictures import svg
from tilewright.render.pictures.layout import Layout
from tilewright.render.pictures.looks import Looks
from tilewright.render.pictures.shapes import SIZE, TILE, clearance, path_width
from tilewright.tileset.art import BUILT, WATER, WILD
from tilewright.tileset.model import AREA, GROUND, PATH

# A small stroke that is strewn over a terrain, so that it can be told without its colour.
_TEXTURES = {
    (GROUND, WILD): "m-2,1l-1-3m3,3v-4m2,4l1-3",
    (GROUND, BUILT): "m-2,0h4m-2-2v4",
    (AREA, WILD): "m-3,1a2,2 0 0 1 1.5-3a2,2 0 0 1 3.5,0a2,2 0 0 1 1,3",
    (AREA, BUILT): "m-3,3v-4l3-3l3,3v4z",
    **{(role, WATER): "m-4,0q2-2.5 4,0t4,0" for role in (GROUND, AREA)},
}
_SPACING = {GROUND: 20, AREA: 11}
SPAN_WIDTH = 17
_TIMBER = "#8a5a2b"


def paint_terrain(layout: Layout, looks: Looks) -> str:
    shapes, segments = layout.shapes, layout.face.segments
    grounds = shapes.of_role(GROUND)
    beneath = grounds[0][1].terrain if grounds else looks.tileset.ground
    parts = [svg.element("rect", width=SIZE, height=SIZE, fill=looks.colours[beneath])]
    for index, region in grounds:
        if region.terrain != beneath:
            parts.append(svg.outline(shapes.bodies[index].buffer(2), fill=looks.colours[region.terrain]))
        parts.append(_texture(layout, looks, index))
    hedge = svg.shade(looks.colours[beneath], -0.55)
    parts += [svg.outline(line, stroke=hedge, stroke_width=3.5, stroke_dasharray="0.1 3") for line in shapes.hedges]

    def height(index: int) -> tuple[bool, bool, bool]:
        """An area hides the ends of paths, unless they bridge an area."""
        segment = segments[index]
        return looks.tileset.terrains.get(segment.over or "") == AREA, segment.role == AREA, bool(segment.over)

    for index in sorted((index for role in (PATH, AREA) for index, _ in shapes.of_role(role)), key=height):
        parts.append((_area if segments[index].role == AREA else _path)(layout, looks, index))
    if None in shapes.hubs:
        (x, y), radius = shapes.hubs[None]
        parts.append(svg.element("circle", cx=x, cy=y, r=radius, fill="#b9b2a4", stroke="#5d574c", stroke_width=1.2))
        parts.append(svg.element("circle", cx=x, cy=y, r=radius * 0.4, fill="#a8452f", stroke="#5d574c"))
    return svg.element("g", *parts, stroke_linecap="round", stroke_linejoin="round")


def paint_span(terrain: str, looks: Looks) -> str:
    """A path from north to south that was built over a tile. It has rails between two plain ends."""
    colour = looks.colours[terrain]
    width = path_width(looks.styles[terrain])
    middle = SIZE / 2
    rail = SPAN_WIDTH / 2
    rails = "".join(f"M{middle + side * (rail + 3)},6l{-3 * side},6v76l{3 * side},6" for side in (-1, 1))
    planks = "".join(f"M{middle - rail},{y}h{SPAN_WIDTH}" for y in range(15, 90, 7))
    edge = svg.shade(colour, -0.5)
    return "".join(
        [
            svg.element("rect", x=middle - rail + 4, y=12, width=SPAN_WIDTH, height=78, fill="#000", fill_opacity=0.25),
            svg.element("path", d=f"M{middle},0v{SIZE}", stroke=edge, stroke_width=width + 1.1),
            svg.element("path", d=f"M{middle},0v{SIZE}", stroke=colour, stroke_width=width - 1.1),
            svg.element("rect", x=middle - rail, y=11, width=SPAN_WIDTH, height=78, fill=colour),
            svg.element("path", d=planks, stroke=_TIMBER, stroke_width=0.6),
            svg.element("path", d=rails, fill="none", stroke=_TIMBER, stroke_width=3, stroke_linecap="round"),
        ]
    )


def paint_site(terrain: str, looks: Looks, radius: float) -> str:
    """A site that has a style is a patch of that, centred on the origin."""
    colour = looks.colours[terrain]
    style = looks.styles[terrain]
    spots = ((-0.35, 0.25), (0.35, 0.25), (0, -0.35))
    strokes = "".join(f"M{x * radius:.0f},{y * radius:.0f}{_TEXTURES[AREA, style]}" for x, y in spots)
    ink = svg.shade(colour, 0.45 if style == WATER else -0.3)
    patch = svg.element("circle", r=radius - 1, fill=colour, stroke=svg.shade(colour, -0.5), stroke_width=1.3)
    return patch + svg.element("path", d=strokes, fill="none", stroke=ink, stroke_width=1.1)


def _texture(layout: Layout, looks: Looks, index: int) -> str:
    segment, body = layout.face.segments[index], layout.shapes.bodies[index]
    chance, step = random.Random(zlib.crc32(repr(layout.face.look).encode())), _SPACING[segment.role]
    rows = enumerate(range(step // 2, SIZE, step))
    points = np.array([(x + row % 2 * step / 2, y) for row, y in rows for x in range(step // 3, SIZE, step)])
    points += [[chance.uniform(-step / 6, step / 6) for _ in "xy"] for _ in points]
    discs = [Point(x, y).buffer(radius) for x, y, radius in layout.discs]
    free = points[clearance(points, [TILE.difference(body), *discs]) > 4.5]
    strokes = "".join(f"M{x:.0f},{y:.0f}{_TEXTURES[segment.role, looks.styles[segment.terrain]]}" for x, y in free)
    colour = looks.colours[segment.terrain]
    ink = svg.shade(colour, 0.45 if looks.styles[segment.terrain] == WATER else -0.22)
    return svg.element("path", d=strokes, fill="none", stroke=ink, stroke_width=0.9) if strokes else ""


def _area(layout: Layout, looks: Looks, index: int) -> str:
    terrain, body = layout.face.segments[index].terrain, layout.shapes.bodies[index]
    colour = looks.colours[terrain]
    edge = svg.shade(colour, -0.5)
    parts = [svg.outline(body, fill=colour, fill_rule="evenodd", stroke=edge, stroke_width=1.3)]
    if looks.styles[terrain] == BUILT:
        wall = body.buffer(-1.8).boundary
        parts.append(
            svg.outline(wall, fill="none", stroke=edge, stroke_width=3, stroke_dasharray="3.5 3", stroke_linecap="butt")
        )
    return "".join([*parts, _texture(layout, looks, index)])


def _path(layout: Layout, looks: Looks, index: int) -> str:
    segment, line, body = layout.face.segments[index], layout.shapes.lines[index], layout.shapes.bodies[index]
    colour, style = looks.colours[segment.terrain], looks.styles[segment.terrain]
    parts = [_rails(layout, index, path_width(style) + 6)] if segment.over else []
    if len(segment.contacts) == 1 and segment.ends_at is None and not segment.at_junction:
        body = body.union(Point(shapely.get_coordinates(line)[-1]).buffer(path_width(style) * 0.8))
    parts.append(svg.outline(body, fill=colour, stroke=svg.shade(colour, -0.5), stroke_width=1.1))
    if style != BUILT:
        dashes, light = "5 5" if style == WATER else "0.1 4.9", svg.shade(colour, 0.45)
        parts.append(svg.outline(line, fill="none", stroke=light, stroke_width=1.5, stroke_dasharray=dashes))
    return "".join(parts)


def _rails(layout: Layout, index: int, width: float) -> str:
    bridged = layout.face.indices_of(layout.face.segments[index].over or "")
    below = [body for other, body in layout.shapes.bodies.items() if other != index and other in bridged]
    span = layout.shapes.lines[index].intersection(shapely.union_all(below).buffer(4))
    return svg.outline(span, fill="none", stroke="#54361f", stroke_width=width, stroke_linecap="butt")
