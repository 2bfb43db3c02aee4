"""The tests of the Test view. None of them writes a file here."""

from typing import Any

import tilewright
from tilewright.api.internal.defaults import SAVED_FAILURES
from tilewright.api.internal.studio import findings
from tilewright.api.internal.studio.files import RECORD
from tilewright.api.internal.studio.opening import open_tiles
from tilewright.api.internal.studio.session import built_in_bot
from tilewright.api.results import Result
from tilewright.studio.folder import MINE
from tilewright.studio.request import Json, Request

_DRAWING = tilewright.Progress("Drawing the charts", 1)


def _chosen(request: Request, **types: type) -> dict[str, Any]:
    """What the page leaves out has the command's default."""
    chosen: dict[str, Any] = {
        key: request.get(key, type) for key, type in types.items() if request.details.get(key) is not None
    }
    if "bots" in chosen:
        chosen["bots"] = built_in_bot(chosen["bots"]).name
    return {**chosen, "progress": request.progress}


def _own_tests(request: Request) -> list[str]:
    """The user's records, but for the saved games, which `verify` does not run."""
    records = (str(file["id"]) for file in request.folder.listing() if file["kind"] == RECORD)
    return [id for id in records if id.startswith(f"{MINE}/") and not id.startswith(f"{MINE}/games/")]


def verify(request: Request) -> Json:
    rules = request.rules([request.get("file", str)])
    against = request.get("against", str, "")
    root = request.folder.root
    result = tilewright.verify(
        rules,
        against=request.rules([against]) if against else None,
        records=[folder for folder in (root, root / "records", root / SAVED_FAILURES) if folder.is_dir()],
        **_chosen(request, games=int),
    )
    return {
        **findings.verification(result, request.place),
        "read": request.files_read() + ([] if against else _own_tests(request)),
        "notices": findings.sentences(result.notices),
        "problems": request.problems(each for each in result.problems if each.severity == "warning"),
    }


def compare(request: Request) -> Json:
    before = request.rules([request.get("against", str)])
    after = request.rules([request.get("file", str)])
    result = tilewright.compare(before, after, **_chosen(request, games=int, players=int, bots=str, skill=bool))
    request.progress(_DRAWING)
    return {**findings.comparison(result, request.folder.root), **_about(result, request)}


def _about(result: Result, request: Request) -> Json:
    return {"read": request.files_read(), "notices": findings.sentences(result.notices)}


def balance(request: Request) -> Json:
    rules = request.rules([request.get("file", str)])
    result = tilewright.balance(rules, **_chosen(request, games=int, players=int, bots=str))
    request.progress(_DRAWING)
    return {**findings.balance(result), **_about(result, request)}


def sweep(request: Request) -> Json:
    rules = request.rules([request.get("file", str)])
    parameter = request.get("parameter", str)
    settings = _chosen(request, games=int, players=int, bots=str)
    result = tilewright.sweep(rules, {parameter: request.numbers("values")}, **settings)
    request.progress(_DRAWING)
    return {**findings.sweep(result, parameter), **_about(result, request)}


def report(request: Request) -> Json:
    result = tilewright.report_tiles(open_tiles(request.path(), request.library()), **_chosen(request, bots=str))
    return {**findings.tile_report(result, request.path(), request.library()), **_about(result, request)}
