"""`tilewright compare`."""

from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import options, output, studying
from tilewright.cli.seats import Bots
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import Library
from tilewright.reading.limits import GAMES_IN_A_STUDY
from tilewright.reading.problems import Report, fail
from tilewright.reading.words import fold
from tilewright.records.subject import Subject

if TYPE_CHECKING:
    from pathlib import Path

    from tilewright.experiments.comparison import Comparison


def compare(
    first: Annotated[str, typer.Argument(metavar="A", help="The rules as they were.")],
    second: Annotated[str, typer.Argument(metavar="B", help="The changed rules.")],
    games: Annotated[int, typer.Option(metavar="N", min=1, max=GAMES_IN_A_STUDY, help="How many a side.")] = 1000,
    bots: Bots = "greedy",
    players: studying.PlayerCounts = None,
    fixed_seats: studying.FixedSeats = False,
    skill: studying.Skill = False,
    seed: Annotated[int, options.seed_option("Fixes all of the games.")] = 0,
    settings: options.Settings = None,
    settings_b: Annotated[
        list[str] | None, typer.Option("--set-b", metavar="NAME=VALUE", help="Change a parameter of B alone.")
    ] = None,
    detect: Annotated[
        list[str] | None, typer.Option(metavar="MEASURE=SIZE", help="Say how many games would find such a difference.")
    ] = None,
    html: studying.Html = None,
    csv: studying.Csv = None,
    force: studying.Force = False,
    fresh: studying.Fresh = False,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    engine: options.Engine = options.EngineName.NATIVE,
    as_json: options.Json = False,
) -> None:
    """Play two rulebooks on the same deals, and say what the change does to the game."""
    from tilewright.experiments import comparison as comparing
    from tilewright.experiments import exports
    from tilewright.experiments.sampling import Study

    both, only_b = options.read_settings(settings), options.read_settings(settings_b, "--set-b")
    with output.exiting_on_faults(as_json):
        studying.check_outputs(html, csv, force)
        b, unset = (
            Subject.open([second], both + only_b, Library(Report())),
            Subject.open([first], [], Library(Report())),
        )
        for name in (name for name, _ in both if fold(name.value) not in map(fold, unset.program.parameters)):
            fault = f"{first} has no parameter `{name.value}`, and --set changes both sides"
            fail(Code.UNKNOWN_NAME, name.span, fault, "use --set-b")
        a = unset.with_settings(both) if both else unset
        seated, counts = studying.read_table(bots, players, [a.program, b.program])
        natively = engine is options.EngineName.NATIVE
        study = Study(seated, games, seed, fixed_seats, skill, natively, not fresh, output.tell)
        sizes = dict(
            studying.read_goal(each, "--detect", [a.program, b.program], counts, study) for each in detect or []
        )
        if not all(abs(size) >= 1e-9 for size in sizes.values()):
            raise typer.BadParameter("no number of games can find a difference of 0", param_hint="--detect")
        with studying.running(study, 2 * len(counts), workers, cluster):
            found = comparing.compare(a, b, counts, study, {name: abs(size) for name, size in sizes.items()})
        files = studying.write_outputs(
            force, (html, lambda: _page(found, html)), (csv, lambda: exports.comparison_csv(found))
        )
    warnings = dict.fromkeys([*a.program.warnings, *b.program.warnings])
    if as_json:
        output.show_json({**exports.comparison_fields(found), "files": files}, warnings)
    else:
        output.show_problems(warnings)
        studying.show(exports.comparison_lines(found), files)


def _page(comparison: "Comparison", path: "Path | None") -> str:
    from tilewright.experiments.pages import comparison_page

    return comparison_page(comparison, path and path.parent)
