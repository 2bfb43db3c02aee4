"""What stacking has done to each layer."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields, is_dataclass, replace
from itertools import combinations, permutations
from pathlib import Path

from tilewright.engine.machine import Machine
from tilewright.language import tree
from tilewright.language.loader import base_of
from tilewright.language.program import Program
from tilewright.language.properties import Property
from tilewright.language.types import Type
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import RULEBOOK
from tilewright.reading.problems import Problem, Span, TilewrightError
from tilewright.records.subject import Subject
from tilewright.verification.auditor import Auditor
from tilewright.verification.budget import Budget, OutOfTime
from tilewright.verification.difference_search import Side, find_difference
from tilewright.verification.failure_search import search
from tilewright.verification.findings import Failure, Findings, Identity, failures_if_sure
from tilewright.verification.referee import IllegalGame
from tilewright.verification.saved_records import SavedRecords

_MOST_FOR_EVERY_ORDER = 3
_LESSER_BY = 8
_LESSER_FOR_A_SUBSET_BY = 2
_MOST_FOR_EVERY_SUBSET = 2
_MOST_FOR_EVERY_PAIR = 5  # each subset is compiled and searched
LAYER = "layer"


@dataclass
class StackFindings:
    """`order` is another order that plays differently, with the proof. `subsets` are by a failure's identity."""

    orders_tried: int = 0
    order: tuple[str, Failure] | None = None
    impossible_orders: list[tuple[str, Problem]] = field(default_factory=list)
    idle_layers: list[str] = field(default_factory=list)
    failing_records: list[tuple[str, Path, Problem]] = field(default_factory=list)
    subsets: dict[Identity, str] = field(default_factory=dict)


