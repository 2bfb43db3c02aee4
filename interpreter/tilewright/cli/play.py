"""`tilewright play`."""

from pathlib import Path
from typing import Annotated

import typer

from tilewright.api.internal import saving, seats
from tilewright.api.internal.reporter import Reporter
from tilewright.api.internal.table import Table, open_table
from tilewright.api.internal.text import command_line
from tilewright.api.internal.words import Catalogue
from tilewright.api.playing import Played
from tilewright.cli import options, output
from tilewright.cli.human import Human, Quit
from tilewright.cli.progress import progress_bar, stopping_plainly, tell_notices

_ = Catalogue("play").gettext


def play(
    rules: Annotated[
        str, typer.Argument(metavar="RULES", help="A built-in name, a file, a stack such as a+b, or a saved game.")
    ],
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B", help="Each seat's: human, trained, greedy, random, mcts:N or a file. One fills all."
        ),
    ] = "random",
    players: options.Players = None,
    seed: Annotated[int | None, options.seed_option("Fixes the draws and the bots' choices.")] = None,
    settings: options.Settings = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game as a record.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --record replace a file.")] = False,
    engine: Annotated[
        options.EngineName | None, typer.Option(case_sensitive=False, help="By default, native if a bot has to think.")
    ] = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Play one game, between bots or people, and explain it."""
    with output.exiting_on_faults(as_json, record):
        seated = seats.read_seats(bots, with_people=True)
        parameters = options.parameters(settings)
        saving.check_outputs(record=record, overwrite=force)
        with stopping_plainly(), progress_bar() as progress:
            reporter = Reporter(progress)
            table = open_table(
                rules, seated, reporter, players=players, seed=seed, parameters=parameters, engine=engine
            )
        reporter.callback = tell_notices  # a bar would get in the way of the game
        if not as_json:
            output.show_problems(table.warnings)
        _play(table, as_json)
    game = table.game
    saved = output.rescue(game, record) if record or not game.finished else None
    if as_json:
        output.show(Played.at(table), as_json, record=saved and str(saved))
    elif saved:
        goes_on = _("To go on: {command}", command=command_line("play", saved, "--bots", bots))
        output.say(" ".join([_("Saved to {file}.", file=saved), *([] if game.finished else [goes_on])]))
    if record and saved != record:
        output.tell(f"error: {record} could not be written")
        raise typer.Exit(1)


def _play(table: Table, as_json: bool) -> None:
    """Returns early if a person quits. With JSON, the game is shown on standard error, and only to people."""
    is_watched = not as_json or bool(table.people)
    if is_watched:
        output.show_lines([table.heading()], aside=as_json)
    try:
        table.play_on(Human(table, aside=as_json).act)
    except (Quit, KeyboardInterrupt):
        output.say(aside=as_json)
        return
    if is_watched:
        output.show_lines(table.narrator.ending(), aside=as_json)
