"""The arguments and options that several commands share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tilewright.engine import match
from tilewright.language.loader import Setting
from tilewright.language.program import Program
from tilewright.reading import limits
from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import Span, printable
from tilewright.reading.shapes import excerpt
from tilewright.reading.typed_numbers import read_decimal, read_whole
from tilewright.reading.words import listed

MOST_GAMES = limits.GAMES_IN_A_RUN


@contextmanager
def reading(option: str | None = None) -> Iterator[None]:
    """Turns a ValueError into a message about that option."""
    try:
        yield
    except ValueError as error:
        raise typer.BadParameter(printable(str(error)), param_hint=option) from None


def whole(written: str) -> int:
    with reading():
        return read_whole(str(written))  # a default comes as a number


def seconds(written: str) -> float:
    with reading():
        if (number := read_decimal(str(written))) < 0:
            raise ValueError(f"{written} is less than 0")
        return number


def count_option(flag: str, most: int, help: str) -> typer.models.OptionInfo:
    def count(written: str) -> int:
        if not 1 <= (number := whole(written)) <= most:
            raise typer.BadParameter(f"{number} is not in the range from 1 to {most}")
        return number

    option: typer.models.OptionInfo = typer.Option(flag, metavar="N", parser=count, help=help)
    return option


class EngineName(StrEnum):
    REFERENCE = "reference"
    NATIVE = "native"


Rules = Annotated[str, typer.Argument(metavar="RULES", help="A built-in name, a file, or a stack such as a+b.")]
Set = Annotated[str, typer.Argument(metavar="SET", help="A tile set, or a rulebook for the tiles that it uses.")]
OtherRules = Annotated[str | None, typer.Option("--rules", metavar="RULES", help="Use these rules.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a parameter. Can be repeated.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Players = Annotated[
    int | None,
    typer.Option("--players", metavar="N", parser=whole, help="How many play: 2, or as many as --bots names."),
]
Workers = Annotated[int | None, count_option("--workers", limits.WORKERS, "How many cores to use: by default, all.")]
Cluster = Annotated[str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")]
Engine = Annotated[EngineName, typer.Option("--engine", case_sensitive=False, help="What runs the rules.")]


def seed_option(help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option("--seed", metavar="N", parser=whole, callback=_check_seed, help=help)
    return option


def _check_seed(seed: int | None) -> int | None:
    if seed is not None and not 0 <= seed <= limits.LARGEST_SEED:
        raise typer.BadParameter(f"a seed runs from 0 to {limits.LARGEST_SEED}")
    return seed


def read_settings(written: list[str] | None, option: str = "--set") -> list[Setting]:
    settings: list[Setting] = []
    for text in (loose_text(option, each) for each in written or []):
        equals = text.value.find("=")
        if equals < 1:
            raise typer.BadParameter(printable(f"write NAME=VALUE, not `{text.value}`"), param_hint=option)
        settings.append((excerpt(text, 0, equals), excerpt(text, equals + 1, len(text.value))))
    return settings


def refuse_settings(settings: Sequence[Setting]) -> None:
    """For a call that names only tile sets."""
    if settings:
        raise typer.BadParameter("a tile set has no parameters; name the rules with --rules", param_hint="--set")


def check_ending(path: Path, endings: tuple[str, ...], option: str) -> None:
    if path.suffix.lower() not in endings:
        raise typer.BadParameter(f"the file's name must end in {listed(endings, 'or')}", param_hint=option)


def seats_for(program: Program, wanted: int | None) -> int:
    return match.seats_for(program, wanted, Span("--players"))
