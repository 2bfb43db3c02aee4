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
from tilewright.reading.problems import Report, Span, printable
from tilewright.reading.source import mend, tidy
from tilewright.reading.words import did_you_mean
from tilewright.tileset.jcloisterzone.import_base import BASE, BASE_IDS, USUAL_START, base_tiles
from tilewright.tileset.jcloisterzone.import_counts import Selection
from tilewright.tileset.jcloisterzone.import_face import FaceWriter
from tilewright.tileset.jcloisterzone.import_tile import TileReader, Unreadable, Words
from tilewright.tileset.jcloisterzone.import_xml import Element, read_xml

_LONGEST_ID = 100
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
        self.root = root
        self.path = path
        self.report = report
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

    def run(self, sets: Sequence[str], wanted_start: str | None) -> Imported:
        selection = Selection(self.root, self.tiles, sets, self.report)
        counts = selection.counts
        start = self.start(wanted_start, counts)
        faces = self.faces(list(counts), start)
        if start and counts[start]:
            counts[start] -= 1
        deck = {id: counts[id] for id in faces if counts[id] or id != start}
        inherited = Counter(() if start else base_tiles().deck)
        self.explain_undefined(selection, inherited)
        ids = self.ids(deck, list(inherited))
        removed = [BASE_IDS[id] for id in selection.removals if BASE_IDS.get(id) in inherited]
        size = sum(deck.values())
        if size + sum(number for id, number in inherited.items() if id not in removed) > limits.DECK_TILES:
            fault = f"the deck would have more than the limit of {limits.DECK_TILES:,} tiles"
            self.report.stop(Code.LIMIT, self.root.children[0].span, fault)

        title = " + ".join(each.attributes.get("id", "") for each in selection.sets) or self.path.stem
        lines = [f"# Imported from {printable(self.path.name)}, whose licence holds for these tiles too."]
        lines.append(f"tileset: {_quoted(printable(title))}")
        if not start:
            lines.append(f"extends: {BASE}")
        lines += self.word_lines()
        if start:
            lines += ["", "start:", f"  0,0: {faces[start]}"]
        lines += ["", "tiles:"]
        lines += [f"  {_quoted(ids[id])}: {number} x {faces[id]}" for id, number in deck.items()]
        lines += [f"  {id}: 0" for id in removed]
        return Imported("\n".join(lines) + "\n", size, None if start else BASE)

    def explain_undefined(self, selection: Selection, inherited: Counter[str]) -> None:
        """The tiles that a set names and the file does not define."""
        for ref in selection.undefined:
            id = ref.attributes.get("tile", "")
            ours = BASE_IDS.get(id, "")
            if ours not in inherited:
                fault = f"tile `{id}` is left out: this file does not define it"
                self.warn(ref, fault, did_you_mean(id, self.tiles, ""))
                continue
            fault = f"tile `{id}` comes with `{BASE}`, whose deck has {inherited[ours]} of it as `{ours}`"
            asked = selection.count_of(ref, id)
            mend = f"for the {asked} of this set instead, add `{ours}: {asked}` under `tiles`"
            self.warn(ref, fault, "" if asked == inherited[ours] else mend)

    def faces(self, ids: list[str], start: str | None) -> dict[str, str]:
        if start and start not in ids:
            ids = [*ids, start]
        self.words.reserve(child.tag for id in ids for child in self.tiles[id].children)
        faces = {id: face for id in ids if (face := self.face(id))}
        if not faces or (start and start not in faces):
            tile = self.tiles[start or next(iter(self.tiles))]
            self.report.stop(Code.NOT_XML, tile.span, "nothing can be imported")
        return faces

    def start(self, wanted: str | None, counts: Counter[str]) -> str | None:
        if wanted is not None and wanted not in self.tiles:
            fault = f"the file has no tile `{wanted}`"
            self.report.stop(Code.UNKNOWN_TILE, Span("--start"), fault, did_you_mean(wanted, self.tiles))
        placed = [id for id in counts if self.tiles[id].find("position")]
        start = wanted or next(iter(placed), USUAL_START if USUAL_START in counts else None)
        for id in (id for id in placed if id != start or len(self.tiles[id].find("position")) > 1):
            self.warn(self.tiles[id], f"tile `{id}`: only one start square is carried over", "add the rest to `start`")
        return start

    def face(self, id: str) -> str | None:
        reader = TileReader(self.tiles[id], id, self.words, self.report)
        try:
            doubt = partial(reader.warn, Code.SOURCE_MISTAKE, reader.tile)
            return FaceWriter(reader.parts(), self.words.vocabulary, doubt).write()
        except Unreadable as reason:
            self.warn(reader.tile, f"tile `{id}` is left out: {reason}")
            return None

    def ids(self, deck: dict[str, int], inherited: list[str]) -> dict[str, str]:
        """Theirs differ by letter case, and ours do not."""
        taken = {id.casefold() for id in inherited}
        ids = {}
        for id in deck:
            plain = re.sub(r"[\s;:]|=>", "_", printable(mend(tidy(id))))[:_LONGEST_ID] or "_"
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
            if entries:
                yield from ("", f"{heading}:")
                yield from (f"  {key}: {value}" for key, value in entries.items())
