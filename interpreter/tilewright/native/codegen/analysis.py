"""What can be known of rules before they run, so that the native code can safely do less."""

from collections.abc import Iterator
from functools import lru_cache

from tilewright.language import tree
from tilewright.language.program import Moves, Program
from tilewright.language.types import ROTATION, TEXT
from tilewright.language.walking import everything_in, parts_of

# Overflow is left out: it would make nearly every formula fallible, and it is still caught wherever it is computed.
_FALLIBLE = {"item", "first", "last", "position", "least", "most", "copies", "copies_of_one"}
_FALLIBLE |= {"tile_on_square", "terrain_on_side", "point_of_feature"}
# With these alone, a feature can become complete only when a tile touches it.
_LOCAL = {"open_sides", "size", "printed_on_feature", "terrain_of_feature", "players", "length", "magnitude"}
_LOCAL |= {"add", "subtract", "multiply", "divide", "remainder", "below", "at_most", "above", "at_least", "item"}
_LOCAL |= {"count_one", "count_any", "distinct", "is_among", "any_among", "least", "most"}
_WIDE = {"frontier", "all_points", "span", "laid"}
_MOST_PARTS_INLINE = 60


def _is_fallible(node: object) -> bool:
    match node:
        case tree.Apply(key="first" | "last", arguments=[tree.Apply(key="laid" | "players")]):
            return False
        case tree.Apply(key="divide" | "remainder", arguments=[_, divisor]):
            return not (isinstance(divisor, tree.Constant) and divisor.value)
        case tree.Apply():
            return node.key in _FALLIBLE
        case tree.Convert():
            return node.type == ROTATION
    return isinstance(node, tree.Present | tree.Can)


@lru_cache(maxsize=4096)
def can_fail(formula: tree.Formula) -> bool:
    return any(map(_is_fallible, everything_in(formula)))


def is_local(complete: tree.Function) -> bool:
    return not any(
        isinstance(node, tree.Counter | tree.Pile | tree.Can | tree.Convert)
        or (isinstance(node, tree.Apply) and node.key not in _LOCAL)
        for node in everything_in(complete)
    )


@lru_cache(maxsize=4096)
def _size(node: object) -> int:
    if isinstance(node, tree.Call) and not is_small(node.function):
        return 1 + _size(node.arguments)
    return isinstance(node, tree.Formula) + sum(map(_size, parts_of(node)))


def is_small(function: tree.Function) -> bool:
    """Whether to write it out at each use."""
    return _size(function.body) <= _MOST_PARTS_INLINE


@lru_cache(maxsize=4096)
def can_wait(node: tree.Effect | tree.Routine) -> bool:
    return any(isinstance(part, tree.Decide) for part in everything_in(node))


def is_idle(effect: tree.Effect) -> bool:
    """Whether it only words an explanation, or does nothing at all."""
    match effect:
        case tree.Assign():
            return effect.value.type == TEXT and not can_fail(effect.value)
        case tree.If():
            return all(not can_fail(condition) and all(map(is_idle, body)) for condition, body in effect.branches)
    return False


def uses(program: Program, key: str) -> bool:
    return any(isinstance(node, tree.Apply) and node.key == key for node in everything_in(program.roots))


def _own_parts(node: object) -> Iterator[object]:
    """Without the bodies of the definitions that it calls, whose slots are their own."""
    yield node
    for part in node.arguments if isinstance(node, tree.Call) else parts_of(node):
        yield from _own_parts(part)


def chooses_freely(moves: Moves) -> bool:
    """Whether no list of choices depends on an earlier choice, and nothing can fail: then moves come in any order."""
    chosen = range(len(moves.given), len(moves.arguments))
    sources = [argument.source for argument in moves.arguments if argument.source]
    depends = any(isinstance(n, tree.Variable) and n.slot in chosen for source in sources for n in _own_parts(source))
    return not depends and not can_fail_in(moves)


def can_fail_in(moves: Moves) -> bool:
    sources = [argument.source for argument in moves.arguments if argument.source]
    return any(map(can_fail, [*sources, *(requirement.condition for requirement in moves.requirements)]))


def is_long(formula: tree.Formula) -> bool:
    """Whether it may go through a long list."""
    loops = (node.source for node in everything_in(formula) if isinstance(node, tree.Comprehension))
    return any(map(_has_a_long_list, loops))


def _has_a_long_list(formula: tree.Formula) -> bool:
    return any(isinstance(node, tree.Apply) and node.key in _WIDE for node in everything_in(formula))


def is_wide(moves: Moves) -> bool:
    """Whether it may have many moves."""
    return any(_has_a_long_list(argument.source) for argument in moves.arguments if argument.source)


def turns_evenly(moves: Moves, tile: int, rotation: int) -> bool:
    """Whether rotations that look alike are always legal alike."""
    source = moves.arguments[rotation].source
    formulas = [*(each.source for each in moves.arguments if each.source), *(r.condition for r in moves.requirements)]
    is_whole = isinstance(source, tree.Apply) and source.key == "rotations"
    return is_whole and all(_only_turns(formula, tile, rotation) for formula in formulas)


def _only_turns(node: object, tile: int | None, rotation: int) -> bool:
    """Whether the rotation is used only to turn that tile."""
    if isinstance(node, tree.Variable):
        return node.slot != rotation
    if not isinstance(node, tree.Call | tree.Apply):
        return all(_only_turns(part, tile, rotation) for part in parts_of(node))
    slots = [argument.slot if isinstance(argument, tree.Variable) else -1 for argument in node.arguments]
    if not all(_only_turns(each, tile, rotation) for each in node.arguments if not isinstance(each, tree.Variable)):
        return False
    if isinstance(node, tree.Apply):
        return rotation not in slots or (node.key in ("fits", "terrain_if_turned") and slots[0] == tile)
    inner_tile = slots.index(tile) if tile in slots else None
    return all(_only_turns(node.function.body, inner_tile, at) for at, slot in enumerate(slots) if slot == rotation)
