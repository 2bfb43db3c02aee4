"""Holding a native game against the reference engine's state, part by part."""

from collections.abc import Iterator

from tilewright.engine.match import Match
from tilewright.engine.state import BOX, Decision, Values
from tilewright.language.types import PIECE, ROTATION, SEGMENT, SIMPLE, SQUARE
from tilewright.native.bridge import Bridge
from tilewright.native.codegen.formulas import SORTS
from tilewright.native.instance import Instance
from tilewright.native.kernel import flow, grid, things
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.memory import GameMemory
from tilewright.tileset.geometry import quarter_turns

_LONGEST_SHOWN = 300


class Disagreement(Exception):
    """The engines differ, which is a fault in Tilewright."""


def agree(what: str, native: object, reference: object) -> None:
    if native != reference:
        shown = f"native {str(native)[:_LONGEST_SHOWN]}, reference {str(reference)[:_LONGEST_SHOWN]}"
        raise Disagreement(f"the engines differ on {what}: {shown}")


class Agreement:
    """At one decision, or at the end."""

    def __init__(self, instance: Instance, match: Match) -> None:
        self._instance = instance
        self._game = instance.game
        self._plan = instance.plan
        self._match = match
        self._state = match.state
        self._bridge = Bridge(instance.plan, match.state)

    def check(self) -> None:
        """Raises Disagreement, or Unfit. Listing the moves may leave the native game FULL."""
        game = self._game
        state = self._state
        agree("the state of play", game.get(GameMemory.status), m.OVER if self._match.finished else m.WAITING)
        agree("the scores", game.read(GameMemory.score, 0, len(state.scores)), state.scores)
        self._check_events()
        self._check_board()
        self._check_piles()
        self._check_counters()
        if self._instance.rules.keeps["keeps_stands"]:
            self._check_stands()
        if state.decision is None:
            agree("the winners", game.get(GameMemory.winners), sum(1 << winner for winner in state.winners))
        else:
            self._check_decision(state.decision)

    def _check_events(self) -> None:
        expected = []
        for event in self._state.events:
            site = self._plan.sites[event.file, event.line]
            expected += [event.player - 1, event.points, self._plan.rules[event.rule], site]
        agree("the events", self._instance.logged(), expected)

    def _check_board(self) -> None:
        game = self._game
        cells = game.read(GameMemory.laid, 0, game.get(GameMemory.laid_used))
        found = [(game.get(GameMemory.cell_square, cell), game.get(GameMemory.cell_face, cell) - 1) for cell in cells]
        expected = []
        for square, laid in self._state.board.tiles.items():
            face = grid.face_of(self._plan.ids["tile"][laid.tile.id], laid.rotation)
            expected.append((self._bridge.to_native(square, SQUARE), face))
        agree("the tiles that are laid", found, expected)

    def _check_piles(self) -> None:
        """Each pile of the reference engine, in order; and then that no other pile holds anything."""
        for sort, places in self._state.held.items():
            for place, expected in places.items():
                number = self._instance.call(things.find_place, self._bridge.tagged_place(place))
                found = tuple(self._plan.decode(value, SIMPLE[sort]) for value in self._contents(number, sort))
                agree(f"the {sort}s in {place}", found, expected)
            piles = (m.pile_of(place, SORTS[sort]) for place in range(self._game.get(GameMemory.places_used)))
            loose = sum(self._game.get(GameMemory.pile_size, pile) for pile in piles)
            agree(f"how many {sort}s there are", loose, sum(map(len, places.values())))

    def _check_stands(self) -> None:
        game = self._game
        found = []
        for node in range(1, self._instance.nodes_used):
            if segment := game.get(GameMemory.node_segment, node):
                piece = self._plan.decode(game.get(GameMemory.node_value, node), PIECE)
                found.append((self._bridge.from_native(segment, SEGMENT), piece))
        agree("where the pieces stand", tuple(sorted(found)), self._state.stands)

    def _contents(self, place: int, sort: str) -> Iterator[int]:
        node = self._game.get(GameMemory.pile_head, m.pile_of(place, SORTS[sort]))
        while node:
            yield self._game.get(GameMemory.node_value, node)
            node = self._game.get(GameMemory.node_next, node)

    def _check_decision(self, decision: Decision) -> None:
        game = self._game
        bridge = self._bridge
        agree("who decides", game.get(GameMemory.decider), decision.player)
        agree("whether they must", bool(game.get(GameMemory.is_required)), decision.required)
        offers_at = self._plan.offers_at
        actions = game.read(GameMemory.slots, offers_at, offers_at + game.get(GameMemory.offers_used))
        agree("the actions on offer", actions, [self._plan.actions[offer.action] for offer in decision.offers])
        expected = sorted(map(bridge.move, self._match.choices()))
        found = sorted(bridge.move(bridge.choice(move)) for action in actions for move in self._listed(action))
        if game.get(GameMemory.status) != m.FULL:
            agree("the legal moves", found, expected)

    def _listed(self, action: int) -> list[list[int]]:
        if self._game.get(GameMemory.status) != m.WAITING:
            return []
        size = self._plan.move_size
        count = self._instance.call(flow.list_moves, action)
        numbers = self._game.read(GameMemory.moves, 0, count * size)
        return [numbers[at : at + size] for at in range(0, len(numbers), size)]

    def _check_counters(self) -> None:
        bridge = self._bridge
        changed = 0
        for (name, indices), value in self._state.counters.items():
            type = self._plan.program.counters[name].start.body.type
            expected = bridge.from_native(bridge.to_native(value, type), type)  # a feature may have merged
            agree(f"the counter `{name}`", bridge.from_native(self._counter(name, indices), type), expected)
            changed += value != self._state.setup.counter_starts[name]
        agree("how many counters have changed", self._changed_counters(), changed)

    def _counter(self, name: str, indices: Values) -> int:
        """Looks it up as `Scope.counter` does."""
        plan = self._plan
        home = plan.home_of(name)
        place = BOX
        key = 0
        for position, (index, type) in enumerate(zip(indices, plan.program.counters[name].indices, strict=True)):
            if position == home:
                place = (type.name, index)
            else:
                number = quarter_turns(index) if type == ROTATION else self._bridge.to_native(index, type)
                key = key * plan.extent(type) + number
        if name in plan.dense:
            first_slot, _ = plan.dense[name]
            return self._game.get(GameMemory.slots, first_slot + key)
        number = self._instance.call(things.find_place, self._bridge.tagged_place(place))
        return self._instance.call(things.read_counter, number, plan.counters[name], key)

    def _changed_counters(self) -> int:
        game = self._game
        plan = self._plan
        starts = game.read(GameMemory.counter_start, 0, len(plan.counters))
        changed = 0
        for name, (first_slot, size) in plan.dense.items():
            values = game.read(GameMemory.slots, first_slot, first_slot + size)
            changed += size - values.count(starts[plan.counters[name]])
        for entry in self._entries():
            changed += game.get(GameMemory.entry_value, entry) != starts[game.get(GameMemory.entry_counter, entry)]
        return changed

    def _entries(self) -> Iterator[int]:
        """Of the counters that are kept for places, but not for features that have joined others."""
        game = self._game
        if game.get(GameMemory.entries_used) == 1:
            return
        for place in range(game.get(GameMemory.places_used)):
            owner = game.get(GameMemory.pile_owner, m.pile_of(place, m.PIECES))
            is_feature = game.get(GameMemory.pile_manner, m.pile_of(place, m.PIECES)) == m.CLAIMING
            if is_feature and game.get(GameMemory.segment_place, game.get(GameMemory.segment_root, owner)) != place:
                continue
            entry = game.get(GameMemory.pile_head, m.pile_of(place, m.COUNTERS))
            while entry:
                yield entry
                entry = game.get(GameMemory.entry_next, entry)
