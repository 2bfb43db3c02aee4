"""Values and moves, between the reference engine's state and a native game in the same position."""

from collections.abc import Sequence

from tilewright.engine.match import DECLINE, Choice
from tilewright.engine.state import State, Value
from tilewright.language.types import FEATURE, Type
from tilewright.native.codegen.plan import Plan, numbered
from tilewright.native.kernel import memory


class Bridge:
    """Native code numbers only the segments that are features, from 1."""

    def __init__(self, plan: Plan, state: State) -> None:
        self.plan, board = plan, state.board
        self._segments = [-1, *(segment for segment, root in enumerate(board.feature_of) if root in board.features)]
        self._numbers = numbered(self._segments)
        self._actions = list(plan.program.actions.values())
        self._roots = board.feature_of

    def to_native(self, value: Value, type: Type) -> int:
        if type.present == FEATURE and value is not None:
            return self._numbers[self._roots[value]]
        return self.plan.encode(value, type, self.plan.heap)

    def from_native(self, value: int, type: Type) -> Value:
        decoded = self.plan.decode(value, type)
        return self._roots[self._segments[decoded]] if type.present == FEATURE and decoded is not None else decoded

    def move(self, choice: Choice) -> list[int]:
        if choice.action is None:
            return [memory.DECLINE]
        arguments = zip(choice.move, self.plan.program.actions[choice.action].moves.arguments, strict=True)
        return [self.plan.actions[choice.action], *(self.to_native(value, each.type) for value, each in arguments)]

    def choice(self, move: Sequence[int]) -> Choice:
        if move[0] == memory.DECLINE:
            return DECLINE
        action = self._actions[move[0]]
        arguments = zip(move[1:], action.moves.arguments, strict=False)
        return Choice(action.name, tuple(self.from_native(value, each.type) for value, each in arguments))
