"""A played game, cut into the parts that are judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tilewright.engine.match import Choice, Match, start_plainly
from tilewright.engine.state import State, Value
from tilewright.engine.transcript import Answer, transcribe
from tilewright.tileset.geometry import Square


class Line(NamedTuple):
    """The answers of one turn, or its first few, and the table that they leave."""

    answers: Sequence[Answer]
    after: State

    @property
    def text(self) -> str:
        """As a record has it."""
        (line,) = transcribe(self.after, self.answers).lines
        return "; ".join(line.moves)

    def named(self, *types: str) -> list[Value]:
        """The arguments of its moves that have one of those types."""
        actions = self.after.setup.program.actions
        return [
            value
            for answer in self.answers
            if answer.action
            for value, argument in zip(answer.move, actions[answer.action].moves.arguments, strict=True)
            if argument.type.name in types and value is not None
        ]

    def squares(self) -> list[Square]:
        """Where to look: the squares that its moves name, or else the newest tile."""
        board = self.after.board
        features = (board.features[board.feature_of[each]] for each in self.named("feature"))
        segments = [*self.named("segment"), *(max(feature.segments) for feature in features)]
        squares = [*self.named("square", "point"), *(board.spots[segment].square for segment in segments)]
        return list(dict.fromkeys(squares)) or list(board.tiles)[-1:]


class Turn(NamedTuple):
    """A line of the record. `answers` are indices among all of the game's, and `after` is the table that it left."""

    number: int
    player: int
    answers: range
    after: State


@dataclass
class History:
    """`before` has the game as it stood at each of the `answers`. No turn's `after` shows the next turn's draw."""

    start: State
    answers: Sequence[Answer]
    before: list[Match] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)

    def line_of(self, turn: Turn) -> Line:
        return Line(self.answers[turn.answers.start : turn.answers.stop], turn.after)

    @property
    def keeps_tiles(self) -> bool:
        """Whether tiles wait in a hand or row from one turn to the next."""
        bags = self.start.setup.program.bags
        tables = (turn.after for turn in self.turns if not turn.after.decision)
        return any(place[0] == "pile" and place[1] not in bags for table in tables for place in table.held["tile"])


def history_of(played: Match) -> History:
    match = start_plainly(played.state.setup)
    history = History(table_after(match, 0), played.answers)
    first = 0
    for index, answer in enumerate(played.answers):
        history.before.append(match.copy())
        match.take(Choice(answer.action, answer.move))
        if match.state.line > answer.line or index == len(played.answers) - 1:
            deciders = [each.decision.player for each in played.answers[first : index + 1]]
            player = answer.active if answer.active in deciders else deciders[0]
            history.turns.append(Turn(answer.line, player, range(first, index + 1), table_after(match, answer.line)))
            first = index + 1
    return history


def table_after(match: Match, line: int) -> State:
    """Of a match that has just played that line, or part of it. Final scoring has not yet cleared the table."""
    state = match.state
    return state.at_last_line if state.line > line and state.at_last_line else state.copy()
