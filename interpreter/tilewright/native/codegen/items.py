"""Lists at compile time. Most are never made: their loop is written out round whatever uses them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tilewright.language.types import FEATURE, KIND, PLACE, SYMBOL, Type
from tilewright.native.codegen.emitter import Column, Emitter
from tilewright.native.kernel import lists, things
from tilewright.native.kernel.memory import EVERY_BIT, FEATURE_PLACE, KIND_BITS, SYMBOLS, TAG_COUNT, GameMemory, pile_of
from tilewright.native.llvm.ir import Value
from tilewright.native.llvm.translate import Kernel

Body = Callable[[Value], None]


@dataclass(frozen=True)
class Items:
    """Either `at` gives each of its `length` items, or `walk` writes a loop. `walk` may be used only once.

    With a `sorter`, the items come in no order, and that kernel would put them in theirs. `stored` is the list on the
    heap, if it is there; if it is also `fresh`, nothing else has it. It is `partial` if a loop may stop early and miss
    no fault and no step. `pile` is where its things lie, with the mask for their values.
    """

    item: Type
    length: Value | None = None
    at: Callable[[Value], Value] | None = None
    walk: Callable[[Body], None] | None = None
    sorter: Kernel | None = None
    distinct: bool = False
    stored: Value | None = None
    fresh: bool = False
    partial: bool = True
    pile: tuple[Value, int] | None = None


def refreshed(e: Emitter, value: Value, type: Type) -> Value:
    """A feature that was kept may since have joined another."""
    out = e.out
    if type == FEATURE:
        return e.get(GameMemory.segment_root, value)
    if type.present == FEATURE:
        return out.select(out.compare("slt", value, 0), value, e.get(GameMemory.segment_root, _at_least_0(e, value)))
    if type == PLACE:
        is_feature = out.compare("eq", out.op("and", value, TAG_COUNT - 1), FEATURE_PLACE)
        root = e.get(GameMemory.segment_root, out.select(is_feature, out.op("sdiv", value, TAG_COUNT), 0))
        return out.select(is_feature, out.add(out.op("mul", root, TAG_COUNT), FEATURE_PLACE), value)
    return value


def _at_least_0(e: Emitter, value: Value) -> Value:
    return e.out.select(e.out.compare("slt", value, 0), 0, value)


def on_heap(e: Emitter, start: Value, item: Type, *, fresh: bool = False) -> Items:
    def at(index: Value) -> Value:
        value = e.get(GameMemory.heap, e.out.add(e.out.add(start, 1), index))
        return value if fresh else refreshed(e, value, item)

    may_be_stale = not fresh and item.present in (FEATURE, PLACE)
    return Items(item, e.get(GameMemory.heap, start), at, stored=None if may_be_stale else start, fresh=fresh)


def mask_for(thing: Type) -> int:
    """The bits of a node's value that say what it is."""
    return KIND_BITS if thing == KIND else EVERY_BIT


def follow(e: Emitter, first: Value, links: Column, body: Body) -> None:
    """Goes along a chain, which ends at 0."""
    out = e.out
    link = out.variable(first)
    top = out.label()
    end = out.label()
    out.at(top)
    current = link.get()
    out.jump_unless(current, end)
    link.set(e.get(links, current))
    body(current)
    out.jump(top)
    out.at(end)


def in_pile(e: Emitter, pile: Value, thing: Type) -> Items:
    mask = mask_for(thing)

    def walk(body: Body) -> None:
        def visit(node: Value) -> None:
            body(e.out.op("and", e.get(GameMemory.node_value, node), mask))

        follow(e, e.get(GameMemory.pile_head, pile), GameMemory.node_next, visit)

    return Items(thing, e.get(GameMemory.pile_size, pile), walk=walk, pile=(pile, mask))


def symbols_in(e: Emitter, feature: Value) -> Items:
    """Printed ones and tokens, in no order. Its `walk` writes the body twice, so that should be short."""

    def walk(body: Body) -> None:
        def visit(segment: Value) -> None:
            printed = e.get(GameMemory.shape_symbols, e.get(GameMemory.segment_shape, segment))
            each(e, on_heap(e, printed, SYMBOL), body)

        follow(e, feature, GameMemory.segment_next, visit)
        tokens = e.plain(pile_of, e.get(GameMemory.segment_place, feature), SYMBOLS)
        each(e, in_pile(e, tokens, SYMBOL), body)

    return Items(SYMBOL, walk=walk)


