"""The questions of the Home, Design, Test and Manual views."""

import math

from tilewright.studio.questions import Question, Worker

# The editor's faults have a process nearly to themselves, so that they never wait for a form or a picture.
_CHECK = Worker("check", timeout=20, timeout_if_queued=3, warm_up="check")
_DRAW = Worker("draw", timeout=120, timeout_if_queued=20, warm_up="tiles")
_TEST = Worker("test", timeout=math.inf, timeout_if_queued=0, starts_early=False)

QUESTIONS = {
    **dict.fromkeys(("check", "language", "manual"), Question("editing", _CHECK)),
    "kit": Question("printing", _DRAW),
    "new": Question("starting", _DRAW),
    **dict.fromkeys(("rename", "duplicate", "users", "delete", "restore"), Question("filing", _DRAW)),
    **dict.fromkeys(("form", "offers", "stack", "change"), Question("designing", _DRAW)),
    **dict.fromkeys(("tiles", "paint", "icons", "icon", "cards", "pictures"), Question("drawing", _DRAW)),
    **dict.fromkeys(("verify", "compare", "balance", "sweep", "report"), Question("testing", _TEST)),
}
