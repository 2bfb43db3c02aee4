"""Formulas and effects, simplified until they can be matched against patterns.

A term is a number, a truth, an `Unknown`, or a tuple of a word and its parts, such as `("size", it)`. The word of a
built-in is its key. Definitions, procedures and `let` are written out, parameters have their values, and what is
constant is worked out. A node that is not known here becomes `OPAQUE`, which no pattern matches.
"""

import operator
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tilewright.engine.state import State, Value
from tilewright.language import tree, types
from tilewright.language.types import Type
from tilewright.language.walking import everything_in

Term = Any
Slots = dict[int, Term]
OPAQUE = ("opaque",)

_LARGEST_TERM = 400
_ARITHMETIC: Mapping[str, Callable[[int, int], Term]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda one, other: one // other if other else OPAQUE,
    "remainder": lambda one, other: one % other if other else OPAQUE,
    "below": operator.lt,
    "at_most": operator.le,
    "above": operator.gt,
    "at_least": operator.ge,
}
_NAMED = (types.SYMBOL, types.TERRAIN, types.KIND, types.TILE)
# By effect, the words of the terms that it can give another value. Any other effect can change anything.
_OF_THINGS = frozenset(
    {"contents", "pieces", "tokens", "tiles", "owners", "claimed", "occupied", "squares_of_kind", "can"}
)
_CHANGES: Mapping[type, frozenset[str]] = {
    tree.Score: frozenset({"score", "can"}),
    tree.SetCounter: frozenset({"counter", "can"}),
    tree.Transfer: _OF_THINGS,
    tree.Draw: _OF_THINGS,
    **dict.fromkeys((tree.Assign, tree.Run, tree.If, tree.For, tree.Repeat, tree.Roll, tree.Decide), frozenset()),
}


@dataclass(frozen=True, eq=False)
class Unknown:
    """A value that only the game will tell: an argument, or the item of a loop."""

    type: Type


def is_number(term: Term) -> bool:
    return isinstance(term, int) and not isinstance(term, bool)


def parts_in(term: Term) -> Iterator[Term]:
    yield term
    for part in term if isinstance(term, tuple) else ():
        yield from parts_in(part)


def chain(word: str, term: Term) -> list[Term]:
    """The parts of `a and b and c`, or of another such chain."""
    if isinstance(term, tuple) and term[0] == word:
        return [each for part in term[1:] for each in chain(word, part)]
    return [term]


