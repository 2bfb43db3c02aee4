"""What the commands print. Text from a file passes through `printable`, and never through markup."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import typer

from tilewright import Game, Problem, Result, RuleError, TilewrightError
from tilewright.api.errors import public_errors
from tilewright.api.internal import saving
from tilewright.api.internal.arguments import in_terms_of_options
from tilewright.api.internal.text import Line, command_line, printable
from tilewright.api.internal.words import Catalogue
from tilewright.api.results import problem_rows
from tilewright.cli.options import naming_options

_ = Catalogue("play").gettext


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


def say_written(*files: str | Path, apart: bool = True) -> None:
    if files and apart:
        say()
    for file in files:
        say(_("Wrote {file}.", file=file))


def show(result: Result, as_json: bool, *, lines: Iterable[Line] | None = None, **fields: object) -> None:
    """`lines` stand in for its usual text. `fields` are what the command adds to the JSON: the files that it wrote."""
    if as_json:
        typer.echo(json.dumps({**result.to_dict(), **fields}))
    else:
        show_problems(result._problems_apart())
        show_lines(result._lines() if lines is None else lines)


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
            tell(_("To see it again: {command}", command=command_line("replay", path)))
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
