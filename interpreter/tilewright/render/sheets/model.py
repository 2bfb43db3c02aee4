"""A sheet of rules, before it has a format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from tilewright.engine.state import Piece, State
from tilewright.reading.problems import Problem
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.words import say
from tilewright.tileset.geometry import Square
from tilewright.tileset.model import Face

_SHORT = 600  # letters
CHAPTERS = (
    Phrase.LEGEND,
    Phrase.ADD,
    Phrase.TAKE_OUT,
    Phrase.EXAMPLE,
    Phrase.NEEDS,
    Phrase.SETUP,
    Phrase.TURN,
    Phrase.ACTIONS,
    Phrase.MOVES,
    Phrase.EVENTS,
    Phrase.SCORING,
    Phrase.END,
    Phrase.NUMBERS,
)


@dataclass(frozen=True)
class Token:
    symbol: str


@dataclass(frozen=True)
class Emblem:
    """A symbol or a terrain, as a legend shows it."""

    name: str


@dataclass(frozen=True)
class Scene:
    """The table at one moment, perhaps with a frame round one tile. Equal scenes look alike."""

    state: State = field(compare=False)
    look: object
    framed: Square | None = None


Subject = Face | Token | Emblem | Piece | Scene


@dataclass(frozen=True)
class Picture:
    """`words` stand in for it where there are no pictures."""

    subject: Subject
    caption: str = ""
    words: str = ""


@dataclass(frozen=True)
class Table:
    """Each row starts with its label. The first is the head."""

    rows: tuple[tuple[str, ...], ...]


class Change(Enum):
    NONE = auto()
    NEW = auto()
    CHANGED = auto()
    REMINDER = auto()  # unchanged, but the card needs it


@dataclass(frozen=True)
class Item:
    """One entry of the rules.

    `amount` is the part of `text` that says how many there are, or a parameter's value. `stressed` are the stretches
    of `text` that differ from the base game. `needs` are the keys of the items without which it cannot be followed,
    and `shows` those of the parameters whose values it gives. Where it could not be put into words, `gaps` tell the
    designer so, and `code` has the formulas.
    """

    chapter: Phrase
    key: str
    heading: str = ""
    text: str = ""
    conditions: tuple[str, ...] = ()
    table: Table | None = None
    pictures: tuple[Picture, ...] = ()
    amount: str = ""
    code: tuple[str, ...] = ()
    change: Change = Change.NONE
    stressed: tuple[tuple[int, int], ...] = ()
    needs: frozenset[str] = frozenset()
    shows: frozenset[str] = frozenset()
    gaps: tuple[Problem, ...] = ()
    is_shown: bool = True

    @property
    def mark(self) -> str:
        marks = {Change.NEW: Phrase.NEW, Change.CHANGED: Phrase.CHANGED, Change.REMINDER: Phrase.AS_BEFORE}
        return say(marks[self.change]) if self.change in marks else ""

    @property
    def is_reminder(self) -> bool:
        return self.change is Change.REMINDER

    @property
    def icon(self) -> Picture | None:
        """A picture that stands beside a short text, and not below it."""
        is_piece = len(self.pictures) == 1 and isinstance(self.pictures[0].subject, Piece)
        return self.pictures[0] if is_piece and not self.pictures[0].caption and len(self.text) < _SHORT else None

    @property
    def runs(self) -> Iterator[tuple[str, bool]]:
        """The text, in stretches that are stressed or not."""
        done = 0
        for start, end in self.stressed:
            yield self.text[done:start], False
            yield self.text[start:end], True
            done = end
        yield self.text[done:], False


@dataclass(frozen=True)
class Sheet:
    """A card has the title of the game that it changes as its `base`. `table` is the game laid out, for pictures."""

    title: str
    base: str | None
    preface: tuple[str, ...]
    items: tuple[Item, ...]
    table: State = field(compare=False)

    @property
    def subtitle(self) -> str:
        return say(Phrase.SUBTITLE, base=self.base) if self.base else ""

    @property
    def note(self) -> str:
        if not all(item.is_shown for item in self.items):
            return say(Phrase.DETAILS_LACKING)
        return "" if self.items or self.preface else say(Phrase.NOTHING_DIFFERS)

    @property
    def credits(self) -> str:
        """What the translations say of themselves."""
        return " ".join(self.table.setup.program.vocabulary.notes)

    @property
    def footer(self) -> str:
        return " ".join(filter(None, (say(Phrase.FOOTER), self.credits)))

    @property
    def chapters(self) -> list[tuple[str, list[Item]]]:
        shown = [item for item in self.items if item.is_shown]
        found = [(say(chapter), [item for item in shown if item.chapter is chapter]) for chapter in CHAPTERS]
        return [(title, items) for title, items in found if items]

    @property
    def gaps(self) -> tuple[Problem, ...]:
        return tuple(dict.fromkeys(gap for item in self.items for gap in item.gaps))
