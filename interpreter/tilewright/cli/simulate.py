"""`tilewright simulate`."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tilewright.bots.builtin import Bot
from tilewright.cli import options, output
from tilewright.cli.seats import Bots, pool_for, read_seats
from tilewright.language.program import Program
from tilewright.reading.words import counted
from tilewright.records.files import open_program
from tilewright.simulation.engine_choice import compile_natively
from tilewright.simulation.tally import Tally

if TYPE_CHECKING:
    from tilewright.simulation.job import Simulation
    from tilewright.simulation.workers import WorkerPool


def simulate(
    rules: options.Rules,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=10**12, help="How many games.")] = 100,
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

    changes, tally = options.read_settings(settings), Tally()
    with output.exiting_on_faults(as_json):
        named, wanted = read_seats(bots, players)
        program = open_program(rules, changes)
        count = options.seats_for(program, wanted)
        seated = [bot for bot in named if bot] * (count // len(named))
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
        **_figures(tally, seated, program),
    }
    if as_json:
        output.show_json(result, program.warnings)
        return
    output.show_problems(program.warnings)
    early = ", stopped early" if tally.games < games else ""
    output.say(f"{program.origin.title}: {counted(tally.games, 'game')}{early}, {tally.games / seconds:,.1f} a second")
    for line in _lines(result):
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


def _figures(tally: Tally, bots: Sequence[Bot], program: Program) -> dict[str, object]:
    seats = range(len(bots))
    rules = {rule: [tally.rule_points[rule, seat] / tally.games for seat in seats] for rule, _ in tally.rule_points}
    return {
        "seats": [
            {
                "bot": bots[seat].name,
                "mean_score": tally.mean_score(seat),
                "score_interval": tally.score_interval(seat),
                "win_rate": tally.win_rate(seat),
                "win_interval": tally.win_interval(seat),
            }
            for seat in seats
        ],
        "points_by_rule": {
            rule: rules[rule] for rule in sorted(rules, key=lambda r: (-sum(rules[r]), r)) if any(rules[rule])
        },
        "actions": {
            name: {"offered": tally.offered[name] / tally.games, "taken": tally.taken[name] / tally.games}
            for name in program.actions
        },
    }


def _lines(result: dict[str, Any]) -> Iterator[str]:
    def within(interval: tuple[float, float] | None, form: str) -> str:
        return f"({interval[0]:{form}} to {interval[1]:{form}})" if interval else ""

    width = max(map(len, ["points a game", *result["points_by_rule"], *result["actions"]]))
    width = max(width, *(4 + len(seat["bot"]) for seat in result["seats"]))
    yield f"{'':<{width}}  {'mean score':>10} {'(95% interval)':<20} {'win rate':>8} (95% interval)"
    for number, seat in enumerate(result["seats"], 1):
        score = f"{seat['mean_score']:>10.1f} {within(seat['score_interval'], '.1f'):<20}"
        wins = f"{seat['win_rate']:>8.1%} {within(seat['win_interval'], '.1%')}"
        yield f"{f'p{number}  ' + seat['bot']:<{width}}  {score} {wins}"
    yield ""
    yield f"{'points a game':<{width}}  " + "".join(f"{f'p{n}':>10}" for n in range(1, len(result["seats"]) + 1))
    for rule, points in result["points_by_rule"].items():
        yield f"{rule:<{width}}  " + "".join(f"{each:>10.1f}" for each in points)
    yield ""
    yield f"{'times a game':<{width}}  {'on offer':>10}{'taken':>10}"
    for action, use in result["actions"].items():
        yield f"{action:<{width}}  {use['offered']:>10.1f}{use['taken']:>10.1f}"
