"""`tilewright verify`."""

from pathlib import Path
from typing import Annotated

import typer

from tilewright.cli import options, output
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report
from tilewright.reading.writing import check_writable
from tilewright.records.subject import Subject
from tilewright.verification.budget import GAMES, SECONDS, Budget
from tilewright.verification.counterexamples import USUAL_FOLDER


def verify(
    rules: options.Rules,
    against: Annotated[
        str | None,
        typer.Option(metavar="OTHER", help="Look for a game in which these rules differ. --set spares them."),
    ] = None,
    mutate: Annotated[
        bool, typer.Option("--mutate", help="Find small changes that your records and invariants would miss.")
    ] = False,
    games: Annotated[int, options.count_option("--games", options.MOST_GAMES, "Search at most so many games.")] = GAMES,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", parser=options.seconds, help=f"End by then. Otherwise the search gets {SECONDS:g}."),
    ] = None,
    seed: Annotated[int, options.seed_option("Fixes the search.")] = 0,
    players: Annotated[
        int | None, typer.Option(metavar="N", parser=options.whole, help="Only so many, and not every number.")
    ] = None,
    settings: options.Settings = None,
    save: Annotated[Path, typer.Option(metavar="DIR", help="Where the games that it finds go.")] = USUAL_FOLDER,
    records: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", exists=True, file_okay=False, help="Another folder of records. Can be repeated."),
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Also save the games for a built-in game's claims.")] = False,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Search for the shortest game that breaks the rules, and report what no game reached."""
    from tilewright.cli.verify_text import show_verdict
    from tilewright.simulation.workers import cores
    from tilewright.verification import verdict as verifying

    if mutate and against:
        raise typer.BadParameter("it cannot go with --against", param_hint="--mutate")
    with output.exiting_on_faults(as_json, failures=[]), output.stages() as progress:
        subject = Subject.open([rules], options.read_settings(settings), Library(Report()))
        other = None if against is None else Subject.open([against], [], Library(Report()))
        for each in filter(None, (subject, other)) if players is not None else ():
            options.seats_for(each.program, players)
        if save != USUAL_FOLDER:
            check_writable(save / "record.yaml", overwrite=True)
        budget = Budget(games, SECONDS, seed, players, workers or cores(), progress, output.tell).within(seconds)
        if other:
            verdict = verifying.verify_against(subject, other, budget, save)
        else:
            folders = [Path(), Path("records"), *(records or [])]
            verdict = verifying.verify(
                subject, budget, save, record_folders=folders, mutates=mutate, saves_every_claim=full
            )
    if as_json:
        output.show_json(verdict.fields, verdict.problems)
    else:
        show_verdict(verdict)
    if any(problem.severity == "error" for problem in verdict.problems):
        raise typer.Exit(1)
