"""The way in to `sheets`. Every command loads this, so that package is loaded only when it is asked for."""

from typing import TYPE_CHECKING

from tilewright.engine.machine import Machine
from tilewright.engine.match import laid_out
from tilewright.engine.state import State
from tilewright.language import schema
from tilewright.language.program import Program

if TYPE_CHECKING:
    from tilewright.render.sheets.model import Sheet
    from tilewright.render.sheets.teller import Teller


def teller_of(program: Program, players: int | None = None) -> "Teller":
    """For that many players, or for all."""
    from tilewright.render.sheets.teller import Teller

    machine = Machine(program)
    counts = [count for count in program.players if count == players] or program.players
    return Teller(machine, [laid_out(machine, count) for count in counts])


def card(house: "Teller", base: "Teller", base_title: str | None = None) -> "Sheet":
    from tilewright.render.sheets.card import card_of

    return card_of(house, base, house.vocabulary.title(base_title or base.program.origin.title))


def action_sentences(state: State, machine: Machine) -> dict[str, str]:
    """For the actions that have a `says` that still holds."""
    from tilewright.render.sheets.values import Values

    values = Values(machine, [state.copy()], machine.program.vocabulary)
    actions = (passage for passage in machine.program.passages if passage.section == schema.ACTIONS.name)
    return {action.name: values.sentence(action.says) for action in actions if action.says}
