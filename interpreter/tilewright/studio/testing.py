"""`verify`, `compare` and the tile report, for the page. None of them writes a file here."""

from collections.abc import Callable
from contextlib import closing

import tilewright
from tilewright.bots.builtin import built_in
from tilewright.engine.match import check_players
from tilewright.experiments import comparison, pages, wording
from tilewright.experiments.experiment import Experiment
from tilewright.reading import limits
from tilewright.reading.documents import RECORD
from tilewright.reading.problems import Span
from tilewright.render.pages import data_address
from tilewright.render.pictures.board import board_picture
from tilewright.simulation.workers import WorkerPool, cores
from tilewright.studio.folder import MINE, RequestError
from tilewright.studio.request import Json, Request
from tilewright.tile_report.subject import TileSubject
from tilewright.verification import report_text, verdict
from tilewright.verification.budget import GAMES, Budget
from tilewright.verification.counterexamples import USUAL_FOLDER


def _counting(request: Request, total: int) -> Callable[[int], None]:
    done = 0

    def advance(games: int) -> None:
        nonlocal done
        done += games
        request.progress(f"Playing: {done:,} of {total:,} games", done / max(1, total))

    return advance


def _own_tests(request: Request) -> list[str]:
    """The user's records, but for the saved games, which `verify` does not run."""
    records = (str(file["id"]) for file in request.folder.listing() if file["kind"] == RECORD)
    return [id for id in records if id.startswith(f"{MINE}/") and not id.startswith(f"{MINE}/games/")]


def verify(request: Request) -> Json:
    subject = request.subject([request.get("file", str)])
    root = request.folder.root
    budget = Budget(request.number("games", 1, 10**9, GAMES), workers=cores(), progress=request.progress)
    if against := request.get("against", str, ""):
        found = verdict.verify_against(subject, request.subject([against]), budget, None)
    else:
        found = verdict.verify(subject, budget, None, record_folders=[root, root / "records", root / USUAL_FOLDER])
    fields = found.fields

    def placed(each: Json) -> Json:
        return {**each, **request.place(each["file"], each["line"])}

    return {
        "read": request.files_read() + ([] if against else _own_tests(request)),
        "inconclusive": fields["inconclusive"],
        "headline": report_text.headline(fields),
        "particulars": list(report_text.particulars(fields)),
        "failures": [
            {
                **placed(told),
                "heading": report_text.heading(told["property"]),
                "record": failure.record and request.folder.id_of(failure.record),
                "picture": evidence and evidence.state.board.tiles and data_address(board_picture(evidence.state)),
            }
            for failure, told in zip(found.findings.failures, fields["failures"], strict=True)
            for evidence in [failure.evidence]
        ],
        "gaps": list(map(placed, fields["coverage"]["gaps"])) if fields["coverage"] else [],
        "reachable": list(map(placed, fields["reachable"])),
        "problems": request.problems(each for each in found.problems if each.severity == "warning"),
    }


def compare(request: Request) -> Json:
    a, b = (request.subject([request.get(key, str)]) for key in ("against", "file"))
    players = request.number("players", 1, limits.PLAYERS, 2)
    for subject in (a, b):
        check_players(subject.program, players, Span("players"))
    try:
        bot = built_in(request.get("bots", str, "greedy"))
    except ValueError as error:
        raise RequestError(400, str(error)) from None
    experiment = Experiment(
        [bot], request.number("games", 1, limits.GAMES_IN_A_STUDY), measures_skill=request.get("skill", bool, False)
    )
    experiment.advance = _counting(request, experiment.games_for(2 * experiment.games))
    with closing(WorkerPool(cores(), starts_processes=False)) as experiment.pool:
        found = comparison.compare(a, b, [players], experiment, {})
    request.progress("Drawing the charts", 1)
    games = list(pages.telling_games(found.outcomes[0].sides[1], None))
    return {
        "read": request.files_read(),
        "verdict": wording.verdict(found),
        "page": pages.comparison_page(found, request.folder.root),
        "games": [{"title": each["title"], "game": each["record"]} for each in games],
    }


def report(request: Request) -> Json:
    subject = TileSubject.open(request.path(), None, [], request.library())
    found = tilewright.report_tiles(subject, bots="random")
    return {"read": request.files_read(), "page": found._page()}
