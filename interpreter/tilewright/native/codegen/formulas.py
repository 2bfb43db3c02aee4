"""Checked formulas as native code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Protocol

from tilewright.language import tree
from tilewright.language.types import FEATURE, NOTHING, PLACE, ROTATION, SYMBOL, TILE, Type
from tilewright.native.codegen import analysis, items
from tilewright.native.codegen.emitter import Emitter
from tilewright.native.codegen.hoisting import LastAnswer, Loop
from tilewright.native.codegen.items import Body, Items
from tilewright.native.codegen.plan import TAGS, Plan, Unfit
from tilewright.native.codegen.probes import Probes
from tilewright.native.fields import WORD_BITS
from tilewright.native.kernel import cells, features, grid, things
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.kernel.search import goals
from tilewright.native.llvm.ir import Register, Value
from tilewright.reading.limits import PLAYERS
from tilewright.tileset.geometry import FULL_TURN, QUARTER_TURN


class Compilation(Protocol):
    """What formulas and effects need of the `Compiler` that writes them."""

    plan: Plan
    probes: Probes
    completions: tuple[dict[int, tree.Function], dict[int, tree.Function]]

    @property
    def scalars(self) -> Mapping[str, Callable[["Scope", tree.Apply], Value]]: ...

    @property
    def lists(self) -> Mapping[str, Callable[["Scope", tree.Apply, bool], Items]]: ...

    def picks_an_item(self, formula: tree.Formula) -> bool: ...

    def function(self, function: tree.Function, arguments: int) -> str: ...

    def find_moves(self, e: Emitter, action: str, mode: int, player: Value, given: Sequence[Value]) -> Value: ...

    def ordered_moves(self, action: str) -> str: ...

    def routine(self, routine: tree.Routine, arguments: int) -> tuple[str, int | None]: ...


SORTS = {"tile": m.TILES, "symbol": m.SYMBOLS, "piece": m.PIECES, "kind": m.PIECES}


@dataclass(frozen=True)
class Scope:
    """Where a formula stands. A variable is a value, or a function that fetches it.

    `loops` are those of formulas and choices that it is inside, the outermost first. A variable's depth is how
    many of them it can change with. Code that `is_rare` need not be quick. Only routines have a `last_answer`.
    """

    e: Emitter
    compiler: Compilation
    player: Callable[[], Value]
    variables: Mapping[int, Value | Callable[[], Value]]
    loops: tuple[Loop, ...] = ()
    depths: Mapping[int, int] = field(default_factory=dict)
    is_rare: bool = False
    last_answer: LastAnswer | None = None

    def binding(self, slot: int, value: Value | Callable[[], Value]) -> "Scope":
        variables = {**self.variables, slot: value}
        return replace(self, variables=variables, depths={**self.depths, slot: len(self.loops)})

    @contextmanager
    def looping(self) -> Iterator["Scope"]:
        """Gives the scope inside a loop, which is to be written within this context and changes no state."""
        loop = Loop(self.e)
        yield replace(self, loops=(*self.loops, loop))
        loop.close()

    def _depth(self, formula: tree.Formula) -> int:
        return max((self.depths.get(slot, 0) for slot in analysis.slots_read(formula)), default=0)

    def _is_invariant(self, formula: tree.Formula) -> bool:
        return bool(self.loops) and self._depth(formula) < len(self.loops) and analysis.has_a_loop(formula)

    def _once(self, formula: tree.Formula, work_out: Callable[["Scope"], Value]) -> Value:
        depth = self._depth(formula)
        outside = replace(self, loops=self.loops[:depth])
        takes_steps = self.compiler.plan.bounds.of(formula).steps > 0
        return self.loops[depth].once(lambda: work_out(outside), takes_steps=takes_steps, is_list=formula.type.is_list)

    def value(self, formula: tree.Formula) -> Value:
        if self._is_invariant(formula):
            value = self._once(formula, lambda outside: outside._value(formula))
        else:
            value = self._value(formula)
        if site := self.compiler.probes.sites.get(formula):
            self.e.call(goals.note_value, site, value)
        return value

    def _value(self, formula: tree.Formula) -> Value:
        e = self.e
        out = self.e.out
        plan = self.compiler.plan
        match formula:
            case tree.Constant():
                return plan.encode(formula.value, formula.type, plan.heap)
            case tree.Template():
                return 0
            case tree.Variable() if plan.lifts_tiles and formula.type.item in (FEATURE, PLACE):
                # Once features can split, it matters when a list follows its merges: now, as in the reference engine.
                known = self.variables[formula.slot]
                return items.stored(e, items.on_heap(e, known() if callable(known) else known, formula.type.item))
            case tree.Variable():
                known = self.variables[formula.slot]
                return items.refreshed(e, known(), formula.type) if callable(known) else known
            case tree.Parameter():
                return e.get(GameMemory.parameter, plan.parameters[formula.name])
            case tree.Call():
                return self.call(formula)
            case tree.Conditional():
                return self.conditional(formula)
            case _ if formula.type.is_list and not self.compiler.picks_an_item(formula):
                return items.stored(e, self.items(formula))
            case tree.Counter():
                return items.refreshed(e, self.counter(formula), formula.type)
            case tree.Pile():
                return out.add(plan.places[formula.name], self.value(formula.owner) if formula.owner else 0)
            case tree.Apply():
                return self.compiler.scalars[formula.key](self, formula)
            case tree.Convert() if formula.type == ROTATION:
                degrees = self.value(formula.value)
                e.fail_if(out.op("srem", degrees, QUARTER_TURN))
                return out.op("srem", out.add(out.op("srem", degrees, FULL_TURN), FULL_TURN), FULL_TURN)
            case tree.Convert():
                return self.tagged(formula.value)
            case tree.Present():
                value = self.value(formula.value)
                e.fail_if(out.compare("eq", value, m.NONE))
                return value
            case tree.Equal():
                type = formula.right.type if formula.left.type.item == NOTHING else formula.left.type
                return items.equal(e, self.value(formula.left), self.value(formula.right), type)
            case tree.Not():
                return out.negate(self.value(formula.value))
            case tree.Can():
                return self.can(formula)
        raise AssertionError(formula)

    def conditional(self, formula: tree.Conditional) -> Value:
        out = self.e.out
        result = out.variable()
        otherwise = out.label()
        end = out.label()
        out.jump_unless(self.value(formula.condition), otherwise)
        result.set(self.value(formula.then))
        out.jump(end)
        out.at(otherwise)
        result.set(self.value(formula.otherwise))
        out.at(end)
        return result.get()

    def inside(self, formula: tree.Call) -> "Scope":
        variables = dict(enumerate(map(self.value, formula.arguments)))
        return replace(self, variables=variables, depths=dict(enumerate(map(self._depth, formula.arguments))))

    def call(self, formula: tree.Call) -> Value:
        if analysis.is_small(formula.function):
            return self.inside(formula).value(formula.function.body)
        arguments = list(map(self.value, formula.arguments))
        name = self.compiler.function(formula.function, len(arguments))
        result = self.e.out.call(name, self.e.game, self.player(), *arguments)
        self.e.lists_made += formula.type.is_list
        self.e.leave_if_stopped()
        return result

    def can(self, formula: tree.Can) -> Value:
        out = self.e.out
        found = out.variable(1)
        end = out.label()
        for offer in formula.offers:
            out.jump_if(
                self.has_move(offer.action, self.value(formula.player), list(map(self.value, offer.given))), end
            )
        found.set(0)
        out.at(end)
        return found.get()

    def has_move(self, action: str, player: Value, given: list[Value]) -> Value:
        def find() -> Value:
            found = self.compiler.find_moves(self.e, action, m.ANY_MOVE, player, given)
            self.e.leave_if_stopped()
            return found

        plan = self.compiler.plan
        if self.last_answer and action in plan.asked_about and not given:
            return self.last_answer.to(self.e.out.add(plan.actions[action] * PLAYERS, player), find)
        return find()

    def cell(self, square: Value) -> Value:
        if isinstance(square, Register) and square.cell:
            return square.cell
        if not self.loops:
            return self.e.call(cells.cell_of, square)  # a call is quicker to compile
        return self.e.get(GameMemory.buckets, self.e.call(cells.bucket_of, square))

    def neighbour(self, square: Value, side: Value) -> Value:
        across = self.e.out.add(square, self.e.plain(cells.step, side))
        if isinstance(square, Register) and square.cell:
            self.e.beside[across] = square.cell, side
        return across

    def tagged(self, formula: tree.Formula) -> Value:
        if isinstance(formula, tree.Convert):
            return self.tagged(formula.value)
        out = self.e.out
        value = self.value(formula)
        type = formula.type.name
        if type == PLACE.name:
            return value
        value = out.add(value, m.FIRST_PLAYER) if type == "player" else value
        return out.add(out.op("mul", value, m.TAG_COUNT), TAGS.get(type, m.FIXED_PLACE))

    def place(self, formula: tree.Formula, *, makes: bool = False) -> Value:
        """Its number, which unless it `makes` one may be that of nowhere."""
        if isinstance(formula, tree.Convert):
            return self.place(formula.value, makes=makes)
        e = self.e
        type = formula.type.name
        if type in ("pile", "player"):
            return e.out.add(self.value(formula), m.FIRST_PLAYER if type == "player" else 0)
        if isinstance(formula, tree.Apply) and formula.key == "box":
            return m.BOX
        if makes:
            return e.attempt(things.make_place, self.tagged(formula))
        if type == "feature":
            return e.get(GameMemory.segment_place, self.value(formula))
        if type in ("square", "point"):
            return e.get(
                GameMemory.cell_place if type == "square" else GameMemory.cell_point_place,
                self.cell(self.value(formula)),
            )
        return e.call(things.find_place, self.tagged(formula))

    def pile(self, formula: tree.Formula, thing: Type, *, makes: bool = False) -> Value:
        return self.e.plain(m.pile_of, self.place(formula, makes=makes), SORTS[thing.name])

    def things(self, formula: tree.Formula, thing: Type) -> Items:
        return items.in_pile(self.e, self.pile(formula, thing), thing)

    def counter(self, formula: tree.Counter, new: tree.Formula | None = None) -> Value:
        """Reads it, or gives it the new value. One that would take much room is kept with its feature or square."""
        e = self.e
        out = self.e.out
        plan = self.compiler.plan
        indices = list(zip(formula.indices, plan.program.counters[formula.name].indices, strict=True))
        home = plan.home_of(formula.name)
        key: Value = 0
        reach = 1
        for index, type in (pair for position, pair in enumerate(indices) if position != home):
            value = self.value(index)
            reach *= plan.extent(type)
            digit = e.plain(grid.quarter_turns, value) if type == ROTATION else value
            key = out.add(out.op("mul", key, plan.extent(type)), digit)
        if reach > 2**WORD_BITS:
            raise Unfit(f"the counter `{formula.name}` is kept for too many things at once")
        if formula.name in plan.dense:
            slot = out.add(plan.dense[formula.name][0], key)
            if new is None:
                return e.get(GameMemory.slots, slot)
            e.set(GameMemory.slots, self.to_keep(new), slot)
            return 0
        place = m.BOX if home is None else self.place(formula.indices[home], makes=new is not None)
        if new is None:
            return e.call(things.read_counter, place, plan.counters[formula.name], key)
        return e.attempt(things.write_counter, place, plan.counters[formula.name], key, self.to_keep(new))

    def to_keep(self, formula: tree.Formula) -> Value:
        """A square that is kept could be stepped further and further."""
        value = self.value(formula)
        out = self.e.out
        if formula.type.name in ("square", "point"):
            self.e.outgrow_if(self.e.plain(cells.is_too_far, out.select(out.compare("eq", value, m.NONE), 0, value)))
        return value

    def items(self, formula: tree.Formula, *, ordered: bool = True) -> Items:
        found = self._items(formula, ordered)
        return items.in_order(self.e, found) if ordered else found

    def _items(self, formula: tree.Formula, ordered: bool) -> Items:
        e = self.e
        item = formula.type.item or NOTHING
        match formula:
            case _ if self._is_invariant(formula):
                start = self._once(formula, lambda outside: items.stored(e, outside.items(formula, ordered=ordered)))
                return items.on_heap(e, start, item)
            case tree.Call() if analysis.is_small(formula.function):
                return self.inside(formula)._items(formula.function.body, ordered)
            case tree.Apply() if formula.key in self.compiler.lists:
                return self.compiler.lists[formula.key](self, formula, ordered)
            case tree.Comprehension():
                return self.comprehension(formula, ordered)
            case tree.ListOf():
                return self.listed(list(map(self.value, formula.items)), item)
            case tree.Convert() if formula.value.type == TILE:
                return items.on_heap(e, e.get(GameMemory.tile_symbols, self.value(formula.value)), item)
            case tree.Convert() if item == SYMBOL and formula.value.type.name in ("feature", "square", "place"):
                return items.on_heap(e, e.new_list(features.symbols_at, self.tagged(formula.value), ordered), item)
            case tree.Convert():
                return self.things(formula.value, item)
        return items.on_heap(e, self.value(formula), item)

    def listed(self, values: list[Value], item: Type) -> Items:
        if all(isinstance(value, int) for value in values):
            start = self.compiler.plan.heap.add(value for value in values if isinstance(value, int))
            return replace(items.on_heap(self.e, start, item), length=len(values))

        def at(index: Value) -> Value:
            picked = values[0]
            for position, value in enumerate(values[1:], 1):
                picked = self.e.out.select(self.e.out.compare("eq", index, position), value, picked)
            return picked

        return Items(item, len(values), at)

    def comprehension(self, formula: tree.Comprehension, ordered: bool) -> Items:
        """Its source is filtered before it is sorted, which mostly leaves nothing to sort."""
        e = self.e
        element = formula.element
        condition = formula.condition
        source = self._items(formula.source, ordered)
        item = formula.type.item or NOTHING
        is_paid_for = source.partial and source.length is not None
        is_partial = is_paid_for and self.compiler.plan.bounds.leaves_no_trace(condition, element)

        def filtered(body: Body) -> None:
            def each(value: Value) -> None:
                if source.length is None:
                    e.spend(1)
                with e.releasing():
                    passes = looping.binding(formula.slot, value).value(condition) if condition else 1
                with e.out.when(passes):
                    body(value)

            if source.length is not None:
                e.spend(source.length)
            with self.looping() as looping:
                items.each(e, source, each)

        kept = Items(source.item, walk=filtered, sorter=source.sorter, distinct=source.distinct, partial=is_partial)
        if isinstance(element, tree.Variable) and element.slot == formula.slot:
            return kept
        kept = items.in_order(e, kept) if ordered else kept

        def mapped(body: Body) -> None:
            def each(value: Value) -> None:
                inner = looping.binding(formula.slot, value)
                with e.releasing(unless=item.is_list):
                    if formula.flatten:
                        items.each(e, inner.items(element, ordered=ordered), body)
                    else:
                        body(inner.value(element))

            with self.looping() as looping:
                items.each(e, kept, each)

        return Items(item, walk=mapped, partial=is_partial)
