"""What the checker knows at one place in a formula or effect."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Protocol

from tilewright.language import tree
from tilewright.language.book import Book, Entry, Part
from tilewright.language.builtins import Reads
from tilewright.language.namespace import Namespace
from tilewright.language.program import Bag, CounterKind, Moves, OpenPile
from tilewright.language.syntax import RESERVED, Syntax
from tilewright.language.types import UNKNOWN, Type
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span
from tilewright.reading.words import fold
from tilewright.tileset.model import TileSet


@dataclass(frozen=True)
class Local:
    slot: int
    type: Type
    changeable: bool = False


@dataclass
class StaticFrame:
    """One function or routine. `size` and `depth` are what it would have with all that it uses written out."""

    report: Report
    outer_depth: int
    slots: int = 0
    size: int = 0
    depth: int = 0
    reads: dict[Reads, Span] = field(default_factory=dict)
    slots_read: set[int] = field(default_factory=set)

    def reserve(self, number: int = 1) -> int:
        self.slots += number
        return self.slots - number


class Resolver(Protocol):
    """What checking a formula or effect asks of the rest of the rulebook.

    A name is checked where it is first used, so the checks and the declarations call each other. This is the way
    back, and `Declarations` is the one thing that provides it.
    """

    book: Book
    tileset: TileSet
    namespace: Namespace
    report: Report
    depth: int
    dice: dict[str, None]
    feature_kinds: dict[str, Entry]

    def scope(
        self, part: Part, header: Iterable[tuple[str, Type]] = (), report: Report | None = None
    ) -> "TypeScope": ...
    def parameter(self, entry: Entry, span: Span) -> tree.Function: ...
    def counter(self, entry: Entry, span: Span) -> CounterKind: ...
    def bag(self, entry: Entry, span: Span) -> Bag: ...
    def pile(self, entry: Entry) -> OpenPile: ...
    def moves(self, entry: Entry, span: Span, user: "TypeScope") -> Moves: ...
    def offer(self, action: str, span: Span, user: "TypeScope") -> None: ...
    def actions_called(self, name: Syntax) -> list[Entry]: ...
    def of_feature(self, entry: Entry, key: str, feature: tree.Formula, user: "TypeScope") -> tree.Formula: ...
    def of_player(self, setting: Entry, player: tree.Formula, user: "TypeScope") -> tree.Formula: ...
    def has_rules(self, kind: str) -> bool: ...
    def is_in_rule(self, part: Part, kind: str) -> bool: ...
    def procedure_called(self, name: Syntax) -> Entry | None: ...
    def run_step(self, step: Entry, span: Span, user: "TypeScope") -> tree.Run: ...

    def call(
        self, name: str, part: Part, arguments: Sequence[tree.Formula], span: Span, user: "TypeScope"
    ) -> tree.Formula: ...

    def run(
        self, entry: Entry | None, part: Part, arguments: Sequence[tree.Formula], span: Span, user: "TypeScope"
    ) -> tree.Run: ...

    def run_rules(
        self, kind: str, subjects: Sequence[str], variables: Mapping[str, tree.Formula], span: Span, user: "TypeScope"
    ) -> tree.Block: ...


@dataclass(frozen=True)
class TypeScope:
    """`header` holds the variables that the part was given, and that `inherited` is given too."""

    declarations: Resolver
    frame: StaticFrame
    part: Part
    header: dict[str, Local]
    locals: dict[str, Local]

    def inner(self) -> "TypeScope":
        return replace(self, locals=dict(self.locals))

    def at(self, part: Part) -> "TypeScope":
        """The same frame and header, for another part. An overlay may call the parameters by other names."""
        header = dict(zip(part.parameters, self.header.values(), strict=False)) if part.parameters else self.header
        return replace(self, part=part, header=header, locals=dict(header))

    def bind(self, name: Syntax, type: Type, *, slots: int = 1, changeable: bool = False) -> int:
        if fold(name.word) in RESERVED:
            self.fault(Code.BAD_NAME, name.span, f"`{name.word}` cannot be a name", "that word belongs to the language")
        local = self.locals[fold(name.word)] = Local(self.frame.reserve(slots), type, changeable)
        return local.slot

    def fault(self, code: Code, span: Span, fault: str, mend: str = "") -> tree.Formula:
        """Reports it, and returns a formula that fits anywhere."""
        self.frame.report.add(code, span, fault, mend)
        return unknown(span)

    def note_reads(self, reads: Reads, span: Span) -> None:
        self.frame.reads.setdefault(reads, span)

    def include(self, other: StaticFrame, span: Span) -> None:
        """Counts a use of another function or routine towards this one."""
        for reads in other.reads:
            self.note_reads(reads, span)
        self._grow(other.size, other.depth, span)

    @contextmanager
    def deeper(self, span: Span, levels: int = 1) -> Iterator[None]:
        self.declarations.depth += levels
        try:
            self._grow(1, 0, span)
            yield
        finally:
            self.declarations.depth -= levels

    def _grow(self, size: int, depth: int, span: Span) -> None:
        frame = self.frame
        reached = self.declarations.depth + depth
        frame.size += size
        frame.depth = max(frame.depth, reached - frame.outer_depth)
        written_out = "with all that it uses written out, this"
        if reached > limits.EXPANDED_NESTING:
            fault = f"{written_out} has nesting deeper than the limit of {limits.EXPANDED_NESTING}"
            self.declarations.report.stop(Code.LIMIT, span, fault)
        if frame.size > limits.EXPANDED_PARTS:
            fault = f"{written_out} has more parts than the limit of {limits.EXPANDED_PARTS:,}"
            self.declarations.report.stop(Code.LIMIT, span, fault)


def unknown(span: Span) -> tree.Formula:
    return tree.Constant(UNKNOWN, span, None)
