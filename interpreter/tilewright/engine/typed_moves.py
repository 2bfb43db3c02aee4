"""A single move typed for the decision at hand, as a person or a program gives it."""

from tilewright.engine.match import DECLINE, Choice, Match
from tilewright.engine.notation import WrittenMove, read_move
from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import TilewrightError, problem
from tilewright.reading.words import listed


class MalformedMoveError(TilewrightError):
    """The text is not a move of any action."""


class IllegalMoveError(TilewrightError):
    """The rules do not allow the move now."""


def choice_from(text: str, match: Match) -> Choice:
    """A move with no mark is that of whoever must decide."""
    try:
        written = read_move(loose_text("move", text), match.machine.program, match.state.setup.players)
    except TilewrightError as error:
        raise MalformedMoveError(error.problems) from None
    verdict = _verdict(written, match)
    if isinstance(verdict, str):
        raise IllegalMoveError([problem(Code.ILLEGAL_MOVE, written.span, f"`{written.text}` is refused: {verdict}")])
    return verdict


def _verdict(written: WrittenMove, match: Match) -> Choice | str:
    decision = match.state.decision
    if decision is None:
        return "the game is over"
    offered = listed((f"`{offer.action}`" for offer in decision.offers), "or")
    duty = f"{match.state.setup.name_of(decision.player)} {'must' if decision.required else 'may'} {offered}"
    if written.player not in (None, decision.player):
        return f"it is not that player's decision; {duty}"
    if written.action is None:
        return duty if decision.required else DECLINE
    verdict = match.judge(written, decision, match.state)
    if verdict is None:
        return f"`{written.action}` is not on offer; {duty}"
    return verdict if isinstance(verdict, Choice) else verdict.reason
