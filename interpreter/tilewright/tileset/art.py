"""What a tile set says about its looks: `colours`, `icons`, `shapes` and `styles`. No rule can see any of it."""

import os
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import Library, find_file
from tilewright.reading.nodes import Node, Text
from tilewright.reading.problems import Report, Span
from tilewright.reading.shapes import as_option, as_pairs, as_text
from tilewright.reading.words import did_you_mean, fold

KEYS = {
    "colours": "The colour of a terrain, symbol or piece: a name such as `teal`, or `#3a7d44`.",
    "icons": "The picture of a symbol, site or piece: a built-in icon's name, or an SVG or PNG file.",
    "shapes": "The outline of a kind of piece: a built-in shape's name, such as `pawn` or `disc`.",
    "styles": "How a terrain is drawn: `wild`, `water` or `built`.",
}
WILD = "wild"
WATER = "water"
BUILT = "built"
STYLES = (WILD, WATER, BUILT)
SVG = "image/svg+xml"
PNG = "image/png"

_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})", re.IGNORECASE)
_TAKEN_FOR_A_COMMENT = re.compile(r"\s*:\s*(#\w+)")
_OUTLINE = re.compile(r' d="([^"]+)"')
_PNG_START = b"\x89PNG\r\n\x1a\n"
_PNG_END = b"IEND\xaeB`\x82"
_PNG_WIDTH = slice(16, 20)
_PNG_HEIGHT = slice(20, 24)


@dataclass(frozen=True)
class Icon:
    media_type: str
    data: bytes
    is_builtin: bool = False


@dataclass
class Artwork:
    """Keyed by folded name. A name may be the rulebook's, such as a piece's."""

    colours: dict[str, str] = field(default_factory=dict)
    icons: dict[str, Icon] = field(default_factory=dict)
    shapes: dict[str, str] = field(default_factory=dict)
    styles: dict[str, str] = field(default_factory=dict)
    spans: dict[str, Span] = field(default_factory=dict)

    def read(self, fields: dict[str, Node], folder: Path, library: Library) -> None:
        report = library.report
        for section in KEYS:
            for key, value in as_pairs(fields[section], f"`{section}`", report) if section in fields else ():
                name = fold(key.value)
                self.spans[name] = key.span
                if section == "styles":
                    if style := as_option(value, "a style", STYLES, report):
                        self.styles[name] = style
                elif section == "shapes":
                    if shape := as_option(value, "a shape", tuple(builtin_shapes()), report):
                        self.shapes[name] = shape
                elif text := as_text(value, f"each of `{section}`", report):
                    if section == "colours" and (colour := _colour(key, text, report)):
                        self.colours[name] = colour
                    elif section == "icons" and (icon := _icon(text, folder, library)):
                        self.icons[name] = icon


@cache
def builtin_icons() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).with_name("icons").glob("*.svg"))}


@cache
def builtin_shapes() -> dict[str, str]:
    """Each one's outline, as SVG path data. It is about two units across, with room for a digit at the origin."""
    paths = sorted(Path(__file__).with_name("shapes").glob("*.svg"))
    return {path.stem: _OUTLINE.findall(path.read_text(encoding="utf-8"))[0] for path in paths}


def builtin_icon(name: str) -> Icon | None:
    path = builtin_icons().get(fold(name))
    return Icon(SVG, path.read_bytes(), is_builtin=True) if path else None


def _colour(key: Text, text: Text, report: Report) -> str | None:
    line, column = key.end
    unquoted = None if text.value else _TAKEN_FOR_A_COMMENT.match(key.source.mended[line], column)
    written = unquoted[1] if unquoted else text.value.strip()
    if digits := _HEX.fullmatch(written):
        repeats = len("rrggbb") // len(digits[1])
        return "#" + "".join(digit * repeats for digit in digits[1].lower())
    import webcolors

    name = fold(written).replace("_", "")
    if name in webcolors.names():
        return str(webcolors.name_to_hex(name))
    mend = did_you_mean(name, webcolors.names(), "write a name such as `teal`, or six digits such as `#3a7d44`")
    report.add(Code.BAD_VALUE, text.span, f"`{written}` is not a colour", mend)
    return None


def _icon(text: Text, folder: Path, library: Library) -> Icon | None:
    report = library.report
    name = text.value.strip()
    if icon := builtin_icon(name):
        return icon
    path = find_file(name, folder)
    if library.fence and not _is_picture_within(library, [folder / name.replace("\\", "/"), path or folder / name]):
        reason = "the studio reads only an SVG or PNG inside its folder, and draws a badge for this"
        if Path(name).suffix:
            report.add(Code.ICON_NOT_READ, text.span, reason)
            return None
        path = None
    try:
        if path is None or not path.is_file():
            mend = did_you_mean(name, builtin_icons(), "a file's path is relative to the tile set")
            report.add(Code.FILE_NOT_FOUND, text.span, f"there is no file or built-in icon called `{name}`", mend)
            return None
        with path.open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        report.add(Code.FILE_NOT_FOUND, text.span, f"`{name}` cannot be read: {error.strerror}")
        return None
    icon = Icon(PNG if data.startswith(_PNG_START) else SVG, data)
    if len(data) > limits.FILE_BYTES:
        report.add(Code.LIMIT, text.span, f"`{name}` is larger than the limit of 2 MB")
    elif (
        icon.media_type == PNG
        and max(int.from_bytes(data[_PNG_WIDTH]), int.from_bytes(data[_PNG_HEIGHT])) > limits.ICON_PIXELS
    ):
        report.add(Code.LIMIT, text.span, f"`{name}` is more than the limit of {limits.ICON_PIXELS:,} pixels across")
    elif fault := _picture_fault(icon):
        report.add(Code.BAD_PICTURE, text.span, f"`{name}` {fault}", "save it again as a plain SVG or a PNG")
    else:
        return icon
    return None


def _is_picture_within(library: Library, paths: list[Path]) -> bool:
    real = (os.path.realpath(str(path).replace("\0", "")) for path in paths)
    return all(library.reaches(Path(path)) and path.lower().endswith((".svg", ".png")) for path in real)


def _picture_fault(icon: Icon) -> str | None:
    if icon.media_type == PNG:
        return None if _PNG_END in icon.data else "is cut short"
    from defusedxml.ElementTree import fromstring

    try:
        root = fromstring(icon.data)
    except (SyntaxError, ValueError, LookupError):
        return "is not a PNG, and cannot be read as an SVG"
    links = (
        value
        for node in root.iter()
        if node.tag.endswith("}image")
        for key, value in node.items()
        if key.endswith("href")
    )
    if any(not link.startswith("data:") for link in links):
        return "refers to another file for its picture"
    return None if root.tag == "{http://www.w3.org/2000/svg}svg" else "is not an SVG or a PNG"
