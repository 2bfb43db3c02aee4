"""How a built-in bot is named, in a command or in a style."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tilewright.reading import limits
from tilewright.reading.words import did_you_mean, fold

RANDOM, GREEDY, MCTS, TRAINED = KINDS = ("random", "greedy", "mcts", "trained")
_USUAL_PLAYOUTS = 1000
_MOST_PLAYOUTS = limits.PLAYOUTS


class BotName(NamedTuple):
    text: str
    kind: str
    carelessness: float = 0
    playouts: int = 0


def read_bot_name(written: str, others: Sequence[str] = ()) -> BotName:
    """Raises ValueError with a message for the user. `others` are further names to suggest."""
    kind, colon, number = (part.strip() for part in written.partition(":"))
    kind = fold(kind)
    if kind not in KINDS:
        raise ValueError(f"no bot is called `{kind}`; {did_you_mean(kind, [*KINDS, *others])}")
    if not colon:
        return BotName(kind, kind, playouts=_USUAL_PLAYOUTS if kind == MCTS else 0)
    if kind == GREEDY and re.fullmatch(r"[0-9]*\.?[0-9]+", number) and float(number) <= 1:
        return BotName(f"{kind}:{number}", kind, carelessness=float(number))
    if kind in (MCTS, TRAINED) and re.fullmatch(r"[0-9]{1,7}", number) and 1 <= int(number) <= _MOST_PLAYOUTS:
        return BotName(f"{kind}:{number}", kind, playouts=int(number))
    takes = {RANDOM: "no number", GREEDY: "a share from 0 to 1"}.get(kind, f"1 to {_MOST_PLAYOUTS:,} playouts")
    raise ValueError(f"`{kind}` takes {takes}, not `{number}`")
