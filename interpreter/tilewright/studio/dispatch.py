"""Each question that the page can ask of a worker process. A module is imported when its first one comes."""

from collections.abc import Callable
from http import HTTPStatus
from importlib import import_module

from tilewright import Progress, TilewrightError
from tilewright.api.errors import ArgumentError
from tilewright.studio.folder import Folder, RequestError
from tilewright.studio.request import Json, Request

_MODULE_OF = {
    **dict.fromkeys(("check", "language"), "editing"),
    "new": "starting",
    "tiles": "drawing",
    **dict.fromkeys(("game", "record", "keep"), "playing"),
    **dict.fromkeys(("verify", "compare", "report"), "testing"),
}


def answer(question: str, details: Json, folder: Folder, progress: Callable[[Progress], None]) -> Json:
    """Faults in the user's files are an answer too, under `problems`. Raises RequestError."""
    request = Request(details, folder, progress)
    handle: Callable[[Request], Json] = getattr(import_module(f"{__package__}.{_MODULE_OF[question]}"), question)
    try:
        return handle(request)
    except ArgumentError as error:
        fault = error.fault if error.fault.endswith(".") else f"{error.argument.capitalize()}: {error.fault}."
        raise RequestError(HTTPStatus.BAD_REQUEST, fault) from None
    except TilewrightError as error:
        return {"failed": True, "problems": request.problems(error.problems)}
