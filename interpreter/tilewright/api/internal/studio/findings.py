"""What the studio shows of a test's result, beyond its public members."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright.api.internal.design.canvas import filler
from tilewright.api.internal.design.design import Design, as_heading
from tilewright.api.internal.studio.art import Json, PlaceOf
from tilewright.language.vocabulary import Vocabulary
from tilewright.reading.documents import Library, is_builtin_file
from tilewright.reading.problems import TilewrightError
from tilewright.translation import Catalogue

_ = Catalogue("studio-design").gettext
pgettext = Catalogue("studio-design").pgettext

if TYPE_CHECKING:
    from tilewright.api.balancing import Balanced
    from tilewright.api.comparing import Compared
    from tilewright.api.sweeping import Swept
    from tilewright.api.tile_reports import TileReport
    from tilewright.api.verifying import Verified

# The commands' advice, as it applies to the Test view.
_ADVICE = {
    "Try --bots trained, which learn what pays later.": "Try the trained bots, which learn what pays later.",
    "Play more with --games.": "Play more games.",
    "try more --games": "try a more thorough search",
}
_CLAUSE_WITH_A_FLAG = re.compile(r"(?:^|(?<=[.?!]) |[;,] )[^.;,?!]*(?<![\w-])--[a-z][^.?!]*(?P<stop>[.?!]?)")
_QUOTED_MOVE = re.compile(r"`([^`\s]+)[^`]*`")


def without_flags(text: str) -> str:
    """Other advice that names a flag of the command line is left out."""
    for advice, plain in _ADVICE.items():
        text = text.replace(advice, plain)
    return _CLAUSE_WITH_A_FLAG.sub(lambda found: found["stop"] if found[0][0] in ";," else "", text).strip()


def sentences(texts: Collection[str]) -> list[str]:
    return list(filter(None, map(without_flags, texts)))


def verification(result: "Verified", place_of: PlaceOf) -> Json:
    """Each failure has its heading, and a picture of the board where it stops."""
    from tilewright.render.pages import data_address
    from tilewright.render.pictures.board import board_picture
    from tilewright.verification import report_text
    from tilewright.verification.findings import DIFFERENCE

    fields = result.to_dict()
    subject = result._found.subject
    is_house_rule = not subject.stack[-1].builtin_name
    inherited = {
        claim.name for claim in subject.program.invariants if is_house_rule and is_builtin_file(claim.span.file)
    }

    def placed(each: Json) -> Json:
        return {**each, **place_of(each["file"], each["line"])}

    failures = []
    for failure, told in zip(result._found.findings.failures, fields["failures"], strict=True):
        state = failure.evidence.state if failure.evidence else None
        message = without_flags(told["message"])
        is_difference = told["property"] == DIFFERENCE
        is_inherited_claim = told["property"] in inherited
        if is_difference:
            message = _difference(message)
        elif is_inherited_claim:
            claim = subject.program.vocabulary.text(told["property"])
            message = _("In the base game, {claim}. With these rules, that is not always so.", claim=claim)
        failures.append(
            {
                **placed(told),
                "heading": report_text.heading(told["property"]),
                "message": message,
                "record": failure.record and place_of(str(failure.record), 1)["file"],
                "picture": data_address(board_picture(state)) if state and state.board.tiles else None,
                "is_difference": is_difference,
                "is_inherited_claim": is_inherited_claim,
                "is_fault": not (is_difference or is_inherited_claim),
            }
        )
    may_be_meant = bool(failures) and all(each["is_inherited_claim"] for each in failures)
    return {
        "inconclusive": result.inconclusive,
        "headline": _("These rules change something that holds in the base game.") if may_be_meant else result.headline,
        "particulars": sentences(list(report_text.particulars(fields))),
        "failures": failures,
        "gaps": list(map(placed, fields["coverage"]["gaps"])) if fields["coverage"] else [],
        "reachable": list(map(placed, fields["reachable"])),
    }


def _difference(message: str) -> str:
    """Without its reason and the move's notation, which name squares. Stepping through the game shows both."""
    return _QUOTED_MOVE.sub(lambda move: f"a move of “{as_heading(move[1])}”", message.partition("; under ")[0]) + "."


def comparison(result: "Compared", folder: Path) -> Json:
    """Its page, whose records name the rules as seen from that folder, and two games to step through."""
    from tilewright.experiments import pages

    games = pages.telling_games(result._found.outcomes[0].sides[1], None)
    return {
        "verdict": sentences(result.verdict),
        "page": pages.comparison_page(result._found, folder),
        "games": [{"title": each["title"], "game": each["record"]} for each in games],
    }


def balance(result: "Balanced") -> Json:
    from tilewright.balancing import exports
    from tilewright.balancing.page import balance_page

    return {
        "verdict": sentences(exports.headlines(result._report)),
        "caveats": sentences(exports.caveats(result._report)),
        "page": balance_page(result._report),
    }


def sweep(result: "Swept", parameter: str) -> Json:
    from tilewright.experiments.pages import sweep_page

    at = pgettext("before a number's value, as in the verdicts", "at")
    setting = re.compile(rf"\b({re.escape(at)}) {re.escape(parameter)} ?= ?(-?[0-9]+)")
    verdict = [setting.sub(r"(\1 \2)", sentence) for sentence in result.verdict]
    return {"verdict": sentences(verdict), "page": sweep_page(result._found)}


def tile_report(result: "TileReport", path: str, library: Library) -> Json:
    """Each suggestion has a picture of its own, since the result is kept for longer than the page's art."""
    from tilewright.render.pages import data_address
    from tilewright.render.pictures.painter import Painter
    from tilewright.render.pictures.shapes import SIZE

    vocabulary = Vocabulary()
    with suppress(TilewrightError):  # tiles can be reported on although their rules have a fault
        vocabulary = Design(path, library).vocabulary
    painter = Painter(result._tileset)
    suggestions = []
    for each in result.figures.suggestions:
        tile, face = filler(each.closes[0], result._tileset, vocabulary)
        painter.start_picture()
        drawn = painter.canvas.document(tile["sides"], (0, 0, SIZE, SIZE), painter.tile(face))
        suggestions.append({**tile, "picture": data_address(drawn), "share": each.share})
    return {"page": result._page(), "suggestions": suggestions}
