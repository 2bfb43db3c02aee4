"""The inputs of the trained bot's networks, drawn from the rules themselves.

Each has a name, by which its weights carry over from a game to its house rules. The fields of `Mind` that some of them
read are filled by kernel/trained/describing.py.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple, cast

from tilewright.language import tree
from tilewright.language.program import CounterKind, Program
from tilewright.language.types import FEATURE, NUMBER, PLAYER, SQUARE, TRUTH, Type
from tilewright.language.walking import everything_in
from tilewright.native.codegen import analysis
from tilewright.native.codegen.emitter import Emitter
from tilewright.native.codegen.formulas import SORTS, Scope
from tilewright.native.codegen.plan import Plan
from tilewright.native.fields import Column, Field
from tilewright.native.kernel import cells, features
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.kernel.trained.mind import MOST_INPUTS, MOST_KINDS, MOST_SYMBOLS, Mind
from tilewright.native.llvm.ir import Value
from tilewright.reading.problems import Span

# The variables of every input's scope.
THING, ANCHOR = range(2)
_LARGEST_INPUT = 1_000_000
# A count is also given capped at each of these, since its first few often matter most.
_FEW, _SOME = 3, 10
_MOST_VALUES_SUMMED = 32
_NOWHERE = Span("")


class Input(NamedTuple):
    name: str
    write: Callable[[Scope], Value]


@dataclass(frozen=True)
class NetworkInputs:
    name: str
    inputs: tuple[Input, ...]


def rules_of_play(program: Program) -> tuple[object, ...]:
    """Without the hint, the claims and the measures, none of which may sway a trained bot."""
    routines = program.setup, program.turn, program.turn_end, program.ending
    return *routines, program.actions, program.features, program.next, program.over, program.winners


def completion(program: Program) -> tree.For | None:
    """The loop that `complete features` runs over the features that it has found."""
    for block in everything_in((program.turn, program.turn_end, program.actions)):
        if isinstance(block, tuple):
            for effect, following in pairwise(block):
                if isinstance(effect, tree.MarkCompleted) and isinstance(following, tree.For):
                    return following
    return None


def has_borders(program: Program, terrain: str) -> bool:
    return terrain == program.tileset.ground and analysis.uses(program, "borders")


def has_payout(program: Program, terrain: str) -> bool:
    return not program.features[terrain].complete.is_zero and completion(program) is not None


def networks_for(plan: Plan) -> list[NetworkInputs]:
    """The players' first, then one for each kind of feature, then one for each kind of piece."""
    program = plan.program
    found = _Inputs(plan)
    of_square = _first(found.of_square())
    return [
        NetworkInputs("player", _first(found.of_player())),
        *(NetworkInputs(f"feature {terrain}", _first(found.of_feature(terrain))) for terrain in program.features),
        *(NetworkInputs(f"piece {kind}", of_square) for kind in plan.ids["kind"] if found.has_standing_pieces),
    ]


def _first(inputs: Iterator[Input]) -> tuple[Input, ...]:
    return tuple(islice(inputs, MOST_INPUTS))


def write_inputs(scope: Scope, network: NetworkInputs) -> None:
    out = scope.e.out
    for index, each in enumerate(network.inputs):
        value = _clamped(scope.e, each.write(scope), _LARGEST_INPUT)
        out.store(_mind(scope.e), cast(Field, Mind.inputs), index, value)


def supposed_feature(e: Emitter) -> Value:
    return e.out.load(_mind(e), cast(Field, Mind.supposed))


def _mind(e: Emitter) -> Value:
    return e.get(cast(Column, GameMemory.mind))


def _at_most(e: Emitter, value: Value, most: int) -> Value:
    return e.out.select(e.out.compare("sgt", value, most), most, value)


def _clamped(e: Emitter, value: Value, most: int) -> Value:
    return _at_most(e, e.out.select(e.out.compare("slt", value, -most), -most, value), most)


def _described(field: Column, index: int = 0) -> Callable[[Scope], Value]:
    return lambda scope: scope.e.out.load(_mind(scope.e), cast(Field, field), index)


def _field(field: Column) -> Input:
    return Input(cast(Field, field).name, _described(field))


def _fields(*fields: Column) -> Iterator[Input]:
    return map(_field, fields)


def _with_cap(counted: Input, most: int) -> Iterator[Input]:
    yield counted
    yield Input(f"{counted.name}, up to {most}", lambda scope: _at_most(scope.e, counted.write(scope), most))


def _variable(scope: Scope, slot: int) -> Value:
    return cast(Value, scope.variables[slot])


def _total(scope: Scope, values: Sequence[Value]) -> Value:
    total: Value = 0
    for value in values:
        total = scope.e.out.add(total, value)
    return total


def _turns_to_wait(scope: Scope) -> Value:
    out = scope.e.out
    gap = out.op("sub", _variable(scope, ANCHOR), _described(Mind.mover)(scope))
    return out.select(out.compare("slt", gap, 0), out.add(gap, scope.e.get(GameMemory.players)), gap)


