"""Lines for a terminal, as the API makes them and a front end prints them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from tilewright.engine.state import State
from tilewright.reading.commands import command_line
from tilewright.reading.problems import printable
from tilewright.reading.source import mend
from tilewright.reading.words import counted, fold, whole_number
from tilewright.render.glyphs import to_ascii
from tilewright.render.terminal import Picture, draw_board

__all__ = [
    "Drawing",
    "Line",
    "Styled",
    "board",
    "command_line",
    "counted",
    "fold",
    "mend",
    "plain",
    "printable",
    "whole_number",
]


class Styled(NamedTuple):
    """`style` is in Rich's words, such as "bold red". The text is never markup."""

    text: str
    style: str = ""


@dataclass(frozen=True)
class Drawing:
    """A picture in characters. It is drawn once the terminal's width is known."""

    draw: Callable[[int | None], Picture]

    def rows(self, width: int | None = None, *, in_ascii: bool = False) -> list[list[Styled]]:
        rows = []
        for row in self.draw(width).rows:
            runs = []
            for style, cells in groupby(row, lambda cell: cell.style):
                characters = printable("".join(cell.character for cell in cells))
                runs.append(Styled(to_ascii(characters) if in_ascii else characters, style))
            rows.append(runs)
        return rows


Line = str | Styled | Drawing


def board(state: State) -> list[Line]:
    return ["", Drawing(lambda width: draw_board(state, width)), ""]


def plain(lines: Iterable[Line]) -> str:
    """With no colour, and nothing that a terminal would obey."""
    texts = []
    for line in lines:
        if isinstance(line, Drawing):
            texts += ["".join(run.text for run in row).rstrip() for row in line.rows()]
        else:
            texts.append(printable(line if isinstance(line, str) else line.text))
    return "\n".join(texts)
