"""How a tile set's tiles fare in games between bots."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, NamedTuple

from tilewright.engine.board import Board
from tilewright.engine.match import Match
from tilewright.engine.randomness import game_seed
from tilewright.engine.state import BOX, State
from tilewright.language.program import Program
from tilewright.simulation.job import Simulation
from tilewright.tileset.gaps import Gap, rotation_class
from tilewright.tileset.geometry import Square, around
from tilewright.tileset.model import GROUND, SITE

if TYPE_CHECKING:
    from tilewright.simulation.native_games import NativeGames


class Ending(NamedTuple):
    """A finished game. Each of the rules' features is its terrain, its size and whether it was completed."""

    program: Program
    laid: Sequence[tuple[str, Square, int]]
    discarded: Sequence[str]
    features: Sequence[tuple[str, int, bool]]


@dataclass
class TilePlay:
    """Totals over all games: first by tile, then by terrain."""

    games: int = 0
    laid: Counter[str] = field(default_factory=Counter)
    discarded: Counter[str] = field(default_factory=Counter)
    offered: Counter[str] = field(default_factory=Counter)
    placements: Counter[str] = field(default_factory=Counter)
    features: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)
    completed: Counter[str] = field(default_factory=Counter)
    completed_squares: Counter[str] = field(default_factory=Counter)
    gaps: Counter[Gap] = field(default_factory=Counter)

    def add(self, other: "TilePlay") -> None:
        for each in fields(self):
            setattr(self, each.name, getattr(self, each.name) + getattr(other, each.name))

    def count_placements(self, match: Match) -> None:
        """Of each tile that the waiting decision lets a player turn and place."""
        decision = match.state.decision
        for offer in decision.offers if decision else ():
            for tile, _ in match.machine.generators[offer.action].turned_tiles[:1]:
                ways = Counter(choice.move[tile] for choice in match.choices(offer))
                self.placements += ways
                self.offered.update(ways.keys())

    def count_ending(self, ending: Ending) -> None:
        """The rules judge their own features. Any other is complete if it is closed, or for a site, surrounded."""
        tileset = ending.program.tileset
        roles = {terrain: role for terrain, role in tileset.terrains.items() if role != GROUND}
        board = Board([terrain for terrain in roles if terrain not in ending.program.features], tileset.ground)
        for tile, square, rotation in ending.laid:
            board.lay(tileset.every_tile[tile], square, rotation)
        self.games += 1
        self.laid.update(tile for tile, _, _ in ending.laid)
        self.discarded.update(ending.discarded)
        for needs in (needs for needs in board.needs.values() if len(needs) == 4):
            self.gaps[rotation_class(tuple(edge[1] for _, edge in sorted(needs)))] += 1
        features = [each for each in ending.features if each[0] in roles]
        for feature in board.features.values():
            is_surrounded = all(square in board.tiles for square in around(feature.squares[0]))
            is_complete = is_surrounded if roles[feature.terrain] == SITE else feature.open_sides == 0
            features.append((feature.terrain, len(feature.squares), is_complete))
        for terrain, size, is_complete in features:
            self.features[terrain] += 1
            self.squares[terrain] += size
            self.completed[terrain] += is_complete
            self.completed_squares[terrain] += size * is_complete


def _ending(state: State) -> Ending:
    laid = [(each.tile.id, square, each.rotation) for square, each in state.board.tiles.items()]
    standing = map(state.board.features.__getitem__, state.board.on_the_table())
    features = [(each.terrain, len(each.squares), each.completed) for each in standing]
    return Ending(state.setup.program, laid, state.held["tile"].get(BOX, ()), features)


class TileGames:
    """A simulation's games as a job for a worker pool, with their tiles counted."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self.is_all_native = simulation.is_all_native

    def play(self, games: range) -> TilePlay:
        """Raises GameStopped."""
        simulation = self.simulation
        totals = TilePlay()
        native = simulation.native_games() if self.is_all_native else None
        for game in games:
            if simulation.is_stopping:
                break
            if native and _play_natively(native, game, totals):
                continue
            if simulation.is_stopping:
                break
            if native:
                native.explain(game)
            match = simulation.play_game(game_seed(simulation.seed, game), totals.count_placements)
            totals.count_ending(_ending(match.state))
        return totals

    def interrupt(self) -> None:
        self.simulation.interrupt()

    def release(self) -> None:
        self.simulation.release()


def _play_natively(native: "NativeGames", game: int, totals: TilePlay) -> bool:
    """False if the game did not come to its end."""
    from tilewright.native import tile_census

    native.instance.keep(tile_census.COUNTS_PLACEMENTS)
    if not native.run(range(game, game + 1)):
        return False
    for tile, (placements, offered) in tile_census.placements(native.instance).items():
        totals.placements[tile] += placements
        totals.offered[tile] += offered
    totals.count_ending(Ending(native.instance.plan.program, *tile_census.ending(native.instance)))
    return True
