"""The built-ins that give one value, under their keys in language/builtins.py."""

from collections.abc import Callable

from tilewright.language import tree
from tilewright.native.codegen import items
from tilewright.native.codegen.emitter import Column
from tilewright.native.codegen.formulas import Scope
from tilewright.native.kernel import cells, features, lists
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.llvm.ir import Value
from tilewright.native.llvm.translate import Kernel

Scalar = Callable[[Scope, tree.Apply], Value]


def _of_values(emit: Callable[..., Value]) -> Scalar:
    return lambda scope, formula: emit(scope, *map(scope.value, formula.arguments))


def _field(field: Column) -> Scalar:
    return _of_values(lambda scope, *index: scope.e.get(field, *index))


def _kernel(kernel: Kernel) -> Scalar:
    return _of_values(lambda scope, *values: scope.e.call(kernel, *values))


def _relation(name: str) -> Scalar:
    return _of_values(lambda scope, one, other: scope.e.out.compare(name, one, other))


def _arithmetic(name: str) -> Scalar:
    return _of_values(lambda scope, one, other: scope.e.in_range(scope.e.out.op(name, one, other)))


def _remainder(scope: Scope, one: Value, other: Value) -> Value:
    """It has the divisor's sign, as in Python."""
    out = scope.e.out
    scope.e.fail_if(out.compare("eq", other, 0))
    left = out.op("srem", one, other)
    is_off = out.select(left, out.compare("slt", out.op("xor", left, other), 0), 0)
    return out.select(is_off, out.add(left, other), left)


def _divide(scope: Scope, one: Value, other: Value) -> Value:
    out = scope.e.out
    return scope.e.in_range(out.op("sdiv", out.op("sub", one, _remainder(scope, one, other)), other))


def _magnitude(scope: Scope, number: Value) -> Value:
    out = scope.e.out
    return scope.e.in_range(out.select(out.compare("slt", number, 0), out.op("sub", 0, number), number))


def _after(scope: Scope, player: Value) -> Value:
    out = scope.e.out
    following = out.add(player, 1)
    return out.select(out.compare("eq", following, scope.e.get(GameMemory.players)), 0, following)


def _owner(scope: Scope, piece: Value) -> Value:
    out = scope.e.out
    return out.select(out.compare("sgt", piece, m.KIND_BITS), out.op("sub", out.op("ashr", piece, 8), 1), m.NONE)


def _square(scope: Scope, x: Value, y: Value) -> Value:
    out = scope.e.out
    for coordinate in (x, y):
        scope.e.outgrow_if(out.compare("ugt", out.add(coordinate, m.FARTHEST), 2 * m.FARTHEST))
    return out.add(out.op("mul", y, m.ROW), x)


def _point(scope: Scope, feature: Value) -> Value:
    e = scope.e
    e.fail_if(e.out.compare("ne", e.get(GameMemory.segment_shape, feature), m.ON_POINT))
    return e.get(GameMemory.cell_square, e.get(GameMemory.segment_cell, feature))


def _face_on(scope: Scope, square: Value) -> Value:
    face = scope.e.get(GameMemory.cell_face, scope.cell(square))
    scope.e.fail_if(scope.e.out.compare("eq", face, 0))
    return scope.e.out.op("sub", face, 1)


def _face(scope: Scope, tile: Value, rotation: Value) -> Value:
    out = scope.e.out
    return out.add(out.op("mul", tile, 4), out.op("lshr", out.op("mul", rotation, 3), 8))


def _side_of(scope: Scope, face: Value, side: Value) -> Value:
    return scope.e.get(GameMemory.face_side, scope.e.out.add(scope.e.out.op("mul", face, 4), side))


def _fits(scope: Scope, tile: Value, square: Value, rotation: Value) -> Value:
    e = scope.e
    cell = scope.cell(square)
    shown = e.out.op(
        "and", e.get(GameMemory.face_edges, _face(scope, tile, rotation)), e.get(GameMemory.cell_care, cell)
    )
    return e.out.compare("eq", shown, e.get(GameMemory.cell_want, cell))