class Simplifier:
    """For the number of players at that `table`. `named` are the definitions whose name is to be kept on their term."""

    def __init__(self, table: State, named: Collection[str] = ()) -> None:
        self.setup = table.setup
        self.named = named
        self.facts: dict[Term, Term] = {("length", ("players",)): table.setup.players}
        self.parameters_read: set[str] = set()
        bags = table.setup.program.bags
        contents = table.setup.bag_contents.items()
        self.tokens = {token for name, held in contents if bags[name].item == types.SYMBOL for token in held}

    def formula(self, node: tree.Formula, slots: Slots) -> Term:
        match node:
            case tree.Constant():
                return _constant(node.value, node.type)
            case tree.Variable():
                return slots.get(node.slot, OPAQUE)
            case tree.Parameter():
                self.parameters_read.add(node.name)
                value = self.setup.parameters[node.name]
                is_table = node.type == types.list_of(types.NUMBER)
                return ("table", node.name, value) if is_table else _constant(value, node.type)
            case tree.Counter():
                return ("counter", node.name, *(self.formula(index, slots) for index in node.indices))
            case tree.Pile():
                return ("pile", node.name, self.formula(node.owner, slots) if node.owner else None)
            case tree.Apply():
                return self.applied(node.key, *(self.formula(argument, slots) for argument in node.arguments))
            case tree.Call():
                return self.call(node, slots)
            case tree.Convert() if node.type.item:
                return ("contents", node.type.item.name, self.formula(node.value, slots))
            case tree.Convert() | tree.Present():
                return self.formula(node.value, slots)
            case tree.Equal():
                return _equal(self.formula(node.left, slots), self.formula(node.right, slots))
            case tree.Not():
                value = self.formula(node.value, slots)
                return not value if isinstance(value, bool) else ("not", value)
            case tree.Conditional():
                return self.conditional(node, slots)
            case tree.ListOf():
                return ("list", *(self.formula(item, slots) for item in node.items))
            case tree.Comprehension() if not node.flatten:
                item = Unknown(node.source.type.item or types.UNKNOWN)
                inner = {**slots, node.slot: item}
                condition = self.formula(node.condition, inner) if node.condition else True
                return ("each", item, self.formula(node.source, slots), condition, self.formula(node.element, inner))
            case tree.Can():
                return ("can", self.formula(node.player, slots), tuple(offer.action for offer in node.offers))
        return OPAQUE

    def applied(self, key: str, *arguments: Term) -> Term:
        match key, *arguments:
            case _, int(one), int(other) if key in _ARITHMETIC:
                return _ARITHMETIC[key](one, other)
            case ("add", 0, same) | ("add" | "subtract", same, 0) | ("multiply", 1, same) | ("multiply", same, 1):
                return same
            case ("multiply", 0, _) | ("multiply", _, 0):
                return 0
            case "item", ("table", _, values), int(index) if 0 <= index < len(values):
                return values[index]
            case "item", ("list", *items), int(index) if 0 <= index < len(items):
                return items[index]
            case "least" | "most", ("list", *items) if items and all(map(is_number, items)):
                return min(items) if key == "least" else max(items)
            case "count_one", ("symbol", symbol), ("contents", _, Unknown(types.FEATURE) as feature):
                # A symbol that has no tokens is where it was printed, whatever is moved.
                is_loose = symbol in self.tokens
                return (key, *arguments) if is_loose else (key, arguments[0], ("printed", feature))
        term = (key, *arguments)
        return self.facts.get(term, term) if len(arguments) == 1 else term

    def call(self, node: tree.Call, slots: Slots) -> Term:
        arguments = [_bounded(self.formula(argument, slots)) for argument in node.arguments]
        body = self.formula(node.function.body, dict(enumerate(arguments)))
        name = node.function.name
        return ("named", name, tuple(arguments), body) if name in self.named else body

    def conditional(self, node: tree.Conditional, slots: Slots) -> Term:
        condition = self.formula(node.condition, slots)
        if isinstance(condition, bool):
            return self.formula(node.then if condition else node.otherwise, slots)
        then = self.formula(node.then, slots)
        otherwise = self.formula(node.otherwise, slots)
        if isinstance(then, bool) and isinstance(otherwise, bool):
            return then if then is otherwise else condition if then else ("not", condition)
        if otherwise is False:
            return ("and", condition, then)
        if then is True:
            return ("or", condition, otherwise)
        return ("if", condition, then, otherwise)

    def block(self, effects: tree.Block, slots: Slots) -> list[Term]:
        """It changes `slots`."""
        found = []
        for effect in effects:
            found += self.effect(effect, slots)
            self.forget_stale(effect, slots)
        return found

    def forget_stale(self, effect: tree.Effect, slots: Slots) -> None:
        """A value that the effect may have changed can no longer be told by its formula."""
        formulas = {slot: value for slot, value in slots.items() if isinstance(value, tuple) and value != OPAQUE}
        changed = self.changed_by(effect) if formulas else frozenset()
        for slot, value in formulas.items():
            if changed is None or any(
                isinstance(part, tuple) and part and part[0] in changed for part in parts_in(value)
            ):
                slots[slot] = OPAQUE

    def changed_by(self, effect: tree.Effect) -> frozenset[str] | None:
        """None stands for anything."""
        changed: frozenset[str] = frozenset()
        waiting: list[object] = [effect]
        offered = set()
        while waiting:
            for node in everything_in(waiting.pop()):
                if isinstance(node, tree.Offer) and node.action not in offered:
                    offered.add(node.action)
                    waiting.append(self.setup.program.actions[node.action].routine)
                elif isinstance(node, tree.Effect):
                    if type(node) not in _CHANGES:
                        return None
                    changed |= _CHANGES[type(node)]
        return changed

    def effect(self, node: tree.Effect, slots: Slots) -> list[Term]:
        def terms(*formulas: tree.Formula) -> list[Term]:
            return [self.formula(formula, slots) for formula in formulas]

        match node:
            case tree.Assign():
                slots[node.slot] = _bounded(self.formula(node.value, slots))
                return []
            case tree.Run():  # a rule that the effect sets off is told by itself
                arguments = dict(enumerate(map(_bounded, terms(*node.arguments))))
                return [] if node.routine.is_rule else self.block(node.routine.body, arguments)
            case tree.If():
                return self.branches(node, slots)
            case tree.For():
                return self.loop(node, slots)
            case tree.Score():
                player, points = terms(node.player, node.points)
                return [] if points == 0 else [("scores", player, points)]
            case tree.Decide():
                actions = tuple(offer.action for offer in node.offers)
                return [("decides", *terms(node.player), node.required, actions)] if actions else []
            case tree.Transfer():
                what = self.formula(node.what, slots) if node.what else None
                return [("moves", what, *terms(node.source, node.target))]
            case tree.Draw():
                number, source, target = terms(node.number, node.source, node.target)
                return [] if number == 0 else [("draws", node.item.name, number, source, target)]
            case tree.SetCounter():
                return [("sets", *terms(node.counter, node.value))]
            case tree.Lay():
                return [("lays", *terms(node.tile, node.square, node.rotation))]
            case tree.Roll():
                slots[node.slot] = Unknown(types.NUMBER)
                self.parameters_read.add(node.die)
                return [("rolls", slots[node.slot], self.setup.parameters[node.die])]
            case tree.MarkCompleted():
                return [("completes",)]
            case tree.EndTurn():
                return [("ends turn",)]
            case tree.Repeat() if self.formula(node.times, slots) == 0:
                return []
        return [OPAQUE]

    def branches(self, node: tree.If, slots: Slots) -> list[Term]:
        branches: list[tuple[Term, tuple[Term, ...]]] = []
        for written, effects in node.branches:
            condition = self.formula(written, slots)
            if condition is True and not branches:
                return self.block(effects, slots)
            if condition is not False:
                branches.append((condition, tuple(self.block(effects, dict(slots)))))
            if condition is True:
                break
        _forget_assigned(node, slots)
        while branches and not branches[-1][1]:
            branches.pop()
        return [("branches", *branches)] if branches else []

    def loop(self, node: tree.For, slots: Slots) -> list[Term]:
        source = self.formula(node.source, slots)
        _forget_assigned(node, slots)
        item = Unknown(node.source.type.item or types.UNKNOWN)
        body = self.block(node.body, {**slots, node.slot: item})
        if not body or source == ("list",):
            return []
        # Words tell a loop as if all happened at once. That is untrue where one pass looks over what others change.
        lists = (each for each in everything_in(node.body) if isinstance(each, tree.Comprehension))
        looks_at_scores = any(isinstance(n, tree.Apply) and n.key == "score" for n in everything_in(tuple(lists)))
        if looks_at_scores and ((changed := self.changed_by(node)) is None or "score" in changed):
            return [OPAQUE]
        return [("loops", item, source, tuple(body))]


