"""Writing SVG. Text from a file goes in only through `text` and `Canvas.document`, which escape it."""

import base64
import hashlib
import re
from html import escape

import shapely
from shapely.geometry.base import BaseGeometry

from tilewright.reading.problems import printable
from tilewright.tileset.art import Icon

FONT = "FiraGO"
INK, PAPER = "#33291c", "#fffaf0"


def element(tag: str, *children: str, **attributes: object) -> str:
    """`_` in an attribute's name stands for `-`."""
    written = "".join(f' {name.replace("_", "-")}="{_value(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def _value(value: object) -> str:
    return number(value) if isinstance(value, float) else escape(printable(str(value)))


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def text(words: str, x: float, y: float, size: float, *, anchor: str = "middle", **attributes: object) -> str:
    place = {"x": x, "y": y, "font_size": size, "text_anchor": anchor, "fill": INK}
    return element("text", escape(printable(words)), **(place | attributes))


def moved(x: float, y: float, *children: str, scale: float = 1) -> str:
    return element("g", *children, transform=f"translate({number(x)} {number(y)}) scale({scale:.4g})")


def outline(shape: BaseGeometry, **attributes: object) -> str:
    """Polygons or lines, as one path."""
    steps = []
    for part in shapely.get_parts(shape.simplify(0.06)):
        is_polygon = part.geom_type == "Polygon"
        for ring in shapely.get_rings(part) if is_polygon else [part]:
            steps.append("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in ring.coords) + "Z" * is_polygon)
    return element("path", d="".join(steps), **attributes) if steps else ""


def shade(colour: str, light: float) -> str:
    """Mixed with white, or below 0 with black."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(c + (255 - c) * light if light > 0 else c * (1 + light)) for c in channels).hex()


def is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue < 130


class Canvas:
    """Keeps what is drawn many times. An id comes from the content, so several pictures can share a web page."""

    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}

    def define(self, tag: str, content: str) -> str:
        id = "d" + hashlib.sha256(content.encode()).hexdigest()[:10]
        self.definitions.setdefault(id, element(tag, content, id=id))
        return id

    def shared(self, content: str) -> str:
        return element("use", href=f"#{self.define('g', content)}")

    def icon(self, icon: Icon, side: float) -> str:
        """Centred on the origin. A user's file stays a separate image, in which nothing can run or be fetched."""
        if icon.is_builtin:
            drawn = re.sub(r"</?svg[^>]*>", "", icon.data.decode()).strip()
        else:
            address = f"data:{icon.media_type};base64,{base64.b64encode(icon.data).decode()}"
            drawn = element("image", href=address, width=32, height=32)
        return moved(-side / 2, -side / 2, self.shared(drawn), scale=side / 32)

    def document(self, title: str, box: tuple[float, float, float, float], *content: str) -> str:
        return element(
            "svg",
            element("title", escape(printable(title))),
            element("defs", *self.definitions.values()),
            *content,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=" ".join(map(number, box)),
            width=float(box[2]),
            height=float(box[3]),
            font_family=f"{FONT}, 'Fira Sans', 'Segoe UI', Helvetica, Arial, sans-serif",
        )
