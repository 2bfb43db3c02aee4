"""`verify`, `compare` and the tile report, for the page. None of them writes a file here."""

from typing import Any

import tilewright
from tilewright.api.internal.defaults import SAVED_FAILURES
from tilewright.api.internal.studio import findings
from tilewright.api.internal.studio.files import RECORD
from tilewright.api.internal.studio.opening import open_tiles
from tilewright.api.internal.studio.session import built_in_bot
from tilewright.studio.folder import MINE
from tilewright.studio.request import Json, Request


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
        "notices": result.notices,
        "problems": request.problems(each for each in result.problems if each.severity == "warning"),
    }


def compare(request: Request) -> Json:
    before = request.rules([request.get("against", str)])
    after = request.rules([request.get("file", str)])
    result = tilewright.compare(before, after, **_chosen(request, games=int, players=int, bots=str, skill=bool))
    request.progress(tilewright.Progress("Drawing the charts", 1))
    return {**findings.comparison(result, request.folder.root), "read": request.files_read(), "notices": result.notices}


def report(request: Request) -> Json:
    result = tilewright.report_tiles(open_tiles(request.path(), request.library()), **_chosen(request, bots=str))
    return {"page": result._page(), "read": request.files_read(), "notices": result.notices}
