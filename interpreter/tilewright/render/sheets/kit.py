"""All that a group needs beyond the box: the card, what goes in and out, an example, and things to cut out."""

from collections.abc import Iterator
from dataclasses import replace

from tilewright.render.pictures.printing import Cutting, cut_out_pages
from tilewright.render.pictures.sheet import Order
from tilewright.render.sheets.box import Box, piece_pictures, tile_pictures, token_pictures
from tilewright.render.sheets.card import TILES_ADDED, TILES_TAKEN_OUT
from tilewright.render.sheets.example import Example
from tilewright.render.sheets.model import Item, Sheet
from tilewright.render.sheets.pdf import as_pdf
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.supplies import legend
from tilewright.render.sheets.teller import Teller
from tilewright.render.sheets.words import paragraph, say


def kit_pdf(card: Sheet, teller: Teller, owned: Box, example: Example | None, cutting: Cutting) -> bytes:
    added = teller.box.without(owned)
    new_words = [word for word in teller.box.words if word not in owned.words]
    items = (
        [replace(legend(new_words, teller.index, teller.vocabulary), chapter=Phrase.LEGEND, heading="")]
        if new_words
        else []
    )
    items += _contents(Phrase.ADD, added, teller, say(Phrase.CUT_OUT))
    items += _contents(Phrase.TAKE_OUT, _spare(owned, teller), teller)
    preface = () if items else (say(Phrase.BOX_STAYS),)
    items += example.items() if example else ()
    title = say(Phrase.BEYOND_THE_BOX, title=card.title)
    card = replace(card, items=tuple(each for each in card.items if each.key not in (TILES_ADDED, TILES_TAKEN_OUT)))
    order = Order(card.title, teller.program.tileset, added.start, added.tiles, added.tokens, added.pieces)
    pages = cut_out_pages(order, cutting, teller.tables[0])
    return as_pdf([card, Sheet(title, None, preface, tuple(items), card.table)], cutting.paper, pages)


def _spare(owned: Box, teller: Teller) -> Box:
    """How many pieces each player takes is on the card, so only kinds that nobody uses are taken out."""
    spare = owned.without(teller.box)
    used = {piece.kind for piece in teller.box.pieces}
    return replace(spare, pieces={piece: count for piece, count in spare.pieces.items() if piece.kind not in used})


def _contents(chapter: Phrase, box: Box, teller: Teller, note: str = "") -> Iterator[Item]:
    vocabulary = teller.vocabulary
    for heading, amount, pictures in (
        (Phrase.TILES, box.tile_count, tile_pictures(box, vocabulary)),
        (Phrase.TOKENS, sum(box.tokens.values()), token_pictures(box.tokens, vocabulary)),
        (Phrase.PIECES, sum(box.pieces.values()), piece_pictures(box.pieces, vocabulary)),
    ):
        if pictures:
            yield Item(
                chapter, heading.name, say(heading), paragraph(say(Phrase.IN_ALL, n=amount), note), pictures=pictures
            )
