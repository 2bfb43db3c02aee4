"""Checked formulas compiled to Python closures. No text from a file is ever run."""

from collections.abc import Callable, Iterator, Sequence

from tilewright.engine.faults import Fault
from tilewright.engine.functions import FUNCTIONS, contents
from tilewright.engine.numbers import as_rotation
from tilewright.engine.player_wording import for_players
from tilewright.engine.state import Place, State, Value, Values
from tilewright.language import tree
from tilewright.language.types import FEATURE, PLACE, ROTATION, TILE, Type
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span

Slots = list[Value]
Closure = Callable[[State, Slots], Value]
HasMove = Callable[[State, str, int, Values], bool]
_TEXT_LENGTH = 5_000


class FormulaCompiler:
    def __init__(self, has_move: HasMove) -> None:
        self.has_move = has_move
        self.bodies: dict[tree.Function, Closure] = {}

    def function(self, function: tree.Function) -> Callable[..., Value]:
        """Takes the state, then the arguments."""
        body = self.compile(function.body)
        slots = function.slots
        return lambda state, *arguments: body(state, new_slots(arguments, slots))

    def all(self, formulas: Sequence[tree.Formula]) -> Callable[[State, Slots], Values]:
        closures = [self.compile(formula) for formula in formulas]
        return lambda state, slots: tuple([closure(state, slots) for closure in closures])

    def compile(self, formula: tree.Formula) -> Closure:
        match formula:
            case tree.Constant(value=value):
                return lambda _, __: value
            case tree.Variable(slot=slot):
                return _following_merges(lambda _, slots: slots[slot], formula.type)
            case tree.Parameter(name=name):
                return lambda state, _: state.setup.parameters[name]
            case tree.Counter():
                return _following_merges(self.counter(formula), formula.type)
            case tree.Pile():
                return self.pile(formula)
            case tree.Apply(key="any_true" | "all_true", arguments=[tree.Comprehension() as items]):
                return self.quantifier(any if formula.key == "any_true" else all, items)
            case tree.Apply():
                return _applied(FUNCTIONS[formula.key], list(map(self.compile, formula.arguments)), formula.span)
            case tree.Call():
                return self.call(formula)
            case tree.Convert():
                return self.convert(formula)
            case tree.Present():
                return _applied(_present, [self.compile(formula.value)], formula.span)
            case tree.Equal():
                left = self.compile(formula.left)
                right = self.compile(formula.right)
                return lambda state, slots: left(state, slots) == right(state, slots)
            case tree.Not():
                value_of = self.compile(formula.value)
                return lambda state, slots: not value_of(state, slots)
            case tree.Conditional():
                holds, then, otherwise = map(self.compile, (formula.condition, formula.then, formula.otherwise))
                return lambda state, slots: then(state, slots) if holds(state, slots) else otherwise(state, slots)
            case tree.ListOf():
                return self.all(formula.items)
            case tree.Comprehension():
                return self.quantifier(tuple, formula)
            case tree.Template():
                return self.template(formula)
            case tree.Can():
                return self.can(formula)
        raise AssertionError(formula)

    def counter(self, formula: tree.Counter) -> Closure:
        name = formula.name
        indices = self.all(formula.indices)
        return lambda state, slots: state.counters.get((name, indices(state, slots)), state.setup.counter_starts[name])

    def pile(self, formula: tree.Pile) -> Closure:
        name = formula.name
        owner = self.compile(formula.owner) if formula.owner else None
        return lambda state, slots: ("pile", name, owner(state, slots) if owner else None)

    def call(self, formula: tree.Call) -> Closure:
        function = formula.function
        if function not in self.bodies:
            self.bodies[function] = self.compile(function.body)
        body = self.bodies[function]
        arguments = [self.compile(argument) for argument in formula.arguments]
        spare: Slots = [None] * (function.slots - len(arguments))
        if not arguments:
            return lambda state, _: body(state, spare.copy())
        return lambda state, slots: body(state, [argument(state, slots) for argument in arguments] + spare)

    def convert(self, formula: tree.Convert) -> Closure:
        source = formula.value.type
        target = formula.type
        value = self.compile(formula.value)
        if target == ROTATION:
            return _applied(lambda _, degrees: as_rotation(degrees), [value], formula.span)
        if source == TILE:
            return _applied(FUNCTIONS["printed_on_tile"], [value], formula.span)
        tag = source.name
        place: Closure = value if tag in ("place", "pile") else lambda state, slots: (tag, value(state, slots))
        if target.item is None:
            return place
        item = target.item.name
        return lambda state, slots: contents(state, place(state, slots), item)

    def quantifier(self, gather: Callable[[Iterator[Value]], Value], formula: tree.Comprehension) -> Closure:
        items = self.generator(formula)
        return lambda state, slots: gather(items(state, slots))

    def generator(self, formula: tree.Comprehension) -> Callable[[State, Slots], Iterator[Value]]:
        slot = formula.slot
        source = charged(self.compile(formula.source), formula.source.span)
        condition = self.compile(formula.condition) if formula.condition else None
        nested = formula.element if formula.flatten and isinstance(formula.element, tree.Comprehension) else None
        element = self.generator(nested) if nested else self.compile(formula.element)

        def items(state: State, slots: Slots) -> Iterator[Value]:
            for value in source(state, slots):
                slots[slot] = value
                if condition is None or condition(state, slots):
                    if nested:
                        yield from element(state, slots)
                    else:
                        yield element(state, slots)

        return items

    def template(self, formula: tree.Template) -> Closure:
        closures = {part: self.compile(part) for part in formula.parts}

        def text(state: State, slots: Slots) -> str:
            """An explanation can neither stop the game nor use up its steps."""
            steps = state.steps
            words = []
            for part, form in state.setup.program.vocabulary.parts(formula):
                try:
                    value = (closures.get(part) or self.compile(part))(state, slots)
                    words.append(for_players(state, value, part.type, form))
                except Fault:
                    words.append("?")
            state.steps = steps
            return "".join(words)[:_TEXT_LENGTH]

        return text

    def can(self, formula: tree.Can) -> Closure:
        player = self.compile(formula.player)
        offers = [(o.action, self.all(o.given)) for o in formula.offers]
        return lambda state, slots: any(
            self.has_move(state, action, player(state, slots), given(state, slots)) for action, given in offers
        )


