"""Checking which moves an action has: what it is given, what is chosen and what is required."""

from dataclasses import replace

from tilewright.language import schema
from tilewright.language.book import Entry
from tilewright.language.fitting import fit_list
from tilewright.language.fixed import simple_type
from tilewright.language.formulas import check_as, check_formula
from tilewright.language.program import Argument, Moves, Requirement
from tilewright.language.scope import Local, TypeScope
from tilewright.language.syntax import BROKEN
from tilewright.language.types import SIMPLE, TRUTH, UNKNOWN
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.words import fold, listed


def check_moves(action: Entry, scope: TypeScope) -> Moves:
    given = action.table(schema.GIVEN)
    chosen = action.table(schema.CHOOSE)
    if len(given) + len(chosen) > limits.NESTING:
        fault = f"`{action.name}` has more choices than the limit of {limits.NESTING}"
        scope.declarations.report.stop(Code.LIMIT, action.span, fault)
    scope.frame.reserve(len(given) + len(chosen))
    arguments: list[Argument] = []
    for entry in (*given.values(), *chosen.values()):
        if fold(entry.name) in scope.header:
            scope.fault(Code.NAME_CLASH, entry.span, f"`{entry.name}` is both given and chosen")
        argument = _given(entry, scope) if "type" in entry.parts else _chosen(entry, scope)
        scope = replace(scope, header={**scope.header, fold(entry.name): Local(len(arguments), argument.type)})
        arguments.append(argument)
    requirements = [_requirement(entry, len(arguments), scope) for entry in action.table(schema.REQUIRE).values()]
    return Moves(tuple(arguments), tuple(requirements), scope.frame.slots)


def _given(entry: Entry, scope: TypeScope) -> Argument:
    unread = entry.parts["type"].syntax.kind == BROKEN
    return Argument(entry.name, UNKNOWN if unread else simple_type(fold(entry.words("type")), entry, scope), entry.span)


def _chosen(entry: Entry, scope: TypeScope) -> Argument:
    part = entry.parts["from"]
    source, item = fit_list(check_formula(part.syntax, scope.at(part)), scope, f"what `{entry.name}` is chosen from")
    if item.name not in (*SIMPLE, UNKNOWN.name):
        mend = f"choose from a list of {listed(SIMPLE, 'or')}"
        item = scope.fault(Code.WRONG_TYPE, source.span, f"a move cannot name an item of {source.type}", mend).type
    return Argument(entry.name, item, part.span, source, entry.label)


def _requirement(entry: Entry, arguments: int, scope: TypeScope) -> Requirement:
    part = entry.parts["value"]
    scope.frame.slots_read.clear()
    condition = check_as(part.syntax, TRUTH, scope.at(part), "a requirement")
    needs = max((slot + 1 for slot in scope.frame.slots_read if slot < arguments), default=0)
    return Requirement(entry.name, part.span, condition, needs)