def _pile_size(place: int, sort: int, is_per_player: bool, scope: Scope) -> Value:
    out = scope.e.out
    own = out.add(place, _variable(scope, ANCHOR) if is_per_player else 0)
    return scope.e.get(GameMemory.pile_size, out.add(out.op("mul", own, 4), sort))


def _count_symbols(symbols: Sequence[int], are_distinct: bool, scope: Scope) -> Value:
    counts = [_described(Mind.symbol_tally, symbol)(scope) for symbol in symbols]
    return _total(scope, [scope.e.out.compare("ne", count, 0) for count in counts] if are_distinct else counts)


def _definition(call: tree.Call, slots: Sequence[int], scope: Scope) -> Value:
    """It is asked where the rules might never ask it, so a failure is no fault, and counts as 0."""
    e = scope.e
    function = scope.compiler.function(call.function, len(slots))
    top = e.get(GameMemory.heap_top)
    value: Value = e.out.call(function, e.game, _variable(scope, ANCHOR), *(_variable(scope, slot) for slot in slots))
    value = e.out.select(e.get(GameMemory.status), 0, value)
    if call.type.is_list:
        value = e.get(GameMemory.heap, value)
    e.set(GameMemory.status, m.RUNNING)
    e.set(GameMemory.heap_top, top)
    return value


def _counter_value(counter: tree.Counter, scope: Scope) -> Value:
    """A number or a truth as it is; a player as whether it is the anchor; anything else as whether it is set."""
    value = scope.value(counter)
    if counter.type.name in (NUMBER.name, TRUTH.name):
        return value
    if counter.type.name == PLAYER.name:
        return scope.e.out.compare("eq", value, _variable(scope, ANCHOR))
    return scope.e.out.compare("ne", value, m.NONE)


def _is_set(counter: tree.Counter, scope: Scope) -> Value:
    return scope.e.out.compare("ne", scope.value(counter), 0 if counter.type.name == NUMBER.name else m.NONE)


def _turns_until(counter: tree.Counter, scope: Scope) -> Value:
    """In case it holds the number of a turn. 0 is then taken for a turn that is far off."""
    out = scope.e.out
    value = scope.value(counter)
    return out.select(value, _clamped(scope.e, out.op("sub", value, scope.e.get(GameMemory.turn)), _SOME), _SOME)


def _counters_total(counters: Sequence[tree.Counter], scope: Scope) -> Value:
    return _total(scope, [_counter_value(counter, scope) for counter in counters])


def _corners(terrain: int, scope: Scope) -> Value:
    e = scope.e
    point = e.get(GameMemory.cell_square, e.get(GameMemory.segment_cell, _variable(scope, THING)))
    return e.call(cells.count_corners, terrain, point)


def _touching_sides(scope: Scope) -> Value:
    """With 32 bits of sign, a tile's own square has more than any empty one."""
    care = scope.e.get(GameMemory.cell_care, scope.cell(_variable(scope, THING)))
    return scope.e.out.call("llvm.ctpop.i64", scope.e.out.op("and", care, 0x0101010101))


