"""The arguments and options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated

import typer

from tilewright import in_language
from tilewright.api.errors import ArgumentError
from tilewright.api.internal import arguments
from tilewright.api.internal.text import printable
from tilewright.api.languages import SYSTEM

# Where an option is not simply the API's argument with dashes.
_OPTION_OF = {"parameters": "--set", "parameters_b": "--set-b", "file": "-o"}


@contextmanager
def naming_options() -> Iterator[None]:
    """Turns the API's refusal of an argument into a message about the option that gave it."""
    try:
        yield
    except ArgumentError as error:
        options = " or ".join(map(_option, error.argument.split(" or ")))
        raise typer.BadParameter(printable(error.fault), param_hint=options or None) from None


def _option(argument: str) -> str:
    if not argument[:1].isalpha():
        return argument
    return _OPTION_OF.get(argument, f"--{argument.replace('_', '-')}")


def whole(written: str) -> int:
    with naming_options():
        return arguments.whole("", written)


def seconds(written: str) -> float:
    with naming_options():
        return arguments.amount("", written)


def number_option(flag: str, help: str) -> typer.models.OptionInfo:
    """A whole number, as people type one. The API checks its range."""
    option: typer.models.OptionInfo = typer.Option(flag, metavar="N", parser=whole, help=help)
    return option


def seed_option(help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option("--seed", metavar="N", parser=_seed, help=help)
    return option


def _seed(written: str) -> int:
    with naming_options():
        return arguments.seed(whole(written))


def parameters(written: list[str] | None, option: str = "--set") -> arguments.TypedParameters:
    with naming_options():
        return arguments.TypedParameters(option, written)


def _use_language(context: typer.Context, asked: str | None) -> str | None:
    """For the rest of the command. A program that reads the JSON gets English unless it asks."""
    with naming_options():
        context.with_resource(in_language(asked or (None if context.params.get("as_json") else SYSTEM)))
    return asked


class EngineName(StrEnum):
    REFERENCE = "reference"
    NATIVE = "native"


Rules = Annotated[str, typer.Argument(metavar="RULES", help="A built-in name, a file, or a stack such as a+b.")]
Set = Annotated[str, typer.Argument(metavar="SET", help="A tile set, or a rulebook for the tiles that it uses.")]
OtherRules = Annotated[str | None, typer.Option("--rules", metavar="RULES", help="Use these rules.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a parameter. Can be repeated.")
]
Json = Annotated[bool, typer.Option("--json", is_eager=True, help="Print JSON.")]
Language = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", callback=_use_language, help="Such as ru. By default, the system's."),
]
Players = Annotated[
    int | None,
    typer.Option("--players", metavar="N", parser=whole, help="How many play: 2, or as many as --bots names."),
]
Bots = Annotated[
    str,
    typer.Option(
        "--bots", metavar="A,B", help="Each seat's: trained, trained:N, greedy, greedy:0.25, mcts:N, random or a file."
    ),
]
Workers = Annotated[int | None, number_option("--workers", "How many cores to use: by default, all.")]
Cluster = Annotated[str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")]
Engine = Annotated[EngineName, typer.Option("--engine", case_sensitive=False, help="What runs the rules.")]