def _forget_assigned(node: tree.Effect, slots: Slots) -> None:
    """A `let` that a branch or a loop changes has no one formula."""
    blocks = [block for _, block in node.branches] if isinstance(node, tree.If) else [getattr(node, "body", ())]
    for effect in (effect for block in blocks for effect in block):
        if isinstance(effect, tree.Assign) and effect.slot in slots:
            slots[effect.slot] = OPAQUE
        _forget_assigned(effect, slots)


def _bounded(term: Term) -> Term:
    """Each use of a name writes its term out again, so a chain of them could grow without limit."""
    return OPAQUE if any(True for _ in islice(parts_in(term), _LARGEST_TERM, None)) else term


def _constant(value: Value, type: Type) -> Term:
    if value is None:
        return ("none",)
    if type.item:
        return ("list", *(_constant(item, type.item) for item in value))
    if type == types.TRUTH:
        return bool(value)
    if type == types.NUMBER:
        return value
    return (type.name, value) if type.present in _NAMED else OPAQUE


def _equal(left: Term, right: Term) -> Term:
    def is_constant(term: Term) -> bool:
        return isinstance(term, int) or (isinstance(term, tuple) and term[0] in (each.name for each in _NAMED))

    return left == right if is_constant(left) and is_constant(right) else ("equal", left, right)
