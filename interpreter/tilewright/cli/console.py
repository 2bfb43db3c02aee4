"""Colour, where the terminal has any. Rich is slow to import, so plain lines go without it."""

from rich.console import Console
from rich.text import Text

from tilewright.api.internal.text import Drawing, Styled, printable


def console(*, aside: bool) -> Console:
    """With `aside` it writes to standard error, which leaves standard output to JSON."""
    return Console(stderr=aside, markup=False, emoji=False, highlight=False, soft_wrap=True)


def show_in_colour(line: Styled | Drawing, *, aside: bool) -> None:
    screen = console(aside=aside)
    if isinstance(line, Styled):
        screen.print(Text(printable(line.text), line.style))
        return
    width = screen.width if screen.is_terminal else None
    for runs in line.rows(width, in_ascii=not screen.encoding.startswith("utf")):
        row = Text.assemble(*runs)
        row.rstrip()
        screen.print(row)
