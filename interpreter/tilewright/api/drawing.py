"""Pictures of a tile set: a contact sheet, or a PDF to print and cut."""

from collections import Counter
from dataclasses import dataclass, field

from tilewright.api.errors import ArgumentError, public_errors
from tilewright.api.internal import arguments
from tilewright.api.internal.arguments import Name, Parameters
from tilewright.api.internal.pictures import write_picture
from tilewright.api.internal.printing import cutting_of
from tilewright.api.internal.tiles import Tiles, open_tiles
from tilewright.api.results import Result, Row
from tilewright.api.rules import AnyRules
from tilewright.engine.machine import Machine
from tilewright.engine.match import laid_out
from tilewright.language.types import SYMBOL
from tilewright.reading.catalogue import Code
from tilewright.reading.writing import check_writable, write_whole
from tilewright.render.pictures.sheet import Order, contact_sheet
from tilewright.tile_report.subject import TileSubject
from tilewright.tileset.doubts import check_art_names
from tilewright.tileset.model import Tile


@dataclass(frozen=True)
class Drawn(Result):
    """How many tiles, start squares and tokens it stands for."""

    file: str
    tiles: int
    start: int
    tokens: int
    _sentence: str = field(repr=False)

    def _fields(self) -> Row:
        return {"file": self.file, "tiles": self.tiles, "start": self.start, "tokens": self.tokens}

    def _lines(self) -> list[str]:
        return [self._sentence]


@public_errors()
def draw_tiles(
    tiles: Tiles,
    file: Name,
    *,
    only_new: bool = False,
    tokens: bool = False,
    backs: bool = False,
    size: float = 45,
    paper: str = "a4",
    rules: AnyRules | None = None,
    parameters: Parameters | None = None,
    overwrite: bool = False,
) -> Drawn:
    """Each face once in a .svg or .png, or every copy in a .pdf, where `size` is a tile's side in millimetres."""
    path = arguments.file_ending_in("file", file, (".svg", ".png", ".pdf"))
    cutting = cutting_of(paper, size, backs=backs)
    check_writable(path, overwrite=overwrite)
    subject = open_tiles(tiles, rules, parameters)
    report = subject.library.report
    if tokens:
        subject = subject.with_rules(subject.built_in_rules())
        if not subject.rules:
            raise ArgumentError("tokens", "tokens come from rules; name them with --rules")
    order = _order(subject, subject.base() if only_new else None, with_tokens=tokens)
    subject.check_tiles()
    check_art_names(subject.tileset, report)
    if not order.summary:
        span = [*subject.rules, *subject.sets][-1].span
        report.stop(Code.BAD_VALUE, span, "this adds nothing to draw", "leave out --only-new")

    if path.suffix.lower() == ".pdf":
        from tilewright.render.pictures.printing import print_and_play

        write_whole(path, print_and_play(order, cutting), overwrite=overwrite)
    else:
        write_picture(path, contact_sheet(order), overwrite=overwrite)
    sentence = f"Wrote {path}: {order.summary}."
    if tokens and not order.tokens:
        sentence += " There are no tokens to add."
    return Drawn(
        file=str(path),
        tiles=sum(order.tiles.values()),
        start=len(order.start),
        tokens=sum(order.tokens.values()),
        _sentence=sentence,
        problems=report.problems,
    )


def _order(subject: TileSubject, base: TileSubject | None, *, with_tokens: bool) -> Order:
    """What there is to draw, less what the owner of `base` has."""
    tileset = subject.tileset
    owned = base.tileset.every_tile if base else {}

    def has_already(tile: Tile) -> bool:
        return tile.id in owned and owned[tile.id].face.look == tile.face.look

    def copies_lacking(tile: Tile) -> int:
        return tile.count - owned[tile.id].count if has_already(tile) else tile.count

    start = [tile for tile in tileset.start.values() if not has_already(tile)]
    tiles = {tile: copies_lacking(tile) for tile in tileset.in_deck if copies_lacking(tile) > 0}
    tokens = _tokens(subject) if with_tokens else Counter()
    if with_tokens and base:
        tokens -= _tokens(base)
    return Order(subject.title, tileset, start, tiles, tokens)


def _tokens(subject: TileSubject) -> Counter[str]:
    """Enough for any number of players."""
    program = subject.program
    bags = [name for name, bag in program.bags.items() if bag.item == SYMBOL]
    most = Counter[str]()
    for players in program.players:
        contents = laid_out(Machine(program), players).setup.bag_contents
        most |= Counter(token for bag in bags for token in contents[bag])
    return most
