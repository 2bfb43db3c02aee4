"""`tilewright tiles import`."""

from pathlib import Path
from typing import Annotated

import typer

from tilewright.cli import options, output
from tilewright.reading.problems import Report
from tilewright.reading.words import counted
from tilewright.reading.writing import check_writable, write_whole


def import_tiles(
    source: Annotated[Path, typer.Argument(metavar="FILE.xml", help="A JCloisterZone tile file, old or new.")],
    file: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The tile set to write.")],
    sets: Annotated[
        list[str] | None,
        typer.Option(
            "--tile-set", "--set", metavar="ID", help="Which of its sets: the first by default. Can be repeated."
        ),
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="ID", help="The start tile. With none, the set extends `classic`.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file.")] = False,
    as_json: options.Json = False,
) -> None:
    """Turn a JCloisterZone tile file into a tile set, and report what could not be carried over."""
    from tilewright.tileset.jcloisterzone.importer import import_file

    report = Report()
    with output.exiting_on_faults(as_json):
        check_writable(file, overwrite=force)
        imported = import_file(source, sets or [], start, report)
        write_whole(file, imported.text, overwrite=force)
    if as_json:
        output.show_json({"file": str(file), "tiles": imported.tiles, "extends": imported.extends}, report.problems)
        return
    output.show_problems(report.problems)
    footing = f"on top of `{imported.extends}`" if imported.extends else "and a start tile"
    output.say(f"Wrote {file}: {counted(imported.tiles, 'tile')}, {footing}.")
