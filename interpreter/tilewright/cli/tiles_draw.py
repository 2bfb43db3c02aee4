"""`tilewright tiles draw`."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import options, output
from tilewright.engine.machine import Machine
from tilewright.engine.match import laid_out
from tilewright.language.types import SYMBOL
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report
from tilewright.reading.writing import check_writable, write_whole
from tilewright.tile_report.subject import TileSubject
from tilewright.tileset.doubts import check_art_names
from tilewright.tileset.model import Tile

if TYPE_CHECKING:
    from tilewright.render.pictures.sheet import Order

_SMALLEST_SIDE = limits.SMALLEST_PRINTED_SIDE
_LARGEST_SIDE = limits.LARGEST_PRINTED_SIDE


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def draw(
    name: options.Set,
    file: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A contact sheet (.svg, .png), or a .pdf to print.")
    ],
    only_new: Annotated[bool, typer.Option("--only-new", help="Only what it adds to the set that it extends.")] = False,
    tokens: Annotated[bool, typer.Option("--tokens", help="Add the tokens that the rules put in bags.")] = False,
    backs: Annotated[bool, typer.Option("--backs", help="In a PDF, follow each page with its backs.")] = False,
    size: Annotated[float, typer.Option(metavar="MM", help="In a PDF, a tile's side in millimetres.")] = 45,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="In a PDF, the paper.")] = Paper.A4,
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="For --tokens. By default, those of the set's built-in base.")
    ] = None,
    settings: options.Settings = None,
    force: Annotated[bool, typer.Option("--force", help="Let -o replace a file.")] = False,
    as_json: options.Json = False,
) -> None:
    """Draw a tile set: each face once on a contact sheet, or every copy in a PDF to print and cut."""
    options.check_ending(file, (".svg", ".png", ".pdf"), "-o")
    if not _SMALLEST_SIDE <= size <= _LARGEST_SIDE:
        raise typer.BadParameter(f"a side runs from {_SMALLEST_SIDE} to {_LARGEST_SIDE} mm", param_hint="--size")
    library = Library(Report())
    with output.exiting_on_faults(as_json):
        check_writable(file, overwrite=force)
        subject = TileSubject.open(name, rules, options.read_settings(settings), library)
        options.refuse_settings([] if subject.rules else subject.settings)
        if tokens:
            subject = subject.with_rules(subject.built_in_rules())
            if not subject.rules:
                raise typer.BadParameter("tokens come from rules; name them with --rules", param_hint="--tokens")
        order = _order(subject, subject.base() if only_new else None, tokens)
        subject.check_tiles()
        check_art_names(subject.tileset, library.report)
        if not order.summary:
            span = [*subject.rules, *subject.sets][-1].span
            library.report.stop(Code.BAD_VALUE, span, "this adds nothing to draw", "leave out --only-new")
        if file.suffix.lower() == ".pdf":
            from tilewright.render.pictures.printing import print_and_play

            write_whole(file, print_and_play(order, paper, size, backs=backs), overwrite=force)
        else:
            from tilewright.render.pictures.sheet import contact_sheet

            output.write_picture(file, contact_sheet(order), overwrite=force)
    if as_json:
        counts = {"tiles": sum(order.tiles.values()), "start": len(order.start), "tokens": sum(order.tokens.values())}
        output.show_json({"file": str(file), **counts}, library.report.problems)
        return
    output.show_problems(library.report.problems)
    output.say(f"Wrote {file}: {order.summary}." + " There are no tokens to add." * (tokens and not order.tokens))


def _order(subject: TileSubject, base: TileSubject | None, with_tokens: bool) -> "Order":
    from tilewright.render.pictures.sheet import Order

    tileset, owned = subject.tileset, base.tileset.every_tile if base else {}

    def has_already(tile: Tile) -> bool:
        return tile.id in owned and owned[tile.id].face.look == tile.face.look

    start = [tile for tile in tileset.start.values() if not has_already(tile)]
    tiles = Counter({tile: tile.count - (owned[tile.id].count if has_already(tile) else 0) for tile in tileset.in_deck})
    tokens = _tokens(subject) - (_tokens(base) if base else Counter()) if with_tokens else {}
    return Order(subject.title, tileset, start, +tiles, tokens)


def _tokens(subject: TileSubject) -> Counter[str]:
    """Enough for any number of players."""
    program, most = subject.program, Counter[str]()
    for players in program.players:
        contents = laid_out(Machine(program), players).setup.bag_contents
        most |= Counter(token for name, bag in program.bags.items() if bag.item == SYMBOL for token in contents[name])
    return most
