"""Checking what is fixed before play: parameters, the contents of bags, and where counters start."""

from dataclasses import replace

from tilewright.language import tree
from tilewright.language.book import Entry, Part
from tilewright.language.builtins import Reads
from tilewright.language.fitting import fit, fit_list
from tilewright.language.formulas import check_as, check_formula
from tilewright.language.program import Bag, CounterKind
from tilewright.language.scope import TypeScope, unknown
from tilewright.language.types import FEATURE, NOTHING, NUMBER, SIMPLE, SYMBOL, TILE, TRUTH, UNKNOWN, Type, join
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report
from tilewright.reading.words import did_you_mean


def fixed_function(body: tree.Formula, scope: TypeScope, what: str, *, per_player: bool = False) -> tree.Function:
    for reads, span in scope.frame.reads.items():
        if reads is Reads.GAME or (reads is Reads.PLAYER and not per_player):
            mend = "it may use parameters and `len(players)`; a value that changes goes under `define`"
            scope.fault(Code.NOT_CONSTANT, span, f"{what} is fixed before play, so it cannot look at the game", mend)
    return tree.Function(body, scope.frame.slots)


def _keeping_type(entry: Entry, scope: TypeScope) -> tree.Formula:
    """A replacement has the type of the first value, so that a slip shows here and not in the base rules."""
    value = check_formula(scope.part.syntax, scope)
    original: Part = scope.part
    while original.previous:
        original = original.previous
    if original is scope.part:
        return value
    wanted = check_formula(original.syntax, scope.declarations.scope(original, report=Report())).type
    wanted = join(wanted, value.type) or wanted
    fitted = fit(value, wanted, scope, f"`{entry.name}`")
    return replace(fitted, type=wanted)


def check_parameter(entry: Entry, scope: TypeScope) -> tree.Function:
    return fixed_function(_keeping_type(entry, scope), scope, "a parameter")


def simple_type(word: str, part_of: Entry, scope: TypeScope) -> Type:
    if word not in SIMPLE:
        scope.fault(Code.UNKNOWN_NAME, part_of.span, f"no type is called `{word}`", did_you_mean(word, SIMPLE))
    return SIMPLE.get(word, UNKNOWN)


def check_counter(entry: Entry, scope: TypeScope) -> CounterKind:
    indices = tuple(simple_type(word, entry, scope) for word in entry.parameters)
    if indices.count(FEATURE) > 1 or NUMBER in indices or TRUTH in indices:
        fault = "a counter cannot be kept for each number or truth, or for each pair of features"
        scope.fault(Code.WRONG_TYPE, entry.span, fault)
    start = _keeping_type(entry, scope)
    if start.type.name not in (*SIMPLE, UNKNOWN.name):
        mend = "for a set of things, keep `true` or `false` for each, as in `seen(player, symbol): false`"
        start = scope.fault(Code.WRONG_TYPE, start.span, f"a counter holds one value, not {start.type}", mend)
    return CounterKind(indices, fixed_function(start, scope, "a counter's start"))


def check_bag(entry: Entry, scope: TypeScope) -> Bag:
    contents, item = fit_list(_keeping_type(entry, scope), scope, "what a bag holds")
    if item not in (TILE, SYMBOL, UNKNOWN):
        mend = "for a bag of tiles that starts empty, write `copies(0, deck)`" if item == NOTHING else ""
        scope.fault(Code.WRONG_TYPE, contents.span, f"a bag holds tiles or symbols, and this is {contents.type}", mend)
        contents = unknown(contents.span)
        item = UNKNOWN
    order_scope = scope.declarations.scope(entry.parts["order"], [("it", item)])
    order = check_as(order_scope.part.syntax, NUMBER, order_scope, "`order`")
    return Bag(item, fixed_function(contents, scope, "what a bag holds"), fixed_function(order, order_scope, "`order`"))
