"""The worst that each formula can do: whether it can fail, and how many steps it can take.

Native code may skip or reorder work only where that hides no fault that the reference engine would
meet. So before any code is written, every formula is worked out once on intervals in place of values.
A definition is followed at each call, and what is known of its parts covers all of its calls.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tilewright.language import tree
from tilewright.language.builtins import BY_KEY, Trait
from tilewright.language.intervals import Interval, Sizes
from tilewright.language.program import Moves, Program
from tilewright.language.types import NUMBER, POINT, ROTATION, SQUARE, SYMBOL, TERRAIN, TILE, Type
from tilewright.language.walking import everything_in, parts_of
from tilewright.native.codegen.analysis import lifts_tiles
from tilewright.native.kernel.memory import FARTHEST
from tilewright.reading import limits
from tilewright.tileset.geometry import HALF_SIDES, QUARTER_TURN, ROTATIONS, SIDE_COUNT

TOO_MANY_STEPS = limits.STEPS + 1
_UNBOUNDED = limits.LARGEST_NUMBER
_ANY_NUMBER = Interval(limits.SMALLEST_NUMBER, limits.LARGEST_NUMBER)
# A square that native code has kept is within FARTHEST, and each call on the way may step once more.
_REACH = FARTHEST + limits.EXPANDED_NESTING + 1
# Native memory has room for fewer cells than this, and each has a square and a point to build on.
_CELLS_A_TILE = 16
_SPARE_TILES = 8


class _Known(NamedTuple):
    """At one place in a formula: its variables, and the `_shape`s of the squares shown to have tiles."""

    variables: Mapping[int, Interval]
    tiled: frozenset[object] = frozenset()

    def supposing(self, condition: tree.Formula | None, *, holds: bool) -> "_Known":
        return self._replace(tiled=self.tiled | _tiled_if(condition, holds))


_NOTHING_KNOWN = _Known({})


class Worst(NamedTuple):
    size: Interval
    can_fail: bool = False
    steps: int = 0


def _widest(type: Type) -> Interval:
    if type.is_list and type.item:
        return Interval(0, _UNBOUNDED, _widest(type.item))
    if type.name in ("square", "point"):
        return Interval(-_REACH, _REACH)
    return Interval(0, ROTATIONS[-1]) if type.name == ROTATION.name else _ANY_NUMBER


def _after(parts: Sequence[Worst], size: Interval, *, can_fail: bool = False, steps: int = 0) -> Worst:
    """Of something that works out all of the parts."""
    steps += sum(part.steps for part in parts)
    return Worst(size, can_fail or any(part.can_fail for part in parts), min(steps, TOO_MANY_STEPS))


class Bounds:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._builds = [node for node in everything_in(program.roots) if isinstance(node, tree.Build)]
        self._lifts_tiles = lifts_tiles(program)
        self._worst: dict[tree.Formula, Worst] = {}
        self._calls: dict[tuple[tree.Function, tuple[Interval, ...]], Worst] = {}
        self._listings: dict[str, Worst] = {}
        # What is fixed before play needs no other size than these, and the rest follow from it.
        self._sizes = Sizes(*[_UNBOUNDED] * len(Sizes._fields))
        self._sizes = self._sizes._replace(
            players=program.players[-1], coordinate=_REACH, deck=len(program.tileset.deck)
        )
        self._parameters: dict[str, Interval] = {}
        for name, function in program.parameters.items():
            self._parameters[name] = self._visit(function.body, _NOTHING_KNOWN).size
        self._sizes = self._measure()
        self._calls.clear()
        for formula in _outermost_formulas(program):
            self._visit(formula, _NOTHING_KNOWN)
        for action in program.actions:
            self.of_listing(action)

    def include(self, root: object) -> None:
        """Formulas from outside the program. They may call its definitions with other arguments."""
        if isinstance(root, tree.Formula):
            self._visit(root, _NOTHING_KNOWN)
        else:
            for part in parts_of(root):
                self.include(part)

    def of(self, formula: tree.Formula) -> Worst:
        return self._worst.get(formula) or Worst(_widest(formula.type), True, TOO_MANY_STEPS)

    def leaves_no_trace(self, *formulas: tree.Formula | None) -> bool:
        """Whether nobody could tell if they were skipped: they cannot fail, and take no steps."""
        found = [self.of(formula) for formula in formulas if formula]
        return not any(worst.can_fail or worst.steps for worst in found)

    def of_listing(self, action: str) -> Worst:
        """Of listing all of its moves. The size is how many there are."""
        if action not in self._listings:
            self._listings[action] = self._visit_moves(self._program.actions[action].moves)
        return self._listings[action]

    def _measure(self) -> Sizes:
        program = self._program

        def most(function: tree.Function) -> int:
            return max(0, self._visit(function.body, _NOTHING_KNOWN).size.high)

        players = program.players[-1]
        start_tiles = len(program.tileset.start)
        tiles = start_tiles + sum(most(bag.holds) for bag in program.bags.values() if bag.item == TILE)
        tokens = sum(most(bag.holds) for bag in program.bags.values() if bag.item == SYMBOL)
        pieces = sum(players * most(kind.each) + most(kind.shared) for kind in program.pieces.values())
        faces = [tile.face for tile in (*program.tileset.every_tile.values(), *program.tileset.start.values())]
        built = 2 * _CELLS_A_TILE * (tiles + _SPARE_TILES) if self._builds else 0
        return self._sizes._replace(
            start_tiles=0 if self._lifts_tiles else start_tiles,
            tiles=tiles,
            half_sides=len(HALF_SIDES) * tiles,
            squares_near_tiles=SIDE_COUNT * tiles,
            things=tiles + tokens + pieces,
            features=built + tiles * max(len(face.segments) for face in faces),
            symbols=max(1, tiles) * max(len(face.symbols) for face in faces),
        )

    def _visit_moves(self, moves: Moves) -> Worst:
        variables: dict[int, Interval] = {}
        candidates = [1]  # how many there can be, once so many arguments are known
        parts = []
        for index, argument in enumerate(moves.arguments):
            if argument.source is None:
                candidates.append(1)
                continue
            source = self._visit(argument.source, _Known(variables))
            variables[index] = source.size.item or _widest(argument.type)
            parts.append(source._replace(steps=candidates[-1] * (source.steps + source.size.high)))
            candidates.append(candidates[-1] * source.size.high)
        for requirement in moves.requirements:
            test = self._visit(requirement.condition, _Known(variables))
            parts.append(test._replace(steps=candidates[requirement.needs] * test.steps))
        return _after(parts, Interval(0, candidates[-1]))

    def _visit(self, formula: tree.Formula, known: _Known) -> Worst:
        found = self._work_out(formula, known)
        if known.tiled and formula.type == SQUARE and _shape(formula) in known.tiled:
            found = found._replace(size=replace(found.size, has_tile=True))
        if formula.type.is_list and formula.type.item:
            low, high = (min(length, _UNBOUNDED) for length in (found.size.low, found.size.high))
            found = found._replace(size=Interval(low, high, found.size.item or _widest(formula.type.item)))
        earlier = self._worst.get(formula, found)
        can_fail = earlier.can_fail or found.can_fail
        self._worst[formula] = Worst(earlier.size | found.size, can_fail, max(earlier.steps, found.steps))
        return found

    def _work_out(self, formula: tree.Formula, known: _Known) -> Worst:
        widest = _widest(formula.type)
        if isinstance(formula, tree.Comprehension):
            return self._comprehension(formula, known)
        if isinstance(formula, tree.Conditional):
            test = self._visit(formula.condition, known)
            then = self._visit(formula.then, known.supposing(formula.condition, holds=True))
            otherwise = self._visit(formula.otherwise, known.supposing(formula.condition, holds=False))
            return _after([test, then, otherwise], then.size | otherwise.size)
        parts = [self._visit(part, known) for part in _formulas_in(formula)]
        match formula:
            case tree.Constant(value=int(number)):
                return Worst(Interval(number, number))
            case tree.Constant(value=str(terrain)) if formula.type == TERRAIN:
                return Worst(replace(widest, is_on_point=self._is_only_on_points(terrain)))
            case tree.Constant(value=tuple(items)):
                return Worst(Interval(len(items), len(items)))
            case tree.Variable():
                return Worst(known.variables.get(formula.slot, widest))
            case tree.Parameter():
                return Worst(self._parameters.get(formula.name, widest))
            case tree.Apply():
                return self._applied(formula, parts)
            case tree.Call():
                body = self._called(formula.function, tuple(part.size for part in parts))
                return _after([*parts, body], body.size)
            case tree.ListOf():
                item = parts[0].size if parts else None
                for part in parts:
                    item = item and item | part.size
                return _after(parts, Interval(len(parts), len(parts), item))
            case tree.Convert() if formula.type == ROTATION:
                degrees = parts[0].size
                is_whole_turns = degrees.low == degrees.high and degrees.low % QUARTER_TURN == 0
                return _after(parts, widest, can_fail=not is_whole_turns)
            case tree.Convert() if formula.type.is_list:
                printed = self._sizes.symbols if formula.type.item == SYMBOL else 0
                return _after(parts, Interval(0, self._sizes.things + printed))
            case tree.Can():
                asked = [parts[-1]] * len(formula.offers)  # the player is worked out for each offer
                listings = [self.of_listing(offer.action) for offer in formula.offers]
                return _after([*parts, *asked, *listings], widest)
            case tree.Constant() | tree.Template() | tree.Counter() | tree.Pile():
                return _after(parts, widest)
            case tree.Convert() | tree.Equal() | tree.Not():
                return _after(parts, widest)
        return _after(parts, widest, can_fail=True)

    def _is_only_on_points(self, terrain: str) -> bool:
        places = (build.where.type for build in self._builds if build.terrain == terrain)
        return terrain not in self._program.tileset.terrains and all(place == POINT for place in places)

    def _called(self, function: tree.Function, arguments: tuple[Interval, ...]) -> Worst:
        if (function, arguments) not in self._calls:
            self._calls[function, arguments] = self._visit(function.body, _Known(dict(enumerate(arguments))))
        return self._calls[function, arguments]

    def _applied(self, formula: tree.Apply, parts: list[Worst]) -> Worst:
        builtin = BY_KEY[formula.key]
        arguments = [part.size for part in parts]
        bound = builtin.size(self._sizes, *arguments) if builtin.size else None
        size = bound or _widest(formula.type)
        is_safe = (
            Trait.NEVER_FAILS in builtin.traits
            or (Trait.ONLY_OVERFLOWS in builtin.traits and bound is not None)
            or (builtin.safe_if is not None and builtin.safe_if(*arguments))
        )
        if formula.type == NUMBER and (size.low < _ANY_NUMBER.low or size.high > _ANY_NUMBER.high):
            is_safe = Trait.NEVER_FAILS in builtin.traits
            size = replace(size, low=max(size.low, _ANY_NUMBER.low), high=min(size.high, _ANY_NUMBER.high))
        takes_steps = builtin.result.is_list and Trait.NO_STEPS not in builtin.traits
        return _after(parts, size, can_fail=not is_safe, steps=size.high if takes_steps else 0)

    def _comprehension(self, formula: tree.Comprehension, known: _Known) -> Worst:
        source = self._visit(formula.source, known)
        assert source.size.item is not None
        inner = known._replace(variables={**known.variables, formula.slot: source.size.item})
        element = self._visit(formula.element, inner.supposing(formula.condition, holds=True))
        each = _after([element, self._visit(formula.condition, inner)], element.size) if formula.condition else element
        shortest = 0 if formula.condition else source.size.low
        longest = source.size.high
        if formula.flatten:
            size = Interval(shortest * each.size.low, longest * each.size.high, each.size.item)
        else:
            size = Interval(shortest, longest, each.size)
        return _after([source], size, can_fail=each.can_fail, steps=longest * (1 + each.steps))


def _shape(formula: tree.Formula) -> object:
    """It is equal for formulas that are written alike, and so have one value."""
    match formula:
        case tree.Variable():
            return formula.slot
        case tree.Constant():
            return formula.type, formula.value
        case tree.Apply():
            return formula.key, *map(_shape, formula.arguments)
        case tree.Call():
            return formula.function, *map(_shape, formula.arguments)
    return formula


def _tiled_if(condition: tree.Formula | None, holds: bool) -> frozenset[object]:
    match condition:
        case tree.Apply(key="empty", arguments=[square]) if not holds:
            return frozenset([_shape(square)])
        case tree.Not():
            return _tiled_if(condition.value, not holds)
        case tree.Conditional(otherwise=tree.Constant(value=False)) if holds:  # `and`
            return _tiled_if(condition.condition, holds) | _tiled_if(condition.then, holds)
        case tree.Conditional(then=tree.Constant(value=True)) if not holds:  # `or`
            return _tiled_if(condition.condition, holds) | _tiled_if(condition.otherwise, holds)
    return frozenset()


def _formulas_in(node: object) -> Iterator[tree.Formula]:
    """Those that it is directly made of, in order."""
    for part in parts_of(node):
        if isinstance(part, tree.Formula):
            yield part
        elif isinstance(part, tuple | tree.Offer):
            yield from _formulas_in(part)


def _outermost_formulas(program: Program) -> Iterator[tree.Formula]:
    """Apart from the actions' moves. Their variables can be anything."""
    settings = (program.first, program.next, program.over, program.winners, program.hint)
    completions = (kind.complete for kind in program.features.values())
    claims = (claim.holds for claim in (*program.invariants, *program.reachable, *program.measures))
    for function in (*settings, *completions, *claims, *program.style_formulas):
        yield function.body
    for node in everything_in(program.roots):
        if isinstance(node, tree.Effect):
            yield from _formulas_in(node)
