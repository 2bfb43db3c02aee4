"""Turning a game that JCloisterZone saved into a record."""

from dataclasses import dataclass, field
from pathlib import Path

from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments
from tilewright.api.internal.arguments import Name
from tilewright.api.results import Result, Row
from tilewright.reading import endings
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


@public_errors()
def import_game(save: Name, file: Name | None = None, *, overwrite: bool = False) -> ImportedGame:
    """Reads a `.jcz` file, and writes its record to `file` if that is given."""
    report = Report()
    if file is not None:
        check_writable(arguments.file_for("file", file, endings.YAML), overwrite=overwrite)
    game = read_save(Path(save), report)
    record = game.record()
    if file is not None:
        write_whole(Path(file), record, overwrite=overwrite)
    return ImportedGame(
        file=None if file is None else str(Path(file)),
        rules=tuple(map(str, game.rules.program.origin.files)),
        turns=len(game.match.transcript().lines),
        scores=tuple(game.match.state.scores),
        finished=game.match.finished,
        record=record,
        problems=report.problems,
    )
