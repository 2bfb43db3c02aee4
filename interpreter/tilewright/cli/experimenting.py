"""The options and steps that `compare` and `sweep` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.api.internal import saving
from tilewright.cli import output

if TYPE_CHECKING:
    from tilewright.api.comparing import Compared
    from tilewright.api.results import Result
    from tilewright.api.sweeping import Swept

PlayerCounts = Annotated[str | None, typer.Option("--players", metavar="N", help="2, or several: 2..5 or 2,4.")]
FixedSeats = Annotated[bool, typer.Option("--fixed-seats", help="Do not rotate different bots, as for a handicap.")]
Skill = Annotated[bool, typer.Option("--skill", help="Also measure how often greedy beats a careless greedy.")]
Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Write a page with charts.")]
Csv = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write a table with a row for each game.")]
Force = Annotated[bool, typer.Option("--force", help="Let --html and --csv replace files.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Play every game, even those kept from an earlier run.")]


def check_outputs(html: Path | None, csv: Path | None, force: bool) -> None:
    if html and csv and html.resolve() == csv.resolve():
        raise typer.BadParameter("the page and the table need a file each", param_hint="--csv")
    saving.check_outputs(html=html, csv=csv, overwrite=force)


def write_outputs(result: "Compared | Swept", html: Path | None, csv: Path | None, force: bool) -> list[str]:
    if html:
        result.save_html(html, overwrite=force)
    if csv:
        result.save_csv(csv, overwrite=force)
    return [str(path) for path in (html, csv) if path]


def show(result: "Result", files: list[str], as_json: bool) -> None:
    output.show(result, as_json, files=files)
    if not as_json:
        output.say_written(*files)
