"""The built-ins that give a list, under their keys in language/builtins.py."""

from collections.abc import Callable
from dataclasses import replace

from tilewright.language import tree
from tilewright.language.types import FEATURE, NOTHING, NUMBER, PIECE, PLAYER, SIDE, SYMBOL, TILE, Type
from tilewright.native.codegen import items
from tilewright.native.codegen.emitter import Column
from tilewright.native.codegen.formulas import Scope
from tilewright.native.codegen.items import Body, Items
from tilewright.native.kernel import features, lifting, lists, segments, things
from tilewright.native.kernel.memory import OWNER_SHIFT, PIECES, ROW, GameMemory, pile_of
from tilewright.native.llvm.ir import Register, Value
from tilewright.native.llvm.translate import Kernel
from tilewright.tileset import geometry
from tilewright.tileset.geometry import QUARTER_TURN, SIDE_COUNT, Square

# It is told whether order matters, which it may ignore by giving a `sorter`.
Source = Callable[[Scope, tree.Apply, bool], Items]


def _item(formula: tree.Formula) -> Type:
    return formula.type.item or NOTHING


def _things(thing: Type) -> Source:
    return lambda scope, formula, _: scope.things(formula.arguments[0], thing)


def _series(count: int, step: int) -> Source:
    return lambda scope, formula, _: Items(
        _item(formula), count, lambda i: scope.e.out.op("mul", i, step), distinct=True
    )


def _cells(used: Column, column: Column, *, sorter: Kernel | None = lists.sort_numbers) -> Source:
    def source(scope: Scope, formula: tree.Apply, _: bool) -> Items:
        def at(index: Value) -> Register:
            cell = scope.e.get(column, index)
            return replace(scope.e.get(GameMemory.cell_square, cell), cell=cell)

        return Items(_item(formula), scope.e.get(used), at, sorter=sorter, distinct=True)

    return source


def _frontier(scope: Scope, formula: tree.Apply, ordered: bool) -> Items:
    """If its order often matters, it is kept sorted."""
    is_kept_sorted = ordered and not scope.is_rare
    scope.compiler.plan.sorts_frontier |= is_kept_sorted
    sorter = None if is_kept_sorted else lists.sort_numbers
    return _cells(GameMemory.frontier_used, GameMemory.frontier, sorter=sorter)(scope, formula, ordered)


def _offsets(near: Callable[[Square], tuple[Square, ...]]) -> Source:
    """The squares or points that `near` gives, which lie alike round any square."""
    steps = near(Square(x=0, y=0))

    def source(scope: Scope, formula: tree.Apply, _: bool) -> Items:
        centre = scope.value(formula.arguments[0])
        offsets = scope.listed([step.y * ROW + step.x for step in steps], NUMBER).at
        assert offsets
        return Items(_item(formula), len(steps), lambda index: scope.e.out.add(centre, offsets(index)), distinct=True)

    return source


def _neighbours(scope: Scope, formula: tree.Apply, _: bool) -> Items:
    centre = scope.value(formula.arguments[0])
    sides = scope.listed(list(geometry.SIDES_IN_READING_ORDER), SIDE)

    def at(index: Value) -> Value:
        return scope.neighbour(centre, items.item_at(sides, index))

    return Items(_item(formula), SIDE_COUNT, at, distinct=True)


def _made_by(kernel: Kernel, sorter: Kernel, *, distinct: bool = True, of_cell: bool = False) -> Source:
    def source(scope: Scope, formula: tree.Apply, _: bool) -> Items:
        value = scope.value(formula.arguments[0])
        start = scope.e.new_list(kernel, scope.cell(value) if of_cell else value)
        return replace(items.on_heap(scope.e, start, _item(formula), fresh=True), sorter=sorter, distinct=distinct)

    return source


def _table(table: Column) -> Source:
    return lambda s, formula, _: items.on_heap(s.e, s.e.get(table, s.value(formula.arguments[0])), _item(formula))


def _deck(scope: Scope, *_: object) -> Items:
    return items.on_heap(scope.e, scope.e.get(GameMemory.parameter, scope.compiler.plan.parameters[None]), TILE)


