"""How a tile set's tiles fare in games between random bots."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from tilewright.engine.board import Board
from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.state import BOX, Setup, State
from tilewright.lab.bots import make_bot
from tilewright.lab.simulation import game_seed
from tilewright.language.program import Program
from tilewright.tileset.gaps import Gap, rotation_class
from tilewright.tileset.geometry import around
from tilewright.tileset.model import GROUND, SITE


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

    def count_placements(self, match: Match) -> None:
        """Of each tile that the waiting decision lets a player turn and place."""
        decision = match.state.decision
        for offer in decision.offers if decision else ():
            for tile, _ in match.machine.generators[offer.action].turned_tiles[:1]:
                ways = Counter(choice.move[tile] for choice in match.choices(offer))
                self.placements += ways
                self.offered.update(ways.keys())

    def count_ending(self, state: State) -> None:
        self.games += 1
        self.laid.update(laid.tile.id for laid in state.board.tiles.values())
        self.discarded.update(state.held["tile"].get(BOX, ()))
        for needs in (needs for needs in state.board.needs.values() if len(needs) == 4):
            self.gaps[rotation_class(tuple(edge[1] for _, edge in sorted(needs)))] += 1
        for terrain, size, is_complete in _features(state):
            self.features[terrain] += 1
            self.squares[terrain] += size
            self.completed[terrain] += is_complete
            self.completed_squares[terrain] += size * is_complete


def _features(state: State) -> list[tuple[str, int, bool]]:
    """The rules judge their own features. Any other is complete if it is closed, or for a site, surrounded."""
    roles, ruled = state.setup.program.tileset.terrains, state.board
    board = Board([terrain for terrain in roles if terrain not in ruled.ranks], ruled.ground)
    for square, laid in ruled.tiles.items():
        board.lay(laid.tile, square, laid.rotation)
    found = [(feature.terrain, len(feature.squares), feature.completed) for feature in ruled.features.values()]
    for feature in board.features.values():
        is_surrounded = all(square in board.tiles for square in around(feature.squares[0]))
        is_complete = is_surrounded if roles[feature.terrain] == SITE else feature.open_sides == 0
        found.append((feature.terrain, len(feature.squares), is_complete))
    return [each for each in found if roles.get(each[0], GROUND) != GROUND]


def play_tiles(program: Program, players: int, seed: int, games: int, advance: Callable[[int], None]) -> TilePlay:
    """Raises GameStopped."""
    machine, totals = Machine(program), TilePlay()
    for game in range(games):
        own_seed = game_seed(seed, game)
        match = Match(machine, Setup(program, players, own_seed), checks_invariants=False)
        bots = [make_bot("random", own_seed, seat) for seat in range(players)]
        while decision := match.state.decision:
            totals.count_placements(match)
            match.take(bots[decision.player].choose(match))
        totals.count_ending(match.state)
        advance(1)
    return totals
