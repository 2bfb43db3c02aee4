"""One game played on both engines at once.

Native code has no words: it cannot read a move, explain a point or say why a move is refused. So wherever a person
sees a single game, the reference engine runs beside it, and the two are compared at every decision.
"""

from collections.abc import Callable, Iterator, Sequence

from tilewright.engine.match import Choice, Match
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Setup, State
from tilewright.language.types import ROTATION
from tilewright.native.bridge import Bridge
from tilewright.native.codegen import analysis
from tilewright.native.codegen.plan import TAGS
from tilewright.native.instance import Instance, NativeRules, Seat
from tilewright.native.kernel import bots, flow, things
from tilewright.native.kernel import memory as m
from tilewright.native.kernel.chance import seed_streams
from tilewright.native.kernel.memory import GameMemory


class Disagreement(Exception):
    """The engines differ, which is a fault in Tilewright."""


class Lockstep(Match):
    """If the game outgrows the native engine, `on_outgrown` is called, and the reference engine goes on alone."""

    def __init__(
        self,
        rules: NativeRules,
        setup: Setup,
        seats: Sequence[Seat] = (),
        on_outgrown: Callable[[], None] = lambda: None,
        *,
        compares: bool = True,
    ) -> None:
        super().__init__(rules.machine, setup, checks_invariants=compares)
        script = {bag: [thing for thing, _ in draws] for bag, draws in setup.script.items()}
        self.instance = Instance(rules, seats or [Seat()] * setup.players, script)
        self.on_outgrown, self.compares, self.is_followed = on_outgrown, compares, True
        self._begin()
        self._settle()

    def _begin(self) -> None:
        instance = self.instance
        instance.keep(flow.LOGS_POINTS)
        instance.call(flow.copy_game, instance.opening.address)
        instance.call(seed_streams, self.state.setup.seed)
        instance.call(flow.run, 0)
        self._moves: list[list[int]] = []

    def _answer(self, move: list[int]) -> None:
        self._moves.append(move)
        self.instance.game.write(GameMemory.moves, move)
        self.instance.call(flow.answer, 0)

    def _settle(self) -> None:
        if self.instance.game.get(GameMemory.status) == m.FULL:
            self.is_followed = False
            self.on_outgrown()
        elif self.compares:
            self.compare()

    def copy(self) -> Match:
        return self._alone(super().copy())

    def view(self, player: int, seed: int) -> Match:
        return self._alone(super().view(player, seed))

    def _alone(self, twin: Match) -> Match:
        assert isinstance(twin, Lockstep)
        twin.is_followed = False
        return twin

    def take(self, choice: Choice) -> None:
        move = Bridge(self.instance.plan, self.state).move(choice) if self.is_followed else None
        super().take(choice)
        if move is not None:
            self._answer(move)
            self._settle()

    def undo(self, answers: int = 1) -> None:
        super().undo(answers)
        if self.is_followed:
            kept = self._moves[: len(self.answers)]
            self._begin()
            for move in kept:
                self._answer(move)

    def ended(self, state: State) -> State:
        """Final scoring is compared where the game stands, unless it has decisions: the engines make those apart."""
        if self.is_followed and not self.finished and not analysis.can_wait(self.machine.program.ending):
            ending, instance = super().ended(self.state), self.instance
            spare = instance.games[-1]
            instance.rules.runtime.call(flow.copy_game, spare.address, instance.game.address)
            instance.rules.runtime.call(flow.end_now, spare.address)
            if spare.get(GameMemory.status) != m.FULL:
                _agree("the final scores", spare.read(GameMemory.score, 0, len(ending.scores)), ending.scores)
        return super().ended(state)

    def suggestion(self, chance: Stream) -> Choice | None:
        if not self.is_followed:
            return None
        game = self.instance.game
        game.set(GameMemory.chance, chance.state)
        at = self.instance.call(bots.choose)
        chance.state, has_stopped = game.get(GameMemory.chance) % 2**64, game.get(GameMemory.status) != m.WAITING
        game.set(GameMemory.status, m.WAITING)
        if has_stopped:
            return None
        return Bridge(self.instance.plan, self.state).choice(
            game.read(GameMemory.moves, at, at + self.instance.plan.move_size)
        )

    def compare(self) -> None:
        """Raises Disagreement."""
        game, state, plan = self.instance.game, self.state, self.instance.plan
        _agree("the state of play", game.get(GameMemory.status), m.OVER if self.finished else m.WAITING)
        _agree("the scores", game.read(GameMemory.score, 0, len(state.scores)), state.scores)
        events = [(e.player - 1, e.points, plan.rules[e.rule], plan.sites[e.file, e.line]) for e in state.events]
        _agree("the events", self.instance.logged(), [number for event in events for number in event])
        bridge = Bridge(plan, state)
        self._compare_counters(bridge)
        if state.decision is None:
            _agree("the winners", game.get(GameMemory.winners), sum(1 << winner for winner in state.winners))
            return
        player, offers, _, required, _ = state.decision
        _agree(
            "who decides", (game.get(GameMemory.decider), bool(game.get(GameMemory.is_required))), (player, required)
        )
        actions = game.read(GameMemory.slots, plan.offers_at, plan.offers_at + game.get(GameMemory.offers_used))
        _agree("the actions on offer", actions, [plan.actions[offer.action] for offer in offers])
        expected = sorted(map(bridge.move, self.choices()))
        found = sorted(bridge.move(bridge.choice(move)) for action in actions for move in self._listed(action))
        if game.get(GameMemory.status) == m.FULL:
            self._settle()
        else:
            _agree("the legal moves", found, expected)

    def _listed(self, action: int) -> Iterator[list[int]]:
        size, game = self.instance.plan.move_size, self.instance.game
        count = self.instance.call(flow.list_moves, action) if game.get(GameMemory.status) == m.WAITING else 0
        numbers = game.read(GameMemory.moves, 0, count * size)
        return (numbers[at : at + size] for at in range(0, len(numbers), size))

    def _compare_counters(self, bridge: Bridge) -> None:
        game, plan, state = self.instance.game, self.instance.plan, self.state
        changed = 0
        for (name, indices), value in state.counters.items():
            kind = plan.program.counters[name]
            numbers = [bridge.to_native(index, type) for index, type in zip(indices, kind.indices, strict=True)]
            home, key = plan.home_of(name), 0
            for position, (number, type) in enumerate(zip(numbers, kind.indices, strict=True)):
                key = (
                    key
                    if position == home
                    else key * plan.extent(type) + (number // 90 if type == ROTATION else number)
                )
            if name in plan.dense:
                found = game.get(GameMemory.slots, plan.dense[name][0] + key)
            else:
                tagged = 8 * m.BOX if home is None else 8 * numbers[home] + TAGS[kind.indices[home].name]
                found = self.instance.call(
                    things.read_counter, self.instance.call(things.find_place, tagged), plan.counters[name], key
                )
            type = kind.start.body.type
            expected = bridge.from_native(bridge.to_native(value, type), type)
            _agree(f"the counter `{name}`", bridge.from_native(found, type), expected)
            changed += value != state.setup.counter_starts[name]
        _agree("how many counters have changed", self._changed_counters(), changed)

    def _changed_counters(self) -> int:
        game, plan = self.instance.game, self.instance.plan
        starts = game.read(GameMemory.counter_start, 0, len(plan.counters))
        changed = sum(
            size - game.read(GameMemory.slots, at, at + size).count(starts[plan.counters[name]])
            for name, (at, size) in plan.dense.items()
        )
        for place in range(game.get(GameMemory.places_used) if game.get(GameMemory.entries_used) > 1 else 0):
            owner, entry = (
                game.get(GameMemory.pile_owner, 4 * place),
                game.get(GameMemory.pile_head, 4 * place + m.COUNTERS),
            )
            has_merged = (
                game.get(GameMemory.pile_manner, 4 * place + m.PIECES) == m.CLAIMING
                and game.get(GameMemory.segment_root, owner) != owner
            )
            while entry and not has_merged:
                changed += game.get(GameMemory.entry_value, entry) != starts[game.get(GameMemory.entry_counter, entry)]
                entry = game.get(GameMemory.entry_next, entry)
        return changed


def _agree(what: str, native: object, reference: object) -> None:
    if native != reference:
        raise Disagreement(
            f"the engines differ on {what}: native {str(native)[:300]}, reference {str(reference)[:300]}"
        )
