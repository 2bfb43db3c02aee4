"""`tilewright sweep`."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import options, output, studying
from tilewright.cli.seats import Bots
from tilewright.reading.documents import Library
from tilewright.reading.limits import GAMES_IN_A_STUDY
from tilewright.reading.nodes import Text, loose_text
from tilewright.reading.problems import Report, printable
from tilewright.reading.shapes import excerpt
from tilewright.reading.words import fold
from tilewright.records.subject import Subject

if TYPE_CHECKING:
    from tilewright.experiments.sweep import Axis, Sweep

_MOST_SETTINGS = 1_000


def sweep(
    rules: options.Rules,
    vary: Annotated[
        list[str], typer.Option(metavar="NAME=VALUES", help="0..6, or 4,5,6, or [3,4],[2,4]. Repeat it for a grid.")
    ],
    target: Annotated[
        str | None, typer.Option(metavar="MEASURE=GOAL", help="Pick the nearest setting: first_seat_win_rate=50%.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=GAMES_IN_A_STUDY, help="For each setting.")] = 500,
    bots: Bots = "greedy",
    players: studying.PlayerCounts = None,
    fixed_seats: studying.FixedSeats = False,
    skill: studying.Skill = False,
    seed: Annotated[int, options.seed_option("Fixes all of the games.")] = 0,
    settings: options.Settings = None,
    html: studying.Html = None,
    csv: studying.Csv = None,
    force: studying.Force = False,
    fresh: studying.Fresh = False,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    engine: options.Engine = options.EngineName.NATIVE,
    as_json: options.Json = False,
) -> None:
    """Measure the game for each value of one parameter or more, on the same deals."""
    from tilewright.experiments import exports
    from tilewright.experiments import sweep as sweeping
    from tilewright.experiments.sampling import Study

    axes, changes = _read_axes(vary), options.read_settings(settings)
    for name in (name.value for name, _ in changes if fold(name.value) in (fold(each.value) for each, _ in axes)):
        raise typer.BadParameter(printable(f"`{name}` is both set and varied"), param_hint="--set")
    with output.exiting_on_faults(as_json):
        studying.check_outputs(html, csv, force)
        subject = Subject.open([rules], changes, Library(Report()))
        seated, counts = studying.read_table(bots, players, [subject.program])
        natively = engine is options.EngineName.NATIVE
        study = Study(seated, games, seed, fixed_seats, skill, natively, not fresh, output.tell)
        goal = None if target is None else studying.read_goal(target, "--target", [subject.program], counts, study)
        samples = (math.prod(len(values) for _, values in axes) + bool(goal)) * len(counts)
        with studying.running(study, samples, workers, cluster):
            found = sweeping.sweep(subject, axes, counts, study, goal)
        files = studying.write_outputs(force, (html, lambda: _page(found)), (csv, lambda: exports.sweep_csv(found)))
    if as_json:
        output.show_json({**exports.sweep_fields(found), "files": files}, subject.program.warnings)
    else:
        output.show_problems(subject.program.warnings)
        studying.show(exports.sweep_lines(found), files)


def _page(found: "Sweep") -> str:
    from tilewright.experiments.pages import sweep_page

    return sweep_page(found)


def _read_axes(written: list[str]) -> "list[Axis]":
    axes: list[Axis] = []
    for name, text in options.read_settings(written, "--vary"):
        assert isinstance(text, Text)
        if fold(name.value) == "players":
            raise typer.BadParameter("for the number of players, write --players 2..5", param_hint="--vary")
        values = list({each.value: each for part in _parts(text) for each in _expanded(part)}.values())
        if not values or fold(name.value) in (fold(earlier.value) for earlier, _ in axes):
            fault = "is varied twice" if values else "has no values; write 0..6 or 4,5,6"
            raise typer.BadParameter(printable(f"`{name.value}` {fault}"), param_hint="--vary")
        axes.append((name, values))
    if math.prod(len(values) for _, values in axes) > _MOST_SETTINGS:
        raise typer.BadParameter(f"that is more settings than the limit of {_MOST_SETTINGS:,}", param_hint="--vary")
    return axes


def _parts(text: Text) -> Iterator[Text]:
    """Between the commas that are in no brackets."""
    depth, start = 0, 0
    for at, character in enumerate(text.value):
        depth += (character in "([") - (character in ")]")
        if character in ",;" and not depth:
            yield excerpt(text, start, at)
            start = at + 1
    yield excerpt(text, start, len(text.value))


def _expanded(part: Text) -> list[Text]:
    numbers = studying.whole_numbers(part.value)
    if numbers is None:
        return [part] if part.value else []
    return [loose_text("--vary", str(number)) for number in numbers[: _MOST_SETTINGS + 1]]
