"""Tile set files applied one over another."""

import re
from dataclasses import replace

from tilewright.reading import limits, waivers
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import TILESET, Document, Library, common_keys
from tilewright.reading.lineage import Lineage
from tilewright.reading.nodes import ItemList, Node, Pairs, Text
from tilewright.reading.numbers import number_mend
from tilewright.reading.problems import Report, Span
from tilewright.reading.shapes import as_fields, as_option, as_pairs, as_parts, as_text, as_texts, excerpt, is_empty
from tilewright.reading.words import appearance, did_you_mean, fold, is_name, look_alike_mend, whole_number
from tilewright.tileset import art
from tilewright.tileset.face_syntax import KEYWORDS
from tilewright.tileset.faces import JUNCTION, Vocabulary, read_face
from tilewright.tileset.geometry import CORNERS, EVERY_SIDE, SIDES, SLOTS, Square, neighbour, opposite, parse_square
from tilewright.tileset.model import GROUND, ROLES, SITE, Face, Tile, TileSet

KEYS = {
    **common_keys(TILESET),
    "extends": "The tile set that this one adds to, or a list of them.",
    "terrains": "Each terrain's role: ground, area, path or site.",
    "symbols": "Groups of symbols. A group with an inherited name joins that group.",
    "start": "The squares that lie on the table at the start, as `x,y: FACE`.",
    "tiles": "`ID: COUNT x FACE`, or `ID: COUNT` for an inherited tile.",
    **art.KEYS,
    **waivers.KEYS,
}
RESERVED = {*KEYWORDS, JUNCTION, *map(fold, SLOTS + CORNERS)}
_COUNT = re.compile(r"\s*([-+]?[0-9](?:[0-9.,]|['’ ][0-9]{3})*%?)\s*(?:[×*]|[xXхХ](?![^\W\d])|[xX](?=[^\W\d]))?")
_LIKE = re.compile(r"\s*like\s+([^\s;]+)[\s;]*", re.IGNORECASE)
_BAD_IN_ID = re.compile(r"[\s;:]|=>")


