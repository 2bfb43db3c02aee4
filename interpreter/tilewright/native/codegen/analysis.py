"""What the shape of the rules shows, so that native code can safely do less. bounds.py has the sizes."""

from collections.abc import Iterator
from functools import lru_cache

from tilewright.language import tree
from tilewright.language.builtins import BY_KEY, SAFE, Trait
from tilewright.language.program import Moves, Program
from tilewright.language.types import ROTATION, SEGMENT, TEXT
from tilewright.language.walking import everything_in, parts_of

_MOST_PARTS_INLINE = 60
_REMEMBERED = 4096
# They take a list, but do not go through it.
_PEEKS = ("length", "first", "last", "item")
# They do nothing but pass on the values of their parts.
_PLAIN = (tree.Constant, tree.Variable, tree.Parameter, tree.Template, tree.Call, tree.ListOf)
_LOGIC = (tree.Equal, tree.Not, tree.Conditional)


def _formulas_in(root: object) -> Iterator[tree.Formula]:
    return (node for node in everything_in(root) if isinstance(node, tree.Formula))


def _traits(formula: tree.Formula) -> Trait:
    return BY_KEY[formula.key].traits if isinstance(formula, tree.Apply) else Trait.NONE


def is_local(complete: tree.Function) -> bool:
    """Whether a feature can become complete only when a tile touches it, and asking takes no steps."""

    def is_local_part(part: tree.Formula) -> bool:
        traits = _traits(part)
        takes_steps = part.type.is_list and Trait.NO_STEPS not in traits
        stays_the_same = bool(traits & (Trait.LOCAL | Trait.FIXED))
        return isinstance(part, _PLAIN + _LOGIC) or (stays_the_same and not takes_steps)

    return all(map(is_local_part, _formulas_in(complete)))


@lru_cache(maxsize=_REMEMBERED)
def _size(node: object) -> int:
    if isinstance(node, tree.Call) and not is_small(node.function):
        return 1 + _size(node.arguments)
    return isinstance(node, tree.Formula) + sum(map(_size, parts_of(node)))


def is_small(function: tree.Function) -> bool:
    """Whether to write it out at each use."""
    return _size(function.body) <= _MOST_PARTS_INLINE


@lru_cache(maxsize=_REMEMBERED)
def can_wait(node: tree.Effect | tree.Routine) -> bool:
    return any(isinstance(part, tree.Decide) for part in everything_in(node))


def is_idle(effect: tree.Effect) -> bool:
    """Whether it only words an explanation, or does nothing at all."""
    match effect:
        case tree.Assign():
            return effect.value.type == TEXT and _is_harmless(effect.value)
        case tree.If():
            return all(_is_harmless(test) and all(map(is_idle, body)) for test, body in effect.branches)
    return False


def _is_harmless(formula: tree.Formula) -> bool:
    """Whether it never fails and takes no steps, in any game."""

    def is_harmless_part(part: tree.Formula) -> bool:
        if isinstance(part, tree.Convert):
            return part.type != ROTATION
        return isinstance(part, (*_PLAIN, *_LOGIC, tree.Counter, tree.Pile)) or SAFE in _traits(part)

    return all(map(is_harmless_part, _formulas_in(formula)))


def spanning_terrains(program: Program) -> set[str]:
    return {node.terrain for node in everything_in(program.roots) if isinstance(node, tree.BuildAcross)}


def lifts_tiles(program: Program) -> bool:
    return any(isinstance(node, tree.Lift) for node in everything_in(program.roots))


def asks_where_pieces_stand(program: Program) -> bool:
    return any(SEGMENT in (formula.type.present, formula.type.item) for formula in _formulas_in(program.roots))


def uses(program: Program, key: str) -> bool:
    return any(isinstance(node, tree.Apply) and node.key == key for node in everything_in(program.roots))


@lru_cache(maxsize=_REMEMBERED)
def slots_read(node: object) -> frozenset[int]:
    """The variables that it takes from its surroundings."""
    if isinstance(node, tree.Variable):
        return frozenset([node.slot])
    if isinstance(node, tree.Comprehension):
        return slots_read(node.source) | (slots_read((node.condition, node.element)) - {node.slot})
    parts = node.arguments if isinstance(node, tree.Call | tree.Run) else parts_of(node)
    return frozenset[int]().union(*map(slots_read, parts))


@lru_cache(maxsize=_REMEMBERED)
def has_a_loop(formula: tree.Formula) -> bool:
    """Whether it goes through a list, and so costs more than looking up its last result."""

    def loops(part: tree.Formula) -> bool:
        if isinstance(part, tree.Apply) and part.key not in _PEEKS:
            return any(argument.type.is_list for argument in part.arguments)
        return isinstance(part, tree.Comprehension | tree.Can)

    return any(map(loops, _formulas_in(formula)))


def has_a_long_loop(formula: tree.Formula) -> bool:
    sources = (part.source for part in _formulas_in(formula) if isinstance(part, tree.Comprehension))
    return any(map(has_a_long_list, sources))


def has_a_long_list(formula: tree.Formula) -> bool:
    return any(Trait.WIDE in _traits(part) for part in _formulas_in(formula))


def sources_of(moves: Moves) -> list[tree.Formula]:
    return [argument.source for argument in moves.arguments if argument.source]


def are_independent(moves: Moves) -> bool:
    """Whether no list of choices depends on an earlier choice."""
    chosen = range(len(moves.given), len(moves.arguments))
    return all(slots_read(source).isdisjoint(chosen) for source in sources_of(moves))


def turns_evenly(moves: Moves, tile: int, rotation: int) -> bool:
    """Whether rotations that look alike are always legal alike."""
    source = moves.arguments[rotation].source
    formulas = [*sources_of(moves), *(requirement.condition for requirement in moves.requirements)]
    is_whole = isinstance(source, tree.Apply) and source.key == "rotations"
    return is_whole and all(_only_turns(formula, tile, rotation) for formula in formulas)


def _only_turns(node: object, tile: int | None, rotation: int) -> bool:
    """Whether the rotation is used only to turn that tile."""
    if isinstance(node, tree.Variable):
        return node.slot != rotation
    if not isinstance(node, tree.Call | tree.Apply):
        return all(_only_turns(part, tile, rotation) for part in parts_of(node))
    slots = [argument.slot if isinstance(argument, tree.Variable) else -1 for argument in node.arguments]
    others = (argument for argument in node.arguments if not isinstance(argument, tree.Variable))
    if not all(_only_turns(argument, tile, rotation) for argument in others):
        return False
    if isinstance(node, tree.Apply):
        return rotation not in slots or (Trait.TURNS_TILE in _traits(node) and slots[0] == tile)
    inner_tile = slots.index(tile) if tile in slots else None
    inner_rotations = (position for position, slot in enumerate(slots) if slot == rotation)
    return all(_only_turns(node.function.body, inner_tile, position) for position in inner_rotations)
