"""Making a formula fit the type that its place needs, and choosing among a built-in's signatures."""

from collections.abc import Sequence

from tilewright.language import tree
from tilewright.language.builtins import Builtin, Reads
from tilewright.language.scope import TypeScope, unknown
from tilewright.language.types import (
    FEATURE,
    GENERIC,
    KIND,
    NOTHING,
    NUMBER,
    PIECE,
    ROTATION,
    SEGMENT,
    SYMBOL,
    TEXT,
    TRUTH,
    UNKNOWN,
    Type,
    converts,
    is_place,
    is_same,
    join,
    list_of,
)
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span
from tilewright.reading.words import listed


def fit(formula: tree.Formula, wanted: Type, scope: TypeScope, what: str = "this") -> tree.Formula:
    if not converts(formula.type, wanted):
        fault = f"{what} must be {wanted}, and is {formula.type}"
        return scope.fault(Code.WRONG_TYPE, formula.span, fault, _mend(formula.type, wanted))
    if formula.type.optional and not wanted.optional:
        formula = tree.Present(formula.type.present, formula.span, formula)
    if is_same(formula.type, wanted):
        return formula
    if formula.type == SEGMENT:
        return _on_segment(formula, wanted, scope)
    if is_place(formula.type) and wanted.is_list:  # a place is a constant, but what lies in it is not
        scope.note_reads(Reads.GAME, formula.span)
    return tree.Convert(wanted.present, formula.span, formula)


def _on_segment(segment: tree.Formula, wanted: Type, scope: TypeScope) -> tree.Formula:
    """A segment stands for the symbols printed on it, or the pieces that stand on it."""
    span = segment.span
    scope.note_reads(Reads.GAME, span)
    if wanted.item == SYMBOL:
        return tree.Apply(wanted, span, "printed_on_segment", (segment,))
    pieces = tree.Apply(list_of(PIECE), span, "pieces_on_segment", (segment,))
    if wanted.item != KIND:
        return pieces
    slot = scope.frame.reserve()
    kind = tree.Apply(KIND, span, "kind", (tree.Variable(PIECE, span, slot),))
    return tree.Comprehension(wanted, span, slot, pieces, None, kind)


def fit_list(formula: tree.Formula, scope: TypeScope, what: str) -> tuple[tree.Formula, Type]:
    """The formula as a list, and the type of its items."""
    item = formula.type.item
    if item is not None:
        return fit(formula, list_of(item), scope), item
    if formula.type not in (UNKNOWN, NOTHING):
        mend = _mend(formula.type, list_of(UNKNOWN))
        scope.fault(Code.WRONG_TYPE, formula.span, f"{what} must be a list, and is {formula.type}", mend)
    return unknown(formula.span), UNKNOWN


def _mend(given: Type, wanted: Type) -> str:
    if wanted == NUMBER and given.item is not None:
        return "for how many there are, write `len(...)`"
    if wanted == FEATURE and given == SEGMENT:
        return "for the feature that it is part of, write `feature(...)`"
    if wanted == NUMBER and given == TRUTH:
        return "write `1 if ... else 0`"
    if wanted == TRUTH and given == NUMBER:
        return "compare it, as in `... > 0`"
    if wanted == TRUTH and given == list_of(TRUTH):
        return "write `all(...)` or `any(...)`"
    if wanted == list_of(UNKNOWN) and is_place(given):
        return "for what is there, write `pieces(...)` or `tokens(...)`"
    if wanted.is_list and wanted.item is not None and is_same(given, wanted.item):
        return "a list stands in `[ ]`"
    if given.is_list and given.item == wanted:
        return "take one with `first(...)`, or each with `for`"
    return ""


def apply(
    candidates: Sequence[Builtin], arguments: Sequence[tree.Formula], span: Span, scope: TypeScope
) -> tree.Formula:
    types = [argument.type for argument in arguments]
    matches = [(builtin, bound) for builtin in candidates if (bound := _bind(builtin, types)) is not None]
    if not matches:
        return _refuse(candidates, arguments, span, scope)
    builtin, bound = matches[0]
    scope.note_reads(builtin.reads, span)
    results = {_substituted(other.result, its_bound) for other, its_bound in matches}
    if len(results) > 1 and any(type.is_unknown for type in types):
        return unknown(span)
    wanted = [_substituted(parameter, bound) for parameter in builtin.parameters]
    fitted = tuple(fit(argument, type, scope) for argument, type in zip(arguments, wanted, strict=True))
    return tree.Apply(_substituted(builtin.result, bound), span, builtin.key, fitted)


def _bind(builtin: Builtin, types: Sequence[Type]) -> Type | None:
    """What `T` stands for, if the arguments fit."""
    if len(types) != len(builtin.parameters):
        return None
    found = []
    for parameter, type in zip(builtin.parameters, types, strict=True):
        if parameter == GENERIC:
            found.append(NUMBER if type.present == ROTATION else type.present)
        elif parameter.item == GENERIC and (type.item or type in (UNKNOWN, NOTHING)):
            found.append(type.item or type)
    bound: Type | None = NOTHING if found else GENERIC
    for type in found:
        bound = bound and join(bound, type)
    # Text only explains: nothing that the game depends on may compare it.
    if bound is None or (is_text(bound) and builtin.key not in ("item", "first", "last")):
        return None
    wanted = [_substituted(parameter, bound) for parameter in builtin.parameters]
    return bound if all(converts(*pair) for pair in zip(types, wanted, strict=True)) else None


def is_text(type: Type) -> bool:
    return type == TEXT or (type.item is not None and is_text(type.item))


def _substituted(type: Type, bound: Type) -> Type:
    return bound if type == GENERIC else list_of(bound) if type.item == GENERIC else type


def _refuse(
    candidates: Sequence[Builtin], arguments: Sequence[tree.Formula], span: Span, scope: TypeScope
) -> tree.Formula:
    name = candidates[0].name
    types = [argument.type for argument in arguments]
    plain = [
        builtin
        for builtin in candidates
        if len(builtin.parameters) == len(types) and all(GENERIC not in (p, p.item) for p in builtin.parameters)
    ]
    if len(plain) == 1 and (len(candidates) == 1 or NUMBER in types):
        for argument, wanted in zip(arguments, plain[0].parameters, strict=True):
            fit(argument, wanted, scope, f"for `{name}`, this")
        return unknown(span)
    mend = "it is " + listed((f"`{builtin.signature.partition(' ->')[0]}`" for builtin in candidates), "or")
    if name in ("count", "max", "min", "sum") and len(types) == 1 and types[0].item is not None:
        mend += "; for how many there are, write `len(...)`"
    if not name.isalpha() or name in ("in", "of"):
        mend = "for a square's neighbours, write `neighbour(square, side)`" if types[0].name == "square" else ""
    fault = f"`{name}` cannot take {listed(map(str, types)) or 'nothing'}"
    return scope.fault(Code.WRONG_ARGUMENTS, span, fault, mend)
