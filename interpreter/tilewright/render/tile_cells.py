"""One face as seven by three characters. Paths stick out by one, into the gap between tiles.

So small a picture cannot hold everything: marks that find no room show as `+`.
"""

from collections.abc import Mapping, Sequence

from tilewright.render.glyphs import Cell, Glyphs
from tilewright.tileset.geometry import next_side, opposite, side_of
from tilewright.tileset.ground import hub
from tilewright.tileset.model import AREA, GROUND, PATH, SITE, Face, Segment

WIDTH, HEIGHT = 7, 3
At = tuple[int, int]  # row, column

_CENTRE = (1, 3)
_CAPS = ([(0, 3), (0, 2), (0, 4)], [(1, 6), (0, 6), (2, 6)], [(2, 3), (2, 2), (2, 4)], [(1, 0), (0, 0), (2, 0)])
_CORNERS_AFTER = ([(0, 5), (1, 5)], [(2, 5), (1, 5)], [(2, 1), (1, 1)], [(0, 1), (1, 1)])
_BANDS = ([(1, 3), (1, 2), (1, 4)], [(1, column) for column in range(1, 6)])
_ARMS = ([(0, 3)], [(1, 6), (1, 5), (1, 4)], [(2, 3)], [(1, 0), (1, 1), (1, 2)])
_STUBS = ((-1, 3), (1, WIDTH), (HEIGHT, 3), (1, -1))
_BESIDE_ARM: tuple[list[At], ...] = ([(0, 4), (0, 2)], [], [(2, 4), (2, 2)], [])
_DIAGONALS = {(0, 1): ((0, 4), "╲"), (1, 2): ((2, 4), "╱"), (2, 3): ((2, 2), "╲"), (0, 3): ((0, 2), "╱")}
_SITE_SPOTS = (_CENTRE, (0, 1), (2, 1), (2, 5), (0, 5), (1, 1), (1, 5), (0, 0), (2, 0), (2, 6), (0, 6))
_NEAR_SLOT = {0: (0, 1), 2: (0, 5), 3: (0, 6), 5: (2, 6), 6: (2, 5), 8: (2, 1), 9: (2, 0), 11: (0, 0)}


def tile_cells(face: Face, glyphs: Glyphs, ground: str, pieces: Mapping[int, Sequence[Cell]]) -> dict[At, Cell]:
    """`pieces` are by the index of their segment."""
    painter = _Painter(face, glyphs)
    rooms: dict[int, list[At]] = {}
    for role, paint in ((AREA, painter.area), (PATH, painter.path), (SITE, painter.site), (GROUND, painter.ground)):
        rooms |= {index: paint(index) for index, segment in enumerate(face.segments) if segment.role == role}
    marked: set[At] = set()
    for index, room in rooms.items():
        marks = [*pieces.get(index, ()), *(glyphs.symbols[symbol] for symbol in face.segments[index].symbols)]
        room = [at for at in room if at not in marked]
        if len(marks) > len(room) > 1:
            marks[len(room) - 1] = Cell("+", "bold")
        painter.cells.update(zip(room, marks, strict=False))
        marked.update(room[: len(marks)])
    spare = [at for at in painter.free(_SITE_SPOTS) or _SITE_SPOTS if at not in marked]
    painter.cells.update(zip(spare, (glyphs.symbols[mark] for mark in face.marks), strict=False))
    backdrop = next((segment.terrain for segment in face.segments if segment.role == GROUND), ground)
    return {
        (row, column): glyphs.terrains[backdrop] for row in range(HEIGHT) for column in range(WIDTH)
    } | painter.cells


def span_cells(terrain: str, side: int, glyphs: Glyphs, pieces: Sequence[Cell]) -> dict[At, Cell]:
    """A path that was built over a tile shows at its two ends, so that the tile can still be read."""
    ends = (side, opposite(side))
    cells = {at: glyphs.line(terrain, 1 << end) for end in ends for at in (_STUBS[end], _ARMS[end][0])}
    return cells | dict(zip((_ARMS[end][0] for end in ends), pieces, strict=False))


def _sides(segment: Segment) -> list[int]:
    return [side_of(slot) for slot in segment.contacts]


class _Painter:
    """Each method paints one segment, and returns the cells where its marks may go."""

    def __init__(self, face: Face, glyphs: Glyphs) -> None:
        self.segments = face.segments
        self.glyphs = glyphs
        self.cells: dict[At, Cell] = {}
        self.centre_hub: int | None = None
        self.centre_lines = 0

    def free(self, cells: Sequence[At]) -> list[At]:
        return [at for at in cells if at not in self.cells]

    def area(self, index: int) -> list[At]:
        sides = _sides(self.segments[index])
        cells = [at for side in sides for at in _CAPS[side]]
        cells += [at for side in sides if next_side(side) in sides for at in _CORNERS_AFTER[side]]
        cells += [at for side in (0, 1) if {side, opposite(side)} <= set(sides) for at in _BANDS[side]]
        self.cells |= dict.fromkeys(cells, self.glyphs.terrains[self.segments[index].terrain])
        return sorted(set(cells), key=lambda at: (abs(at[1] - _CENTRE[1]), at))

    def path(self, index: int) -> list[At]:
        segment = self.segments[index]
        sides, own_hub = _sides(segment), hub(self.segments, index)
        is_through = len(sides) > 1 or own_hub != index
        room = []
        for side in sides:
            line = self.glyphs.line(segment.terrain, 1 << side)
            arm = self.free(_ARMS[side] if is_through else _ARMS[side][:2])
            self.cells |= dict.fromkeys([_STUBS[side], *arm], line)
            room += arm[::-1]
        diagonal = _DIAGONALS.get((sides[0], sides[-1])) if len(sides) == 2 else None
        if diagonal and self.centre_hub not in (None, own_hub):
            self.cells[diagonal[0]] = Cell(diagonal[1], self.glyphs.terrains[segment.terrain].style)
        elif is_through and self.centre(index, sides):
            room += [_CENTRE] if len(sides) == 1 else []
        return sorted(room, key=lambda at: at[0] != 1) + self.free([at for side in sides for at in _BESIDE_ARM[side]])

    def centre(self, index: int, sides: list[int]) -> bool:
        """Draws the path through the middle of the tile, if that is not an area's or another path's."""
        segment, own_hub = self.segments[index], hub(self.segments, index)
        target = None if segment.ends_at is None else self.segments[segment.ends_at]
        is_taken = _CENTRE in self.cells and self.centre_hub != own_hub and len(sides) == 1
        if is_taken or (target and target.role == SITE):
            return False
        toward = _sides(target)[:1] if target and opposite(sides[0]) not in _sides(target) else []
        for side in toward or ([opposite(sides[0])] if target else []):
            self.cells |= dict.fromkeys(self.free(_ARMS[side]), self.glyphs.line(segment.terrain, 1 << side))
            sides = [*sides, side]
        self.centre_hub = own_hub
        self.centre_lines |= sum(1 << side for side in set(sides))
        self.cells[_CENTRE] = self.glyphs.line(segment.terrain, self.centre_lines)
        return True

    def site(self, index: int) -> list[At]:
        row, column = spot = next(iter(self.free(_SITE_SPOTS)), _CENTRE)
        self.cells[spot] = self.glyphs.terrains[self.segments[index].terrain]
        beside = [(row, other) for other in (column - 1, column + 1) if 0 <= other < WIDTH]
        return self.free(beside) or beside

    def ground(self, index: int) -> list[At]:
        return self.free([_NEAR_SLOT[slot] for slot in self.segments[index].contacts]) or [_CENTRE]
