"""Everything about a game at one moment.

At run time a player, side or feature is a number; a tile, symbol, terrain or kind is its name; a list is a tuple; and
`none` is None. The checker knows each value's type, so values carry no tag, except for places.
"""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from tilewright.engine.board import Board
from tilewright.engine.faults import Fault
from tilewright.language.program import Program
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span

Value = Any
Values = tuple[Value, ...]
# The name of its type, and which one: ("player", 0), ("feature", 7), ("pile", "hand", 0), ("pile", "tiles", None).
Place = tuple[Any, ...]
BOX: Place = ("box",)
SORTS = ("tile", "symbol", "piece")
SHARED = -1


class Piece(NamedTuple):
    owner: int
    kind: str


class Stage(Enum):
    SETUP = auto()
    TURN = auto()
    TURN_END = auto()
    ENDING = auto()
    OVER = auto()


@dataclass(frozen=True)
class Event:
    """Points that a player got: in which turn, why, and from which rule and line. Players count from 1."""

    turn: int
    player: int
    points: int
    why: str
    rule: str
    file: str
    line: int
    final: bool


@dataclass(frozen=True)
class Discard:
    """A tile that left the game, for the box. Its other fields are those of an `Event`."""

    turn: int
    player: int
    tile: str
    why: str
    rule: str
    file: str
    line: int
    final: bool


class Offered(NamedTuple):
    action: str
    given: Values


class Decision(NamedTuple):
    """`offers` holds only the actions that have a legal move; `barred` holds the rest."""

    player: int
    offers: tuple[Offered, ...]
    barred: tuple[Offered, ...]
    required: bool
    span: Span


class Skipped(NamedTuple):
    """An offer on this line that had no legal move, and so was never put to the player."""

    decision: Decision
    state: "State"


Operation = Callable[["State", "Frame"], None]


@dataclass(slots=True)
class Frame:
    """A routine part of the way through. Unlike a Python generator, it can be copied."""

    code: tuple[tuple[Operation, Span], ...]
    position: int
    slots: list[Value]
    player: int
    rule: str

    def copy(self) -> "Frame":
        return Frame(self.code, self.position, self.slots.copy(), self.player, self.rule)


@dataclass(frozen=True)
class Setup:
    """What never changes during a game. A record dictates each bag's first draws."""

    program: Program
    players: int
    seed: int
    dictated_draws: Mapping[str, tuple[tuple[str, Span], ...]] = field(default_factory=dict)
    # Asked for a draw that is not dictated, with the bag and what it could give. None leaves it to the seed.
    dealer: "Callable[[State, str, Values], str | None] | None" = None
    keeps_skipped: bool = False
    asks_every_claim: bool = False
    parameters: dict[str, Value] = field(default_factory=dict)
    counter_starts: dict[str, Value] = field(default_factory=dict)
    bag_contents: dict[str, Values] = field(default_factory=dict)
    teams: list[int] = field(default_factory=list)  # for each seat, the first seat of its team
    names: tuple[str, ...] = ()  # of the players, if they have any. No rule can see them

    def name_of(self, seat: int, unnamed: str = "player {}") -> str:
        """`unnamed` takes the seat's number, from 1."""
        return self.names[seat] if self.names else unnamed.format(seat + 1)


class State:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.board = Board(setup.program.features, setup.program.tileset.ground)
        self.held: dict[str, dict[Place, Values]] = {sort: {} for sort in SORTS}
        self.counters: dict[tuple[str, Values], Value] = {}
        self.stands: tuple[tuple[int, Piece], ...] = ()  # each piece in a feature, after its segment, sorted
        self.scores = [0] * setup.players
        self.streams: dict[str, int] = {}

        self.stage = Stage.SETUP
        self.active = 0
        self.turn_number = 0
        self.frames: list[Frame] = []
        self.decision: Decision | None = None
        self.winners: tuple[int, ...] = ()
        self.decisions = 0

        # The registers of whatever formula is being worked out.
        self.player = 0
        self.steps = 0

        # What has happened. No rule can see these.
        self.draws: dict[str, tuple[str, ...]] = {}
        self.fired: dict[str, int] = {}  # how often each rule's `if` has held
        self.events: tuple[Event, ...] = ()
        self.discards: tuple[Discard, ...] = ()
        self.line_scores: tuple[tuple[int, ...], ...] = ()
        self.line_has_decision = False
        self.skipped: tuple[Skipped, ...] = ()
        self.at_last_line: State | None = None

    def copy(self) -> "State":
        copied = copy.copy(self)
        copied.board = self.board.copy()
        copied.held = {sort: places.copy() for sort, places in self.held.items()}
        copied.counters = self.counters.copy()
        copied.scores = self.scores.copy()
        copied.streams = self.streams.copy()
        copied.draws = self.draws.copy()
        copied.fired = self.fired.copy()
        copied.frames = [frame.copy() for frame in self.frames]
        return copied

    @property
    def line(self) -> int:
        """The number of the record's line that is being played. A turn that asks for no decision takes none."""
        return len(self.line_scores) + 1

    @property
    def event_line(self) -> int:
        """The line under which points and discards are told: outside a turn, the one before."""
        is_on_a_line = self.line_has_decision or self.stage in (Stage.TURN, Stage.TURN_END)
        return self.line if is_on_a_line else self.line - 1

    @property
    def has_just_ended_a_turn(self) -> bool:
        last = self.at_last_line
        return last is not None and last.stage is Stage.TURN_END and last.decisions == self.decisions

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.STEPS:
            fault = f"the rules ran past the step budget of {limits.STEPS:,} between two decisions"
            raise Fault(Code.STEP_BUDGET, fault, "loop over less")
