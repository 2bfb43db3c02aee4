"""The manual's pages as HTML, with links that stay inside the studio."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tilewright.reading.documents import SHIPPED, YAML_ENDINGS

_FOLDER = SHIPPED["examples"].with_name("docs")
# Any other page comes last.
_CHAPTERS = {
    "Start here": ("studio", "studio-play", "tutorial", "cookbook"),
    "The games": ("safari", "classic", "expansions"),
    "Rules": ("language", "keys", "builtins", "diagnostics", "files"),
    "Tiles": ("tile-sets", "tile-checks", "pictures", "cards"),
    "Testing": ("verify", "compare", "balance", "review", "bots", "styles", "records"),
}
_LAST_CHAPTER = "More"


def _anchor(heading: str) -> str:
    """As GitHub makes it, since the pages' links are written for there."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _address(link: str, page: str) -> str | None:
    """None for a file that the studio does not have."""
    if link.startswith("https://"):
        return link
    file, _, anchor = unquote(link).partition("#")
    path = posixpath.normpath(f"docs/{file or f'{page}.md'}")
    if path.startswith("docs/") and path.endswith(".md"):
        return f"#manual/{Path(path).stem}/{anchor}".rstrip("/")
    return f"#edit/{path}" if path.endswith(YAML_ENDINGS) and path.partition("/")[0] in SHIPPED else None


def _relink(inline: Token, page: str) -> None:
    inline.children = [token for token in inline.children or () if token.type != "image"]
    for token in (token for token in inline.children if token.type == "link_open"):
        address = _address(str(token.attrs.pop("href")), page)
        if address:
            token.attrs["href"] = address
        if address and not address.startswith("#"):
            token.attrs |= {"target": "_blank", "rel": "noreferrer"}


def _page(path: Path, chapter: str) -> dict[str, str]:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(re.sub(r"(?ms)^<!--.*?-->", "", path.read_text(encoding="utf-8")))
    headings = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            headings.append(tokens[index + 1].content.replace("`", ""))
            token.attrs["data-anchor"] = _anchor(headings[-1])
        elif token.type == "inline":
            _relink(token, path.stem)
    html = markdown.renderer.render(tokens, markdown.options, {})
    return {"name": path.stem, "chapter": chapter, "title": headings[0] if headings else path.stem, "html": html}


def _in_order() -> Iterator[tuple[Path, str]]:
    paths = {path.stem: path for path in sorted(_FOLDER.glob("*.md"))}
    for chapter, names in _CHAPTERS.items():
        yield from ((paths.pop(name), chapter) for name in names if name in paths)
    yield from ((path, _LAST_CHAPTER) for path in paths.values())


@cache
def pages() -> list[dict[str, str]]:
    return [_page(path, chapter) for path, chapter in _in_order()]
