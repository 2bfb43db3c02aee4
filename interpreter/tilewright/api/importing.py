"""Turning a game that JCloisterZone saved into a record."""

from dataclasses import dataclass, field
from pathlib import Path

from tilewright.api.errors import public_errors
from tilewright.api.internal.arguments import Name
from tilewright.api.results import Result, Row
from tilewright.reading.problems import Report
from tilewright.reading.words import counted, listed
from tilewright.reading.writing import check_writable, write_whole
from tilewright.records.jcloisterzone.importer import read_save


@dataclass(frozen=True)
class ImportedGame(Result):
    """`record` is the record's text, and `file` where it was written, if anywhere. `rules` is its stack."""

    file: str | None
    rules: tuple[str, ...]
    turns: int
    scores: tuple[int, ...]
    finished: bool
    record: str = field(repr=False)

    def to_rows(self) -> list[Row]:
        """One for each player."""
        return [{"player": seat, "score": score} for seat, score in enumerate(self.scores, 1)]

    def _fields(self) -> Row:
        return {key: getattr(self, key) for key in ("file", "rules", "turns", "scores", "finished")}

    def _lines(self) -> list[str]:
        game = f"{'a whole game of ' if self.finished else ''}{counted(self.turns, 'turn')}"
        rules = listed(f"`{name}`" for name in self.rules)
        return [f"{f'Wrote {self.file}' if self.file else 'Read'}: {game}, by the rules {rules}."]


def import_game(save: Name, output: Name | None = None, *, force: bool = False) -> ImportedGame:
    """Reads a `.jcz` file, and writes its record to `output` if that is given. `force` lets it replace a file."""
    report = Report()
    with public_errors():
        if output is not None:
            check_writable(Path(output), overwrite=force)
        game = read_save(Path(save), report)
        record = game.record()
        if output is not None:
            write_whole(Path(output), record, overwrite=force)
    return ImportedGame(
        file=None if output is None else str(output),
        rules=tuple(map(str, game.rules.program.origin.files)),
        turns=len(game.match.transcript().lines),
        scores=tuple(game.match.state.scores),
        finished=game.match.finished,
        record=record,
        problems=report.problems,
    )
