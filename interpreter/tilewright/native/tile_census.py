"""What a tile report wants to know of a finished native game."""

from tilewright.native.codegen.plan import square_at
from tilewright.native.instance import Instance
from tilewright.native.kernel import features, lifting
from tilewright.native.kernel.flow import COUNTS_PLACEMENTS
from tilewright.native.kernel.memory import BOX, TILES, GameMemory
from tilewright.tileset.geometry import Square

__all__ = ["COUNTS_PLACEMENTS", "ending", "placements"]


def placements(instance: Instance) -> dict[str, tuple[int, int]]:
    """For each tile: its placements in all, and at how many decisions it had any."""
    totals = instance.take_totals()[instance.game.get(GameMemory.tile_totals_at) :]
    return {tile: (totals[3 * id], totals[3 * id + 1]) for tile, id in instance.plan.ids["tile"].items()}


def ending(instance: Instance) -> tuple[list[tuple[str, Square, int]], list[str], list[tuple[str, int, bool]]]:
    """The tiles laid, with square and rotation; those in the box; and each feature's terrain, size and completeness."""
    game, tiles, terrains = instance.game, instance.plan.names["tile"], instance.plan.names["terrain"]
    laid = [
        (tiles[face // 4], square_at(game.get(GameMemory.cell_square, cell)), 90 * (face % 4))
        for cell in game.read(GameMemory.laid, 0, game.get(GameMemory.laid_used))
        for face in [game.get(GameMemory.cell_face, cell) - 1]
    ]
    boxed, node = [], game.get(GameMemory.pile_head, 4 * BOX + TILES)
    while node:
        boxed.append(tiles[game.get(GameMemory.node_value, node)])
        node = game.get(GameMemory.node_next, node)
    roots = (at for at in range(1, game.get(GameMemory.segments_used)) if game.get(GameMemory.segment_root, at) == at)
    found = [
        (
            terrains[game.get(GameMemory.segment_terrain, at)],
            instance.call(features.size_of, at),
            bool(game.get(GameMemory.segment_completed, at)),
        )
        for at in roots
        if not instance.call(lifting.is_lifted, at)
    ]
    return laid, boxed, found