def _loose(scope: Scope, formula: tree.Apply, position: int = -1) -> items.Items:
    return scope.items(formula.arguments[position], ordered=False)


def _matching(scope: Scope, formula: tree.Apply) -> Callable[[Value], Value]:
    wanted = scope.value(formula.arguments[0])
    return lambda value: items.equal(scope.e, wanted, value, formula.arguments[0].type)


def _count_one(scope: Scope, formula: tree.Apply) -> Value:
    matches = _matching(scope, formula)
    return items.total_of(scope.e, _loose(scope, formula), matches)


def _is_among(scope: Scope, formula: tree.Apply) -> Value:
    matches = _matching(scope, formula)
    return items.any_of(scope.e, _loose(scope, formula), matches)


def _overlap(kernel: Kernel) -> Scalar:
    def emit(scope: Scope, formula: tree.Apply) -> Value:
        e = scope.e
        wanted, found = (items.stored(e, _loose(scope, formula, position)) for position in (0, 1))
        item = next((a.type.item for a in formula.arguments if a.type.item and a.type.item.is_list), None)
        if item is None:
            e.outgrow_if(
                e.out.compare(
                    "sgt", e.out.op("mul", e.get(GameMemory.heap, wanted), e.get(GameMemory.heap, found)), 2**28
                )
            )
            return e.call(kernel, wanted, found)
        counted = items.on_heap(e, found, item)
        others = items.on_heap(e, wanted, item)
        counted = items.without_repeats(e, counted) if kernel is lists.count_different else counted
        return items.total_of(e, counted, lambda one: items.any_of(e, others, lambda it: items.equal(e, one, it, item)))

    return emit


def _pick(scope: Scope, formula: tree.Apply) -> Value:
    e = scope.e
    whole = items.indexed(e, scope.items(formula.arguments[0]))
    assert whole.at and whole.length is not None
    if formula.key == "item":
        index = scope.value(formula.arguments[1])
    else:
        index = 0 if formula.key == "first" else e.out.op("sub", whole.length, 1)
    e.fail_if(e.out.compare("uge", index, whole.length))
    return whole.at(index)


def _position(scope: Scope, formula: tree.Apply) -> Value:
    out = scope.e.out
    matches = _matching(scope, formula)
    position = out.variable(-1)

    def is_it(value: Value) -> Value:
        position.set(out.add(position.get(), 1))
        return matches(value)

    whole = scope.items(formula.arguments[1])
    scope.e.fail_if(out.negate(items.any_of(scope.e, whole if whole.partial else items.indexed(scope.e, whole), is_it)))
    return position.get()


def _extreme(relation: str, start: int) -> Scalar:
    def emit(scope: Scope, formula: tree.Apply) -> Value:
        out = scope.e.out
        best = out.variable(start)

        def compare(value: Value) -> None:
            best.set(out.select(out.compare(relation, value, so_far := best.get()), value, so_far))

        items.each(scope.e, _loose(scope, formula), compare)
        scope.e.fail_if(out.compare("eq", best.get(), start))
        return best.get()

    return emit


def _quantifier(scope: Scope, formula: tree.Apply) -> Value:
    """`any` looks for an item that is true, and `all` for one that is false."""
    out = scope.e.out
    (source,) = formula.arguments

    def as_sought(truth: Value) -> Value:
        return truth if formula.key == "any_true" else out.negate(truth)

    if not isinstance(source, tree.Comprehension):
        return as_sought(items.any_of(scope.e, scope.items(source, ordered=False), as_sought))
    is_found = out.variable(1)
    end = out.label()
    _go_through(scope, source, lambda truth: out.jump_if(as_sought(truth), end))
    is_found.set(0)
    out.at(end)
    return as_sought(is_found.get())


