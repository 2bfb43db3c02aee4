"""Who can sit in a seat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from tilewright.bots import reference
from tilewright.engine.match import Choice, Match
from tilewright.engine.randomness import Stream, bot_stream_name, stream
from tilewright.reading import limits
from tilewright.reading.words import did_you_mean, fold

if TYPE_CHECKING:
    from tilewright.native.instance import Seat
    from tilewright.native.trained.model import Model

RANDOM, GREEDY, MCTS, TRAINED = KINDS = ("random", "greedy", "mcts", "trained")
_USUAL_PLAYOUTS = 1000
_MOST_PLAYOUTS = limits.PLAYOUTS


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

    @property
    def seat(self) -> "Seat":
        from tilewright.native.instance import Seat
        from tilewright.native.kernel.memory import CERTAIN

        assert self.kind != TRAINED or self.model, "training/trainer.py must seat it first"
        return Seat(KINDS.index(self.kind), self.playouts or round(self.carelessness * CERTAIN), self.model)

    def choose(self, match: Match, chance: Stream) -> Choice:
        if self.kind == RANDOM:
            return reference.random_choice(match, chance)
        if choice := match.suggestion(chance):
            return choice
        if chance.below(10**6) < self.carelessness * 10**6:
            return reference.random_choice(match, chance)
        # A trained bot gets here only in a game that has outgrown native code, which it finishes as greedy would.
        return reference.considered_choice(match, chance, self.playouts if self.kind == MCTS else 0)


def built_in(written: str, others: Sequence[str] = ()) -> BuiltIn:
    """Raises ValueError with a message for the user."""
    kind, colon, number = (part.strip() for part in written.partition(":"))
    kind = fold(kind)
    if kind not in KINDS:
        raise ValueError(f"no bot is called `{kind}`; {did_you_mean(kind, [*KINDS, *others])}")
    if not colon:
        return BuiltIn(kind, kind, playouts=_USUAL_PLAYOUTS if kind == MCTS else 0)
    if kind == GREEDY and re.fullmatch(r"[0-9]*\.?[0-9]+", number) and float(number) <= 1:
        return BuiltIn(f"{kind}:{number}", kind, carelessness=float(number))
    if kind in (MCTS, TRAINED) and re.fullmatch(r"[0-9]{1,7}", number) and 1 <= int(number) <= _MOST_PLAYOUTS:
        return BuiltIn(f"{kind}:{number}", kind, playouts=int(number))
    takes = {RANDOM: "no number", GREEDY: "a share from 0 to 1"}.get(kind, f"1 to {_MOST_PLAYOUTS:,} playouts")
    raise ValueError(f"`{kind}` takes {takes}, not `{number}`")


def is_trained(bot: Bot | None) -> bool:
    return isinstance(bot, BuiltIn) and bot.kind == TRAINED


def any_thinks(bots: Sequence[Bot | None]) -> bool:
    """Whether one of them is worth native code."""
    return any(isinstance(bot, BuiltIn) and bot.kind != RANDOM for bot in bots)


def native_seats(bots: Sequence[Bot | None]) -> "list[Seat]":
    """A seat that is not a built-in bot's never asks native code for a move."""
    return [(bot if isinstance(bot, BuiltIn) else BuiltIn(RANDOM)).seat for bot in bots]


def seat_streams(seed: int, players: int) -> list[Stream]:
    return [Stream(stream(seed, bot_stream_name(seat))) for seat in range(players)]
