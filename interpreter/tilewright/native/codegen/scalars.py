"""The built-ins that give one value, under their keys in language/builtins.py."""

from collections.abc import Callable

from tilewright.language import tree
from tilewright.language.types import FEATURE, KIND, SYMBOL
from tilewright.native.codegen import items
from tilewright.native.codegen.emitter import Column
from tilewright.native.codegen.formulas import Scope
from tilewright.native.fields import WORD_BITS
from tilewright.native.kernel import board, cells, features, grid, lists, segments
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.llvm.ir import Value
from tilewright.native.llvm.translate import Kernel
from tilewright.tileset.geometry import SIDE_COUNT

Scalar = Callable[[Scope, tree.Apply], Value]
_BITS_A_SIDE = 8  # in `cell_care`
_BEYOND_ANY_NUMBER = 2**40
_MOST_PAIRS = 2**28  # of items to compare, before the reference engine's sets are quicker


def _of_values(emit: Callable[..., Value]) -> Scalar:
    return lambda scope, formula: emit(scope, *map(scope.value, formula.arguments))


def _field(field: Column) -> Scalar:
    return _of_values(lambda scope, *index: scope.e.get(field, *index))


def _kernel(kernel: Kernel) -> Scalar:
    return _of_values(lambda scope, *values: scope.e.call(kernel, *values))


def _relation(name: str) -> Scalar:
    return _of_values(lambda scope, one, other: scope.e.out.compare(name, one, other))


def _arithmetic(name: str) -> Scalar:
    return _checked(_of_values(lambda scope, one, other: scope.e.out.op(name, one, other)))


def _checked(emit: Scalar) -> Scalar:
    """It stops the game at an overflow, if there can be one."""

    def checked(scope: Scope, formula: tree.Apply) -> Value:
        number = emit(scope, formula)
        return scope.e.in_range(number) if scope.compiler.plan.bounds.of(formula).can_fail else number

    return checked


def _floored(scope: Scope, one: Value, divisor: Value) -> Value:
    """The quotient, rounded down. The machine rounds towards zero."""
    out = scope.e.out
    scope.e.fail_if(out.compare("eq", divisor, 0))
    quotient = out.op("sdiv", one, divisor)
    left = out.op("sub", one, out.op("mul", quotient, divisor))
    was_rounded_up = out.select(left, out.compare("slt", out.op("xor", left, divisor), 0), 0)
    return out.op("sub", quotient, was_rounded_up)


def _remainder(scope: Scope, one: Value, divisor: Value) -> Value:
    out = scope.e.out
    return out.op("sub", one, out.op("mul", _floored(scope, one, divisor), divisor))


def _magnitude(scope: Scope, number: Value) -> Value:
    out = scope.e.out
    return out.select(out.compare("slt", number, 0), out.op("sub", 0, number), number)


def _after(scope: Scope, player: Value) -> Value:
    out = scope.e.out
    following = out.add(player, 1)
    return out.select(out.compare("eq", following, scope.e.get(GameMemory.players)), 0, following)


def _owner(scope: Scope, piece: Value) -> Value:
    out = scope.e.out
    seat = out.op("ashr", piece, m.OWNER_SHIFT)
    return out.select(seat, out.op("sub", seat, 1), m.NONE)


def _square(scope: Scope, x: Value, y: Value) -> Value:
    out = scope.e.out
    for coordinate in (x, y):
        scope.e.outgrow_if(out.compare("ugt", out.add(coordinate, m.FARTHEST), 2 * m.FARTHEST))
    return out.add(out.op("mul", y, m.ROW), x)


def _point(scope: Scope, feature: Value) -> Value:
    e = scope.e
    e.fail_if(e.out.compare("ne", e.get(GameMemory.segment_shape, feature), m.ON_POINT))
    return e.get(GameMemory.cell_square, e.get(GameMemory.segment_cell, feature))


def _is_empty(scope: Scope, square: Value) -> Value:
    """An empty cell knows which of its sides have a tile, which saves looking those squares up."""
    e = scope.e
    out = e.out
    content = out.variable()
    end = out.label()
    if square in e.beside:
        cell, side = e.beside[square]
        sides = out.op("lshr", e.get(GameMemory.cell_care, cell), out.op("mul", side, _BITS_A_SIDE))
        content.set(out.op("and", sides, 1))
        out.jump_unless(e.get(GameMemory.cell_face, cell), end)
    content.set(e.get(GameMemory.cell_face, scope.cell(square)))
    out.at(end)
    return out.negate(content.get())


