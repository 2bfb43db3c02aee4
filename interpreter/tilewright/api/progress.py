"""How a long operation says what it is doing, and how it is stopped."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewright.api.results import Result


@dataclass(frozen=True)
class Progress:
    """What an operation gives its `progress` callback, in the caller's own thread.

    `share` is how much of this `stage` is done, from 0 to 1. A stage that counts games also has `done` and `total`.
    A `notice` is a sentence that the user should read, and each comes once.
    """

    stage: str
    share: float
    done: int | None = None
    total: int | None = None
    notice: str | None = None


OnProgress = Callable[[Progress], object]


class Cancelled(KeyboardInterrupt):
    """Raise it in a `progress` callback to stop the operation, just as Ctrl-C would. It then reaches the caller.

    From `simulate`, `partial` is the result of the games that were finished, if any were.
    """

    partial: "Result | None" = None
