"""What the commands print. Text from a file passes through `printable`, and never through markup."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from tempfile import gettempdir
from typing import TYPE_CHECKING

import typer

from tilewright.engine.state import Discard, Event
from tilewright.engine.transcript import GameStopped, Transcript
from tilewright.reading.commands import command_line
from tilewright.reading.problems import Problem, TilewrightError, printable
from tilewright.reading.shortages import naming_shortages
from tilewright.reading.words import listed
from tilewright.reading.writing import unused_path, write_whole
from tilewright.records.writer import record_text

if TYPE_CHECKING:
    from rich.progress import Progress


def say(line: str = "", *, aside: bool = False) -> None:
    typer.echo(printable(line), err=aside)


def tell(note: str) -> None:
    say(note, aside=True)


def show_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        heading, _, rest = str(problem).partition("\n")
        typer.secho(heading, fg="red" if problem.severity == "error" else "yellow", bold=True, err=True)
        typer.echo(rest + "\n", err=True)


def show_json(fields: Mapping[str, object], problems: Iterable[Problem]) -> None:
    keys = ("severity", "code", "file", "line", "column", "message")
    typer.echo(json.dumps({**fields, "problems": [{key: getattr(p, key) for key in keys} for p in problems]}))


def show_failure(error: TilewrightError, as_json: bool, **fields: object) -> None:
    if as_json:
        show_json(fields, error.problems)
    else:
        show_problems(error.problems)


@contextmanager
def exiting_on_faults(as_json: bool, record: Path | None = None, **fields: object) -> Iterator[None]:
    """A game that a rule stopped is saved, to `record` if one was asked for."""
    try:
        with naming_shortages():
            yield
    except GameStopped as stopped:
        path = rescue(stopped.transcript, record, "stopped-game", {"shows": "a game that was stopped"})
        show_failure(stopped, as_json, record=path and str(path))
        if path and not as_json:
            say(f"To see it again: {command_line('replay', path)}", aside=True)
        raise typer.Exit(1) from None
    except TilewrightError as error:
        show_failure(error, as_json, **fields)
        raise typer.Exit(1) from None


def rescue(
    transcript: Transcript, wanted: Path | None, stem: str, notes: Mapping[str, str] | None = None
) -> Path | None:
    """Saves a game wherever it can. `wanted` may be overwritten. Failing that, the record is printed."""
    places = [wanted, unused_path(Path(), stem)]
    with suppress(OSError):  # on a full disk there is no temporary folder
        places.append(unused_path(Path(gettempdir()), stem))
    for path in filter(None, places):
        try:
            write_whole(path, record_text(transcript, path.parent, notes), overwrite=path is wanted)
        except TilewrightError:
            continue
        return path
    typer.echo(record_text(transcript), err=True)
    return None


def write_picture(path: Path, svg: str, *, overwrite: bool) -> None:
    from tilewright.render.pictures.raster import as_png

    write_whole(path, as_png(svg) if path.suffix.lower() == ".png" else svg, overwrite=overwrite)


def _progress(*, counts: bool) -> "Progress":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = list(Progress.get_default_columns())
    if counts:
        columns.append(MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that takes how many more games are done."""
    with _progress(counts=True) as progress:
        yield partial(progress.advance, progress.add_task("Playing", total=total))


@contextmanager
def stages() -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes what is being done, and the share of it that is."""
    with _progress(counts=False) as progress:
        task = progress.add_task("Starting", total=1)
        yield lambda stage, share: progress.update(task, description=stage, completed=share)


def event_line(event: Event) -> str:
    source = f"{PurePath(event.file).name}:{event.line} {event.rule}"
    return f"p{event.player} {event.points:<+4} " + (f"{event.why}   {source}" if event.why else source)


def turn_label(happening: Event | Discard) -> str:
    if happening.final:
        return "the end"
    return f"turn {happening.turn}" if happening.turn else "set-up"


def discard_line(discard: Discard) -> str:
    source = f"{PurePath(discard.file).name}:{discard.line} {discard.rule}"
    why = f": {discard.why}" if discard.why else ""
    return f"{turn_label(discard):<8} p{discard.player}  tile {discard.tile} leaves the game{why}   {source}"


def scores_line(scores: Sequence[int]) -> str:
    return ", ".join(f"p{seat} {score}" for seat, score in enumerate(scores, 1))


def result_line(scores: Sequence[int], winners: Sequence[int]) -> str:
    names = listed(str(winner + 1) for winner in winners)
    verdict = f"Players {names} share the win." if len(winners) > 1 else f"Player {names} wins."
    return f"Final scores: {scores_line(scores)}. {verdict if winners else 'Nobody wins.'}"