def _owners(scope: Scope, formula: tree.Apply, ordered: bool) -> Items:
    e = scope.e
    out = scope.e.out
    bits = e.call(things.owner_bits, scope.pile(formula.arguments[0], PIECE))

    def walk(body: Body) -> None:
        players = e.get(GameMemory.players)
        with out.counting(0, players) as (step, skip):
            seat = out.add(step, e.get(GameMemory.active))
            seat = out.select(out.compare("sge", seat, players), out.op("sub", seat, players), seat)
            out.jump_unless(out.op("and", out.op("lshr", bits, seat), 1), skip)
            body(seat)

    return Items(PLAYER, out.call("llvm.ctpop.i64", bits), walk=walk, distinct=True)


def _features(scope: Scope, formula: tree.Apply, _: bool) -> Items:
    """All of them, or those of a terrain, from the newest segment back."""
    e = scope.e
    out = scope.e.out
    if formula.arguments:
        newest: Value = e.get(
            GameMemory.slots, out.add(scope.compiler.plan.newest_at, scope.value(formula.arguments[0]))
        )
    else:
        newest = out.op("sub", e.get(GameMemory.segments_used), 1)

    def walk(body: Body) -> None:
        segment = out.variable(newest)
        top = out.label()
        end = out.label()
        out.at(top)
        current = segment.get()
        out.jump_unless(current, end)
        segment.set(e.get(GameMemory.segment_earlier, current) if formula.arguments else out.op("sub", current, 1))
        is_a_feature = out.compare("eq", e.get(GameMemory.segment_root, current), current)
        if scope.compiler.plan.lifts_tiles:
            is_a_feature = out.select(e.call(lifting.is_lifted, current), 0, is_a_feature)
        with out.when(is_a_feature):
            body(current)
        out.jump(top)
        out.at(end)

    return Items(FEATURE, walk=walk, sorter=features.sort_features, distinct=True)


def _claimed(scope: Scope, *_: object) -> Items:
    e = scope.e
    length = e.get(GameMemory.claimed_used)
    return Items(
        FEATURE, length, lambda index: e.get(GameMemory.claimed, index), sorter=features.sort_features, distinct=True
    )


def _one_or_none(scope: Scope, formula: tree.Apply, _: bool) -> Items:
    e = scope.e
    (square, *side) = map(scope.value, formula.arguments)
    cell = scope.cell(square)
    feature = e.call(features.feature_on_side, cell, *side) if side else e.get(GameMemory.cell_point_built, cell)
    return Items(FEATURE, e.out.select(feature, 1, 0), lambda _: feature, distinct=True)


def _segment_on_side(scope: Scope, formula: tree.Apply, _: bool) -> Items:
    square, side = map(scope.value, formula.arguments)
    segment = scope.e.call(segments.segment_on_side, scope.cell(square), side)
    return Items(_item(formula), scope.e.out.select(segment, 1, 0), lambda _: segment, distinct=True)


def _segments(kernel: Kernel) -> Source:
    def source(scope: Scope, formula: tree.Apply, _: bool) -> Items:
        start = scope.e.new_list(kernel, *map(scope.value, formula.arguments))
        found = items.on_heap(scope.e, start, _item(formula), fresh=True)
        return replace(found, sorter=lists.sort_numbers, distinct=True)

    return source


def _pieces_on_segment(scope: Scope, formula: tree.Apply, _: bool) -> Items:
    e = scope.e
    segment = scope.value(formula.arguments[0])
    place = e.get(GameMemory.segment_place, e.get(GameMemory.segment_root, segment))

    def walk(body: Body) -> None:
        def visit(node: Value) -> None:
            with e.out.when(e.out.compare("eq", e.get(GameMemory.node_segment, node), segment)):
                body(e.get(GameMemory.node_value, node))

        items.follow(e, e.get(GameMemory.pile_head, e.plain(pile_of, place, PIECES)), GameMemory.node_next, visit)

    return Items(PIECE, walk=walk)


def _printed_on_segment(scope: Scope, formula: tree.Apply, _: bool) -> Items:
    shape = scope.e.get(GameMemory.segment_shape, scope.value(formula.arguments[0]))
    return items.on_heap(scope.e, scope.e.get(GameMemory.shape_symbols, shape), SYMBOL)


def _players_from(scope: Scope, formula: tree.Apply, _: bool) -> Items:
    out = scope.e.out
    first = scope.value(formula.arguments[0])
    players = scope.e.get(GameMemory.players)
    return Items(PLAYER, players, lambda index: out.op("srem", out.add(first, index), players), distinct=True)


