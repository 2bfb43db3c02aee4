"""`tilewright balance`."""

from typing import Annotated

import typer

import tilewright
from tilewright.cli import experimenting, options, output
from tilewright.cli.progress import progress_bar, stopping_plainly


def balance(
    rules: options.Rules,
    games: Annotated[
        int, options.number_option("--games", "Ordinary games for each number of players. It plays more besides.")
    ] = 2000,
    bots: Annotated[
        str, typer.Option("--bots", metavar="BOT", help="Every seat's: trained, greedy for a quick look, or a style.")
    ] = "trained",
    players: experimenting.PlayerCounts = None,
    no_actions: Annotated[
        bool, typer.Option("--no-actions", help="Leave out the tests of actions, which take most of the time.")
    ] = False,
    seed: Annotated[int, options.seed_option("Fixes all of the games.")] = 0,
    settings: options.Settings = None,
    html: experimenting.Html = None,
    force: Annotated[bool, typer.Option("--force", help="Let --html replace a file.")] = False,
    fresh: experimenting.Fresh = False,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    """Find what is wrong with a game: unfair seats, useless or dominant actions, tiles that decide it, and luck."""
    with output.exiting_on_faults(as_json), stopping_plainly(keeps_games=True):
        experimenting.check_outputs(html, None, force)
        with progress_bar() as progress:
            result = tilewright.balance(
                rules,
                games=games,
                bots=bots,
                players=players,
                seed=seed,
                workers=workers,
                parameters=options.parameters(settings),
                actions=not no_actions,
                fresh=fresh,
                cluster=cluster,
                progress=progress,
            )
        if html:
            result.save_html(html, overwrite=force)
    experimenting.show(result, [str(html)] if html else [], as_json)