class TileSetBuilder:
    """Keeps going after a fault, so that the rules can still be checked against the names that it has."""

    def __init__(self, library: Library) -> None:
        self.report: Report = library.report
        self.lineage = Lineage(library)
        self.terrains: dict[str, str] = {}
        self.roles: dict[str, str] = {}
        self.ground = ""
        self.symbols: dict[str, str] = {}
        self.face_texts: dict[str, list[Text]] = {}
        self.groups: dict[str, list[str]] = {}
        self.start: dict[Square, Tile] = {}
        self.tiles: dict[str, Tile] = {}
        self.word_spans: dict[str, Span] = {}
        self.counted_by: dict[str, tuple[Document, Span]] = {}
        self.words_by_look: dict[str, str] = {}
        self.ids_by_look: dict[str, str] = {}
        self.art = art.Artwork()

    def add(self, documents: list[Document]) -> None:
        applied = len(self.lineage.ancestors)
        self.lineage.add(documents)
        for document in list(self.lineage.ancestors)[applied:]:
            self._apply(document)

    def finish(self) -> TileSet:
        symbols = tuple(sorted(self.symbols.values()))
        groups = {name: tuple(sorted(members)) for name, members in self.groups.items()}
        tiles = {tile.id: tile for tile in self.tiles.values()}
        files = tuple(document.path for document in self.lineage.ancestors)
        return TileSet(self.roles, self.ground, symbols, groups, self.start, tiles, self.word_spans, self.art, files)

    def _apply(self, document: Document) -> None:
        fields = as_fields(document.root, "a tile set", KEYS, self.report)
        stands_alone = not self.lineage.ancestors[document]
        if stands_alone:  # a box of its own, in place of any before it
            self.tiles = {}
            self.start = {}
            self.ground = ""
            self.counted_by = {}
            self.ids_by_look = {}
        if "waive" in fields:
            files = [each.span.file for each in (document, *self.lineage.ancestors[document])]
            waivers.read_waivers(fields["waive"], self.report, files)
        if "terrains" in fields:
            self._add_terrains(fields["terrains"])
        if "symbols" in fields:
            self._add_symbols(fields["symbols"])
        self.art.read(fields, document.path.parent, self.lineage.library)
        if not self.ground:
            mend = "say which set this `extends`, or add one under `terrains:`, as in `grass: ground`"
            self.report.stop(Code.MISSING_KEY, document.span, "this tile set has no ground terrain", mend)
        if "start" in fields and not is_empty(fields["start"]):
            self._set_start(fields["start"])
        elif stands_alone:
            mend = "add `start:`, and under it a line such as `0,0: FACE`"
            self.report.add(Code.MISSING_KEY, document.span, "a set that extends nothing needs start squares", mend)
        if "tiles" in fields:
            self.add_tiles(fields["tiles"], document, self.lineage.ancestors[document])

    def _name(self, text: Text, what: str, others: dict[str, str]) -> str | None:
        name = text.value.strip().lower()
        if not is_name(name) or fold(name) in RESERVED:
            mend = "use one word that starts with a letter and is not a side or a word of the face language"
            mend = f"write `{'-'.join(name.split())}`" if " " in name else mend
            self.report.add(Code.BAD_NAME, text.span, f"a {what} cannot be called `{text.value}`", mend)
        elif fold(name) in others:
            self.report.add(Code.NAME_CLASH, text.span, f"`{name}` cannot be both a terrain and a symbol")
        else:
            self.word_spans.setdefault(name, text.span)
            self._doubt_look_alike(text, what, self.words_by_look)
            return name
        return None

    def _doubt_look_alike(self, text: Text, what: str, by_look: dict[str, str]) -> None:
        name = text.value.strip()
        earlier = by_look.setdefault(appearance(name), name)
        if fold(earlier) != fold(name):
            fault = f"this adds a new {what}, whose name only looks like `{earlier}`"
            self.report.add(Code.LOOK_ALIKE, text.span, fault, look_alike_mend(name, [earlier]))

    def _add_terrains(self, node: Node) -> None:
        for key, value in as_pairs(node, "`terrains`", self.report):
            name = self._name(key, "terrain", self.symbols)
            role = as_option(value, f"the terrain `{key.value}`", ROLES, self.report)
            if name is None:
                continue
            name = self.terrains.setdefault(fold(name), name)
            if self.roles.setdefault(name, role or "") != (role or self.roles[name]):
                self.report.add(Code.NAME_CLASH, key.span, f"`{name}` is already a terrain: {self.roles[name]}")
            if role == GROUND and not self.ground:
                self.ground = name

    def _add_symbols(self, node: Node) -> None:
        if not isinstance(node, Pairs):
            for text in self._symbols_in(node):
                self._add_symbol(text)
            return
        for key, value in as_pairs(node, "`symbols`", self.report):
            group = self._name(key, "group of symbols", self.terrains)
            texts = self._symbols_in(value) or [key]
            members = [symbol for text in texts if (symbol := self._add_symbol(text))]
            if group:
                group = next((known for known in self.groups if fold(known) == fold(group)), group)
                self.groups[group] = list(dict.fromkeys([*self.groups.get(group, []), *members]))

    def _symbols_in(self, node: Node) -> list[Text]:
        """Where commas part the names, two words are one name, which is then refused."""
        has_commas = isinstance(node, ItemList) and len(node.items) > 1
        return (as_texts if has_commas else as_parts)(node, "a symbol", self.report)

    def _add_symbol(self, text: Text) -> str | None:
        name = self._name(text, "symbol", self.terrains)
        return name and self.symbols.setdefault(fold(name), name)

    def _texts_of_face(self, text: Text) -> list[Text]:
        """With `like ID`, those of that tile and then the rest. None at all if that tile is unknown or faulty."""
        like = _LIKE.match(text.value)
        if like is None or "like" in self.terrains:
            return [text]
        if like[1].casefold() not in self.tiles:
            mend = did_you_mean(like[1], (tile.id for tile in self.tiles.values()))
            self.report.add(
                Code.UNKNOWN_TILE, text.span_of(*like.span(1)), f"no earlier tile is called `{like[1]}`", mend
            )
        earlier = self.face_texts.get(like[1].casefold(), [])
        rest = excerpt(text, like.end(), len(text.value))
        return [*earlier, rest] if earlier and rest.value else earlier

    def _face(self, text: Text, name: str) -> Face | None:
        return self._read_face(self._texts_of_face(text), name)

    def _read_face(self, texts: list[Text], name: str) -> Face | None:
        if not texts:
            return None
        *like, text = texts
        roles = {terrain: role or SITE for terrain, role in self.roles.items()}
        faulty_role = any(not role and terrain in text.value.lower() for terrain, role in self.roles.items())
        report = Report() if faulty_role else self.report
        return read_face(text, name, Vocabulary(self.terrains, roles, self.symbols, self.ground), report, like)

    def _set_start(self, node: Node) -> None:
        self.start = {}
        for table in node.items if isinstance(node, ItemList) else [node]:
            for key, value in as_pairs(table, "`start`", self.report, lambda key: str(parse_square(key) or key)):
                square = parse_square(key.value)
                if square is None or square in self.start:
                    fault = f"`{key.value}` is {'given twice' if square else 'not a square'}"
                    self.report.add(Code.BAD_VALUE, key.span, fault, "give each square a line: `0,0: FACE`")
                elif len(self.start) >= limits.DECK_TILES:
                    self.report.stop(
                        Code.LIMIT, key.span, f"more start squares than the limit of {limits.DECK_TILES:,}"
                    )
                elif (text := as_text(value, "a face", self.report)) and (face := self._face(text, f"start {square}")):
                    self.start[square] = Tile(f"start:{square}", face, 0, key.span)
                    self._check_fit(square)

    def _check_fit(self, square: Square) -> None:
        tile = self.start[square]
        for side in EVERY_SIDE:
            other = self.start.get(neighbour(square, side))
            if other and other.face.edges[opposite(side)][::-1] != tile.face.edges[side]:
                fault = (
                    f"start {square} shows {tile.face.side_terrain(side)} on its {SIDES[side]} side, "
                    f"against {other.face.side_terrain(opposite(side))} on {neighbour(square, side)}"
                )
                self.report.add(Code.START_MISMATCH, tile.span, fault)

    def add_tiles(self, node: Node, document: Document, ancestors: set[Document]) -> None:
        """Apply a table of `id: count x face` lines that stands in `document`."""
        entries = as_pairs(node, "`tiles`", self.report, str.casefold)
        lines = [line for key, value in entries if (line := self._tile_line(key, value))]
        self._check_deck_size(lines)
        for key, count, text in lines:
            identity = key.value.casefold()
            inherited = self.tiles.get(identity)
            if text.value:
                self._set_face(key, count, text, inherited)
            elif inherited:
                self.tiles[identity] = replace(inherited, count=count)
                self._note_recount(key, document, ancestors)
            else:
                mend = did_you_mean(key.value, (tile.id for tile in self.tiles.values()), "a new tile needs a face")
                self.report.add(Code.UNKNOWN_TILE, key.span, f"no inherited tile is called `{key.value}`", mend)

    def set_count(self, key: Text, value: Node) -> None:
        """Of a tile that the set has, as `--set` gives it."""
        count = whole_number(value.value.strip()) if isinstance(value, Text) else None
        if count is None or count < 0:
            self.report.add(Code.BAD_COUNT, value.span, f"tile `{key.value}`: a count is a whole number, 0 or more")
            return
        self._check_deck_size([(key, count, key)])
        identity = key.value.casefold()
        self.tiles[identity] = replace(self.tiles[identity], count=count)

    def _tile_line(self, key: Text, value: Node) -> tuple[Text, int, Text] | None:
        if not key.value or not key.value.isprintable() or _BAD_IN_ID.search(key.value):
            fault = f"`{key.value}` cannot be an id"
            self.report.add(Code.BAD_NAME, key.span, fault, "an id has no spaces, `;`, `:` or `=>`")
            return None
        if isinstance(value, Pairs) and fold(key.value) in KEYS:
            mend = "it goes at the top level of a tile set's own file, which a rulebook names with `tiles: ./FILE`"
            self.report.stop(Code.UNKNOWN_KEY, key.span, f"`{key.value}` cannot stand among the tiles", mend)
        text = as_text(value, f"tile `{key.value}`", self.report)
        if text is None:
            return None
        written = _COUNT.match(text.value)
        count = whole_number(written[1]) if written else 1
        face = excerpt(text, self._face_start(written, text) if written else 0, len(text.value))
        if count is None or count < 0:
            fault = f"tile `{key.value}`: a count is a whole number, 0 or more"
            span = text.span_of(*written.span(1)) if written else text.span
            self.report.add(Code.BAD_COUNT, span, fault, number_mend(text.value.strip()))
        elif not written and not face.value:
            self.report.add(Code.BAD_FACE, key.span, f"tile `{key.value}` has no face", "write `COUNT x FACE`")
        else:
            return key, count, face
        return None

    def _face_start(self, count: re.Match[str], text: Text) -> int:
        """In `2 xeric N` the x belongs to the terrain."""
        word = re.match(r"\s*([\w-]+)", text.value[count.end(1) :])
        return count.end(1) if word and fold(word[1]) in self.terrains else count.end()

    def _check_deck_size(self, lines: list[tuple[Text, int, Text]]) -> None:
        """Before any face is read, so that a huge deck is refused at once."""
        changed = {key.value.casefold() for key, _, _ in lines}
        total = sum(tile.count for identity, tile in self.tiles.items() if identity not in changed)
        for key, count, _ in lines:
            total += count
            if total > limits.DECK_TILES:
                fault = f"with `{key.value}` the deck has more than the limit of {limits.DECK_TILES:,} tiles"
                self.report.stop(Code.LIMIT, key.span, fault)

    def _set_face(self, key: Text, count: int, text: Text, inherited: Tile | None) -> None:
        texts = self._texts_of_face(text)
        face = self._read_face(texts, f"tile `{key.value}`")
        earlier = self.face_texts.get(key.value.casefold(), [])
        is_added_to = texts[: len(earlier)] == earlier
        self.face_texts[key.value.casefold()] = texts if face else []
        if inherited is None:
            self._doubt_look_alike(key, "tile", self.ids_by_look)
        if inherited and face and inherited.face.segments and face.look != inherited.face.look and not is_added_to:
            fault = f"tile `{key.value}` replaces the face given at {inherited.span.brief}"
            self.report.add(Code.FACE_REPLACED, key.span, fault, "to keep both, give this one another id")
        # A faulty tile keeps its id, so that later mentions of it draw no second error.
        id = inherited.id if inherited else key.value
        self.tiles[key.value.casefold()] = Tile(id, face or Face(()), count, key.span)

    def _note_recount(self, key: Text, document: Document, ancestors: set[Document]) -> None:
        earlier, span = self.counted_by.get(key.value.casefold(), (document, key.span))
        if earlier is not document and earlier.kind == document.kind and earlier not in ancestors:
            fault = f"the count of `{key.value}` is also changed at {span.brief}, and this one wins"
            self.report.add(Code.OVERLAY_CONFLICT, key.span, fault)
        self.counted_by[key.value.casefold()] = document, key.span


def load_tileset(stack: list[Document], library: Library) -> TileSet:
    builder = TileSetBuilder(library)
    builder.add(stack)
    library.report.stop_on_errors()
    return builder.finish()
