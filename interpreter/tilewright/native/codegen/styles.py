"""The seats' styles as native functions. kernel/tiers.py uses them. Styles are numbered from 1."""

from collections.abc import Sequence

from tilewright.language.program import Program
from tilewright.language.styles import CheckedStyle, Tier
from tilewright.native.codegen.emitter import Emitter
from tilewright.native.codegen.formulas import Compilation
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.kernel.tiers import DEPENDS

NO_STYLE = CheckedStyle({}, None)


def tier_table(program: Program, styles: Sequence[CheckedStyle]) -> list[int]:
    """For each action, a tier for each style, after one for no style."""
    tiers = (style.fixed_tier(action) for action in program.actions for style in (NO_STYLE, *styles))
    return [DEPENDS if tier is None else int(tier) for tier in tiers]


def write_move_tier(e: Emitter, compiler: Compilation, styles: Sequence[CheckedStyle]) -> None:
    """Of a style, and of where a move of the decider stands."""
    out = e.out
    _, chosen_style, move = out.arguments
    actions = list(compiler.plan.program.actions.values())
    tier = out.variable(int(Tier.FREE))
    done = out.label()
    for number in out.cases(chosen_style, range(1, len(styles) + 1)):
        style = styles[number - 1]
        depending = [index for index, action in enumerate(actions) if style.fixed_tier(action.name) is None]
        for index in out.cases(e.get(GameMemory.moves, move), depending):
            count = len(actions[index].moves.arguments)
            arguments = [e.get(GameMemory.moves, out.add(move, 1 + at)) for at in range(count)]
            for test in style.tests[actions[index].name]:
                otherwise = out.label()
                if test.condition:
                    condition = compiler.function(test.condition, count)
                    holds = out.call(condition, e.game, e.get(GameMemory.decider), *arguments)
                    e.leave_if_stopped()
                    out.jump_unless(holds, otherwise)
                tier.set(int(test.tier))
                out.jump(done)
                out.at(otherwise)
    out.at(done)
    e.finish(tier.get())


def write_style_value(e: Emitter, compiler: Compilation, styles: Sequence[CheckedStyle]) -> None:
    """Of a style and a player."""
    out = e.out
    _, chosen_style, player = out.arguments
    valuing = {number: style.values for number, style in enumerate(styles, 1) if style.values}
    value = out.variable(0)
    for number in out.cases(chosen_style, list(valuing)):
        value.set(out.call(compiler.function(valuing[number], 0), e.game, player))
    e.finish(value.get())
