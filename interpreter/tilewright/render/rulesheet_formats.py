"""A sheet of rules as plain text, Markdown or a page to print. Text from a file stays text in all three."""

import re
import textwrap
from collections.abc import Iterator

from tilewright.reading.problems import printable
from tilewright.render.pages import render_page
from tilewright.render.rulesheet import Item, Sheet

_WIDTH = 100
_MARKDOWN_SPECIALS = re.compile(r"[\\`*\[\]<>&|~#!]|(?<!\w)_|_(?!\w)|^[-+=]|(?<=^\d)[.)]")
NOTHING_DIFFERS = "Nothing differs."


def _subtitle(sheet: Sheet) -> list[str]:
    return [f"Play as in {sheet.base}, with these changes."] if sheet.base else []


def _lead(item: Item) -> str:
    return item.heading + (f" ({item.change})" if item.change else "")


def _code_lines(item: Item) -> list[str]:
    return [line for code in item.code for line in code.splitlines()]


def as_text(sheet: Sheet) -> str:
    def lines() -> Iterator[str]:
        yield from (sheet.title, "=" * min(len(sheet.title), _WIDTH))
        for paragraph in (*_subtitle(sheet), *sheet.preface):
            yield from textwrap.wrap(paragraph, _WIDTH)
        for chapter, items in sheet.chapters:
            yield from ("", chapter, "-" * len(chapter))
            for item in items:
                rest = f": {item.text}" if item.text or item.code or item.conditions else ""
                yield from textwrap.wrap(_lead(item) + rest, _WIDTH, subsequent_indent="    ")
                yield from (f"    | {line}" for line in _code_lines(item))
                for condition in item.conditions:
                    yield from textwrap.wrap(condition, _WIDTH, initial_indent="    - ", subsequent_indent="      ")
        yield from () if sheet.items else ("", NOTHING_DIFFERS)

    return "".join(printable(line) + "\n" for line in lines())


def _escaped(text: str) -> str:
    return _MARKDOWN_SPECIALS.sub(lambda match: "\\" + match[0], " ".join(text.split()))


def as_markdown(sheet: Sheet) -> str:
    def lines() -> Iterator[str]:
        yield f"# {_escaped(sheet.title)}"
        for paragraph in (*_subtitle(sheet), *sheet.preface):
            yield from ("", _escaped(paragraph))
        for chapter, items in sheet.chapters:
            yield from ("", f"## {chapter}", "")
            for item in items:
                yield f"- **{_escaped(_lead(item))}**" + (f": {_escaped(item.text)}" if item.text else "")
                if item.code:
                    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", "".join(item.code))), default=0))
                    yield from (f"  {line}" for line in (fence, *_code_lines(item), fence))
                yield from (f"  - {_escaped(condition)}" for condition in item.conditions)
        yield from () if sheet.items else ("", NOTHING_DIFFERS)

    return "".join(printable(line) + "\n" for line in lines())


def as_html(sheet: Sheet) -> str:
    return render_page("rulesheet.html", sheet=sheet, subtitle=_subtitle(sheet), nothing_differs=NOTHING_DIFFERS)
