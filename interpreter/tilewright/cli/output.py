"""What the commands print. Text from a file passes through `printable`, and never through markup."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

import typer

from tilewright import Game, Result, RuleError
from tilewright.api.errors import public_errors
from tilewright.api.internal import saving
from tilewright.api.internal.arguments import in_terms_of_options
from tilewright.api.internal.text import Line
from tilewright.api.results import problem_rows
from tilewright.cli.options import naming_options
from tilewright.engine.state import Discard, Event
from tilewright.reading.commands import command_line
from tilewright.reading.problems import Problem, TilewrightError, printable
from tilewright.reading.words import listed
from tilewright.reading.writing import write_whole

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


def show_lines(lines: Iterable[Line], *, aside: bool = False) -> None:
    for line in lines:
        if isinstance(line, str):
            say(line, aside=aside)
        else:
            from tilewright.cli.console import show_in_colour

            show_in_colour(line, aside=aside)


def say_written(*files: str | Path) -> None:
    if files:
        say()
    for file in files:
        say(f"Wrote {file}.")


def show(result: Result, as_json: bool, **fields: object) -> None:
    """`fields` are what the command adds to the JSON: the files that it wrote."""
    if as_json:
        typer.echo(json.dumps({**result.to_dict(), **fields}))
    else:
        show_problems(result._problems_apart())
        show_lines(result._lines())


def show_json(fields: Mapping[str, object], problems: Iterable[Problem]) -> None:
    typer.echo(json.dumps({**fields, "problems": problem_rows(problems)}))


def show_failure(error: TilewrightError, as_json: bool, **fields: object) -> None:
    problems = [in_terms_of_options(each) for each in error.problems]
    if as_json:
        show_json(fields, problems)
    else:
        show_problems(problems)


@contextmanager
def exiting_on_faults(as_json: bool, record: Path | None = None, **fields: object) -> Iterator[None]:
    """A game that a rule stopped is saved, to `record` if one was asked for."""
    try:
        with naming_options(), public_errors():
            yield
    except RuleError as stopped:
        path = rescue(stopped, record)
        show_failure(stopped, as_json, record=path and str(path))
        if path and not as_json:
            tell(f"To see it again: {command_line('replay', path)}")
        raise typer.Exit(1) from None
    except TilewrightError as error:
        show_failure(error, as_json, **fields)
        raise typer.Exit(1) from None


def rescue(game: Game | RuleError, wanted: Path | None) -> Path | None:
    """If the game can be saved nowhere, its record is printed."""
    saved = saving.rescue(game, wanted)
    if isinstance(saved, Path):
        return saved
    typer.echo(saved, err=True)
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
