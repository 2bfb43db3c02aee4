"""The kit, for the page to offer as a download."""

import base64

import tilewright
from tilewright.studio.request import Json, Request


def kit(request: Request) -> Json:
    rules = request.rules([request.get("file", str)])
    made = tilewright.kit(rules, paper=request.get("paper", str, "a4"), backs=request.get("backs", bool, False))
    return {"pdf": base64.b64encode(made.pdf).decode(), "problems": request.problems(made.problems)}
