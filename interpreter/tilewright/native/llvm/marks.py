"""Decorators that say how a kernel is to be translated."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from tilewright.native.fields import Field
from tilewright.native.llvm.ir import Value

Kernel = Callable[..., object]
K = TypeVar("K", bound=Kernel)


class Array(NamedTuple):
    """An argument such as `s.heap`, which only an intrinsic can take."""

    memory: Value
    field: Field


@dataclass
class Marks:
    is_inline: bool = False
    is_pure: bool = False
    write: Callable[..., Value | None] | None = None


def marks_of(kernel: Kernel) -> Marks:
    marks: Marks = vars(kernel).setdefault("marks", Marks())
    return marks


def inline(kernel: K) -> K:
    """It is written out wherever it is called."""
    marks_of(kernel).is_inline = True
    return kernel


def pure(kernel: K) -> K:
    """It changes nothing, so a call can be dropped or moved."""
    marks_of(kernel).is_pure = True
    return kernel


def intrinsic(write: Callable[..., Value | None]) -> Callable[[K], K]:
    """Its IR is written by hand: `write` gets the calling `Function` and the arguments, and gives the result if any."""

    def mark(kernel: K) -> K:
        marks_of(kernel).write = write
        return inline(kernel)

    return mark
