"""The numbers that stand for a program's names and values, and where its own state goes."""

import math
from collections.abc import Iterable
from typing import Any

from tilewright.engine.actions import turned_tiles
from tilewright.engine.bot_settings import FEW
from tilewright.engine.state import Piece
from tilewright.language import tree
from tilewright.language.program import Program
from tilewright.language.types import Type
from tilewright.language.walking import everything_in
from tilewright.native.codegen import analysis
from tilewright.native.codegen.bounds import Bounds
from tilewright.native.codegen.hoisting import LastAnswer
from tilewright.native.kernel.memory import (
    FARTHEST,
    FEATURE_PLACE,
    FIRST_PILE,
    KIND_BITS,
    NONE,
    OWNER_SHIFT,
    POINT_PLACE,
    ROW,
    SQUARE_PLACE,
)
from tilewright.reading.limits import PLAYERS, STEPS
from tilewright.tileset.geometry import SIDE_COUNT, Square

_MOST_DENSE = 1024
_MOST_KINDS = 128
_MOST_NAMES = 8_000  # each tile's four faces must be numbered in 15 bits
TAGS = {"feature": FEATURE_PLACE, "square": SQUARE_PLACE, "point": POINT_PLACE}


class Unfit(Exception):
    """The native engine cannot run these rules, for this reason."""


def numbered(names: Iterable[Any]) -> dict[Any, int]:
    return {name: number for number, name in enumerate(names)}


