"""Each question that the page can ask of a worker process. A module is imported when its first one comes."""

from collections.abc import Callable
from http import HTTPStatus
from importlib import import_module

from tilewright import Progress, TilewrightError
from tilewright.api.errors import ArgumentError
from tilewright.studio import design_questions, play_questions
from tilewright.studio.folder import Folder, RequestError
from tilewright.studio.request import Json, Request

_QUESTIONS = design_questions.QUESTIONS | play_questions.QUESTIONS


def answer(question: str, details: Json, folder: Folder, progress: Callable[[Progress], None]) -> Json:
    """Faults in the user's files are an answer too, under `problems`. Raises RequestError."""
    request = Request(details, folder, progress)
    module = import_module(f"{__package__}.{_QUESTIONS[question].module}")
    handle: Callable[[Request], Json] = getattr(module, question)
    try:
        return handle(request)
    except ArgumentError as error:
        fault = error.fault if error.fault.endswith(".") else f"{error.argument.capitalize()}: {error.fault}."
        raise RequestError(HTTPStatus.BAD_REQUEST, fault) from None
    except TilewrightError as error:
        return {"failed": True, "problems": request.problems(error.problems)}
