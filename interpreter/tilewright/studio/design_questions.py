"""The questions of the Design and Test views."""

import math

from tilewright.studio.questions import Question, Worker

_CHECK = Worker("check", timeout=20, timeout_if_queued=3, warm_up="check")
_DRAW = Worker("draw", timeout=120, timeout_if_queued=5, warm_up="tiles")
_TEST = Worker("test", timeout=math.inf, timeout_if_queued=0, starts_early=False)

QUESTIONS = {
    "check": Question("editing", _CHECK),
    "language": Question("editing", _CHECK),
    "new": Question("starting", _CHECK),
    "tiles": Question("drawing", _DRAW),
    "verify": Question("testing", _TEST),
    "compare": Question("testing", _TEST),
    "report": Question("testing", _TEST),
}
