"""The questions of the Play and Replay views."""

import math

from tilewright.studio.questions import Question, Worker

_PLAY = Worker("play", timeout=120, timeout_if_queued=math.inf)
# Apart from the game's, where a question would stop a bot's training.
_LOOK_UP = Worker("look up", timeout=20, timeout_if_queued=5, starts_early=False)
_REVIEW = Worker("review", timeout=math.inf, timeout_if_queued=0, starts_early=False)

QUESTIONS = {
    "game": Question("playing", _PLAY),
    "record": Question("playing", _PLAY),
    "keep": Question("playing", _PLAY),
    "transcript": Question("playing", _PLAY),
    "seating": Question("playing", _LOOK_UP),
    "layers": Question("playing", _LOOK_UP),
    "card": Question("playing", _LOOK_UP),
    "review": Question("playing", _REVIEW),
}
