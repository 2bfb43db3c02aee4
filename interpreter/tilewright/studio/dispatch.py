"""Each question that the page can ask of a lane. A module is imported when its first one comes."""

from collections.abc import Callable
from importlib import import_module

from tilewright.reading.problems import TilewrightError
from tilewright.studio.folder import Folder
from tilewright.studio.request import Asking, Json

_HOMES = {
    **dict.fromkeys(("check", "language"), "editing"),
    "new": "starting",
    "tiles": "art",
    **dict.fromkeys(("game", "record", "keep"), "playing"),
    **dict.fromkeys(("verify", "compare", "report"), "testing"),
}


def answer(question: str, details: Json, folder: Folder, progress: Callable[[str, float], None]) -> Json:
    """Faults in the user's files are an answer too, under `problems`. Raises Refused."""
    asking = Asking(details, folder, progress)
    handle: Callable[[Asking], Json] = getattr(import_module(f"{__package__}.{_HOMES[question]}"), question)
    try:
        return handle(asking)
    except TilewrightError as error:
        return {"failed": True, "problems": asking.problems(error.problems)}
