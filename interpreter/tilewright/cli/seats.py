"""`--bots`, and where they play."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.bots.builtin import KINDS, Bot, built_in, is_trained
from tilewright.bots.styles import is_style, styled_bot
from tilewright.cli import output
from tilewright.language.program import Program
from tilewright.plugins import Plugin, is_plugin
from tilewright.reading.problems import printable
from tilewright.reading.words import counted, fold

if TYPE_CHECKING:
    from tilewright.simulation.workers import WorkerPool

HUMAN = "human"
Bots = Annotated[
    str,
    typer.Option(
        "--bots", metavar="A,B", help="Each seat's: trained, trained:N, greedy, greedy:0.25, mcts:N, random or a file."
    ),
]


def read_seats(bots: str, players: int | None, *, with_people: bool = False) -> tuple[list[Bot | None], int | None]:
    """The bots, with None for a person; and the number of players, if the call says. Raises TilewrightError."""
    if split := re.search(r"[^,]*:\s*[0-9]+,[0-9]+%?(?=,|$)", bots):
        fault = f"the comma in `{split[0]}` would start another bot's name; write greedy:0.25 or mcts:1000"
        raise typer.BadParameter(printable(fault), param_hint="--bots")
    seats = [_seat(name.strip(), with_people) for name in bots.split(",")]
    if players is None:
        return seats, len(seats) if len(seats) > 1 else None
    if len(seats) not in (1, players):
        raise typer.BadParameter(f"{counted(len(seats), 'name')} for {counted(players, 'player')}", param_hint="--bots")
    return seats, players


def _seat(name: str, with_people: bool) -> Bot | None:
    if with_people and fold(name) == HUMAN:
        return None
    if is_style(name):
        return styled_bot(name)
    if is_plugin(name) and fold(name.partition(":")[0]) not in KINDS:
        return Plugin(name)
    try:
        return built_in(name, [HUMAN] * with_people)
    except ValueError as error:
        raise typer.BadParameter(printable(str(error)), param_hint="--bots") from None


def train(
    program: Program, seats: Sequence[Bot | None], natively: bool, workers: int | None = None
) -> list[Bot | None]:
    if not any(map(is_trained, seats)):
        return list(seats)
    from tilewright.training.trainer import Trainer

    return Trainer(workers, output.tell).seated(program, seats, natively=natively)


def pool_for(bots: Sequence[Bot], workers: int | None, cluster: str | None) -> "WorkerPool":
    """Raises TilewrightError."""
    from tilewright.simulation.cluster import Cluster
    from tilewright.simulation.workers import WorkerPool, cores

    if cluster is None:
        return WorkerPool(workers or cores(), tell=output.tell)
    if any(isinstance(bot, Plugin) for bot in bots):
        raise typer.BadParameter("a bot written in Python runs only on this machine", param_hint="--cluster")
    return Cluster(cluster, output.tell)