def _go_through(scope: Scope, formula: tree.Comprehension, body: items.Body) -> None:
    """For a `body` that may leave early, as the reference engine does: the whole source, then item by item."""
    e = scope.e
    order_matters = not scope.compiler.plan.bounds.leaves_no_trace(formula.condition, formula.element)
    source = items.measured(e, scope.items(formula.source, ordered=order_matters))
    e.spend(items.length_of(e, source))
    with scope.looping() as looping:

        def each(value: Value) -> None:
            inner = looping.binding(formula.slot, value)
            with e.releasing(), e.out.when(inner.value(formula.condition) if formula.condition else 1):
                if formula.flatten and isinstance(formula.element, tree.Comprehension):
                    _go_through(inner, formula.element, body)
                else:
                    body(inner.value(formula.element))

        items.each(e, source, each)


def _sum(scope: Scope, formula: tree.Apply) -> Value:
    return scope.e.in_range(items.total_of(scope.e, _loose(scope, formula), lambda value: value))


SCALARS: dict[str, Scalar] = {
    "player": lambda scope, _: scope.player(),
    "active": _field(GameMemory.active),
    "nobody": lambda *_: m.NONE,
    "seat": _of_values(lambda scope, player: scope.e.out.add(player, 1)),
    "after": _of_values(_after),
    "score": _field(GameMemory.score),
    "turn_number": _field(GameMemory.turn),
    "box": lambda *_: 8 * m.BOX + m.FIXED_PLACE,
    "owner": _of_values(_owner),
    "kind": _of_values(lambda scope, piece: scope.e.out.op("and", piece, m.KIND_BITS)),
    "owned": _of_values(lambda s, kind, player: s.e.out.add(s.e.out.op("mul", s.e.out.add(player, 1), 256), kind)),
    "terrain_of_feature": _field(GameMemory.segment_terrain),
    "size": _kernel(features.size_of),
    "point_of_feature": _of_values(_point),
    "open_sides": _field(GameMemory.segment_open),
    "tiles_around": _kernel(features.tiles_around),
    "completed": _field(GameMemory.segment_completed),
    "square": _of_values(_square),
    "x": _of_values(lambda scope, square: scope.e.plain(cells.column_of, square)),
    "y": _of_values(lambda scope, square: scope.e.plain(cells.row_of, square)),
    "empty": _of_values(
        lambda scope, square: scope.e.out.negate(scope.e.get(GameMemory.cell_face, scope.cell(square)))
    ),
    "neighbour": _of_values(lambda scope, square, side: scope.e.out.add(square, scope.e.plain(cells.step, side))),
    "corners": _kernel(cells.count_corners),
    "tile_on_square": _of_values(lambda scope, square: scope.e.out.op("ashr", _face_on(scope, square), 2)),
    "fits": _of_values(_fits),
    "terrain_on_side": _of_values(lambda scope, square, side: _side_of(scope, _face_on(scope, square), side)),
    "terrain_if_turned": _of_values(lambda scope, tile, turn, side: _side_of(scope, _face(scope, tile, turn), side)),
    "turned": _of_values(lambda s, side, turn: s.e.out.op("and", s.e.out.add(side, _face(s, 0, turn)), 3)),
    "length": lambda scope, formula: items.length_of(scope.e, _loose(scope, formula)),
    "count_true": _sum,
    "count_one": _count_one,
    "count_any": _overlap(lists.count_among),
    "distinct": _overlap(lists.count_different),
    "any_among": lambda scope, formula: scope.e.out.compare("ne", _overlap(lists.count_among)(scope, formula), 0),
    "is_among": _is_among,
    "first": _pick,
    "last": _pick,
    "item": _pick,
    "position": _position,
    "total": _sum,
    "least": _extreme("slt", 2**40),
    "most": _extreme("sgt", -(2**40)),
    "magnitude": _of_values(_magnitude),
    "any_true": _quantifier,
    "all_true": _quantifier,
    "add": _arithmetic("add"),
    "subtract": _arithmetic("sub"),
    "multiply": _arithmetic("mul"),
    "divide": _of_values(_divide),
    "remainder": _of_values(_remainder),
    "below": _relation("slt"),
    "at_most": _relation("sle"),
    "above": _relation("sgt"),
    "at_least": _relation("sge"),
}
