"""`tilewright simulate`."""

from typing import Annotated

import typer

import tilewright
from tilewright.cli import options, output
from tilewright.cli.progress import progress_bar, stopping_plainly


def simulate(
    rules: options.Rules,
    games: Annotated[int, options.number_option("--games", "How many games.")] = 100,
    bots: options.Bots = "random",
    players: options.Players = None,
    seed: Annotated[int, options.seed_option("Fixes all of the games.")] = 0,
    settings: options.Settings = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    engine: options.Engine = options.EngineName.NATIVE,
    as_json: options.Json = False,
) -> None:
    """Play many games between bots. Report each seat's score and win rate, points by rule, and the use of actions."""
    result: tilewright.Result
    with output.exiting_on_faults(as_json), stopping_plainly(), progress_bar() as progress:
        try:
            result = tilewright.simulate(
                rules,
                games=games,
                bots=bots,
                players=players,
                seed=seed,
                workers=workers,
                parameters=options.parameters(settings),
                cluster=cluster,
                engine=engine.value,
                progress=progress,
            )
        except tilewright.Cancelled as cancelled:
            if cancelled.partial is None:
                raise typer.Abort from None
            result = cancelled.partial
    output.show(result, as_json)