def each(e: Emitter, items: Items, body: Body) -> None:
    if items.at is None or items.length is None:
        assert items.walk is not None
        items.walk(body)
        return
    with e.out.counting(0, items.length) as (index, _):
        body(items.at(index))


def stored(e: Emitter, items: Items, *, fresh: bool = False) -> Value:
    """The list on the heap, in the order that its items come."""
    if items.stored is not None and (items.fresh or not fresh):
        return items.stored
    mark = e.get(GameMemory.building_top)
    each(e, items, lambda value: gather(e, value))
    return e.new_list(lists.finish_list, mark)


def gather(e: Emitter, value: Value) -> None:
    e.call(lists.gather, value)


def indexed(e: Emitter, items: Items) -> Items:
    if items.at:
        return items
    return replace(on_heap(e, stored(e, items), items.item, fresh=True), sorter=items.sorter, distinct=items.distinct)


def measured(e: Emitter, items: Items) -> Items:
    """With its length known, and all that could fail in it done."""
    return items if items.length is not None and items.partial else indexed(e, items)


def item_at(items: Items, index: Value) -> Value:
    """Of a list that is `indexed`."""
    assert items.at is not None
    return items.at(index)


def in_order(e: Emitter, items: Items) -> Items:
    if items.sorter is None:
        return items
    start = e.call(items.sorter, stored(e, items, fresh=True))
    return replace(on_heap(e, start, items.item, fresh=True), distinct=items.distinct)


def length_of(e: Emitter, items: Items) -> Value:
    return total_of(e, items, lambda _: 1) if items.length is None else items.length


def total_of(e: Emitter, items: Items, worth: Callable[[Value], Value]) -> Value:
    total = e.out.variable(0)

    def add(value: Value) -> None:
        more = worth(value)
        total.set(e.out.add(total.get(), more))

    each(e, items, add)
    return total.get()


def any_of(e: Emitter, items: Items, test: Callable[[Value], Value]) -> Value:
    if not items.partial:
        return e.out.compare("ne", total_of(e, items, test), 0)
    found = e.out.variable(1)
    end = e.out.label()
    each(e, items, lambda value: e.out.jump_if(test(value), end))
    found.set(0)
    e.out.at(end)
    return found.get()


def equal(e: Emitter, one: Value, other: Value, type: Type) -> Value:
    out = e.out
    if not (type.is_list and type.item):
        return out.compare("eq", one, other)
    left = on_heap(e, one, type.item)
    right = on_heap(e, other, type.item)
    assert left.at and right.at and left.length is not None and right.length is not None
    same = out.variable(0)
    end = out.label()
    out.jump_if(out.compare("ne", left.length, right.length), end)
    with out.counting(0, left.length) as (index, _):
        out.jump_unless(equal(e, left.at(index), right.at(index), type.item), end)
    same.set(1)
    out.at(end)
    return same.get()


def without_repeats(e: Emitter, items: Items) -> Items:
    if items.distinct:
        return items
    if items.pile:
        start: Value = e.new_list(things.different_things, *items.pile)
    elif items.item.is_list:
        whole = indexed(e, items)
        mark = e.get(GameMemory.building_top)
        assert whole.at and whole.length is not None
        with e.out.counting(0, whole.length) as (index, skip):
            value = whole.at(index)
            earlier = replace(whole, length=index)
            e.skip_steps(index)  # these are no steps of the rules, but they must end too
            e.out.jump_if(any_of(e, earlier, lambda other: equal(e, value, other, items.item)), skip)
            gather(e, value)
        start = e.new_list(lists.finish_list, mark)
    else:
        start = e.call(lists.drop_repeats, stored(e, items, fresh=True))
    return replace(on_heap(e, start, items.item, fresh=True), sorter=items.sorter, distinct=True)
