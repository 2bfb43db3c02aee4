"""What the studio shows of a test's result, beyond its public members."""

from pathlib import Path
from typing import TYPE_CHECKING

from tilewright.api.internal.studio.art import Json, PlaceOf

if TYPE_CHECKING:
    from tilewright.api.comparing import Compared
    from tilewright.api.verifying import Verified


def verification(result: "Verified", place_of: PlaceOf) -> Json:
    """Each failure has its heading, and a picture of the board where it stops."""
    from tilewright.render.pages import data_address
    from tilewright.render.pictures.board import board_picture
    from tilewright.verification import report_text

    fields = result.to_dict()

    def placed(each: Json) -> Json:
        return {**each, **place_of(each["file"], each["line"])}

    failures = []
    for failure, told in zip(result._found.findings.failures, fields["failures"], strict=True):
        state = failure.evidence.state if failure.evidence else None
        picture = data_address(board_picture(state)) if state and state.board.tiles else None
        record = failure.record and place_of(str(failure.record), 1)["file"]
        heading = report_text.heading(told["property"])
        failures.append({**placed(told), "heading": heading, "record": record, "picture": picture})
    return {
        "inconclusive": result.inconclusive,
        "headline": result.headline,
        "particulars": list(report_text.particulars(fields)),
        "failures": failures,
        "gaps": list(map(placed, fields["coverage"]["gaps"])) if fields["coverage"] else [],
        "reachable": list(map(placed, fields["reachable"])),
    }


def comparison(result: "Compared", folder: Path) -> Json:
    """Its page, whose records name the rules as seen from that folder, and two games to step through."""
    from tilewright.experiments import pages

    games = pages.telling_games(result._found.outcomes[0].sides[1], None)
    return {
        "verdict": result.verdict,
        "page": pages.comparison_page(result._found, folder),
        "games": [{"title": each["title"], "game": each["record"]} for each in games],
    }
