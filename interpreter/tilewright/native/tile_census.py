"""What a tile report wants to know of a finished native game."""

from tilewright.native.codegen.plan import square_at
from tilewright.native.instance import Table
from tilewright.native.kernel import features
from tilewright.native.kernel.flow import COUNTS_PLACEMENTS
from tilewright.native.kernel.memory import BOX, TILES, Game
from tilewright.tileset.geometry import Square

__all__ = ["COUNTS_PLACEMENTS", "ending", "placements"]


def placements(table: Table) -> dict[str, tuple[int, int]]:
    """For each tile: its placements in all, and at how many decisions it had any."""
    totals = table.take_totals()[table.game.get(Game.tile_totals_at) :]
    return {tile: (totals[3 * id], totals[3 * id + 1]) for tile, id in table.plan.ids["tile"].items()}


def ending(table: Table) -> tuple[list[tuple[str, Square, int]], list[str], list[tuple[str, int, bool]]]:
    """The tiles laid, with square and rotation; those in the box; and each feature's terrain, size and completeness."""
    game, tiles, terrains = table.game, table.plan.names["tile"], table.plan.names["terrain"]
    laid = [
        (tiles[face // 4], square_at(game.get(Game.cell_square, cell)), 90 * (face % 4))
        for cell in game.read(Game.laid, 0, game.get(Game.laid_used))
        for face in [game.get(Game.cell_face, cell) - 1]
    ]
    boxed, node = [], game.get(Game.pile_head, 4 * BOX + TILES)
    while node:
        boxed.append(tiles[game.get(Game.node_value, node)])
        node = game.get(Game.node_next, node)
    roots = (at for at in range(1, game.get(Game.segments_used)) if game.get(Game.segment_root, at) == at)
    found = [
        (
            terrains[game.get(Game.segment_terrain, at)],
            table.call(features.size_of, at),
            bool(game.get(Game.segment_completed, at)),
        )
        for at in roots
    ]
    return laid, boxed, found