def _owned_each(scope: Scope, formula: tree.Apply, ordered: bool) -> Items:
    out = scope.e.out
    kinds = items.indexed(scope.e, scope.items(formula.arguments[0], ordered=ordered))
    owner = out.op("shl", out.add(scope.value(formula.arguments[1]), 1), OWNER_SHIFT)
    return Items(PIECE, kinds.length, lambda index: out.add(owner, items.item_at(kinds, index)))


def _span(scope: Scope, formula: tree.Apply, _: bool) -> Items:
    out = scope.e.out
    (low, high) = map(scope.value, formula.arguments)
    length = out.select(out.compare("slt", high, low), 0, out.add(out.op("sub", high, low), 1))
    scope.e.spend(length)
    return Items(NUMBER, length, lambda index: out.add(low, index), distinct=True)


def _copies(scope: Scope, formula: tree.Apply, _: bool) -> Items:
    e = scope.e
    out = scope.e.out
    times = scope.value(formula.arguments[0])
    if formula.key == "copies":
        once = items.indexed(e, scope.items(formula.arguments[1]))
    else:
        once = scope.listed([scope.value(formula.arguments[1])], _item(formula))
    at = once.at
    each = once.length
    assert at and each is not None
    e.fail_if(out.compare("slt", times, 0))
    e.spend(length := out.op("mul", times, each))
    return Items(once.item, length, lambda index: at(out.op("srem", index, each)))


def _concatenate(scope: Scope, formula: tree.Apply, ordered: bool) -> Items:
    e = scope.e
    parts = [items.stored(e, scope.items(part, ordered=ordered)) for part in formula.arguments]
    e.spend(e.out.add(*(e.get(GameMemory.heap, part) for part in parts)))
    mark = e.get(GameMemory.building_top)
    for part in parts:
        e.call(lists.gather_list, part)
    return items.on_heap(e, e.new_list(lists.finish_list, mark), _item(formula), fresh=True)


def _unique(scope: Scope, formula: tree.Apply, ordered: bool) -> Items:
    return items.without_repeats(scope.e, scope.items(formula.arguments[0], ordered=ordered))


def _ascending(scope: Scope, formula: tree.Apply, _: bool) -> Items:
    return replace(scope.items(formula.arguments[0], ordered=False), sorter=lists.sort_numbers)


SOURCES: dict[str, Source] = {
    "players": lambda scope, *_: Items(PLAYER, scope.e.get(GameMemory.players), lambda index: index, distinct=True),
    "deck": _deck,
    "pieces": _things(PIECE),
    "tokens": _things(SYMBOL),
    "tiles": _things(TILE),
    "owners": _owners,
    "printed_on_feature": _made_by(features.printed_in, lists.sort_numbers, distinct=False),
    "printed_on_tile": _table(GameMemory.tile_symbols),
    "terrains": _table(GameMemory.tile_terrains),
    "all_features": _features,
    "features_of_terrain": _features,
    "claimed": _claimed,
    "features_on_square": _made_by(features.features_on, features.sort_features, of_cell=True),
    "features_on_point": _one_or_none,
    "features_on_side": _one_or_none,
    "squares_of_feature": _made_by(features.squares_of, lists.sort_numbers),
    "borders": _made_by(features.borders_of, features.sort_features),
    "players_from": _players_from,
    "owned_each": _owned_each,
    "occupied": _segments(segments.occupied),
    "segments_of_feature": _segments(segments.segments_of),
    "segments_on_square": _made_by(segments.segments_on, lists.sort_numbers, of_cell=True),
    "segments_on_side": _segment_on_side,
    "segments_at_corner": _segments(segments.segments_at_corner),
    "linked": _segments(segments.linked_to),
    "printed_on_segment": _printed_on_segment,
    "pieces_on_segment": _pieces_on_segment,
    "laid": _cells(GameMemory.laid_used, GameMemory.laid, sorter=None),
    "frontier": _frontier,
    "all_points": _cells(GameMemory.points_used, GameMemory.points),
    "neighbours": _neighbours,
    "around": _offsets(geometry.around),
    "squares_at_point": _offsets(geometry.squares_at),
    "points_of_square": _offsets(geometry.corner_points),
    "squares_of_kind": _made_by(things.squares_with, lists.sort_numbers),
    "rotations": _series(SIDE_COUNT, QUARTER_TURN),
    "sides": _series(SIDE_COUNT, 1),
    "span": _span,
    "copies": _copies,
    "copies_of_one": _copies,
    "concatenate": _concatenate,
    "unique": _unique,
    "ascending": _ascending,
}
