"""The options and steps that `compare` and `sweep` share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import options, output
from tilewright.cli.seats import pool_for, read_seats
from tilewright.engine.match import USUAL_PLAYERS
from tilewright.language.program import Program
from tilewright.reading.cache import has_lost_writes
from tilewright.reading.limits import PLAYERS
from tilewright.reading.problems import printable
from tilewright.reading.typed_numbers import read_range
from tilewright.reading.writing import check_writable, write_whole

if TYPE_CHECKING:
    from tilewright.bots.builtin import Bot
    from tilewright.experiments.experiment import Experiment

_INTERRUPTED = 130

PlayerCounts = Annotated[str | None, typer.Option("--players", metavar="N", help="2, or several: 2..5 or 2,4.")]
FixedSeats = Annotated[bool, typer.Option("--fixed-seats", help="Do not rotate different bots, as for a handicap.")]
Skill = Annotated[bool, typer.Option("--skill", help="Also measure how often greedy beats a careless greedy.")]
Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write a page with charts.")]
Csv = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write a table with a row for each game.")]
Force = Annotated[bool, typer.Option("--force", help="Let --html and --csv replace files.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Play every game, even those kept from an earlier run.")]


def read_table(bots: str, players: str | None, programs: Sequence[Program]) -> tuple[list["Bot"], list[int]]:
    """The bots, and the numbers of players. Raises TilewrightError."""
    shared = [n for n in programs[0].players if all(n in program.players for program in programs)]
    counts = []
    for number in [None] if players is None else _player_counts(players):
        seats, asked = read_seats(bots, number)
        if asked is None and shared:
            asked = min(shared, key=lambda n: abs(n - USUAL_PLAYERS))
        counts.append(options.seats_for(programs[0], asked))
        for program in programs[1:]:
            options.seats_for(program, counts[-1])
    return [bot for bot in seats if bot], list(dict.fromkeys(counts))


def _player_counts(written: str) -> Iterator[int]:
    for part in written.split(","):
        numbers = read_range(part) or read_range(f"{part}..{part}")
        if numbers is None:
            raise typer.BadParameter(printable(f"write 3, 2..5 or 2,4, not `{written}`"), param_hint="--players")
        yield from numbers[: PLAYERS + 1]  # enough to reach one that is refused


def check_outputs(html: Path | None, csv: Path | None, force: bool) -> None:
    if html and csv and html.resolve() == csv.resolve():
        raise typer.BadParameter("the page and the table need a file each", param_hint="--csv")
    for path in filter(None, (html, csv)):
        check_writable(path, overwrite=force)


@contextmanager
def running(experiment: "Experiment", deals: int, workers: int | None, cluster: str | None) -> Iterator[None]:
    experiment.trainer.workers = workers
    experiment.trainer.tell = output.tell
    try:
        with (
            closing(pool_for(experiment.bots, workers, cluster)) as experiment.pool,
            output.progress_bar(experiment.games_for(deals)) as experiment.advance,
        ):
            yield
    except KeyboardInterrupt:
        kept = " The finished games are kept: run the same command to go on from there."
        output.tell("Stopped." if has_lost_writes() else f"Stopped.{kept}")
        raise typer.Exit(_INTERRUPTED) from None
    if experiment.resumed:
        output.tell(f"{experiment.resumed:,} of the games were kept from an earlier run.")


def write_outputs(force: bool, *outputs: tuple[Path | None, Callable[[], str]]) -> list[str]:
    written = []
    for path, make in outputs:
        if path:
            write_whole(path, make(), overwrite=force)
            written.append(str(path))
    return written


def show(lines: Iterator[str], files: Sequence[str]) -> None:
    for line in lines:
        output.say(line)
    if files:
        output.say()
    for file in files:
        output.say(f"Wrote {file}.")
