"""Which parts of the rules the searched games got to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tilewright.engine.state import Setup
from tilewright.language import tree
from tilewright.language.program import Program
from tilewright.native.codegen.probes import played_parts, played_roots
from tilewright.native.kernel.search.workspace import EXACT_VALUES, SITE_GOALS
from tilewright.native.search.explorer import Explorer
from tilewright.reading.problems import Span
from tilewright.verification.findings import Coverage, Gap

RULES = "rules"
ACTIONS = "actions"
REQUIREMENTS = "requirements"
BRANCHES = "branches"
ENTRIES = "table entries"
KINDS = RULES, ACTIONS, REQUIREMENTS, BRANCHES, ENTRIES


@dataclass(frozen=True)
class _Mark:
    """It is reached if `node` has had that value. If `within` never ran, only the gap further out is listed."""

    gap: Gap
    node: object = None
    value: int = 0
    within: object = None


def coverage(program: Program, explorers: Sequence[Explorer], setups: Sequence[Setup]) -> Coverage:
    values: dict[object, set[int]] = defaultdict(set)
    for explorer in explorers:
        nodes = {explorer.sites_at + site: node for node, site in explorer.rules.probes.sites.items()}
        for goal in explorer.courses:
            value = (goal - explorer.sites_at) % SITE_GOALS
            if goal - value in nodes:
                values[nodes[goal - value]].add(value)
    marks: dict[Gap, list[_Mark]] = defaultdict(list)
    for mark in _marks(program, setups):
        marks[mark.gap].append(mark)
    missed = [gap for gap, uses in marks.items() if not any(use.value in values[use.node] for use in uses)]
    totals = {kind: sum(gap.kind == kind for gap in marks) for kind in KINDS}
    listed = (gap for gap in missed if any(use.within is None or values[use.within] for use in marks[gap]))
    return Coverage(
        {kind: (total - sum(gap.kind == kind for gap in missed), total) for kind, total in totals.items()},
        tuple(sorted(listed, key=lambda gap: (gap.span.file, gap.span.line, gap.span.column))),
    )


def _marks(program: Program, setups: Sequence[Setup]) -> Iterator[_Mark]:
    for name, span in program.rules.items():
        yield _Mark(_never_fired(name, span))
    for name, action in program.actions.items():
        yield _Mark(Gap(ACTIONS, action.span, f"the action `{name}` was never taken"), action.routine)
        for each in action.moves.requirements:
            for value, what in enumerate(("never refused a move", "never held")):
                gap = Gap(REQUIREMENTS, each.span, f'the requirement "{each.name}" {what}')
                yield _Mark(gap, each.condition, value, each.condition)
    for node in played_parts(*played_roots(program)):
        match node:
            case tree.Routine(is_rule=True, name=str(name), body=[tree.If(branches=[(condition, _)])]):
                yield _Mark(_never_fired(name, program.rules[name]), condition, 1)
                if not isinstance(condition, tree.Constant):
                    yield _Mark(Gap(BRANCHES, condition.span, "this was never false"), condition, 0, condition)
            case tree.If():  # one that the checker made has its condition's span
                yield from _both_ways(condition for condition, _ in node.branches if condition.span != node.span)
            case tree.Conditional() if node.span not in (node.then.span, node.otherwise.span):
                yield from _both_ways([node.condition])
            case tree.For(body=[first, *_]) | tree.Repeat(body=[first, *_]) if first.span != node.span:
                if any(played_parts(first)):
                    yield _Mark(Gap(BRANCHES, node.span, "this loop never ran"), first, 0, node)
            case tree.Apply(key="item", arguments=[table, index]):
                yield from _entries(table, index, program.parameters, setups)


def _never_fired(name: str, span: Span) -> Gap:
    return Gap(RULES, span, f"the rule `{name}` never fired")


def _both_ways(conditions: Iterable[tree.Formula]) -> Iterator[_Mark]:
    for condition in conditions:
        for value, what in enumerate(("false", "true")) if not isinstance(condition, tree.Constant) else ():
            yield _Mark(Gap(BRANCHES, condition.span, f"this was never {what}"), condition, value, condition)


def _entries(
    table: tree.Formula, index: tree.Formula, parameters: Mapping[str, tree.Function], setups: Sequence[Setup]
) -> Iterator[_Mark]:
    if isinstance(table, tree.Parameter):
        name = f"`{table.name}`"
        written = parameters[table.name].body
        length = max((len(setup.parameters[table.name]) for setup in setups), default=0)
    elif isinstance(table, tree.ListOf):
        name = "this list"
        written = table
        length = len(table.items)
    else:
        return
    for position in range(min(length, EXACT_VALUES)):
        span = written.items[position].span if isinstance(written, tree.ListOf) else written.span
        yield _Mark(Gap(ENTRIES, span, f"position {position} of {name} was never used"), index, position, index)
