"""A sheet of rules as plain text, Markdown or a web page. Text from a file stays text in all three."""

import re
import textwrap
from collections.abc import Iterator

from tilewright.reading.problems import printable
from tilewright.render.pages import data_address, render_page
from tilewright.render.sheets.model import Item, Picture, Sheet, Table
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.words import joined, paragraph, say, sentence
from tilewright.tileset.model import Face

_WIDTH = 100
_INDENT = "    "
_MOST_TILES_DESCRIBED = 12
_MARKDOWN_SPECIALS = re.compile(r"[\\`*\[\]<>&|~#!]|(?<!\w)_|_(?!\w)|^[-+=]|(?<=^\d)[.)]")


def _lead(item: Item) -> str:
    return paragraph(item.heading, say(Phrase.ASIDE, words=item.mark) if item.heading and item.mark else "")


def _details(item: Item) -> list[str]:
    """Its conditions, and its pictures in words."""
    words = [picture.words for picture in item.pictures if picture.words]
    if not any(isinstance(picture.subject, Face) for picture in item.pictures):
        return [*item.conditions, *([sentence(joined(words, Phrase.COMMA))] if words else [])]
    return [*item.conditions, *(words if len(words) <= _MOST_TILES_DESCRIBED else [])]


def _table_lines(table: Table) -> Iterator[str]:
    label_width, *widths = (max(map(len, column)) for column in zip(*table.rows, strict=True))
    for label, *cells in table.rows:
        yield "  ".join([label.ljust(label_width), *(cell.rjust(max(widths)) for cell in cells)]).rstrip()


def as_text(sheet: Sheet) -> str:
    def lines() -> Iterator[str]:
        yield from (sheet.title, "=" * min(len(sheet.title), _WIDTH))
        for words in (sheet.subtitle, *sheet.preface, sheet.note):
            yield from textwrap.wrap(words, _WIDTH)
        for chapter, items in sheet.chapters:
            yield from ("", chapter, "-" * len(chapter))
            for item in items:
                words = say(Phrase.LABELLED, label=_lead(item), value=item.text) if item.heading else item.text
                yield from textwrap.wrap(words, _WIDTH, subsequent_indent=_INDENT)
                yield from (_INDENT + line for line in (_table_lines(item.table) if item.table else ()))
                for detail in _details(item):
                    yield from textwrap.wrap(
                        detail, _WIDTH, initial_indent=f"{_INDENT}- ", subsequent_indent=f"{_INDENT}  "
                    )
        yield from ("", *textwrap.wrap(sheet.credits, _WIDTH)) if sheet.credits else ()

    return "".join(printable(line) + "\n" for line in lines())


def _escaped(text: str) -> str:
    return _MARKDOWN_SPECIALS.sub(lambda match: "\\" + match[0], re.sub(r"\s+", " ", text))


def as_markdown(sheet: Sheet) -> str:
    def lines() -> Iterator[str]:
        yield f"# {_escaped(sheet.title)}"
        for words in filter(None, (sheet.subtitle, *sheet.preface, sheet.note)):
            yield from ("", _escaped(words))
        for chapter, items in sheet.chapters:
            yield from ("", f"## {chapter}", "")
            for item in items:
                text = "".join(
                    f"**{_escaped(run)}**" if is_stressed else _escaped(run) for run, is_stressed in item.runs
                )
                yield f"- **{_escaped(_lead(item))}**: {text}".rstrip() if item.heading else f"- {text}"
                yield from (f"  - {_escaped(detail)}" for detail in _details(item))
                if item.table:
                    head, *rows = (f"  | {' | '.join(map(_escaped, row))} |" for row in item.table.rows)
                    yield from ("", head, "  |---" + "|--:" * (len(item.table.rows[0]) - 1) + "|", *rows, "")
        yield from ("", _escaped(sheet.credits)) if sheet.credits else ()

    return "".join(printable(line) + "\n" for line in lines())


def as_html(sheet: Sheet) -> str:
    from tilewright.render.sheets.illustrations import Illustrator

    illustrator = Illustrator(sheet.table)

    def image(picture: Picture) -> dict[str, object]:
        drawing = illustrator.draw(picture.subject)
        return {"address": data_address(drawing.svg), "width": round(drawing.width, 1)}

    return render_page("rulesheet.html", sheet=sheet, image=image, footer=sheet.footer)