def square_at(value: int) -> Square:
    y = (value + ROW // 2) // ROW
    return Square(y, value - y * ROW)


class Heap:
    """Lists that never change. The first is the empty one."""

    def __init__(self, words: Iterable[int] = (0,)) -> None:
        self.words = list(words)
        self._known: dict[tuple[int, ...], int] = {(): 0}

    def add(self, items: Iterable[int]) -> int:
        key = tuple(items)
        if key not in self._known:
            self._known[key] = len(self.words)
            self.words += [len(key), *key]
        return self._known[key]


class Plan:
    """Ids follow the reference engine's order of things, so that a sorted pile is in the same order on both."""

    def __init__(self, program: Program) -> None:
        self.program = program
        tileset = program.tileset
        self.ids: dict[str, dict[str, int]] = {
            "tile": numbered(sorted(tileset.every_tile, key=str.casefold)),
            "symbol": numbered(sorted(tileset.symbols)),
            "terrain": numbered(sorted({*tileset.terrains, *program.features})),
            "kind": numbered(sorted(program.pieces)),
        }
        if len(program.pieces) > _MOST_KINDS:
            raise Unfit(f"they have more than {_MOST_KINDS} kinds of piece")
        if max(map(len, self.ids.values())) > _MOST_NAMES:
            raise Unfit(f"they have more than {_MOST_NAMES:,} different tiles, symbols or terrains")
        self.names = {type: list(ids) for type, ids in self.ids.items()}
        self.actions = numbered(program.actions)
        self.parameters = numbered([*program.parameters, None])
        self.counters = numbered(program.counters)
        self.streams = numbered([*program.bags, *program.dice])
        self.rules: dict[str, int] = {"": 0}
        self.sites: dict[tuple[str, int], int] = {}
        self.heap = Heap()
        self.sorts_frontier = False
        self.spanning = analysis.spanning_terrains(program)
        self.lifts_tiles = analysis.lifts_tiles(program)
        self.bounds = Bounds(program)
        questions = (node for node in everything_in(program.roots) if isinstance(node, tree.Can))
        self.asked_about = {offer.action for question in questions for offer in question.offers}

        # The bags come first, so that a bag's stream follows from its place.
        self.places = {name: FIRST_PILE + number for number, name in enumerate(program.bags)}
        self.places_used = FIRST_PILE + len(program.bags)
        for name, pile in program.piles.items():
            self.places[name] = self.places_used
            self.places_used += PLAYERS if pile.per_player else 1

        self.slots_used = 0
        self.offers_at = self.reserve(len(program.actions))
        self.newest_at = self.reserve(len(self.ids["terrain"]))
        self.streams_at = self.reserve(2 * len(self.streams))  # each one's state, and its draws so far
        self.last_answer_at = self.reserve(LastAnswer.SLOTS)
        self.given_at = {name: self.reserve(len(action.moves.given)) for name, action in program.actions.items()}
        sizes = {name: math.prod(map(self.extent, kind.indices)) for name, kind in program.counters.items()}
        self.dense = {name: (self.reserve(size), size) for name, size in sizes.items() if size <= _MOST_DENSE}
        self.move_size = 1 + max((len(action.moves.arguments) for action in program.actions.values()), default=0)

    def reserve(self, slots: int = 1) -> int:
        self.slots_used += slots
        return self.slots_used - slots

    def extent(self, type: Type) -> int:
        """How far its values run, for a counter's index."""
        fixed = {"player": PLAYERS, "side": SIDE_COUNT, "rotation": SIDE_COUNT, "piece": (PLAYERS + 1) << OWNER_SHIFT}
        if type.name in TAGS:
            return ROW * ROW
        if type.name == "segment":
            return ROW
        return fixed.get(type.name) or max(1, len(self.ids[type.name]))

    def home_of(self, counter: str) -> int | None:
        """Which of its indices is the place that it is kept with: its feature, or else its first square or point."""
        types = [type.name for type in self.program.counters[counter].indices]
        return next((types.index(name) for name in TAGS if name in types), None)

    def rule(self, name: str) -> int:
        return self.rules.setdefault(name, len(self.rules))

    def uneven_turns(self, action: str) -> list[tuple[int, int]]:
        """Pairs of a tile and its rotation, whose look-alike moves must be found and dropped."""
        moves = self.program.actions[action].moves
        return [pair for pair in turned_tiles(moves.arguments) if not analysis.turns_evenly(moves, *pair)]

    def is_wide(self, action: str) -> bool:
        """Whether it may have many moves."""
        sources = analysis.sources_of(self.program.actions[action].moves)
        return any(map(analysis.has_a_long_list, sources)) and self.bounds.of_listing(action).size.high > FEW

    def chooses_freely(self, action: str) -> bool:
        """Whether its moves can be tried in any order. What needs no choice is tested first in any case."""
        moves = self.program.actions[action].moves
        tests = [each.condition for each in moves.requirements if each.needs > len(moves.given)]
        sources = analysis.sources_of(moves)
        can_fail = any(self.bounds.of(formula).can_fail for formula in (*sources, *tests))
        can_run_out = sum(self.bounds.of(source).steps for source in sources) > STEPS
        return analysis.are_independent(moves) and not can_fail and not can_run_out

    def is_guessed(self, action: str) -> bool:
        """Whether a random move is found by guessing, as moves.py explains."""
        return self.is_wide(action) and self.chooses_freely(action) and not self.uneven_turns(action)

    def encode(self, value: Any, type: Type, heap: Heap) -> int:
        """Any value that is fixed before play, and so is no feature."""
        if value is None or type.name == "text":
            return NONE if value is None else 0
        if type.is_list and type.item:
            return heap.add([self.encode(item, type.item, heap) for item in value])
        if type.name in ("square", "point"):
            if max(abs(value.x), abs(value.y)) > FARTHEST:
                raise Unfit(f"they use a square more than {FARTHEST:,} from the middle")
            return int(value.y * ROW + value.x)
        if type.name == "piece":
            return int((value.owner + 1) << OWNER_SHIFT | self.ids["kind"][value.kind])
        if type.name == "place":
            raise Unfit("a parameter holds a place")
        return self.ids[type.name][value] if type.name in self.ids else int(value)

    def decode(self, value: int, type: Type) -> Any:
        """A feature stays its native number."""
        if value == NONE and type.name != "number":
            return None
        if type.name in ("square", "point"):
            return square_at(value)
        if type.name == "piece":
            return Piece((value >> OWNER_SHIFT) - 1, self.names["kind"][value & KIND_BITS])
        if type.name in self.names:
            return self.names[type.name][value]
        return bool(value) if type.name == "truth" else value
