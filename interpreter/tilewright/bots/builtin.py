"""Who can sit in a seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from tilewright.bots import reference
from tilewright.bots.tiers import Restriction
from tilewright.engine.match import Choice, Match
from tilewright.engine.randomness import Stream, bot_stream_name, stream
from tilewright.language.bot_names import GREEDY as GREEDY
from tilewright.language.bot_names import KINDS as KINDS
from tilewright.language.bot_names import MCTS as MCTS
from tilewright.language.bot_names import RANDOM as RANDOM
from tilewright.language.bot_names import TRAINED as TRAINED
from tilewright.language.bot_names import read_bot_name
from tilewright.language.program import Program
from tilewright.language.styles import Style, check_style

if TYPE_CHECKING:
    from tilewright.native.instance import Seat
    from tilewright.native.trained.model import Model


class Bot(Protocol):
    """It holds no state, so it can play in any process. `chance` is its seat's own stream."""

    @property
    def name(self) -> str: ...

    def choose(self, match: Match, chance: Stream) -> Choice: ...


@dataclass(frozen=True)
class BuiltIn:
    """`carelessness` is the share of a greedy bot's moves that are random. Training gives a `model`."""

    name: str
    kind: str = RANDOM
    carelessness: float = 0
    playouts: int = 0
    model: "Model | None" = None
    style: Style | None = None

    @property
    def source(self) -> str | None:
        """What its name does not tell, since a style's file can be edited."""
        return f"{self.kind} {self.style.content}" if self.style else None

    @property
    def seat(self) -> "Seat":
        from tilewright.native.instance import Seat
        from tilewright.native.kernel.memory import CERTAIN

        assert self.kind != TRAINED or self.model, "training/trainer.py must seat it first"
        strength = self.playouts or round(self.carelessness * CERTAIN)
        return Seat(KINDS.index(self.kind), strength, self.model, self.style)

    def restriction(self, match: Match) -> Restriction:
        """For the decision in hand. Raises TilewrightError if its style does not fit the rules."""
        assert match.state.decision is not None
        style = check_style(self.style, match.machine.program) if self.style else None
        return Restriction(match.machine, match.state.decision.player, style)

    def choose(self, match: Match, chance: Stream) -> Choice:
        if self.kind == RANDOM:
            return reference.random_choice(match, chance, self.restriction(match))
        if choice := match.suggestion(chance):
            return choice
        if chance.below(10**6) < self.carelessness * 10**6:
            return reference.random_choice(match, chance, self.restriction(match))
        # A trained bot gets here only in a game that has outgrown native code, which it finishes as greedy would.
        playouts = self.playouts if self.kind == MCTS else 0
        return reference.considered_choice(match, chance, playouts, self.restriction(match))


def built_in(written: str, others: Sequence[str] = ()) -> BuiltIn:
    """Raises ValueError with a message for the user."""
    name = read_bot_name(written, others)
    return BuiltIn(name.text, name.kind, name.carelessness, name.playouts)


def is_trained(bot: Bot | None) -> bool:
    return isinstance(bot, BuiltIn) and bot.kind == TRAINED


def check_styles(bots: Sequence[Bot | None], program: Program) -> None:
    """Raises TilewrightError if a bot's style does not fit the rules. Play would too, but only after training."""
    for bot in bots:
        if isinstance(bot, BuiltIn) and bot.style:
            check_style(bot.style, program)


def any_thinks(bots: Sequence[Bot | None]) -> bool:
    """Whether one of them is worth native code."""
    return any(isinstance(bot, BuiltIn) and bot.kind != RANDOM for bot in bots)


def native_seats(bots: Sequence[Bot | None]) -> "list[Seat]":
    """A seat that is not a built-in bot's never asks native code for a move."""
    return [(bot if isinstance(bot, BuiltIn) else BuiltIn(RANDOM)).seat for bot in bots]


def seat_streams(seed: int, players: int) -> list[Stream]:
    return [Stream(stream(seed, bot_stream_name(seat))) for seat in range(players)]
