"""Who sits where: reading the bots' names, counting the players, training, and the pool that they play in."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from tilewright.api.errors import ArgumentError
from tilewright.api.internal import arguments
from tilewright.api.internal.plugins import Chooser, Plugin, is_plugin
from tilewright.api.internal.reporter import Reporter
from tilewright.bots.builtin import KINDS, Bot, built_in, is_trained
from tilewright.bots.styles import is_style, styled_bot
from tilewright.engine.match import USUAL_PLAYERS, check_players
from tilewright.language.program import Program
from tilewright.reading import limits
from tilewright.reading.typed_numbers import read_range
from tilewright.reading.words import counted, fold

if TYPE_CHECKING:
    from tilewright.simulation.workers import WorkerPool
    from tilewright.training.trainer import Trainer

T = TypeVar("T")

HUMAN = "human"
BotName = arguments.Name | Chooser
# One text may hold several names, with commas between them. One bot fills every seat.
Bots = BotName | Sequence[BotName]

_NUMBER_WITH_A_COMMA = re.compile(r"[^,]*:\s*[0-9]+,[0-9]+%?(?=,|$)")


def read_seats(bots: Bots, *, with_people: bool = False) -> list[Bot | None]:
    """None stands for a person. Raises TilewrightError if a user's bot cannot be loaded."""
    names: Iterable[BotName]
    if isinstance(bots, str):
        if split := _NUMBER_WITH_A_COMMA.search(bots):
            fault = f"the comma in `{split[0]}` would start another bot's name"
            raise ArgumentError("bots", f"{fault}; write greedy:0.25 or mcts:1000")
        names = bots.split(",")
    else:
        names = bots if isinstance(bots, Iterable) else [bots]
    seats = [_seat(name, with_people) for name in names]
    if not seats:
        raise ArgumentError("bots", "name at least one")
    return seats


def read_bots(bots: Bots) -> list[Bot]:
    return [bot for bot in read_seats(bots) if bot]


def _seat(named: BotName, with_people: bool) -> Bot | None:
    if callable(named):
        return Plugin.of_function(named)
    name = os.fspath(named).strip()
    if with_people and fold(name) == HUMAN:
        return None
    if is_style(name):
        return styled_bot(name)
    if is_plugin(name) and fold(name.partition(":")[0]) not in KINDS:
        return Plugin(name)
    with arguments.reading("bots"):
        return built_in(name, [HUMAN] if with_people else [])


def players_asked_for(seats: Sequence[object], players: int | None) -> int | None:
    """By the number, or by naming several bots. None if the call does not say."""
    if players is None:
        return len(seats) if len(seats) > 1 else None
    number = arguments.whole("players", players)
    if len(seats) not in (1, number):
        raise ArgumentError("bots", f"{counted(len(seats), 'name')} for {counted(number, 'player')}")
    return number


def player_count(programs: Sequence[Program], players: int | None, seats: Sequence[object] = (None,)) -> int:
    """As asked, or else the number nearest to two that all of these rules allow. Raises TilewrightError."""
    number = players_asked_for(seats, players)
    if number is None:
        shared = [each for each in programs[0].players if all(each in program.players for program in programs)]
        number = min(shared or programs[0].players, key=lambda each: abs(each - USUAL_PLAYERS))
    for program in programs:
        check_players(program, number, arguments.PLAYERS)
    return number


def player_counts(
    programs: Sequence[Program], players: int | str | Iterable[int] | None, seats: Sequence[object]
) -> list[int]:
    """One number, several, or a text such as "2..5" or "2,4"."""
    if isinstance(players, str):
        players = _typed_counts(players)
    asked = players if isinstance(players, Iterable) else [players]
    counts = [player_count(programs, number, seats) for number in asked]
    if not counts:
        raise ArgumentError("players", "give at least one number")
    return list(dict.fromkeys(counts))


def _typed_counts(written: str) -> Iterable[int]:
    for part in written.split(","):
        numbers = read_range(part) or read_range(f"{part}..{part}")
        if numbers is None:
            raise ArgumentError("players", f"write 3, 2..5 or 2,4, not `{written}`")
        yield from numbers[: limits.PLAYERS + 1]  # enough to reach one that is refused


def every_seat(seats: Sequence[T], players: int) -> list[T]:
    return [*seats] * (players // len(seats))


def trainer(reporter: Reporter, workers: int | None = None) -> "Trainer":
    from tilewright.training.trainer import Trainer

    return Trainer(workers, reporter.tell, reporter.training)


def trained(
    program: Program, seats: Sequence[Bot | None], reporter: Reporter, *, natively: bool, workers: int | None = None
) -> list[Bot | None]:
    """The same seats, ready to play."""
    if not any(map(is_trained, seats)):
        return list(seats)
    return trainer(reporter, workers).seated(program, seats, natively=natively)


def pool_for(bots: Sequence[Bot], workers: int, cluster: str | None, reporter: Reporter) -> "WorkerPool":
    """Close it afterwards. Raises TilewrightError."""
    from multiprocessing import current_process

    from tilewright.simulation.cluster import Cluster
    from tilewright.simulation.workers import WorkerPool

    plugins = [bot for bot in bots if isinstance(bot, Plugin)]
    pool: WorkerPool
    if cluster is None:
        # Another process could not find a function by its name, and a daemon may start none.
        stays_here = any(bot.function for bot in plugins) or current_process().daemon
        pool = WorkerPool(workers, starts_processes=not stays_here, tell=reporter.tell)
    elif plugins:
        raise ArgumentError("cluster", "a bot written in Python runs only on this machine")
    else:
        pool = Cluster(cluster, reporter.tell)
    pool.on_wait = reporter.repeat
    return pool
