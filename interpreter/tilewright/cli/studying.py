"""The options and steps that `compare` and `sweep` share."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import options, output
from tilewright.cli.seats import pool_for, read_seats
from tilewright.engine.match import USUAL_PLAYERS
from tilewright.language.program import Program
from tilewright.reading.problems import printable
from tilewright.reading.words import did_you_mean, fold
from tilewright.reading.writing import check_writable, write_whole

if TYPE_CHECKING:
    from tilewright.bots.builtin import Bot
    from tilewright.experiments.sampling import Study

PlayerCounts = Annotated[str | None, typer.Option("--players", metavar="N", help="2, or several: 2..5 or 2,4.")]
FixedSeats = Annotated[bool, typer.Option("--fixed-seats", help="Do not rotate different bots, as for a handicap.")]
Skill = Annotated[bool, typer.Option("--skill", help="Also measure how often greedy beats a careless greedy.")]
Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write a page with charts.")]
Csv = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write a table with a row for each game.")]
Force = Annotated[bool, typer.Option("--force", help="Let --html and --csv replace files.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Play every game, even those kept from an earlier run.")]
_RANGE = re.compile(r"([-+]?[0-9]{1,10})\s*(?:\.\.\.?|…|to|[-–])\s*([-+]?[0-9]{1,10})", re.IGNORECASE)


def whole_numbers(written: str) -> range | None:
    """`0..6`, which may run downwards. `1-3` is taken so too, and not as a subtraction."""
    match = _RANGE.fullmatch(written.strip())
    if match is None:
        return None
    first, last = int(match[1]), int(match[2])
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def read_table(bots: str, players: str | None, programs: Sequence[Program]) -> tuple[list["Bot"], list[int]]:
    """The bots, and the numbers of players. Raises TilewrightError."""
    wanted: list[int | None] = [None] if players is None else []
    for part in () if players is None else players.split(","):
        numbers = whole_numbers(part) or whole_numbers(f"{part}..{part}")
        if numbers is None:
            raise typer.BadParameter(printable(f"write 3, 2..5 or 2,4, not `{players}`"), param_hint="--players")
        wanted += numbers[:10]
    counts = []
    for number in wanted:
        seats, asked = read_seats(bots, number)
        shared = [n for n in programs[0].players if all(n in program.players for program in programs)]
        asked = min(shared, key=lambda n: abs(n - USUAL_PLAYERS)) if asked is None and shared else asked
        counts.append(options.seats_for(programs[0], asked))
        for program in programs[1:]:
            options.seats_for(program, counts[-1])
    return [bot for bot in seats if bot], list(dict.fromkeys(counts))


def read_goal(
    written: str, option: str, programs: Sequence[Program], counts: Sequence[int], study: "Study"
) -> tuple[str, float]:
    """`MEASURE=NUMBER`, by the measure's name or its label. A share may be written 50%, 50 or 0.5."""
    from tilewright.experiments.measures import measures_for

    bots = [bot.name for bot in study.bots]
    measures = [each for n in counts for each in measures_for(programs, n, bots, skill=study.measures_skill)]
    name, _, number = written.rpartition("=")
    measure = next((each for each in measures if fold(name) in (fold(each.name), fold(each.label))), None)
    if not name:
        raise typer.BadParameter("write MEASURE=NUMBER, as in first_seat_win_rate=50%", param_hint=option)
    if measure is None:
        mend = "add --skill" if fold(name) == "skill" else did_you_mean(name, (each.name for each in measures))
        raise typer.BadParameter(printable(f"no measure is called `{name}`; {mend}"), param_hint=option)
    try:
        value = float(number.strip().removesuffix("%").replace(",", ".").replace("−", "-"))
    except ValueError:
        value = math.nan
    is_percent = "%" in number or (measure.is_share and value > 1)
    if (
        not math.isfinite(value)
        or (is_percent and not measure.is_share)
        or (measure.is_share and not 0 <= value <= 100)
    ):
        wanted = "a share from 0% to 100%" if measure.is_share else "a plain number"
        raise typer.BadParameter(printable(f"`{measure.name}` takes {wanted}, not `{number}`"), param_hint=option)
    return measure.name, value / 100 if is_percent else value


def check_outputs(html: Path | None, csv: Path | None, force: bool) -> None:
    if html and csv and html.resolve() == csv.resolve():
        raise typer.BadParameter("the page and the table need a file each", param_hint="--csv")
    for path in filter(None, (html, csv)):
        check_writable(path, overwrite=force)


@contextmanager
def running(study: "Study", samples: int, workers: int | None, cluster: str | None) -> Iterator[None]:
    try:
        with (
            closing(pool_for(study.bots, workers, cluster)) as study.pool,
            output.progress_bar(samples * study.games_a_sample) as study.advance,
        ):
            yield
    except KeyboardInterrupt:
        output.tell("Stopped. The finished games are kept: run the same command to go on from there.")
        raise typer.Exit(130) from None
    if study.resumed:
        output.tell(f"{study.resumed:,} of the games were kept from an earlier run.")


def write_outputs(force: bool, *outputs: tuple[Path | None, Callable[[], str]]) -> list[str]:
    written = []
    for path, make in outputs:
        if path:
            write_whole(path, make(), overwrite=force)
            written.append(str(path))
    return written


def show(lines: Iterator[str], files: Sequence[str]) -> None:
    for line in (*lines, *[""] * bool(files), *(f"Wrote {file}." for file in files)):
        output.say(line)