def new_slots(first: Values, size: int) -> Slots:
    """The variables of a function or routine. Those after the first have no value yet."""
    return [*first, *[None] * (size - len(first))]


def charged(source: Closure, span: Span) -> Closure:
    """A loop pays for its whole list when it starts."""

    def items(state: State, slots: Slots) -> Value:
        values = source(state, slots)
        try:
            state.spend(len(values))
        except Fault as fault:
            raise fault.locate(span) from None
        return values

    return items


def _present(_: State, value: Value) -> Value:
    if value is None:
        raise Fault(Code.MISSING_VALUE, "this is `nobody` or `none`, and a real one is needed", "compare it first")
    return value


def _applied(function: Callable[..., Value], arguments: list[Closure], span: Span) -> Closure:
    """No built-in takes more than three arguments, and spelling each case out is quicker than a loop."""
    if not arguments:
        return lambda state, _: function(state)
    first, second, third = (*arguments, *arguments, *arguments)[:3]

    def of_one(state: State, slots: Slots) -> Value:
        try:
            return function(state, first(state, slots))
        except Fault as fault:
            raise fault.locate(span) from None

    def of_two(state: State, slots: Slots) -> Value:
        try:
            return function(state, first(state, slots), second(state, slots))
        except Fault as fault:
            raise fault.locate(span) from None

    def of_three(state: State, slots: Slots) -> Value:
        try:
            return function(state, first(state, slots), second(state, slots), third(state, slots))
        except Fault as fault:
            raise fault.locate(span) from None

    return (of_one, of_two, of_three)[len(arguments) - 1]


def _following_merges(read: Closure, type: Type) -> Closure:
    """A feature that was kept in a variable or counter may since have joined another."""
    refresh = _refresher(type.present)
    if refresh is None:
        return read
    return lambda state, slots: None if (value := read(state, slots)) is None else refresh(state, value)


def _refresher(type: Type) -> Callable[[State, Value], Value] | None:
    if type == FEATURE:
        return lambda state, feature: state.board.feature_of[feature]
    if type == PLACE:
        return _refresh_place
    if type.is_list and type.item and (refresh := _refresher(type.item)):
        return lambda state, items: tuple([refresh(state, item) for item in items])
    return None


def _refresh_place(state: State, place: Place) -> Place:
    return ("feature", state.board.feature_of[place[1]]) if place[0] == "feature" else place