class StackCheck:
    """What the time does not allow is noted in the `findings`, and nothing is claimed of it."""

    def __init__(self, subject: Subject, saved: SavedRecords, budget: Budget, findings: Findings) -> None:
        self.subject = subject
        self.saved = saved
        self.budget = budget
        self.findings = findings
        self.layers = subject.layers
        # A whole game at the bottom stays there.
        self.fixed = int(subject.stack[0].get("extends") is None)
        self.found = StackFindings()

    def examine(self) -> StackFindings:
        failures = [each for each in self.findings.failures if each.evidence]
        for number, failure in enumerate(failures):
            self.budget.progress("Finding the layers at fault", number / len(failures))
            with self.time_allowing("failure"):
                self.found.subsets[failure.identity] = self.smallest_subset(failure)
        self.try_orders()
        for index in range(self.fixed, len(self.layers)):
            self.budget.progress("Leaving out each layer", index / len(self.layers))
            with self.time_allowing(LAYER):
                self.try_without(index)
            self.replay_records(index)
        return self.found

    @contextmanager
    def time_allowing(self, noun: str) -> Iterator[None]:
        try:
            yield
        except OutOfTime:
            self.findings.skip(noun)

    def restacked(self, layers: Sequence[str]) -> Subject:
        """Raises TilewrightError or OutOfTime."""
        if self.budget.is_past_deadline():
            raise OutOfTime
        return self.subject.restacked(layers)

    def is_another_game(self, program: Program) -> bool:
        """A house rule for either game takes its first, once the layers that chose the other are left out."""
        return program.origin.base != self.subject.program.origin.base

    def difference(self, other: Subject) -> Failure | None:
        """Raises OutOfTime."""
        if _shape(other.program) == _shape(self.subject.program):
            return None
        sides = Side("your order", self.subject.program), Side("that one", other.program)
        return next(iter(failures_if_sure(find_difference(*sides, self.budget.lesser(_LESSER_BY)))), None)

    def other_orders(self) -> Iterator[list[str]]:
        """All; or for a tall stack, the reverse and each exchange of neighbours."""
        bottom, rest = self.layers[: self.fixed], self.layers[self.fixed :]
        swaps = ((*rest[:at], rest[at + 1], rest[at], *rest[at + 2 :]) for at in range(len(rest) - 1))
        orders = permutations(rest) if len(rest) <= _MOST_FOR_EVERY_ORDER else [*swaps, rest[::-1]]
        return ([*bottom, *order] for order in orders if list(order) != rest)

    def try_orders(self) -> None:
        orders = list(self.other_orders())
        alike: list[object] = []
        for number, layers in enumerate(orders):
            self.budget.progress("Trying other orders", number / len(orders))
            with self.time_allowing("order"):
                self.try_order(layers, alike)
                self.found.orders_tried += 1
            if self.found.order:
                return

    def try_order(self, layers: Sequence[str], alike: list[object]) -> None:
        """`alike` has the shapes of the orders that were found to play as this stack does."""
        try:
            other = self.restacked(layers)
        except TilewrightError as error:
            self.found.impossible_orders.append((_name(layers), error.problems[0]))
            return
        shape = _shape(other.program)
        if shape not in alike and (difference := self.difference(other)):
            self.found.order = other.name, difference
        else:
            alike.append(shape)

    def try_without(self, index: int) -> None:
        try:
            other = self.restacked(self.layers[:index] + self.layers[index + 1 :])
        except TilewrightError:
            return
        is_still_there = _files(other) >= _files(self.subject)
        if (
            not is_still_there
            and not self.is_another_game(other.program)
            and _claims(other.program) == _claims(self.subject.program)
            and not self.difference(other)
        ):
            self.found.idle_layers.append(_name(self.layers[index : index + 1]))

    def replay_records(self, index: int) -> None:
        document = self.subject.stack[index]
        library = self.subject.library
        if document.kind != RULEBOOK or base_of([document], library)[0] is not base_of(self.subject.stack, library)[0]:
            return
        for path in self.saved.records_of([document]):
            if self.budget.is_past_deadline():
                self.findings.skip("record")
                continue
            is_sound = not self.saved.is_evidence(path) and not self.saved.fault_in(path)
            fault = self.saved.fault_in(path, "+".join(self.layers)) if is_sound else None
            if fault and fault.code != Code.IMPOSSIBLE_DRAW.label:  # that is only another deal, as with a river
                self.found.failing_records.append((document.path.stem, path, fault))

    def shows(self, layers: Sequence[str], failure: Failure) -> bool:
        try:
            program = self.restacked([*self.layers[: self.fixed], *layers]).program
        except TilewrightError:
            return False
        if self.is_another_game(program):
            return False
        assert failure.evidence is not None
        budget = replace(self.budget.lesser(_LESSER_FOR_A_SUBSET_BY), players=failure.evidence.plot.players)
        findings = Findings(budget.counts(program))
        with suppress(IllegalGame):
            findings.add(
                Auditor(Machine(program), None, budget.restarted()).failure(failure.evidence.plot)
                if findings.players
                else None
            )
        if findings.players and not findings.failures:
            search(program, budget, findings, audits=failure.name == Property.SAME_WHEN_TURNED.label)
        return any(each.identity == failure.identity for each in failures_if_sure(findings))

    def smallest_subset(self, failure: Failure) -> str:
        """Of a low stack, one layer or two, if so few will do. Else a subset from which none can be left out."""
        kept = self.layers[self.fixed :]
        largest = min(_MOST_FOR_EVERY_SUBSET, len(kept) - 1) if len(kept) <= _MOST_FOR_EVERY_PAIR else 0
        for layers in (each for size in range(1, largest + 1) for each in combinations(kept, size)):
            if self.shows(layers, failure):
                return _name([*self.layers[: self.fixed], *layers])
        for layer in list(kept):
            if len(kept) > largest + 1 and self.shows([each for each in kept if each != layer], failure):
                kept.remove(layer)
        return _name([*self.layers[: self.fixed], *kept])


def _name(layers: Sequence[str]) -> str:
    return "+".join(Path(layer).stem for layer in layers)


def _claims(program: Program) -> object:
    """What a layer can add that no game shows."""
    return (
        program.players,
        program.waived,
        {claim.name for claim in (*program.invariants, *program.reachable, *program.measures)},
    )


def _files(subject: Subject) -> set[str]:
    return set(subject.library.opened)


def _shape(program: Program) -> object:
    """Equal for programs that are written alike, wherever their lines stand."""
    numbers: dict[object, int] = {}
    known: dict[int, object] = {}

    def shape(node: object) -> object:
        if isinstance(node, Mapping):
            return tuple(sorted((name, shape(value)) for name, value in node.items()))
        if isinstance(node, tuple):
            return tuple(map(shape, node))
        if isinstance(node, Span | tree.Template):
            return None
        if not is_dataclass(node) or isinstance(node, Type):
            return repr(node)
        if id(node) not in known:
            parts = type(node).__name__, *(shape(getattr(node, each.name)) for each in fields(node))
            known[id(node)] = numbers.setdefault(parts, len(numbers))
        return known[id(node)]

    tiles = {id: (tile.count, repr(tile.face.look)) for id, tile in program.tileset.every_tile.items()}
    played = replace(program, invariants=(), reachable=(), measures=(), waived=frozenset())
    return shape(played.roots), tuple(numbers), tuple(program.features), sorted(tiles.items())
