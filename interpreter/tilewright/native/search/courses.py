"""The numbers in a course, which a rulebook and its rival share; and a course as the reference engine takes it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from tilewright.engine.board import ACROSS, Spot
from tilewright.engine.plot import Plot, Step
from tilewright.engine.state import Piece, Value
from tilewright.language.types import Type
from tilewright.native.codegen.constant_data import feature_indices
from tilewright.native.codegen.plan import Plan, numbered, square_at
from tilewright.native.kernel.memory import DECLINE, KIND_BITS, OWNER_SHIFT
from tilewright.native.kernel.search import workspace as w

_NAMED = {"tile": w.TILE, "symbol": w.SYMBOL, "terrain": w.TERRAIN, "kind": w.KIND}
_SORTS = {"square": w.SQUARE, "point": w.POINT, "rotation": w.ROTATION, "side": w.SIDE, "feature": w.FEATURE}
_SORTS |= {"segment": w.SEGMENT, "piece": w.PIECE, **_NAMED}


class Naming:
    """The first plan's numbers are kept, and the other's new names follow them."""

    def __init__(self, plans: Sequence[Plan]) -> None:
        self.plan = plans[0]
        self.width = max(w.SHORTEST_STEP, *(plan.move_size for plan in plans))
        self.ids = {sort: _common([plan.ids[sort] for plan in plans]) for sort in _NAMED}
        self.actions = _common([p.actions for p in plans])
        self.streams = _common([p.streams for p in plans])
        self._names = {sort: list(ids) for sort, ids in self.ids.items()}
        self._bags = {name: bag for plan in reversed(plans) for name, bag in plan.program.bags.items()}

    def columns(self, plan: Plan) -> dict[str, list[int]]:
        """For the fields of `GameMemory` that only a search reads."""
        program = plan.program
        common = [[self.ids[sort][name] for name in plan.ids[sort]] for sort in _NAMED]
        arguments = [action.moves.arguments for action in program.actions.values()]
        sorts = ([w.PLAIN, *(_sort(each.type) for each in listed), *[w.PLAIN] * plan.move_size] for listed in arguments)
        faces = (program.tileset.every_tile[id].face for id in plan.ids["tile"])
        printed = [index for face in faces for index in feature_indices(face, plan)]
        return {
            "common_name": [number for numbers in common for number in numbers],
            "common_names_at": [*[0] * w.TILE, *accumulate(map(len, common), initial=0)],
            "common_action": [self.actions[name] for name in plan.actions],
            "common_stream": [self.streams[name] for name in plan.streams],
            "stream_sort": [_sort(program.bags[n].item) if n in program.bags else w.PLAIN for n in plan.streams],
            "action_arguments": list(map(len, arguments)),
            "argument_sort": [sort for each in sorts for sort in each[: plan.move_size]],
            "shape_index": [w.BUILT_ON_SQUARE, w.BUILT_ON_POINT, w.BUILT_ACROSS, *printed],
        }

    def plot(self, players: int, course: Sequence[int]) -> Plot:
        actions = list(self.plan.program.actions.values())
        streams = list(self.streams)
        draws = defaultdict(list)
        steps = []
        for first, *rest in (course[at : at + self.width] for at in range(0, len(course), self.width)):
            if first == w.DRAW:
                bag = self._bags.get(streams[rest[0]])
                draws[streams[rest[0]]].append(self._names[bag.item.name][rest[1]] if bag else str(rest[1]))
            elif first == DECLINE:
                steps.append(Step(None))
            elif first >= 0:
                arguments = zip(rest, actions[first].moves.arguments, strict=False)
                steps.append(Step(actions[first].name, tuple(self._value(n, each.type) for n, each in arguments)))
        return Plot(players, {stream: tuple(drawn) for stream, drawn in draws.items()}, tuple(steps))

    def _value(self, number: int, type: Type) -> Value:
        if type.name in ("feature", "segment"):
            index = number % w.SEGMENTS + w.BUILT_ON_POINT
            return Spot(square_at(number // w.SEGMENTS), ACROSS if index == w.BUILT_ACROSS else index)
        if type.name == "piece":
            return Piece((number >> OWNER_SHIFT) - 1, self._names["kind"][number & KIND_BITS])
        return self.plan.decode(number, type)


def _sort(type: Type) -> int:
    return _SORTS.get(type.name, w.PLAIN)


def _common(numberings: Sequence[dict[str, int]]) -> dict[str, int]:
    return numbered(dict.fromkeys(name for numbering in numberings for name in numbering))
