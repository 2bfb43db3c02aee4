"""What a search wants to hear of as the rules run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tilewright.language import tree
from tilewright.language.program import Claim, Program, Requirement
from tilewright.language.types import NUMBER, SYMBOL, TEXT
from tilewright.language.walking import parts_of
from tilewright.native.codegen import analysis
from tilewright.native.kernel.search.workspace import SITE_GOALS
from tilewright.reading.documents import is_builtin_file

_COMPARISONS = ("below", "at_most", "above", "at_least")


@dataclass(frozen=True)
class Probes:
    """`sites` gives the first goal of each formula, effect and routine that reports. Site 0 stands for none.

    Each of `claims` comes with the answer that is a goal, if any is. An unwanted one stops the game.
    """

    sites: Mapping[object, int] = field(default_factory=dict)
    claims: Sequence[tuple[Claim, bool | None]] = ()
    minds_regrowth: bool = False


def played_parts(*roots: object) -> Iterator[object]:
    """Each once, without what only words an explanation: native code skips that."""
    waiting = list(roots)[::-1]
    seen = dict[int, object]()
    while waiting:
        node = waiting.pop()
        is_text = isinstance(node, tree.Formula) and node.type == TEXT
        if id(node) not in seen and not is_text and not (isinstance(node, tree.Effect) and analysis.is_idle(node)):
            seen[id(node)] = node
            waiting += list(parts_of(node))[::-1]
            yield node


def played_roots(program: Program) -> tuple[object, ...]:
    """What runs once the table is laid out."""
    stages = program.setup, program.turn, program.turn_end, program.ending
    return *stages, program.actions, program.features, program.first, program.next, program.over, program.winners


def probes_for(
    program: Program, claims: Sequence[tuple[Claim, bool | None]] = (), *, minds_regrowth: bool = False
) -> Probes:
    parts = played_parts(*played_roots(program), *(claim.holds for claim, _ in claims))
    watched = dict.fromkeys(each for node in parts for each in _worth_watching(node))
    return Probes({node: SITE_GOALS * number for number, node in enumerate(watched, 1)}, claims, minds_regrowth)


def _worth_watching(node: object) -> Sequence[object]:
    """Conditions show what was covered. The numbers that are compared lead the search towards what was not."""
    values: Sequence[tree.Formula] = ()
    match node:
        case tree.If():
            return [node, *(condition for condition, _ in node.branches)]
        case tree.Conditional() | tree.Comprehension() | Requirement():
            return [node.condition] if node.condition else []
        case tree.Apply(key="item"):
            return node.arguments[1:]
        case tree.Apply(key="divide" | "remainder"):
            values = node.arguments[1:]
        case tree.Apply() if node.key in _COMPARISONS:
            values = node.arguments
        case tree.Equal():
            values = node.left, node.right
        case tree.Score():
            values = (node.points,)
    varying = [each for each in values if each.type == NUMBER and not isinstance(each, tree.Constant | tree.Parameter)]
    return [node, *varying] if isinstance(node, tree.Effect | tree.Routine) else varying


def own_symbols(*roots: object) -> list[str]:
    """Those that a designer's files name one by one."""
    named = (node for node in played_parts(*roots) if isinstance(node, tree.Constant) and node.type == SYMBOL)
    return list(dict.fromkeys(str(node.value) for node in named if not is_builtin_file(node.span.file)))
