"""Checked formulas and effects: every name resolved, every type known, every variable a numbered slot.

An engine compiles these and needs nothing else of the language. Nothing here is recursive, so each function and routine
can have one fixed frame.
"""

from dataclasses import dataclass

from tilewright.language.types import Type
from tilewright.reading.problems import Span


@dataclass(frozen=True, eq=False)
class Formula:
    type: Type
    span: Span


@dataclass(frozen=True, eq=False)
class Function:
    """Its arguments are in the first of its `slots`. Only a definition has a `name`."""

    body: Formula
    slots: int
    name: str = ""

    @property
    def is_zero(self) -> bool:
        """Whether it is written as plain `0` or `false`."""
        return isinstance(self.body, Constant) and not self.body.value


@dataclass(frozen=True, eq=False)
class Constant(Formula):
    value: object


@dataclass(frozen=True, eq=False)
class Variable(Formula):
    slot: int


@dataclass(frozen=True, eq=False)
class Parameter(Formula):
    name: str


@dataclass(frozen=True, eq=False)
class Counter(Formula):
    name: str
    indices: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class Pile(Formula):
    name: str
    owner: Formula | None


@dataclass(frozen=True, eq=False)
class Apply(Formula):
    """A built-in, by its key."""

    key: str
    arguments: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class Call(Formula):
    function: Function
    arguments: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class Convert(Formula):
    """A place as its contents, something as a place, or a number as a rotation."""

    value: Formula


@dataclass(frozen=True, eq=False)
class Present(Formula):
    """Stops the game if the value is `none`."""

    value: Formula


@dataclass(frozen=True, eq=False)
class Equal(Formula):
    left: Formula
    right: Formula


@dataclass(frozen=True, eq=False)
class Not(Formula):
    value: Formula


@dataclass(frozen=True, eq=False)
class Conditional(Formula):
    """Also `and` and `or`."""

    condition: Formula
    then: Formula
    otherwise: Formula


@dataclass(frozen=True, eq=False)
class ListOf(Formula):
    items: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class Comprehension(Formula):
    """With `flatten`, `element` is the comprehension of the next `for`, and its items are joined."""

    slot: int
    source: Formula
    condition: Formula | None
    element: Formula
    flatten: bool = False


@dataclass(frozen=True, eq=False)
class Template(Formula):
    """Text for an explanation. It has no effect on the game, so an engine may skip it.

    A translation is found by how it was `written`.
    """

    parts: tuple[Formula, ...]
    written: str = ""


@dataclass(frozen=True, eq=False)
class Offer:
    action: str
    given: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class Can(Formula):
    offers: tuple[Offer, ...]
    player: Formula


@dataclass(frozen=True, eq=False)
class Effect:
    span: Span


Block = tuple[Effect, ...]


@dataclass(frozen=True, eq=False)
class Routine:
    """A step, rule, action or procedure. Points go under the innermost `name`; a procedure has none."""

    name: str | None
    body: Block
    slots: int
    is_rule: bool = False


@dataclass(frozen=True, eq=False)
class Assign(Effect):
    slot: int
    value: Formula


@dataclass(frozen=True, eq=False)
class SetCounter(Effect):
    counter: Counter
    value: Formula


@dataclass(frozen=True, eq=False)
class Score(Effect):
    player: Formula
    points: Formula
    why: Formula


@dataclass(frozen=True, eq=False)
class Decide(Effect):
    player: Formula
    offers: tuple[Offer, ...]
    required: bool


@dataclass(frozen=True, eq=False)
class Transfer(Effect):
    """`move`: one thing; or, where `what` is a list, all that match; or, with no `what`, everything.

    `why` explains the tiles that it discards. For one piece, `source` or `target` may be a segment and not a place.
    """

    what: Formula | None
    source: Formula
    target: Formula
    why: Formula


@dataclass(frozen=True, eq=False)
class Draw(Effect):
    item: Type
    number: Formula
    source: Formula
    target: Formula


@dataclass(frozen=True, eq=False)
class Lay(Effect):
    tile: Formula
    source: Formula
    square: Formula
    rotation: Formula


@dataclass(frozen=True, eq=False)
class Lift(Effect):
    """Takes the tile on `square` off the table, to `target`. `why` explains a discard."""

    square: Formula
    target: Formula
    why: Formula


@dataclass(frozen=True, eq=False)
class Build(Effect):
    terrain: str
    where: Formula
    slot: int


@dataclass(frozen=True, eq=False)
class BuildAcross(Build):
    """A path over the tile on the square `where`, from `side` to the opposite one."""

    side: Formula


@dataclass(frozen=True, eq=False)
class Join(Effect):
    """Each side is a segment, or a feature, which stands for its oldest segment."""

    one: Formula
    other: Formula


@dataclass(frozen=True, eq=False)
class Roll(Effect):
    """`die` is a parameter that lists numbers."""

    die: str
    slot: int


@dataclass(frozen=True, eq=False)
class MarkCompleted(Effect):
    """Marks the features that are now complete, and leaves their list in `slot`."""

    slot: int


@dataclass(frozen=True, eq=False)
class EndTurn(Effect):
    pass


@dataclass(frozen=True, eq=False)
class Run(Effect):
    routine: Routine
    arguments: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class If(Effect):
    """The first branch whose condition holds."""

    branches: tuple[tuple[Formula, Block], ...]


SLOTS_OF_A_LOOP = 3  # the item, the list and the position


@dataclass(frozen=True, eq=False)
class For(Effect):
    """Uses `SLOTS_OF_A_LOOP` slots from `slot`."""

    slot: int
    source: Formula
    body: Block


@dataclass(frozen=True, eq=False)
class Repeat(Effect):
    """`slot` holds the passes that are left."""

    slot: int
    times: Formula
    until: Formula
    body: Block
