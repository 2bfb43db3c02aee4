"""A whole file: which tiles, how many, under what ids, and the text of the tile set."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import TILESET, Library
from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import Report, Span, printable
from tilewright.reading.source import mend, tidy
from tilewright.reading.words import did_you_mean, listed, whole_number
from tilewright.tileset.jcloisterzone.import_face import FaceWriter
from tilewright.tileset.jcloisterzone.import_tile import TileReader, Unreadable, Words
from tilewright.tileset.jcloisterzone.import_xml import Element, read_xml
from tilewright.tileset.loader import load_tileset

_BASE = "classic"
_USUAL_START = "BA/RCr"  # the files leave it to the program
_COLOURS = {"field": "#9fcb6b", "city": "#dba76a", "road": "#f3ecd9"}
_STYLES = {"city": "built", "road": "built", "river": "water"}
_ICONS = {"monastery": "church", "pennant": "shield", "inn": "beer", "cathedral": "castle", "garden": "flower"}


@dataclass(frozen=True)
class Imported:
    text: str
    tiles: int
    extends: str | None


def import_file(path: Path, sets: Sequence[str], start: str | None, report: Report) -> Imported:
    """Raises TilewrightError if nothing can be imported. All else that is lost or changed is a warning."""
    return _Importer(read_xml(path, report), path, report).run(sets, start)


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"\w[\w./+!-]*", text) else json.dumps(text, ensure_ascii=False)


class _Importer:
    def __init__(self, root: Element, path: Path, report: Report) -> None:
        self.root, self.path, self.report = root, path, report
        self.words = Words()
        self.tiles: dict[str, Element] = {}
        for number, tile in enumerate(root.find("tile"), 1):
            id = tile.attributes.get("id") or f"tile-{number}"
            if self.tiles.setdefault(id, tile) is not tile:
                self.warn(tile, f"tile `{id}` is left out: line {self.tiles[id].span.line} has that id already")
        if not self.tiles:
            report.stop(Code.NOT_XML, root.children[0].span, "this file has no `<tile>`", "is it a JCloisterZone file?")

    def warn(self, element: Element, fault: str, advice: str = "") -> None:
        self.report.add(Code.NOT_IMPORTED, element.span, fault, advice)

    def run(self, sets: Sequence[str], start: str | None) -> Imported:
        chosen = self.chosen_sets(sets)
        counts = self.counts(chosen)
        start = self.start(start, counts)
        faces = {id: face for id in dict.fromkeys([*counts, *filter(None, [start])]) if (face := self.face(id))}
        if not faces or (start and start not in faces):
            self.report.stop(Code.NOT_XML, self.tiles[start or next(iter(self.tiles))].span, "nothing can be imported")
        if start and counts[start]:
            counts[start] -= 1
        deck = {id: counts[id] for id in faces if counts[id]}
        inherited = [] if start else _base_deck()
        if len(inherited) + sum(deck.values()) > limits.DECK_TILES:
            fault = f"the deck would have more than the limit of {limits.DECK_TILES:,} tiles"
            self.report.stop(Code.LIMIT, self.root.children[0].span, fault)
        title = " + ".join(each.attributes.get("id", "") for each in chosen) or self.path.stem
        lines = [f"# Imported from {printable(self.path.name)}, whose licence holds for these tiles too."]
        lines += [
            f"tileset: {_quoted(printable(title))}",
            *([] if start else [f"extends: {_BASE}"]),
            *self.word_lines(),
        ]
        lines += ["", "start:", f"  0,0: {faces[start]}"] if start else []
        ids = self.ids(deck, inherited)
        lines += ["", "tiles:", *(f"  {_quoted(ids[id])}: {number} x {faces[id]}" for id, number in deck.items())]
        return Imported("\n".join(lines) + "\n", sum(deck.values()), None if start else _BASE)

    def chosen_sets(self, wanted: Sequence[str]) -> list[Element]:
        sets = {each.attributes.get("id", ""): each for each in self.root.find("tile-set")}
        for id in (id for id in wanted if id not in sets):
            self.report.stop(
                Code.UNKNOWN_NAME, Span("--tile-set"), f"the file has no set `{id}`", did_you_mean(id, sets)
            )
        chosen = [sets[id] for id in dict.fromkeys(wanted)] or list(sets.values())[:1]
        taken = {ref.attributes.get("tile") for each in chosen for ref in each.find("ref")}
        for id, other in sets.items() if not wanted else ():
            if other not in chosen:
                own = [f"`{tile}`" for ref in other.find("ref") if (tile := ref.attributes.get("tile")) not in taken]
                which = f", and with it {listed(own, most=100)}" if own else ""
                self.warn(other, f"the set `{id}` is left out{which}", f"ask for it with --tile-set {id}")
        return chosen

    def counts(self, chosen: list[Element]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for ref in (ref for each in chosen for ref in each.find("ref")):
            id = ref.attributes.get("tile", "")
            if others := [f"`{key}`" for key in ref.attributes if key not in ("tile", "count")]:
                self.warn(
                    ref, f"tile `{id}`: {listed(others)} cannot be carried over", "only `tile` and `count` are read"
                )
            if id in self.tiles:
                counts[id] += self.count_of(ref, id)
            else:
                self.warn(
                    ref, f"tile `{id}` is left out: this file does not define it", did_you_mean(id, self.tiles, "")
                )
        for other in (child for each in chosen for child in each.children if child.tag != "ref"):
            self.warn(other, f"`<{other.tag}>` in a set cannot be carried over")
        in_a_set = {ref.attributes.get("tile") for ref in self.root.find("ref")}
        for id, tile in self.tiles.items():
            if id not in in_a_set and ("count" in tile.attributes or not chosen):
                counts[id] = self.count_of(tile, id)
            elif id not in in_a_set:
                self.warn(tile, f"tile `{id}` is left out: it is in no set, and has no `count`")
        return +counts

    def count_of(self, element: Element, id: str) -> int:
        written = element.attributes.get("count", "1")
        number = whole_number(written)
        if number is None or number < 0:
            self.report.add(Code.SOURCE_MISTAKE, element.span, f"tile `{id}`: `{written}` is no count", "1 is taken")
        return 1 if number is None or number < 0 else number

    def start(self, wanted: str | None, counts: Counter[str]) -> str | None:
        if wanted is not None and wanted not in self.tiles:
            fault = f"the file has no tile `{wanted}`"
            self.report.stop(Code.UNKNOWN_TILE, Span("--start"), fault, did_you_mean(wanted, self.tiles))
        placed = [id for id in counts if self.tiles[id].find("position")]
        start = wanted or next(iter(placed), _USUAL_START if _USUAL_START in counts else None)
        for id in (id for id in placed if id != start or len(self.tiles[id].find("position")) > 1):
            self.warn(self.tiles[id], f"tile `{id}`: only one start square is carried over", "add the rest to `start`")
        return start

    def face(self, id: str) -> str | None:
        reader = TileReader(self.tiles[id], id, self.words, self.report)
        try:
            parts = reader.parts()
            return FaceWriter(
                parts, self.words.vocabulary, partial(reader.warn, Code.SOURCE_MISTAKE, reader.tile)
            ).write()
        except Unreadable as reason:
            self.warn(reader.tile, f"tile `{id}` is left out: {reason}")
            return None

    def ids(self, deck: dict[str, int], inherited: list[str]) -> dict[str, str]:
        """Theirs differ by letter case, and ours do not."""
        taken, ids = {id.casefold() for id in inherited}, {}
        for id in deck:
            plain = re.sub(r"[\s;:]|=>", "_", printable(mend(tidy(id))))[:100] or "_"
            spellings = (plain if number == 1 else f"{plain}-{number}" for number in count(1))
            ids[id] = next(spelling for spelling in spellings if spelling.casefold() not in taken)
            taken.add(ids[id].casefold())
            if ids[id] != id:
                why = (
                    "that id is taken, since letter case does not count here"
                    if plain == id
                    else "an id has no spaces, `;`, `:` or `=>`"
                )
                self.warn(self.tiles[id], f"tile `{id}` is now `{ids[id]}`: {why}")
        return ids

    def word_lines(self) -> Iterator[str]:
        words = self.words
        used = (*words.roles, *words.symbols)
        sections = {
            "terrains": words.roles,
            "symbols": {group: f"[{', '.join(members)}]" for group, members in words.groups.items()},
            "colours": {name: f'"{colour}"' for name, colour in _COLOURS.items() if name in used},
            "styles": {name: style for name, style in _STYLES.items() if name in used},
            "icons": {name: icon for name, icon in _ICONS.items() if name in used},
        }
        for heading, entries in sections.items():
            yield from ["", f"{heading}:", *(f"  {key}: {value}" for key, value in entries.items())] if entries else ()


def _base_deck() -> list[str]:
    library = Library(Report())
    return list(load_tileset([library.open(loose_text("", _BASE), Path(), (TILESET,))], library).deck)
