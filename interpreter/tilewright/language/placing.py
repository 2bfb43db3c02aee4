"""What the rules are sure to ask of a tile that is laid, and of a feature that is complete.

A warning about the tiles may lean only on that. So wherever the rules are too subtle to tell, the answer is no.
"""

from collections.abc import Callable

from tilewright.language import tree
from tilewright.language.program import Action, Program
from tilewright.language.walking import everything_in


def sides_must_match(program: Program) -> bool:
    """Whether every `lay` is the only one of an action that requires `fits`."""
    outside_actions = _lays((program.setup, program.turn, program.turn_end, program.ending))
    return not outside_actions and all(map(_lays_only_what_fits, program.actions.values()))


def terrains_that_must_close(program: Program) -> list[str]:
    """Those that are complete only with no open side."""
    return [name for name, kind in program.features.items() if _implies(kind.complete.body, _says_no_side_is_open)]


def _lays(root: object) -> set[tree.Lay]:
    return {node for node in everything_in(root) if isinstance(node, tree.Lay)}


def _lays_only_what_fits(action: Action) -> bool:
    lays = _lays(action.routine)
    if len(lays) != 1:
        return not lays
    conditions = [requirement.condition for requirement in action.moves.requirements]
    for argument in action.moves.arguments:
        if isinstance(argument.source, tree.Comprehension) and argument.source.condition:
            conditions.append(argument.source.condition)
    return any(_implies(condition, _asks_fit) for condition in conditions)


def _implies(condition: tree.Formula, is_wanted: Callable[[tree.Formula], bool]) -> bool:
    """Whether the condition can hold only where a wanted part of it does."""
    match condition:
        case tree.Call():
            return _implies(condition.function.body, is_wanted)
        case tree.Conditional(otherwise=tree.Constant(value=False)):  # `and`
            return _implies(condition.condition, is_wanted) or _implies(condition.then, is_wanted)
        case tree.Conditional():
            return _implies(condition.then, is_wanted) and _implies(condition.otherwise, is_wanted)
    return is_wanted(condition)


def _asks_fit(formula: tree.Formula) -> bool:
    return isinstance(formula, tree.Apply) and formula.key == "fits"


def _says_no_side_is_open(formula: tree.Formula) -> bool:
    match formula:
        case tree.Equal(left=tree.Apply(key="open_sides"), right=tree.Constant(value=0)):
            return True
    return False
