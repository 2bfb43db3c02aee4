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

RANDOM, GREEDY, MCTS = KINDS = ("random", "greedy", "mcts")
_USUAL_PLAYOUTS = 1000
_MOST_PLAYOUTS = limits.PLAYOUTS


class Bot(Protocol):
    """It holds no state, so it can play in any process. `chance` is its seat's own stream."""

    @property
    def name(self) -> str: ...

    def choose(self, match: Match, chance: Stream) -> Choice: ...


@dataclass(frozen=True)
class BuiltIn:
    """`carelessness` is the share of a greedy bot's moves that are random."""

    name: str
    kind: str = RANDOM
    carelessness: float = 0
    playouts: int = 0

    @property
    def seat(self) -> "Seat":
        from tilewright.native.instance import Seat
        from tilewright.native.kernel.bots import CERTAIN

        return Seat(KINDS.index(self.kind), self.playouts or round(self.carelessness * CERTAIN))

    def choose(self, match: Match, chance: Stream) -> Choice:
        if self.kind == RANDOM:
            return reference.random_choice(match, chance)
        if choice := match.suggestion(chance):
            return choice
        if chance.below(10**6) < self.carelessness * 10**6:
            return reference.random_choice(match, chance)
        return reference.considered_choice(match, chance, self.playouts)


def built_in(written: str, others: Sequence[str] = ()) -> BuiltIn:
    """Raises ValueError with a message for the user."""
    kind, colon, number = (part.strip() for part in written.partition(":"))
    kind = fold(kind)
    if kind not in KINDS:
        raise ValueError(f"no bot is called `{kind}`; {did_you_mean(kind, [*KINDS, *others])}")
    if not colon:
        return BuiltIn(kind, kind, playouts=_USUAL_PLAYOUTS * (kind == MCTS))
    if kind == GREEDY and re.fullmatch(r"[0-9]*\.?[0-9]+", number) and float(number) <= 1:
        return BuiltIn(f"{kind}:{number}", kind, carelessness=float(number))
    if kind == MCTS and re.fullmatch(r"[0-9]{1,7}", number) and 1 <= int(number) <= _MOST_PLAYOUTS:
        return BuiltIn(f"{kind}:{number}", kind, playouts=int(number))
    takes = {RANDOM: "no number", GREEDY: "a share from 0 to 1", MCTS: f"1 to {_MOST_PLAYOUTS:,} playouts"}
    raise ValueError(f"`{kind}` takes {takes[kind]}, not `{number}`")


def any_thinks(bots: Sequence[Bot | None]) -> bool:
    """Whether one of them is worth native code."""
    return any(isinstance(bot, BuiltIn) and bot.kind != RANDOM for bot in bots)


def native_seats(bots: Sequence[Bot | None]) -> "list[Seat]":
    """A seat that is not a built-in bot's never asks native code for a move."""
    return [(bot if isinstance(bot, BuiltIn) else BuiltIn(RANDOM)).seat for bot in bots]


def seat_streams(seed: int, players: int) -> list[Stream]:
    return [Stream(stream(seed, bot_stream_name(seat))) for seat in range(players)]
