"""Checking an operation's arguments, as Python gives them or as a person types them."""

import operator
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tilewright.api.errors import ArgumentError
from tilewright.language.loader import Setting
from tilewright.reading import endings, limits
from tilewright.reading.nodes import as_written, loose_text
from tilewright.reading.problems import Problem, Span, span_of
from tilewright.reading.shapes import excerpt
from tilewright.reading.typed_numbers import read_decimal, read_whole
from tilewright.reading.words import listed

Name = str | os.PathLike[str]
# A list of names is a stack, as is "a+b".
Stack = Name | Sequence[Name]
ParameterValue = int | bool | str | Sequence["ParameterValue"]
Parameters = Mapping[str, ParameterValue]

PLAYERS = Span("players")


def in_terms_of_options(found: Problem) -> Problem:
    """A command's user gave `--players`, and knows of no `players`."""
    return replace(found, _span=Span("--players")) if span_of(found) == PLAYERS else found


@contextmanager
def reading(argument: str) -> Iterator[None]:
    """Turns a ValueError into one about that argument."""
    try:
        yield
    except ArgumentError:
        raise
    except ValueError as error:
        raise ArgumentError(argument, str(error)) from None


def whole(argument: str, value: int | str) -> int:
    if isinstance(value, str):
        with reading(argument):
            return read_whole(value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ArgumentError(argument, f"`{value}` must be a whole number")
    return operator.index(value)


def count(argument: str, value: int, most: int, least: int = 1) -> int:
    number = whole(argument, value)
    if not least <= number <= most:
        raise ArgumentError(argument, f"{number} is not in the range from {least} to {most}")
    return number


def amount(argument: str, value: float | str) -> float:
    """One that is not below 0."""
    with reading(argument):
        number = read_decimal(str(value))
    if number < 0:
        raise ArgumentError(argument, f"{value} is less than 0")
    return number


def seed(value: int) -> int:
    number = whole("seed", value)
    if not 0 <= number <= limits.LARGEST_SEED:
        raise ArgumentError("seed", f"a seed runs from 0 to {limits.LARGEST_SEED}")
    return number


def workers(value: int | None) -> int:
    """By default, one for each core."""
    from tilewright.simulation.workers import cores

    return cores() if value is None else count("workers", value, limits.WORKERS)


def one_of(argument: str, value: str, options: Sequence[str]) -> str:
    word = str(value).lower()
    if word not in options:
        raise ArgumentError(argument, f"it is {listed(options, 'or')}, not `{value}`")
    return word


def is_native(engine: str) -> bool:
    return one_of("engine", engine, ("native", "reference")) == "native"


def file_ending_in(argument: str, file: Name, allowed: Sequence[str]) -> Path:
    path = Path(file)
    if path.suffix.lower() not in allowed:
        raise ArgumentError(argument, f"the file's name must end in {listed(allowed, 'or')}")
    return path


def file_for(argument: str, file: Name, format: str) -> Path:
    """Any name will do, but for one whose ending says that it holds another format."""
    path = Path(file)
    if endings.is_of_another_format(path, format):
        fault = f"this writes {format.upper()}, and `{path.name}` would be taken for something else"
        raise ArgumentError(argument, f"{fault}; call it `{path.stem}{endings.ENDINGS[format][0]}`")
    return path


def names(stack: Stack) -> list[str]:
    layers = [stack] if isinstance(stack, str | os.PathLike) else stack
    found = [os.fspath(layer) for layer in layers]
    if not found:
        raise ArgumentError("rules", "the stack is empty")
    return found


class TypedParameters(dict[str, str]):
    """Options of the form NAME=VALUE. A fault in one is shown in the option, as it was typed."""

    def __init__(self, option: str, written: Iterable[str] | None) -> None:
        self.settings: list[Setting] = []
        for each in written or ():
            text = loose_text(option, each)
            equals = text.value.find("=")
            if equals < 1:
                raise ArgumentError(option, f"write NAME=VALUE, not `{text.value}`")
            self.settings.append((excerpt(text, 0, equals), excerpt(text, equals + 1, len(text.value))))
        super().__init__((name.value, as_written(value)) for name, value in self.settings)


def settings(parameters: Parameters | None, argument: str = "parameters") -> list[Setting]:
    if isinstance(parameters, TypedParameters):
        return list(parameters.settings)
    pairs = (parameters or {}).items()
    return [(loose_text(argument, name), loose_text(argument, formula(value))) for name, value in pairs]


def formula(value: ParameterValue) -> str:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    return f"[{', '.join(map(formula, value))}]"


def refuse_parameters(parameters: Parameters | None) -> None:
    """For a call that names only tile sets."""
    if parameters:
        raise ArgumentError("parameters", "a tile set has no parameters; name the rules with --rules")
