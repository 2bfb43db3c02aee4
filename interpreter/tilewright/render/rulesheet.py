"""The way in to `sheets`: a program's rules as players read them."""

from tilewright.engine.machine import Machine
from tilewright.engine.match import laid_out
from tilewright.engine.state import State
from tilewright.language import schema
from tilewright.language.program import Program
from tilewright.render.sheets.card import card as card
from tilewright.render.sheets.teller import Teller
from tilewright.render.sheets.values import Values
from tilewright.render.sheets.words import Nouns


def teller_of(program: Program, players: int | None = None) -> Teller:
    """For that many players, or for all."""
    machine = Machine(program)
    counts = [count for count in program.players if count == players] or program.players
    return Teller(machine, [laid_out(machine, count) for count in counts])


def action_sentences(state: State, machine: Machine) -> dict[str, str]:
    """For the actions that have a `says` that still holds."""
    values = Values(machine, [state.copy()], Nouns())
    actions = (passage for passage in machine.program.passages if passage.section == schema.ACTIONS.name)
    return {action.name: values.sentence(action.says) for action in actions if action.says}
