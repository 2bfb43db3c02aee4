"""`tilewright simulate`."""

import time
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import options, output
from tilewright.cli.seats import Bots, pool_for, read_seats, train
from tilewright.reading.words import counted
from tilewright.records.files import open_program
from tilewright.simulation.engine_choice import compile_natively
from tilewright.simulation.report import tally_fields, tally_lines
from tilewright.simulation.tally import Tally

if TYPE_CHECKING:
    from tilewright.simulation.job import Simulation
    from tilewright.simulation.workers import WorkerPool


def simulate(
    rules: options.Rules,
    games: Annotated[int, options.count_option("--games", options.MOST_GAMES, "How many games.")] = 100,
    bots: Bots = "random",
    players: options.Players = None,
    seed: Annotated[int, options.seed_option("Fixes all of the games.")] = 0,
    settings: options.Settings = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    engine: options.Engine = options.EngineName.NATIVE,
    as_json: options.Json = False,
) -> None:
    """Play many games between bots. Report each seat's score and win rate, points by rule, and the use of actions."""
    from tilewright.simulation.job import Simulation

    changes = options.read_settings(settings)
    tally = Tally()
    with output.exiting_on_faults(as_json):
        named, wanted = read_seats(bots, players)
        program = open_program(rules, changes)
        count = options.seats_for(program, wanted)
        seated = [bot for bot in named if bot] * (count // len(named))
        seated = [bot for bot in train(program, seated, engine is options.EngineName.NATIVE, workers) if bot]
        native = compile_natively(program, count, output.tell) if engine is options.EngineName.NATIVE else None
        with closing(pool_for(seated, workers, cluster)) as pool:
            seconds = _gather(Simulation(program, seated, seed, native), games, pool, tally)
    if not tally.games:
        raise typer.Abort
    if tally.by_reference:
        output.tell(
            f"{counted(tally.by_reference, 'game')} outgrew the native engine, and ran on the reference engine."
        )
    result = {
        "games": tally.games,
        "games_per_second": tally.games / seconds,
        "seed": seed,
        "engine": options.EngineName.NATIVE if native else options.EngineName.REFERENCE,
        **tally_fields(tally, seated, program),
    }
    if as_json:
        output.show_json(result, program.warnings)
        return
    output.show_problems(program.warnings)
    early = ", stopped early" if tally.games < games else ""
    output.say(f"{program.origin.title}: {counted(tally.games, 'game')}{early}, {tally.games / seconds:,.1f} a second")
    for line in tally_lines(result):
        output.say(line.rstrip())


def _gather(simulation: "Simulation", games: int, pool: "WorkerPool", tally: Tally) -> float:
    """Adds to the tally, until Ctrl-C at the latest. Returns the seconds that it took."""
    with output.progress_bar(games) as advance:
        started = time.perf_counter()
        with suppress(KeyboardInterrupt), closing(pool.batches(simulation, range(games))) as batches:
            for batch in batches:
                tally.add(batch)
                advance(batch.games)
        return time.perf_counter() - started
