"""Values and moves, between the reference engine's state and a native game in the same position."""

from collections.abc import Sequence

from tilewright.engine.match import DECLINE, Choice
from tilewright.engine.state import Place, State, Value
from tilewright.language.types import FEATURE, SEGMENT, SIMPLE, Type
from tilewright.native.codegen.plan import TAGS, Plan, numbered
from tilewright.native.kernel import memory

_NO_SEGMENT = -1


class Bridge:
    """Native code numbers only the segments that are features, from 1.

    A value that native code cannot hold, such as a far square, raises Unfit.
    """

    def __init__(self, plan: Plan, state: State) -> None:
        board = state.board
        in_features = (segment for segment, root in enumerate(board.feature_of) if root in board.features)
        self.plan = plan
        self._segments = [_NO_SEGMENT, *in_features]
        self._numbers = numbered(self._segments)
        self._actions = list(plan.program.actions.values())
        self._roots = board.feature_of

    def to_native(self, value: Value, type: Type) -> int:
        if type.present == FEATURE and value is not None:
            return self._numbers[self._roots[value]]
        if type.present == SEGMENT and value is not None:
            return self._numbers[value]
        return self.plan.encode(value, type, self.plan.heap)

    def from_native(self, value: int, type: Type) -> Value:
        decoded = self.plan.decode(value, type)
        if type.present == FEATURE and decoded is not None:
            return self._roots[self._segments[decoded]]
        if type.present == SEGMENT and decoded is not None:
            return self._segments[decoded]
        return decoded

    def tagged_place(self, place: Place) -> int:
        match place:
            case ("box",):
                number = memory.BOX
            case ("player", seat):
                number = memory.FIRST_PLAYER + seat
            case ("pile", name, owner):
                number = self.plan.places[name] + (owner or 0)
            case _:
                number = self.to_native(place[1], SIMPLE[place[0]])
        return memory.TAG_COUNT * number + TAGS.get(place[0], memory.FIXED_PLACE)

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
