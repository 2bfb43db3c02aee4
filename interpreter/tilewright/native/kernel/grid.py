"""The grid's arithmetic, for kernels. A *face* is a tile turned one way, so each tile has four."""

from tilewright.native.kernel.memory import GameMemory, inline
from tilewright.tileset import geometry
from tilewright.tileset.geometry import SIDE_COUNT

opposite = inline(geometry.opposite)
quarter_turns = inline(geometry.quarter_turns)
first_slot = inline(geometry.first_slot)


@inline
def face_of(tile: int, rotation: int) -> int:
    return SIDE_COUNT * tile + quarter_turns(rotation)


@inline
def face_on(s: GameMemory, cell: int) -> int:
    """-1 if it has no tile."""
    return s.cell_face[cell] - 1


@inline
def tile_on(s: GameMemory, cell: int) -> int:
    """-1 if it has none."""
    return face_on(s, cell) // SIDE_COUNT


@inline
def shape_count(s: GameMemory, tile: int) -> int:
    return s.tile_shapes[tile + 1] - s.tile_shapes[tile]
