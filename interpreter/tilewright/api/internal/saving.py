"""What a front end does so that no work is lost: checking a file's name beforehand, and rescuing a game."""

from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

from tilewright.api.errors import RuleError
from tilewright.api.game import Game
from tilewright.api.internal import arguments
from tilewright.reading import endings
from tilewright.reading.cache import has_lost_writes
from tilewright.reading.problems import TilewrightError
from tilewright.reading.writing import check_writable, unused_path, write_whole
from tilewright.records.writer import record_text

_FORMATS = {"html": endings.HTML, "csv": endings.CSV, "record": endings.YAML}


def check_outputs(*, overwrite: bool, **paths: Path | None) -> None:
    """Refuses before the work is done, and not after. Each path goes by its option, which says what it will hold."""
    for option, path in paths.items():
        if path:
            check_writable(arguments.file_for(option, path, _FORMATS[option]), overwrite=overwrite)


def is_progress_kept() -> bool:
    """Whether the cache took all the trained bots and finished games that it was given."""
    return not has_lost_writes()


def rescue(game: Game | RuleError, wanted: Path | None) -> Path | str:
    """Saves a game wherever it can, and gives the file. `wanted` may be overwritten.

    If nothing can be written, it gives the text of the record.
    """
    if isinstance(game, Game):
        transcript = game._match.transcript()
        stem = "saved-game"
        notes = None
    elif game._transcript:
        transcript = game._transcript
        stem = "stopped-game"
        notes = {"shows": "a game that was stopped"}
    else:
        return game.record
    places = [wanted, unused_path(Path(), stem)]
    with suppress(OSError):  # on a full disk there is no temporary folder
        places.append(unused_path(Path(gettempdir()), stem))
    for path in filter(None, places):
        with suppress(TilewrightError):
            write_whole(path, record_text(transcript, path.parent, notes), overwrite=path is wanted)
            return path
    return record_text(transcript)