def _face_on(scope: Scope, square: Value) -> Value:
    face = scope.e.get(GameMemory.cell_face, scope.cell(square))
    scope.e.fail_if(scope.e.out.compare("eq", face, 0))
    return scope.e.out.op("sub", face, 1)


def _terrain_on_side(scope: Scope, square: Value, side: Value) -> Value:
    e = scope.e
    printed = _side_of(scope, _face_on(scope, square), side)
    if not scope.compiler.plan.spanning:
        return printed
    span = e.call(segments.span_at, scope.cell(square), side)
    return e.out.select(span, e.get(GameMemory.segment_terrain, span), printed)


def _square_of_segment(scope: Scope, segment: Value) -> Value:
    return scope.e.get(GameMemory.cell_square, scope.e.get(GameMemory.segment_cell, segment))


def _face(scope: Scope, tile: Value, rotation: Value) -> Value:
    return scope.e.plain(grid.face_of, tile, rotation)


def _side_of(scope: Scope, face: Value, side: Value) -> Value:
    out = scope.e.out
    return scope.e.get(GameMemory.face_side, out.add(out.op("mul", face, SIDE_COUNT), side))


def _turned(scope: Scope, side: Value, rotation: Value) -> Value:
    out = scope.e.out
    return out.op("urem", out.add(side, scope.e.plain(grid.quarter_turns, rotation)), SIDE_COUNT)


def _fits(scope: Scope, tile: Value, square: Value, rotation: Value) -> Value:
    e = scope.e
    cell = scope.cell(square)
    edges = e.get(GameMemory.face_edges, _face(scope, tile, rotation))
    touching = e.out.op("and", edges, e.get(GameMemory.cell_care, cell))
    return e.out.compare("eq", touching, e.get(GameMemory.cell_want, cell))


def _searched(scope: Scope, formula: tree.Apply) -> items.Items:
    """The last argument, for a short test of each item."""
    match formula.arguments[-1]:
        case tree.Convert(value=place) as contents if place.type == FEATURE and contents.type.item == SYMBOL:
            return items.symbols_in(scope.e, scope.value(place))
    return _loose(scope, formula)


def _loose(scope: Scope, formula: tree.Apply, position: int = -1) -> items.Items:
    return scope.items(formula.arguments[position], ordered=False)


def _matching(scope: Scope, formula: tree.Apply) -> Callable[[Value], Value]:
    wanted = scope.value(formula.arguments[0])
    return lambda value: items.equal(scope.e, wanted, value, formula.arguments[0].type)


def _count_one(scope: Scope, formula: tree.Apply) -> Value:
    matches = _matching(scope, formula)
    return items.total_of(scope.e, _searched(scope, formula), matches)


def _is_among(scope: Scope, formula: tree.Apply) -> Value:
    if is_member := _membership(scope, formula.arguments[1]):
        return is_member(scope.value(formula.arguments[0]))
    matches = _matching(scope, formula)
    return items.any_of(scope.e, _searched(scope, formula), matches)


def _overlap(*, each_once: bool) -> Scalar:
    """How many items of the second list are in the first."""

    def emit(scope: Scope, formula: tree.Apply) -> Value:
        e = scope.e
        if each_once and (group := _group_bits(scope, formula.arguments[0])) is not None:
            return _count_different(scope, group, _searched(scope, formula))
        if not each_once and (is_wanted := _membership(scope, formula.arguments[0])):
            return items.total_of(e, _searched(scope, formula), is_wanted)
        wanted = items.stored(e, _loose(scope, formula, 0))
        found = items.stored(e, _loose(scope, formula, 1))
        item = next((a.type.item for a in formula.arguments if a.type.item and a.type.item.is_list), None)
        if item is None:
            pairs = e.out.op("mul", e.get(GameMemory.heap, wanted), e.get(GameMemory.heap, found))
            e.outgrow_if(e.out.compare("sgt", pairs, _MOST_PAIRS))
            return e.call(lists.count_different if each_once else lists.count_among, wanted, found)
        counted = items.on_heap(e, found, item)
        counted = items.without_repeats(e, counted) if each_once else counted
        others = items.on_heap(e, wanted, item)
        return items.total_of(e, counted, lambda one: items.any_of(e, others, lambda it: items.equal(e, one, it, item)))

    return emit


def _group_bits(scope: Scope, formula: tree.Formula) -> int | None:
    """A fixed group of symbols or kinds as one word, with a bit for each, if every such name can have one."""
    match formula:
        case tree.Constant(value=tuple(names)) if formula.type.item in (SYMBOL, KIND):
            ids = scope.compiler.plan.ids[formula.type.item.name]
            return sum(1 << ids[name] for name in set(names)) if len(ids) < WORD_BITS else None
    return None


