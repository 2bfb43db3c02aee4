"""Playing a record through."""

import os

from tilewright.api.game import Game
from tilewright.api.internal import arguments
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.reading.problems import Report
from tilewright.records import replay as replaying
from tilewright.records.files import open_record


def replay(record: Name, *, rules: Name | None = None, parameters: Parameters | None = None) -> Game:
    """The game where the record stops. Raises TilewrightError if a move is refused or a written score is wrong."""
    report = Report()
    other = None if rules is None else os.fspath(rules)
    read = open_record(os.fspath(record), report, other, arguments.settings(parameters))
    return Game(replaying.replay(read, report).match)
