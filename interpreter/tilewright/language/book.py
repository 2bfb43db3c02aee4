"""A rulebook with all of its overlays applied: parsed, and not yet checked."""

from dataclasses import dataclass, field, replace

from tilewright.language.schema import SECTIONS, Section
from tilewright.language.syntax import Syntax
from tilewright.reading.nodes import Text
from tilewright.reading.problems import Span


@dataclass(frozen=True, eq=False)
class Layer:
    """One file's place in the stack. Defaults come before every file, and `--set` after."""

    rank: int
    ancestors: frozenset["Layer"] = frozenset()
    is_built_in: bool = False


DEFAULTS = Layer(-1)


@dataclass(frozen=True, eq=False)
class Part:
    """The value of one field. `previous` is what it replaced, which `inherited` stands for."""

    text: Text
    syntax: Syntax
    layer: Layer
    parameters: tuple[str, ...] = ()
    previous: "Part | None" = None

    @property
    def words(self) -> str:
        return " ".join(self.syntax.word.split())

    @property
    def history(self) -> list["Part"]:
        """It, and all that it replaced, the latest first."""
        return [self, *(self.previous.history if self.previous else ())]

    @property
    def span(self) -> Span:
        return self.syntax.span


Table = dict[str, "Entry"]


@dataclass(eq=False)
class Entry:
    """Something named. `span`, `layer` and `parameters` are those of the file that brought it in."""

    name: str
    span: Span
    layer: Layer
    parameters: tuple[str, ...] = ()
    label: str = ""
    parts: dict[str, Part] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)

    def words(self, key: str) -> str:
        return self.parts[key].words if key in self.parts else ""

    def table(self, section: Section) -> Table:
        return self.tables.setdefault(section.name, {})


@dataclass
class Book:
    """Tables are keyed by folded name. `removed` tells where a name that is now unknown went.

    `prefaces` are the files' own `says`. `has_gaps` is set where a whole section could not be read.
    """

    span: Span
    game: Table
    prefaces: list[Part] = field(default_factory=list)
    tables: dict[str, Table] = field(default_factory=lambda: {section.name: {} for section in SECTIONS})
    removed: dict[str, Span] = field(default_factory=dict)
    has_gaps: bool = False

    def copy(self) -> "Book":
        """One that an overlay can change, and leave this as it is."""
        tables = {name: _copied(table) for name, table in self.tables.items()}
        return Book(self.span, _copied(self.game), list(self.prefaces), tables, dict(self.removed), self.has_gaps)

    def __getitem__(self, section: Section) -> Table:
        return self.tables[section.name]


def _copied(table: Table) -> Table:
    return {
        key: replace(
            entry, parts=dict(entry.parts), tables={name: _copied(inner) for name, inner in entry.tables.items()}
        )
        for key, entry in table.items()
    }