def _membership(scope: Scope, formula: tree.Formula) -> Callable[[Value], Value] | None:
    """A quick test for being in a fixed group, or in one player's pieces of such a group."""
    out = scope.e.out
    is_owned = isinstance(formula, tree.Apply) and formula.key == "owned_each"
    parts = formula.arguments if isinstance(formula, tree.Apply) and is_owned else (formula,)
    group = _group_bits(scope, parts[0])
    if group is None:
        return None
    if not is_owned:
        return lambda name: out.op("and", out.op("lshr", group, name), 1)
    owner = out.add(scope.value(parts[1]), 1)

    def is_theirs(piece: Value) -> Value:
        is_of_the_group = out.op("and", out.op("lshr", group, out.op("and", piece, m.KIND_BITS)), 1)
        return out.select(out.compare("eq", out.op("lshr", piece, m.OWNER_SHIFT), owner), is_of_the_group, 0)

    return is_theirs


def _count_different(scope: Scope, group: int, names: items.Items) -> Value:
    out = scope.e.out
    seen = out.variable(0)
    items.each(scope.e, names, lambda name: seen.set(out.op("or", seen.get(), out.op("shl", 1, name))))
    return out.call("llvm.ctpop.i64", out.op("and", seen.get(), group))


def _owned(scope: Scope, kind: Value, player: Value) -> Value:
    out = scope.e.out
    return out.add(out.op("shl", out.add(player, 1), m.OWNER_SHIFT), kind)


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
    "box": lambda *_: m.TAG_COUNT * m.BOX + m.FIXED_PLACE,
    "owner": _of_values(_owner),
    "kind": _of_values(lambda scope, piece: scope.e.out.op("and", piece, m.KIND_BITS)),
    "owned": _of_values(_owned),
    "terrain_of_feature": _field(GameMemory.segment_terrain),
    "size": _kernel(features.size_of),
    "point_of_feature": _of_values(_point),
    "open_sides": _field(GameMemory.segment_open),
    "tiles_around": _kernel(features.tiles_around),
    "completed": _field(GameMemory.segment_completed),
    "feature_of_segment": _field(GameMemory.segment_root),
    "square_of_segment": _of_values(_square_of_segment),
    "terrain_of_segment": _field(GameMemory.segment_terrain),
    "distance": _of_values(lambda scope, one, other: scope.e.plain(cells.steps_between, one, other)),
    "square": _of_values(_square),
    "x": _of_values(lambda scope, square: scope.e.plain(cells.column_of, square)),
    "y": _of_values(lambda scope, square: scope.e.plain(cells.row_of, square)),
    "empty": _of_values(_is_empty),
    "neighbour": _of_values(Scope.neighbour),
    "corners": _kernel(cells.count_corners),
    "tile_on_square": _of_values(lambda scope, square: scope.e.out.op("udiv", _face_on(scope, square), SIDE_COUNT)),
    "fits": _of_values(_fits),
    "matches": _kernel(board.matches),
    "terrain_on_side": _of_values(_terrain_on_side),
    "terrain_if_turned": _of_values(lambda scope, tile, turn, side: _side_of(scope, _face(scope, tile, turn), side)),
    "turned": _of_values(_turned),
    "length": lambda scope, formula: items.length_of(scope.e, _loose(scope, formula)),
    "count_true": _sum,
    "count_one": _count_one,
    "count_any": _overlap(each_once=False),
    "distinct": _overlap(each_once=True),
    "any_among": lambda scope, formula: scope.e.out.compare("ne", _overlap(each_once=False)(scope, formula), 0),
    "is_among": _is_among,
    "first": _pick,
    "last": _pick,
    "item": _pick,
    "position": _position,
    "total": _sum,
    "least": _extreme("slt", _BEYOND_ANY_NUMBER),
    "most": _extreme("sgt", -_BEYOND_ANY_NUMBER),
    "magnitude": _checked(_of_values(_magnitude)),
    "any_true": _quantifier,
    "all_true": _quantifier,
    "add": _arithmetic("add"),
    "subtract": _arithmetic("sub"),
    "multiply": _arithmetic("mul"),
    "divide": _checked(_of_values(_floored)),
    "remainder": _of_values(_remainder),
    "below": _relation("slt"),
    "at_most": _relation("sle"),
    "above": _relation("sgt"),
    "at_least": _relation("sge"),
}
