"""A user's own bot: a Python function of the game as its player sees it, and of a random generator."""

import importlib
import inspect
import random
import runpy
import secrets
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NoReturn

from tilewright.api.game import Game
from tilewright.engine.match import Choice, Match
from tilewright.engine.randomness import Stream
from tilewright.engine.transcript import GameStopped
from tilewright.engine.typed_moves import choice_from
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span, TilewrightError, fail, problem
from tilewright.reading.words import did_you_mean

Chooser = Callable[[Game, random.Random], object]
_USUAL_FUNCTION = "choose"


def is_plugin(written: str) -> bool:
    """`FILE.py`, `FILE.py:FUNCTION` or `MODULE:FUNCTION`."""
    home, _, function = written.strip().rpartition(":")
    return written.strip().endswith(".py") or (bool(home) and function.isidentifier())


def _where(error: BaseException, home: str) -> Span:
    if isinstance(error, SyntaxError):
        return Span(error.filename or home, error.lineno or 1, error.offset or 1, 1, (error.text or "").rstrip())
    own = str(Path(__file__).parents[2])
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith((own, "<"))]
    return Span(frames[-1].filename, frames[-1].lineno or 1, 1, 1, frames[-1].line or "") if frames else Span(home)


@cache
def _load(written: str) -> Chooser:
    home, _, function = (written, "", _USUAL_FUNCTION) if written.endswith(".py") else written.rpartition(":")
    try:
        names = runpy.run_path(home) if home.endswith(".py") else vars(importlib.import_module(home))
    except Exception as error:
        fail(Code.BOT_FAILED, _where(error, home), f"the bot `{written}` cannot be loaded: {error!r}")
    if not callable(chooser := names.get(function)):
        mend = did_you_mean(function, names, f"write `def {function}(game, chance):`")
        fail(Code.BOT_FAILED, Span(home), f"`{home}` has no function `{function}`", mend)
    chosen: Chooser = chooser
    return chosen


@dataclass(frozen=True)
class Plugin:
    """It is loaded by its name, unless the `function` itself is given. Raises TilewrightError if it cannot be."""

    name: str
    function: Chooser | None = None

    def __post_init__(self) -> None:
        if self.function is None:
            _load(self.name)

    @classmethod
    def of_function(cls, function: Chooser) -> "Plugin":
        return cls(getattr(function, "__name__", type(function).__name__), function)

    @property
    def source(self) -> bytes:
        """Of the file that defines it. A function may depend on anything, so its games are never taken as known."""
        if self.function:
            return secrets.token_bytes()
        try:
            return Path(inspect.getfile(_load(self.name))).read_bytes()
        except (OSError, TypeError):
            return secrets.token_bytes()

    def choose(self, match: Match, chance: Stream) -> Choice:
        assert match.state.decision is not None
        seat = match.state.decision.player
        view = match.view(seat, chance.below(2**32))
        chooser = self.function or _load(self.name)
        match.choices()  # a rule that fails here is not the bot's fault
        try:
            move = chooser(Game(view, seat), random.Random(chance.below(2**32)))
        except Exception as error:
            self._stop(match, _where(error, self.name), f"raised {error!r}")
        try:
            return choice_from(str(move), match)
        except TilewrightError as error:
            self._stop(match, Span(self.name), f"chose badly: {error.problems[0].message}")

    def _stop(self, match: Match, span: Span, what: str) -> NoReturn:
        fault = f"turn {match.state.line}: the bot `{self.name}` {what}"
        raise GameStopped([problem(Code.BOT_FAILED, span, fault)], match.transcript()) from None
