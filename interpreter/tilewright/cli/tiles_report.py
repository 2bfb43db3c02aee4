"""`tilewright tiles report`."""

from dataclasses import asdict
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from tilewright.cli import options, output
from tilewright.cli.tiles_subject import Set, Subject
from tilewright.lab.bots import RANDOM, BuiltIn
from tilewright.lab.engines import compile_natively
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report
from tilewright.reading.writing import check_writable, write_whole
from tilewright.tileset.doubts import check_tiles

# This many tiles are laid in some seconds.
_MOST_GAMES, _TILES_LAID = 500, 50_000


def report(
    name: Set,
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
    from tilewright.lab.simulation import Simulation
    from tilewright.lab.tile_play import play_tiles
    from tilewright.lab.tile_survey import make_survey
    from tilewright.render.tile_report import as_text

    library = Library(Report())
    with output.exiting_on_faults(as_json):
        if html:
            check_writable(html, overwrite=force)
        subject = Subject.open(name, rules, options.read_settings(settings), library)
        check_tiles(subject.tileset, library.report)
        warnings, base = library.report.problems, subject.base()
        if games is None:
            games = max(1, min(_MOST_GAMES, _TILES_LAID // max(1, len(subject.tileset.deck))))
        surveys = []
        with output.progress_bar(games * (2 if base else 1)) as advance:
            for each in filter(None, (subject, base)):
                played = each.with_rules([str(files("tilewright.lab") / "laying.yaml")])
                bots = [BuiltIn(RANDOM)] * options.seats_for(played.program, players)
                is_native = games and engine is options.EngineName.NATIVE
                native = compile_natively(played.program, len(bots), output.tell) if is_native else None
                totals = play_tiles(Simulation(played.program, bots, seed, native), games, advance)
                by = " + ".join(document.title for document in played.rules)
                surveys.append(make_survey(each.title, each.tileset, totals, by))
        survey, before = surveys[0], surveys[1] if base else None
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
