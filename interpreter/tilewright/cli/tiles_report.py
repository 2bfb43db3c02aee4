"""`tilewright tiles report`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tilewright.cli import options, output
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report
from tilewright.reading.writing import check_writable, write_whole
from tilewright.tile_report.subject import TileSubject


def report(
    name: options.Set,
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="Play by these rules. Without, tiles go wherever they fit.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="How many games: 500, or fewer for a large deck.")
    ] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="How many play.")] = None,
    seed: Annotated[int, options.seed_option("Fixes all of the games.")] = 0,
    settings: options.Settings = None,
    engine: options.Engine = options.EngineName.NATIVE,
    full: Annotated[bool, typer.Option("--full", help="List every gap and tile.")] = False,
    html: Annotated[
        Path | None, typer.Option("--html", "--output", "-o", metavar="FILE", help="Also write a page with pictures.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --html replace a file.")] = False,
    as_json: options.Json = False,
) -> None:
    """Count a tile set's terrains and symbols, find the gaps that it cannot fill, and see how it plays."""
    from tilewright.render.tile_report import as_text
    from tilewright.tile_report.survey import survey_with_base, usual_games

    library = Library(Report())
    with output.exiting_on_faults(as_json):
        if html:
            check_writable(html, overwrite=force)
        subject = TileSubject.open(name, rules, options.read_settings(settings), library)
        options.refuse_settings([] if subject.rules else subject.settings)
        subject.check_tiles()
        warnings, games = library.report.problems, usual_games(subject) if games is None else games
        with output.progress_bar(games * (2 if subject.base() else 1)) as advance:
            natively = engine is options.EngineName.NATIVE
            survey, before = survey_with_base(
                subject, games, players, seed, natively=natively, tell=output.tell, advance=advance
            )
        if html:
            from tilewright.render.tile_report_page import as_html

            write_whole(html, as_html(survey, before, subject.tileset), overwrite=force)
    if as_json:
        output.show_json({**asdict(survey), "base": before and asdict(before)}, warnings)
        return
    output.show_problems(warnings)
    typer.echo(as_text(survey, before, in_full=full), nl=False)
    if html:
        output.say()
        output.say(f"Wrote {html}.")