class _Inputs:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.program = plan.program
        nodes = list(everything_in(rules_of_play(plan.program)))
        self.calls = [node for node in nodes if isinstance(node, tree.Call) and node.function.name]
        moves = (node for node in nodes if isinstance(node, tree.Transfer))
        self.has_standing_pieces = any(_may_be_a_square(move.target) for move in moves)
        in_play = everything_in(tuple(part for part in rules_of_play(plan.program) if part is not plan.program.winners))
        self.reads_scores = any(isinstance(node, tree.Apply) and node.key == "score" for node in in_play)

    def of_player(self) -> Iterator[Input]:
        yield from self._clock()
        yield from self._things()
        yield from _fields(Mind.rival_pieces)
        yield Input("tiles", partial(_pile_size, m.FIRST_PLAYER, m.TILES, True))
        yield from _with_cap(Input("tokens", partial(_pile_size, m.FIRST_PLAYER, m.SYMBOLS, True)), _FEW)
        for name, pile in self.program.piles.items():
            size = partial(_pile_size, self.plan.places[name], SORTS[pile.item.name], pile.per_player)
            yield Input(f"pile {name}", size)
        if self.reads_scores:
            yield Input("score", lambda scope: scope.e.get(GameMemory.score, _variable(scope, ANCHOR)))
        yield from self._counters(None)
        yield from self._definitions(None)

    def of_feature(self, terrain: str) -> Iterator[Input]:
        yield from self._clock()
        yield from self._things()
        yield from _with_cap(Input("spare pieces", partial(_pile_size, m.FIRST_PLAYER, m.PIECES, True)), 1)
        yield Input("size", lambda scope: scope.e.call(features.size_of, _variable(scope, THING)))
        yield Input("open sides", lambda scope: scope.e.get(GameMemory.segment_open, _variable(scope, THING)))
        yield Input("completed", lambda scope: scope.e.get(GameMemory.segment_completed, _variable(scope, THING)))
        yield from _with_cap(_field(Mind.open_squares), _FEW)
        yield from _with_cap(_field(Mind.least_fits), _FEW)
        yield from _fields(Mind.rival_pieces, Mind.mean_fits, Mind.held_fits, Mind.pieces_beside, Mind.meeting_fits)
        yield from _fields(Mind.friends_beside, Mind.rivals_beside, Mind.rival_size_beside)
        yield from _fields(Mind.own_missing, Mind.rival_missing)
        if has_payout(self.program, terrain):
            yield from _fields(Mind.payout)
        if has_borders(self.program, terrain):
            yield from _fields(Mind.completed_borders, Mind.closing_borders, Mind.open_borders)
        if terrain not in self.program.tileset.terrains:
            for name in self.program.tileset.terrains:
                yield Input(f"corners of {name}", partial(_corners, self.plan.ids["terrain"][name]))
        yield from self._counters(FEATURE)
        yield from self._definitions(FEATURE)

    def of_square(self) -> Iterator[Input]:
        yield from self._clock()
        yield Input("touching sides", _touching_sides)
        yield from _with_cap(_field(Mind.least_fits), _FEW)
        yield from _fields(Mind.mean_fits, Mind.held_fits, Mind.rival_pieces)
        yield from _fields(Mind.friends_beside, Mind.rivals_beside, Mind.rival_size_beside)
        yield from self._counters(SQUARE)
        yield from self._definitions(SQUARE)

    def _clock(self) -> Iterator[Input]:
        yield Input("turn", lambda scope: scope.e.get(GameMemory.turn))
        yield Input("turns to wait", _turns_to_wait)
        yield Input("seat", lambda scope: _variable(scope, ANCHOR))
        for name, bag in self.program.bags.items():
            size = partial(_pile_size, self.plan.places[name], SORTS[bag.item.name], False)
            yield from _with_cap(Input(f"bag {name}", size), _SOME)

    def _things(self) -> Iterator[Input]:
        symbols = {name: number for name, number in self.plan.ids["symbol"].items() if number < MOST_SYMBOLS}
        for name, number in symbols.items():
            yield Input(f"symbol {name}", _described(Mind.symbol_tally, number))
        for name, members in self.program.tileset.groups.items():
            numbers = [symbols[member] for member in members if member in symbols]
            if len(numbers) > 1:
                yield Input(f"group {name}", partial(_count_symbols, numbers, False))
                yield Input(f"different {name}", partial(_count_symbols, numbers, True))
        for name, number in list(self.plan.ids["kind"].items())[:MOST_KINDS]:
            yield from _with_cap(Input(f"kind {name}", _described(Mind.kind_tally, number)), 1)

    def _definitions(self, thing: Type | None) -> Iterator[Input]:
        """Those that take the thing, with or without a player, and give something that can be counted."""
        slots = {PLAYER: ANCHOR} | ({thing: THING} if thing else {})
        found: dict[str, Input] = {}
        for call in self.calls:
            types = [argument.type for argument in call.arguments]
            takes_these = set(types) <= set(slots) and len(set(types)) == len(types) and thing in (None, *types)
            is_countable = call.type in (NUMBER, TRUTH) or call.type.is_list
            if takes_these and is_countable and not _is_slow(call):
                name = f"definition {call.function.name}"
                found.setdefault(name, Input(name, partial(_definition, call, [slots[type] for type in types])))
        yield from found.values()

    def _counters(self, thing: Type | None) -> Iterator[Input]:
        for name, kind in self.program.counters.items():
            counters = self._counters_of(name, kind, thing)
            if counters:
                yield Input(f"counter {name}", partial(_counters_total, counters))
            if len(counters) == 1 and counters[0].type.name in (NUMBER.name, PLAYER.name):
                yield Input(f"counter {name}, set", partial(_is_set, counters[0]))
            if len(counters) == 1 and counters[0].type == NUMBER:
                yield Input(f"counter {name}, against the turn", partial(_turns_until, counters[0]))

    def _counters_of(self, name: str, kind: CounterKind, thing: Type | None) -> list[tree.Counter]:
        """Its values for the thing and the anchor, and for everything that its other indices can be."""
        if thing not in (None, *kind.indices):
            return []
        choices: list[tuple[tree.Formula, ...]] = [()]
        for type in kind.indices:
            values: list[tree.Formula]
            if type in (thing, PLAYER):
                values = [tree.Variable(type, _NOWHERE, THING if type == thing else ANCHOR)]
            else:
                values = [tree.Constant(type, _NOWHERE, value) for value in self.plan.ids.get(type.name, ())]
            choices = [(*earlier, value) for earlier in choices for value in values][:_MOST_VALUES_SUMMED]
        return [tree.Counter(kind.start.body.type, _NOWHERE, name, indices) for indices in choices]


def _may_be_a_square(place: tree.Formula) -> bool:
    inner = place.value if isinstance(place, tree.Convert) else place
    is_the_box = isinstance(inner, tree.Apply) and inner.key == "box"
    return inner.type.name in (SQUARE.name, "place") and not is_the_box


def _is_slow(call: tree.Call) -> bool:
    lists_moves = any(isinstance(node, tree.Can) for node in everything_in(call.function))
    return lists_moves or analysis.has_a_long_loop(call.function.body)
