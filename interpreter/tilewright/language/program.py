"""A whole game, checked: what the language hands to an engine."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import IntEnum
from pathlib import Path

from tilewright.language.blame import Blame
from tilewright.language.namespace import Namespace
from tilewright.language.passage import Passage
from tilewright.language.properties import Property
from tilewright.language.translations import Translations
from tilewright.language.tree import Formula, Function, Routine
from tilewright.language.types import Type
from tilewright.language.vocabulary import Vocabulary
from tilewright.reading.problems import Problem, Span
from tilewright.tileset.model import TileSet


@dataclass(frozen=True)
class PieceKind:
    each: Function
    shared: Function


@dataclass(frozen=True)
class Bag:
    item: Type
    holds: Function
    order: Function


@dataclass(frozen=True)
class OpenPile:
    """A hand or a row. Unlike a bag, it keeps its things in the order that they came."""

    item: Type
    per_player: bool
    seen_by: str


@dataclass(frozen=True)
class CounterKind:
    indices: tuple[Type, ...]
    start: Function


@dataclass(frozen=True)
class FeatureKind:
    complete: Function


@dataclass(frozen=True)
class Argument:
    """A value that the offer gives has no `source`. `label` describes the source to a player."""

    name: str
    type: Type
    span: Span
    source: Formula | None = None
    label: str = ""


@dataclass(frozen=True)
class Requirement:
    """It is tested once the first `needs` arguments are known."""

    name: str
    span: Span
    condition: Formula
    needs: int


@dataclass(frozen=True)
class Moves:
    """Which moves an action has. Argument `i` is in slot `i`."""

    arguments: tuple[Argument, ...]
    requirements: tuple[Requirement, ...]
    slots: int

    @property
    def given(self) -> tuple[Argument, ...]:
        return tuple(argument for argument in self.arguments if argument.source is None)


@dataclass(frozen=True)
class Action:
    name: str
    moves: Moves
    routine: Routine
    is_secret: bool
    span: Span


@dataclass(frozen=True)
class Phrases:
    """An action's words in play. Each body is a `Template`. `asks` takes the given values, and the others a move."""

    asks: Function | None = None
    previews: Function | None = None
    tells: Function | None = None


class Moment(IntEnum):
    """When a claim is asked. The end counts as a decision too."""

    DECISION = 0
    TURN = 1
    END = 2


@dataclass(frozen=True, eq=False)
class Claim:
    """Or a measure. A built-in game's claims bind a house rule less than its own, as it may break them on purpose."""

    name: str
    moment: Moment
    holds: Function
    span: Span
    is_built_in: bool = False


@dataclass(frozen=True)
class Origin:
    """What a record must say to get these rules again. A file is a built-in's name or an absolute path.

    `base` is the rulebook that all the others change.
    """

    title: str
    files: tuple[str | Path, ...]
    settings: tuple[tuple[str, str], ...]
    fingerprint: str
    base: str | Path


@dataclass(frozen=True, eq=False)
class Program:
    """`parameters` come in an order in which each needs only earlier ones. `dice` are those that are rolled.

    `rules` only says where each was written: what they do is within the routines.
    """

    origin: Origin
    tileset: TileSet
    players: range
    parameters: Mapping[str, Function]
    pieces: Mapping[str, PieceKind]
    bags: Mapping[str, Bag]
    piles: Mapping[str, OpenPile]
    counters: Mapping[str, CounterKind]
    features: Mapping[str, FeatureKind]
    actions: Mapping[str, Action]
    setup: Routine
    turn: Routine
    turn_end: Routine
    ending: Routine
    team: Function
    first: Function
    next: Function
    over: Function
    winners: Function
    hint: Function
    rules: Mapping[str, Span]
    invariants: tuple[Claim, ...]
    reachable: tuple[Claim, ...]
    measures: tuple[Claim, ...]
    waived: frozenset[Property]
    dice: tuple[str, ...]
    passages: tuple[Passage, ...] = ()
    phrases: Mapping[str, Phrases] = field(default_factory=dict)
    translations: Translations = field(default_factory=Translations)
    warnings: tuple[Problem, ...] = ()
    waived_warnings: frozenset[str] = frozenset()
    blame: Blame | None = None
    namespace: Namespace | None = None
    style_formulas: tuple[Function, ...] = ()  # of the seats' styles, where those are compiled with it

    @property
    def vocabulary(self) -> Vocabulary:
        """In the current language."""
        return self.translations.vocabulary()

    @property
    def title(self) -> str:
        """For players. A record has that of the `origin`."""
        return self.vocabulary.title(self.origin.title)

    def traced(self, fault: Problem) -> Problem:
        """A fault in play. One that lies in a built-in file also names the change that may have led to it."""
        return self.blame.noted(fault) if self.blame else fault

    @property
    def roots(self) -> tuple[object, ...]:
        """Its formulas and effects are all within these."""
        words = ("passages", "phrases", "translations")
        left_out = ("tileset", "origin", *words, "warnings", "waived_warnings", "blame", "namespace")
        return tuple(getattr(self, each.name) for each in fields(self) if each.name not in left_out)
