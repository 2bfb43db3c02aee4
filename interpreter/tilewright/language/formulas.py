"""Type-checking formulas."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tilewright.language import builtins, schema, tree
from tilewright.language.builtins import Reads
from tilewright.language.derived import written_out
from tilewright.language.fitting import apply, fit, fit_list, is_text
from tilewright.language.namespace import Name, is_reserved
from tilewright.language.scope import TypeScope, unknown
from tilewright.language.syntax import BROKEN, Syntax
from tilewright.language.types import (
    NOTHING,
    NUMBER,
    PLACE,
    PLAYER,
    SIMPLE,
    TEXT,
    TILE,
    TRUTH,
    UNKNOWN,
    Type,
    is_place,
    join,
    list_of,
    pile_of,
)
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span
from tilewright.reading.words import counted, did_you_mean, fold, whole_number


def check_formula(node: Syntax, scope: TypeScope) -> tree.Formula:
    with scope.deeper(node.span):
        return _CHECKS[node.kind](node, scope)


def check_as(node: Syntax, wanted: Type, scope: TypeScope, what: str = "this") -> tree.Formula:
    return fit(check_formula(node, scope), wanted, scope, what)


def _number(node: Syntax, scope: TypeScope, sign: int = 1) -> tree.Formula:
    value = whole_number(node.word)
    if value is None or not limits.SMALLEST_NUMBER <= sign * value <= limits.LARGEST_NUMBER:
        fault = f"numbers run from {limits.SMALLEST_NUMBER:,} to {limits.LARGEST_NUMBER:,}"
        return scope.fault(Code.OVERFLOW, node.span, fault)
    return tree.Constant(NUMBER, node.span, sign * value)


def _minus(node: Syntax, scope: TypeScope) -> tree.Formula:
    (value,) = node.children
    if value.kind == "number":
        return replace(_number(value, scope, -1), span=node.span)
    zero = tree.Constant(NUMBER, node.span, 0)
    return apply(builtins.BY_NAME["-"], [zero, check_formula(value, scope)], node.span, scope)


def as_template(parts: Sequence[Syntax], span: Span, scope: TypeScope, written: str = "") -> tree.Formula:
    """A bag, hand or row is told by what is in it."""
    values = (check_formula(part, scope) for part in parts)
    told = tuple(fit_list(value, scope, "")[0] if value.type.name == "pile" else value for value in values)
    return tree.Template(TEXT, span, told, written)


def _common_type(values: Sequence[tree.Formula], what: str, scope: TypeScope) -> Type:
    common = NOTHING
    for value in values:
        joined = join(common, value.type) or (PLACE if is_place(common) and is_place(value.type) else None)
        if joined is None:
            scope.fault(Code.WRONG_TYPE, value.span, f"{what} must be of one type: {common}, not {value.type}")
            return UNKNOWN
        common = joined
    return common


def _list(node: Syntax, scope: TypeScope) -> tree.Formula:
    items = [check_formula(child, scope) for child in node.children]
    item = _common_type(items, "the items of a list", scope).present
    return tree.ListOf(list_of(item), node.span, tuple(fit(value, item, scope) for value in items))


def _conditional(node: Syntax, scope: TypeScope) -> tree.Formula:
    then = check_formula(node.children[0], scope)
    otherwise = check_formula(node.children[2], scope)
    condition = check_as(node.children[1], TRUTH, scope, "a condition")
    type = _common_type([then, otherwise], "the two sides of `if ... else`", scope)
    return tree.Conditional(type, node.span, condition, fit(then, type, scope), fit(otherwise, type, scope))


def _logic(node: Syntax, scope: TypeScope) -> tree.Formula:
    left, right = (check_as(child, TRUTH, scope, f"each side of `{node.kind}`") for child in node.children)
    settled = tree.Constant(TRUTH, node.span, node.kind == "or")
    return tree.Conditional(TRUTH, node.span, left, *((settled, right) if node.kind == "or" else (right, settled)))


def _not(node: Syntax, scope: TypeScope) -> tree.Formula:
    return tree.Not(TRUTH, node.span, check_as(node.children[0], TRUTH, scope, "what follows `not`"))


def _operation(node: Syntax, scope: TypeScope) -> tree.Formula:
    left = check_formula(node.children[0], scope)
    right = check_formula(node.children[-1], scope)
    operator = {"not_in": "in", "index": "[]"}.get(node.kind) or node.children[1].word
    if operator in ("==", "!="):
        result = _equal(left, right, node.span, scope)
    else:
        result = apply(builtins.BY_NAME[operator], [left, right], node.span, scope)
    return tree.Not(TRUTH, node.span, result) if operator == "!=" or node.kind == "not_in" else result


def _equal(left: tree.Formula, right: tree.Formula, span: Span, scope: TypeScope) -> tree.Formula:
    type = join(left.type, right.type)
    if type is None or is_text(type):
        names = {left.type.name, right.type.name}
        mend = 'name a tile as `tile("id")`' if names == {"tile", "text"} else ""
        mend = "for a feature's kind, write `terrain(...)`" if names == {"feature", "terrain"} else mend
        return scope.fault(Code.WRONG_TYPE, span, f"{left.type} cannot be compared with {right.type}", mend)
    return tree.Equal(TRUTH, span, fit(left, type, scope), fit(right, type, scope))


def _comprehension(node: Syntax, scope: TypeScope) -> tree.Formula:
    return comprehend(node.children[0], node.children[1:], node.span, scope)


def comprehend(element: Syntax, clauses: Sequence[Syntax], span: Span, scope: TypeScope) -> tree.Formula:
    name, written_source, *written_condition = clauses[0].children
    source, item = fit_list(check_formula(written_source, scope), scope, "what follows `in`")
    inner = scope.inner()
    slot = inner.bind(name, UNKNOWN if item == NOTHING else item)
    condition = check_as(written_condition[0], TRUTH, inner, "a condition") if written_condition else None
    if len(clauses) > 1:
        with scope.deeper(span):
            rest = comprehend(element, clauses[1:], span, inner)
        return tree.Comprehension(rest.type, span, slot, source, condition, rest, flatten=True)
    value = check_formula(element, inner)
    value = fit(value, value.type.present, inner)
    return tree.Comprehension(list_of(value.type), span, slot, source, condition, value)


def _name(node: Syntax, scope: TypeScope) -> tree.Formula:
    if local := scope.locals.get(fold(node.word)):
        scope.frame.slots_read.add(local.slot)
        return tree.Variable(local.type, node.span, local.slot)
    return _use(node, [], node.span, scope)


def _call(node: Syntax, scope: TypeScope) -> tree.Formula:
    name, *written = node.children
    word = fold(name.word)
    if word == "can":
        return _can(node, scope)
    if word == "none":
        return _none(node, scope)
    if word == "tile" and [argument.kind for argument in written] == ["text"]:
        return _tile(written[0], scope)
    return _use(name, [check_formula(argument, scope) for argument in written], node.span, scope)


def _use(name: Syntax, arguments: list[tree.Formula], span: Span, scope: TypeScope) -> tree.Formula:
    word = fold(name.word)
    called = bool(arguments)
    namespace = scope.declarations.namespace
    if word == "inherited":
        return _inherited(arguments, span, scope)
    if declared := namespace.find(word, scope.part.layer, called=called):
        return _declared(declared, arguments, span, scope)
    if not called and word in builtins.CONSTANTS:
        type, value = builtins.CONSTANTS[word]
        return tree.Constant(type, span, value)
    if candidates := builtins.signatures(word, called=called):
        if len(arguments) > 1 and [builtin.parameters for builtin in candidates] == [(list_of(NUMBER),)]:
            arguments = [tree.ListOf(list_of(NUMBER), span, tuple(fit(value, NUMBER, scope) for value in arguments))]
        return written_out(apply(candidates, arguments, span, scope), scope)
    if is_reserved(word, called=not called):
        form = builtins.BY_NAME[word][0].signature.partition(" ->")[0] if word in builtins.BY_NAME else word
        fault = f"`{name.word}` {'takes nothing' if called else 'needs something'} in brackets"
        return scope.fault(Code.WRONG_ARGUMENTS, span, fault, f"write `{form}`")
    namespace.report_unknown(name.word, name.span, list(scope.locals), called=called)
    return unknown(span)


def takes(name: str, parameters: Sequence[str], given: int, span: Span, scope: TypeScope) -> bool:
    """Whether the number of values is right; reports it if not."""
    if given != len(parameters):
        fault = f"`{name}` takes {counted(len(parameters), 'value')}, and is given {given}"
        form = f"{name}({', '.join(parameters)})" if parameters else name
        scope.fault(Code.WRONG_ARGUMENTS, span, fault, f"write `{form}`")
    return given == len(parameters)


def _declared(name: Name, arguments: list[tree.Formula], span: Span, scope: TypeScope) -> tree.Formula:
    entry = name.entry
    declarations = scope.declarations
    parameters = ("player",) if name.section is schema.HANDS else entry.parameters if entry else ()
    if not takes(name.spelling, parameters, len(arguments), span, scope):
        return unknown(span)
    if entry is None:
        assert name.constant is not None
        return tree.Constant(name.constant[0], span, name.constant[1])
    if name.section is schema.PARAMETERS:
        return tree.Parameter(declarations.parameter(entry, span).body.type, span, entry.name)
    if name.section is schema.DEFINE:
        return declarations.call(entry.name, entry.parts["value"], arguments, span, scope)
    scope.note_reads(Reads.GAME, span)
    if name.section is schema.COUNTERS:
        counter = declarations.counter(entry, span)
        indices = tuple(fit(value, type, scope) for value, type in zip(arguments, counter.indices, strict=True))
        return tree.Counter(counter.start.body.type, span, entry.name, indices)
    item = declarations.bag(entry, span).item if name.section is schema.BAGS else declarations.pile(entry).item
    owner = fit(arguments[0], PLAYER, scope, "a hand's owner") if arguments else None
    return tree.Pile(pile_of(item), span, entry.name, owner)


def _inherited(arguments: list[tree.Formula], span: Span, scope: TypeScope) -> tree.Formula:
    previous = scope.part.previous
    if previous is None:
        return nothing_inherited(span, scope)
    if not arguments:
        return check_formula(previous.syntax, scope.at(previous))
    if not takes("inherited", previous.parameters, len(arguments), span, scope):
        return unknown(span)
    return scope.declarations.call("inherited", previous, arguments, span, scope)


def nothing_inherited(span: Span, scope: TypeScope) -> tree.Formula:
    return scope.fault(Code.NOT_INHERITED, span, "this replaces nothing, so nothing is `inherited`", "check its name")


def _can(node: Syntax, scope: TypeScope) -> tree.Formula:
    written = node.children[1:]
    if len(written) not in (1, 2) or written[0].kind not in ("name", "call"):
        return scope.fault(Code.WRONG_ARGUMENTS, node.span, "write `can(ACTION)` or `can(ACTION, PLAYER)`")
    scope.note_reads(Reads.GAME, node.span)
    offers = check_offer(written[0], scope)
    player = check_as(written[1], PLAYER, scope) if len(written) == 2 else tree.Apply(PLAYER, node.span, "player", ())
    return tree.Can(TRUTH, node.span, offers, player)


def check_offer(node: Syntax, scope: TypeScope) -> tuple[tree.Offer, ...]:
    """An action or a menu, with the values that it is given."""
    name, *written = node.children if node.kind == "call" else (node,)
    values = [check_formula(value, scope) for value in written]
    offers = []
    for entry in scope.declarations.actions_called(name):
        given = scope.declarations.moves(entry, node.span, scope).given
        if takes(entry.name, [argument.name for argument in given], len(values), node.span, scope):
            fitted = tuple(fit(value, argument.type, scope) for value, argument in zip(values, given, strict=True))
            offers.append(tree.Offer(entry.name, fitted))
    return tuple(offers)


def _none(node: Syntax, scope: TypeScope) -> tree.Formula:
    written = node.children[1:]
    type = SIMPLE.get(fold(written[0].word)) if len(written) == 1 else None
    if type is None or type in (NUMBER, TRUTH):
        return scope.fault(Code.WRONG_ARGUMENTS, node.span, "`none` takes a type, as in `none(square)`")
    return tree.Constant(replace(type, optional=True), node.span, None)


def _tile(node: Syntax, scope: TypeScope) -> tree.Formula:
    tileset = scope.declarations.tileset
    written = "{}".join(child.word for child in node.children if child.kind == "words").strip()
    id = tileset.find_id(written)
    if id is None:
        mend = did_you_mean(written, tileset.tiles, "")
        return scope.fault(Code.UNKNOWN_TILE, node.span, f"no tile is called `{written}`", mend)
    return tree.Constant(TILE, node.span, id)


_CHECKS: dict[str, Callable[[Syntax, TypeScope], tree.Formula]] = {
    BROKEN: lambda node, _: unknown(node.span),
    "words": lambda node, _: tree.Constant(TEXT, node.span, node.word),
    "number": _number,
    "minus": _minus,
    "text": lambda node, scope: as_template(node.children, node.span, scope, node.word),
    "list": _list,
    "conditional": _conditional,
    "and": _logic,
    "or": _logic,
    "not": _not,
    "operation": _operation,
    "not_in": _operation,
    "index": _operation,
    "comprehension": _comprehension,
    "name": _name,
    "call": _call,
}
