"""How the questions that the page can ask are described. It imports no rules, so the server can load it quickly."""

from typing import NamedTuple


class Worker(NamedTuple):
    """A process that answers questions. See WorkerProcess for the time limits, in seconds, and `warm_up`."""

    name: str
    timeout: float
    timeout_if_queued: float
    warm_up: str = ""
    starts_early: bool = True


class Question(NamedTuple):
    """It is answered by the function of its own name in `module`, a module of this package."""

    module: str
    worker: Worker
