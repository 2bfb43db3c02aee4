"""`tilewright replay` and `tilewright moves`."""

from pathlib import Path
from typing import Annotated

import typer

import tilewright
from tilewright.api.internal import arguments
from tilewright.api.internal.pictures import PICTURE_ENDINGS
from tilewright.cli import options, output
from tilewright.cli.progress import tell_notices


def replay(
    records: Annotated[
        list[str], typer.Argument(metavar="RECORD...", help="Record files, or games that JCloisterZone saved.")
    ],
    rules: options.OtherRules = None,
    settings: options.Settings = None,
    engine: options.Engine = options.EngineName.REFERENCE,
    board: Annotated[bool, typer.Option("--board", help="Draw the board where the record stops.")] = False,
    picture: Annotated[Path | None, typer.Option(metavar="FILE", help="Save that board as .svg or .png.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --picture replace a file.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only the result.")] = False,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Play records through, and explain every point."""
    parameters = options.parameters(settings)
    if picture:
        with options.naming_options():
            arguments.file_ending_in("picture", picture, PICTURE_ENDINGS)
        if len(records) > 1:
            raise typer.BadParameter("one picture shows one record", param_hint="--picture")
    failed = False
    for name in records:
        try:
            result = tilewright.explain(
                name, rules=rules, parameters=parameters, engine=engine.value, progress=tell_notices
            )
            if picture:
                result.game.save_picture(picture, overwrite=force)
        except tilewright.TilewrightError as error:
            output.show_failure(error, as_json, file=name)
            failed = True
        else:
            output.show(result, as_json, lines=result._lines(quiet=quiet, with_board=board, named=len(records) > 1))
    if failed:
        raise typer.Exit(1)


def moves(
    record: Annotated[str, typer.Argument(metavar="RECORD", help="A record file.")],
    rules: options.OtherRules = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """List the legal moves after a record's last move.

    A last line that ends with `=>` and its scores is a finished turn.
    """
    with output.exiting_on_faults(as_json):
        result = tilewright.moves(record, rules=rules, parameters=options.parameters(settings))
    if as_json:
        output.show(result, as_json)
        return
    output.show_problems(result.problems)
    output.show_lines(result._summary(), aside=True)
    output.show_lines(result._lines())
