"""The things that a player may do or leave: each action, and each kind of thing that it can choose."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tilewright.language import tree
from tilewright.language.program import Action, Argument, Program
from tilewright.language.styles import Style, Tier, check_style, written_habit
from tilewright.language.types import FEATURE, KIND, NUMBER, PIECE, SYMBOL, TERRAIN, TRUTH
from tilewright.reading.problems import TilewrightError

# An action with one choice is split by its value, if it has no more than these.
_MOST_VALUES = 6


@dataclass(frozen=True)
class Option:
    """`kind` is what is chosen, and `condition` tells such a move. The whole action has neither."""

    action: str
    kind: str = ""
    condition: str = ""

    @property
    def name(self) -> str:
        return f"{self.action} {self.kind}".strip()

    def style(self, tier: Tier, base: Style | None = None) -> Style:
        """Never or always taking it, on top of a bot's own style."""
        habit = written_habit(tier, self.action, self.condition)
        content = f"{tier.name} {self.action}: {self.condition}"
        if base is None:
            return Style(content, (habit,))
        habits = sorted((habit, *base.habits), key=lambda each: each.tier)
        return Style(f"{content} {base.content}", tuple(habits), base.values)


def options_of(program: Program) -> list[Option]:
    """Play will show that some are never on offer, or never a choice."""
    found = []
    for action in program.actions.values():
        found.append(Option(action.name))
        for option in _kinds_of(action, program):
            with suppress(TilewrightError):  # the rules give one of its words another meaning
                check_style(option.style(Tier.NEVER), program)
                found.append(option)
    return list({option.name: option for option in found}.values())


def _kinds_of(action: Action, program: Program) -> Iterator[Option]:
    arguments = action.moves.arguments
    for argument in (each for each in arguments if each.source):
        measured, kinds = _sorting(argument, program, is_alone=len(arguments) == 1)
        if len(kinds) > 1:
            yield from (Option(action.name, kind, f"{measured} == {kind}") for kind in kinds)


def _sorting(argument: Argument, program: Program, *, is_alone: bool) -> tuple[str, Sequence[str]]:
    """A formula that sorts its values into kinds, and those kinds."""
    name = argument.name
    by_type = {
        FEATURE: (f"terrain({name})", list(program.features)),
        TERRAIN: (name, list(program.tileset.terrains)),
        PIECE: (f"kind({name})", list(program.pieces)),
        KIND: (name, list(program.pieces)),
    }
    if argument.type in by_type:
        return by_type[argument.type]
    values: Sequence[str] = ()
    if argument.type == SYMBOL:
        values = list(program.tileset.symbols)
    elif argument.type == TRUTH:
        values = ["true", "false"]
    elif argument.type == NUMBER:
        values = _listed_numbers(argument.source, program)
    return name, values if is_alone and len(values) <= _MOST_VALUES else ()


def _listed_numbers(source: tree.Formula | None, program: Program) -> list[str]:
    """If they are written out, here or in a parameter."""
    match source:
        case tree.Parameter():
            return _listed_numbers(program.parameters[source.name].body, program)
        case tree.ListOf():
            return [str(item.value) for item in source.items if isinstance(item, tree.Constant)]
    return []
