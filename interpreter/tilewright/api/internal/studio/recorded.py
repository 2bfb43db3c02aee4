"""A record as the moves of a game in the studio."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tilewright.api.errors import ArgumentError
from tilewright.engine.machine import Machine
from tilewright.engine.match import Choice, Match
from tilewright.reading.documents import KINDS, RECORD, Document, Library, parse_document
from tilewright.reading.problems import Problem, TilewrightError
from tilewright.reading.source import make_source
from tilewright.records.files import given_name
from tilewright.records.reader import read_record
from tilewright.records.replay import replay


@dataclass(frozen=True)
class Recorded:
    """A record with each of its decisions written out, as far as it can be played. `turns` has each one's turn.

    Each of `rules` is a built-in's name or a path.
    """

    title: str
    says: str | None
    shows: str | None
    rules: Sequence[str | Path]
    parameters: Mapping[str, str]
    players: int
    names: Sequence[str]
    seed: int
    draws: Mapping[str, list[str]]
    moves: list[str]
    turns: list[int]
    unplayed: int
    problems: Sequence[Problem]


def record_document(path: Path, text: str | None, library: Library) -> Document:
    """A `text` is read as if it were that file. Raises TilewrightError."""
    if text is None:
        document = library.open(given_name(str(path)), Path(), KINDS)
    else:
        document = parse_document(make_source("record", text, library.report), path, library.report)
    if document.kind != RECORD:
        raise ArgumentError("record", "That is not a record.")
    return document


def read_recorded(document: Document, library: Library) -> Recorded:
    """Raises TilewrightError."""
    record = read_record(document, library)
    moves: list[str] = []
    turns: list[int] = []
    taken: list[Choice] = []

    class NotingMatch(Match):
        def take(self, choice: Choice) -> None:
            moves.append(self.text(choice))
            turns.append(self.state.line)
            taken.append(choice)
            super().take(choice)

    try:
        replay(record, library.report, lambda setup: NotingMatch(Machine(setup.program), setup))
        problems = library.report.problems
    except TilewrightError as error:
        problems = error.problems
    written = sum(move.action is not None for turn in record.turns for move in turn.moves)
    return Recorded(
        title=document.title,
        says=getattr(document.get("says"), "value", None),
        shows=getattr(document.get("shows"), "value", None),
        rules=record.program.origin.files,
        parameters=dict(record.program.origin.settings),
        players=record.players,
        names=record.names,
        seed=record.seed,
        draws={bag: [thing for thing, _ in drawn] for bag, drawn in record.draws.items()},
        moves=moves,
        turns=turns,
        unplayed=written - sum(choice.action is not None for choice in taken),
        problems=problems,
    )
