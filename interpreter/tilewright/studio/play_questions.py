"""The questions of the Play and Replay views."""

import math

from tilewright.studio.questions import Question, Worker

_PLAY = Worker("play", timeout=120, timeout_if_queued=math.inf)

QUESTIONS = {
    "game": Question("playing", _PLAY),
    "record": Question("playing", _PLAY),
    "keep": Question("playing", _PLAY),
}
