"""`tilewright simulate`."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import options, output
from tilewright.lab.bots import BOTS
from tilewright.reading.words import counted
from tilewright.records.files import open_program

if TYPE_CHECKING:
    from tilewright.lab.simulation import Tally

# Below this, starting another process takes longer than it saves.
_GAMES_A_WORKER = 25


def simulate(
    rules: options.Rules,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many games.")] = 100,
    bots: Annotated[str, typer.Option(metavar="A,B", help="The bot in each seat. One name fills all.")] = "random",
    players: options.Players = None,
    seed: Annotated[int, options.seed_option("Fixes all of the games.")] = 0,
    settings: options.Settings = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="How many processes: by default, one a core.")
    ] = None,
    engine: options.Engine = options.EngineName.REFERENCE,
    as_json: options.Json = False,
) -> None:
    """Play many games between bots, and report each seat's score and win rate."""
    from tilewright.lab.simulation import Simulation, Tally

    names, wanted = options.read_seats(bots, players, BOTS)
    changes = options.read_settings(settings)
    workers = workers or max(1, min(os.cpu_count() or 1, games // _GAMES_A_WORKER))
    with output.exiting_on_faults(as_json):
        program = open_program(rules, changes)
        seats = options.seats_for(program, wanted)
        names *= seats // len(names)
        tally = Tally.empty(seats)
        seconds = _gather(Simulation(program, names, seed).batches(games, workers), tally, games)
    if not tally.games:
        raise typer.Abort
    rows = list(zip(names, tally.mean_scores, tally.win_rates, strict=True))
    if as_json:
        results = [{"bot": name, "mean_score": score, "win_rate": rate} for name, score, rate in rows]
        fields = {"games": tally.games, "games_per_second": tally.games / seconds, "seed": seed, "seats": results}
        output.show_json(fields, program.warnings)
        return
    output.show_problems(program.warnings)
    early = ", stopped early" if tally.games < games else ""
    output.say(f"{program.origin.title}: {counted(tally.games, 'game')}{early}, {tally.games / seconds:,.1f} a second")
    output.say("seat  bot       mean score  win rate")
    for seat, (name, score, rate) in enumerate(rows, 1):
        output.say(f"p{seat:<4} {name:<9} {score:>10.1f}  {rate:>8.1%}")


def _gather(batches: Iterator["Tally"], tally: "Tally", games: int) -> float:
    """Adds the batches to the tally, until Ctrl-C at the latest. Returns the seconds that it took."""
    with output.progress_bar(games) as advance:
        started = time.perf_counter()
        with suppress(KeyboardInterrupt):
            for batch in batches:
                tally.add(batch)
                advance(batch.games)
        return time.perf_counter() - started
