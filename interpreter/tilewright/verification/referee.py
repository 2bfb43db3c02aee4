"""Following a game on the reference engine, which has the last word on what it shows."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from tilewright.engine.faults import Fault
from tilewright.engine.machine import Machine
from tilewright.engine.match import Match, laid_out
from tilewright.engine.plot import Plot, objection
from tilewright.engine.state import State
from tilewright.engine.transcript import GameStopped
from tilewright.engine.wording import in_words
from tilewright.language import tree
from tilewright.language.program import Claim, Moment, Program
from tilewright.language.properties import Property
from tilewright.language.types import FEATURE, TERRAIN, TRUTH, list_of
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Problem, Span, problem, span_of
from tilewright.verification.budget import NO_HURRY, Budget
from tilewright.verification.findings import Evidence, Failure

_PROPERTIES = {
    Code.ENDLESS_GAME.label: Property.GAME_ENDS,
    Code.NO_LEGAL_MOVE.label: Property.ALWAYS_A_MOVE,
    Code.NONE_LEFT.label: Property.NOTHING_VANISHES,
}


class IllegalGame(Exception):
    """These rules do not allow the plot."""


class PropertyBroken(Exception):
    """A property that is no fault of play."""

    def __init__(self, broken: Property, span: Span, fault: str) -> None:
        self.broken = broken
        self.span = span
        self.fault = fault


def lasting_completions(program: Program) -> Iterator[Claim]:
    """For each kind: `all(COMPLETE(f) for f in features(KIND) if completed(f))`."""
    for name, kind in program.features.items() if Property.COMPLETES_ONCE not in program.waived else ():
        span = kind.complete.body.span
        it = (tree.Variable(FEATURE, span, 0),)
        features = tree.Apply(list_of(FEATURE), span, "features_of_terrain", (tree.Constant(TERRAIN, span, name),))
        tests = tree.Apply(TRUTH, span, "completed", it), tree.Call(TRUTH, span, kind.complete, it)
        every = tree.Apply(TRUTH, span, "all_true", (tree.Comprehension(list_of(TRUTH), span, 0, features, *tests),))
        if not kind.complete.is_zero:
            yield Claim(name, Moment.TURN, tree.Function(every, 1), span)


class Referee:
    """Within a long game it raises OutOfTime, once the time of its `budget` has passed."""

    def __init__(self, machine: Machine, budget: Budget = NO_HURRY) -> None:
        self.machine = machine
        self.program = machine.program
        self.budget = budget
        self.finished_games = 0
        self.completions = list(lasting_completions(self.program))
        self._things: dict[int, Counter[object]] = {}

    def start(self, plot: Plot) -> Match:
        return Match(self.machine, plot.setup(self.program))

    def inspect(self, match: Match) -> None:
        """At each decision, and at the end. Raises PropertyBroken."""
        state = match.state
        players = state.setup.players
        if players not in self._things:
            self._things[players] = _every_thing(laid_out(self.machine, players))
        if _every_thing(state) != self._things[players]:
            raise PropertyBroken(
                Property.NOTHING_VANISHES, self.program.over.body.span, "a thing has been made or destroyed"
            )
        if state.board.regrown is not None and Property.COMPLETES_ONCE not in self.program.waived:
            feature = state.board.feature_of[state.board.regrown]
            span = self.program.features[state.board.features[feature].terrain].complete.body.span
            fault = f"a tile has joined the {in_words(state, feature, FEATURE)}, which was already completed and scored"
            raise PropertyBroken(Property.COMPLETES_ONCE, span, fault)
        for claim in self.completions:
            if self._verdict(claim, match) is False:
                fault = f"a completed {claim.name} is no longer complete, and will not be scored again when it is"
                raise PropertyBroken(Property.COMPLETES_ONCE, claim.span, fault)

    def conclude(self, match: Match) -> None:
        """What `replay` asks where a record stops."""
        match.rehearse()
        if (last := match.state.at_last_line) and last.decisions == match.state.decisions:
            match.ended(last)

    def failure(self, plot: Plot) -> Failure | None:
        """The first, unless it is waived. Raises IllegalGame."""
        match = None
        state = None
        try:
            match = self.start(plot)
            for step in (*plot.steps, None):
                state = match.state  # if the next move fails, this is left as the fault found it
                self.budget.check(state.decisions)
                self.inspect(match)
                if step is None:
                    self.finished_games += match.finished
                    self.conclude(match)
                elif objection(match, step):
                    raise IllegalGame
                else:
                    match.take(step.choice(state))
        except GameStopped as stopped:
            if stopped.problems[0].code == Code.IMPOSSIBLE_DRAW.label:
                raise IllegalGame from None
            evidence = Evidence(plot, stopped.transcript, state or State(plot.setup(self.program)))
            return self._of_fault(stopped.problems[0], evidence)
        except PropertyBroken as broken:
            assert match is not None
            return self.of_property(broken, Evidence(plot, match.transcript(), match.state))
        return None

    def witness(self, plot: Plot, claim: Claim) -> Evidence | None:
        """The game up to where the claim holds."""
        try:
            match = Match(self.machine, plot.setup(self.program), checks_invariants=False)
            for step in (*plot.steps, None):
                self.budget.check(match.state.decisions)
                if self._holds(claim, match.state):
                    state = match.state.at_last_line if claim.moment is Moment.TURN else None
                    return Evidence(plot, match.transcript(), state or match.state)
                if step is None or objection(match, step):
                    break
                match.take(step.choice(match.state))
        except GameStopped:
            pass
        return None

    def _verdict(self, claim: Claim, match: Match) -> bool | None:
        with match.stopping(match.state):
            return self.machine.verdict(claim, match.state)

    def _holds(self, claim: Claim, state: State) -> bool:
        try:
            return bool(self.machine.verdict(claim, state))
        except Fault:
            return False

    def _of_fault(self, fault: Problem, evidence: Evidence) -> Failure | None:
        if fault.code == Code.INVARIANT_BROKEN.label:
            return Failure(next(c.name for c in self.program.invariants if c.span == span_of(fault)), fault, evidence)
        broken = _PROPERTIES.get(fault.code, Property.NO_RULE_FAILS)
        return None if broken in self.program.waived else Failure(broken.label, fault, evidence)

    def of_property(self, broken: PropertyBroken, evidence: Evidence) -> Failure | None:
        label = broken.broken.label
        when = f"after turn {evidence.turns}" if evidence.turns else "at the start"
        when = f"turn {evidence.turns}" if evidence.turns and evidence.transcript.lines[-1].scores is None else when
        is_ours = broken.broken in (Property.ENGINES_AGREE, Property.SAME_WHEN_REPLAYED, Property.NOTHING_VANISHES)
        mend = "this is a fault in Tilewright; please report it" if is_ours else f"if that is meant, `waive: {label}`"
        found = problem(Code.PROPERTY_BROKEN, broken.span, f"{when}: {broken.fault}", mend)
        return None if broken.broken in self.program.waived else Failure(label, found, evidence)


def _every_thing(state: State) -> Counter[object]:
    loose = (thing for held in state.held.values() for there in held.values() for thing in there)
    return Counter(chain(loose, (laid.tile.id for laid in state.board.tiles.values())))
