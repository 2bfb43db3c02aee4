"""A workshop for tile-laying games, whose rules and tiles are YAML.

The public API is `__all__`, and the results that its functions return.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# pytest imports this package in every project, for the plugin. So a name is loaded only when it is used.
# No name may be that of a subpackage, which would take its place once imported.
_HOMES = {
    "Cancelled": "api.progress",
    "Discard": "engine.state",
    "Event": "engine.state",
    "Game": "api.game",
    "IllegalMoveError": "engine.typed_moves",
    "MalformedMoveError": "engine.typed_moves",
    "Move": "api.game",
    "Problem": "reading.problems",
    "Progress": "api.progress",
    "Result": "api.results",
    "RuleError": "api.errors",
    "Rules": "api.rules",
    "TilewrightError": "reading.problems",
    "balance": "api.balancing",
    "check": "api.checking",
    "compare": "api.comparing",
    "draw_tiles": "api.drawing",
    "explain": "api.replaying",
    "import_game": "api.importing_games",
    "import_tiles": "api.importing_tiles",
    "in_language": "api.languages",
    "kit": "api.kits",
    "load": "api.rules",
    "moves": "api.replaying",
    "new_folder": "api.starting",
    "play": "api.playing",
    "replay": "api.replaying",
    "report_tiles": "api.tile_reports",
    "review": "api.reviewing",
    "rule_sheet": "api.rule_sheets",
    "schema": "api.starting",
    "simulate": "api.simulating",
    "sweep": "api.sweeping",
    "translate": "api.translating",
    "verify": "api.verifying",
}

if TYPE_CHECKING:
    from tilewright.api.balancing import balance as balance
    from tilewright.api.checking import check as check
    from tilewright.api.comparing import compare as compare
    from tilewright.api.drawing import draw_tiles as draw_tiles
    from tilewright.api.errors import RuleError as RuleError
    from tilewright.api.game import Game as Game
    from tilewright.api.game import Move as Move
    from tilewright.api.importing_games import import_game as import_game
    from tilewright.api.importing_tiles import import_tiles as import_tiles
    from tilewright.api.kits import kit as kit
    from tilewright.api.languages import in_language as in_language
    from tilewright.api.playing import play as play
    from tilewright.api.progress import Cancelled as Cancelled
    from tilewright.api.progress import Progress as Progress
    from tilewright.api.replaying import explain as explain
    from tilewright.api.replaying import moves as moves
    from tilewright.api.replaying import replay as replay
    from tilewright.api.results import Result as Result
    from tilewright.api.reviewing import review as review
    from tilewright.api.rule_sheets import rule_sheet as rule_sheet
    from tilewright.api.rules import Rules as Rules
    from tilewright.api.rules import load as load
    from tilewright.api.simulating import simulate as simulate
    from tilewright.api.starting import new_folder as new_folder
    from tilewright.api.starting import schema as schema
    from tilewright.api.sweeping import sweep as sweep
    from tilewright.api.tile_reports import report_tiles as report_tiles
    from tilewright.api.translating import translate as translate
    from tilewright.api.verifying import verify as verify
    from tilewright.engine.state import Discard as Discard
    from tilewright.engine.state import Event as Event
    from tilewright.engine.typed_moves import IllegalMoveError as IllegalMoveError
    from tilewright.engine.typed_moves import MalformedMoveError as MalformedMoveError
    from tilewright.reading.problems import Problem as Problem
    from tilewright.reading.problems import TilewrightError as TilewrightError
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
