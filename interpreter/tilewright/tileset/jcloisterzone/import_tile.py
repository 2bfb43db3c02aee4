"""One `<tile>` read into parts, in our words."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report
from tilewright.reading.words import fold, listed
from tilewright.tileset.faces import Vocabulary
from tilewright.tileset.geometry import HALF_SIDES, SIDES, middle
from tilewright.tileset.jcloisterzone.import_attributes import (
    CAPS,
    INNER,
    KNOWN_SYMBOLS,
    NOTES,
    SUPPLY,
    is_condition,
    is_flag_or_number,
    is_free_name,
    marks,
    names_places,
    words_of,
)
from tilewright.tileset.jcloisterzone.import_xml import Element
from tilewright.tileset.model import AREA, GROUND, PATH, SITE

_HALVES = dict(zip(("NL", "NR", "EL", "ER", "SL", "SR", "WL", "WR"), HALF_SIDES, strict=True))
_WHOLES = {name: middle(side) for side, name in enumerate(SIDES)}
_RENAMED = {"farm": "field", "cloister": "monastery"}
_ROLES = {"field": GROUND, "city": AREA, "road": PATH, "river": PATH, "monastery": SITE}
# They matter only to a piece of one expansion, or are read elsewhere.
_IGNORED = ("wagon-move", "position")
# They say which tile it is and how many there are.
_COUNTING = ("id", "count", SUPPLY, *CAPS)
# The older dialect writes some sites as attributes of the tile.
_SITE_ATTRIBUTES = ("trigger", "tower", "bazaar", "hill")


class Unreadable(Exception):
    """The tile cannot be carried over, for this reason."""


@dataclass
class ImportedPart:
    """`slots` are sides' middles, or for ground half-sides. `beside` is None where the file does not say."""

    terrain: str
    role: str
    slots: list[int]
    symbols: list[str]
    beside: list[int] | None = None


@dataclass
class Words:
    """The terrains and groups of symbols that the tiles so far have needed."""

    roles: dict[str, str] = field(default_factory=lambda: {"field": GROUND})
    groups: dict[str, list[str]] = field(default_factory=dict)
    reserved: set[str] = field(default_factory=set)

    def reserve(self, terrains: Iterable[str]) -> None:
        """A symbol of the same name then gives way, even if it is met first."""
        self.reserved.update(map(_word, terrains))

    @property
    def symbols(self) -> list[str]:
        return [symbol for group in self.groups.values() for symbol in group]

    @property
    def vocabulary(self) -> Vocabulary:
        terrains = {fold(name): name for name in self.roles}
        symbols = {fold(name): name for name in self.symbols}
        return Vocabulary(terrains, self.roles, symbols, "field")

    def terrain(self, written: str, role: str) -> str:
        name = _word(written)
        while name in (*self.symbols, *self.groups) or self.roles.get(name, _ROLES.get(name, role)) != role:
            name += f"-{role}"
        self.roles[name] = role
        return name

    def symbol(self, written: str, group: str | None = None) -> str:
        name = self._not_a_terrain(written)
        group = self._not_a_terrain(group or written)
        if name not in self.symbols:
            self.groups.setdefault(group, []).append(name)
        return name

    def _not_a_terrain(self, written: str) -> str:
        name = _word(written)
        return f"{name}-mark" if name in (*self.roles, *self.reserved, *_ROLES) else name


def _word(written: str) -> str:
    name = re.sub(r"-(?=\d)", "", "-".join(re.findall(r"[^\W_]+", written.lower())))
    return name if is_free_name(name) else f"mark{name}"


class TileReader:
    def __init__(self, tile: Element, id: str, words: Words, report: Report) -> None:
        self.tile = tile
        self.id = id
        self.words = words
        self.report = report
        self.elements = [child for child in tile.children if child.tag not in _IGNORED]

    def warn(self, code: Code, element: Element, fault: str, mend: str = "") -> None:
        self.report.add(code, element.span, f"tile `{self.id}`: {fault}", mend)

    def parts(self) -> list[ImportedPart]:
        """Raises Unreadable."""
        parts = [part for element in self.elements if (part := self.part(element))]
        for attribute, value in self.tile.attributes.items():
            parts += [
                ImportedPart(self.words.terrain(name, SITE), SITE, [], []) for name in self.sites(attribute, value)
            ]
        if self.tile.text.strip():
            self.warn(Code.NOT_IMPORTED, self.tile, f"the text `{self.tile.text.strip()}` has no meaning here")
        return parts

    def sites(self, attribute: str, value: str) -> list[str]:
        """Those that an attribute of the tile itself stands for."""
        tile = self.tile
        if attribute == "group":
            fault = f"its group `{value}` is about when it is drawn, which a tile set does not say"
            self.warn(Code.NOT_IMPORTED, tile, fault, "a rulebook can, with a bag's `order`")
            return []
        if attribute in _COUNTING or self.is_left_out(tile, attribute, value):
            return []
        if self.is_misspelt(tile, attribute, ["count", "maxcount"]):
            return []
        names = list(dict.fromkeys(name for name, _ in marks(attribute, value)))
        if names and attribute not in _SITE_ATTRIBUTES:
            fault = f"its `{attribute}` is taken for a site on the tile"
            self.warn(Code.NOT_IMPORTED, tile, fault, "delete that from the face if nothing is printed there")
        return names

    def is_left_out(self, element: Element, attribute: str, value: str) -> bool:
        """Whether an attribute stands for nothing that is printed on the tile. If so it says so."""
        is_a_segment = attribute in _ROLES or any(each.tag == attribute for each in self.elements)
        if attribute in NOTES:
            fault = f"its `{attribute}` is left out: a tile has no such note"
        elif is_condition(attribute):
            what = "the tile" if element is self.tile else f"its `{element.tag}`"
            fault = f"`{attribute}` is not carried over, so {what} is in every game"
        elif attribute == "multi-edge":
            fault = f"`multi-edge` is not carried over: its `{element.tag}` also touches side {value}, "
            fault += "and here a side belongs to one segment"
        elif names_places(value.upper() if is_a_segment else value):
            fault = f'the link `{attribute}="{value}"` from its `{element.tag}` is not carried over'
        else:
            return False
        self.warn(Code.NOT_IMPORTED, element, fault)
        return True

    def is_misspelt(self, element: Element, word: str, known: Sequence[str]) -> bool:
        """If so it says so."""
        meant = next(iter(difflib.get_close_matches(word, known, n=1, cutoff=0.8)), word)
        if word.rstrip("s") == meant.rstrip("s"):
            return False
        self.warn(Code.SOURCE_MISTAKE, element, f"`{word}` is no word of the format", f"did you mean `{meant}`?")
        return True

    def part(self, element: Element) -> ImportedPart | None:
        tag = _RENAMED.get(element.tag, element.tag)
        if tag in NOTES:
            self.warn(Code.NOT_IMPORTED, element, f"its `{tag}` is left out: a tile has no such note")
            return None
        role = _ROLES.get(tag) or self.guessed_role(_names(element.text))
        if not self.is_misspelt(element, tag, [*_ROLES, *_RENAMED]) and role == GROUND and tag not in _ROLES:
            self.warn(Code.NOT_IMPORTED, element, f"`{tag}` becomes a new kind of ground, which will not match a field")
        slots = self.slots(element, role)
        if role in (AREA, PATH) and not slots:
            self.warn(Code.NOT_IMPORTED, element, f"its `{tag}` touches no side, so it becomes the site `inner-{tag}`")
            tag = f"inner-{tag}"
            role = SITE
        attributes = {key: value for key, value in element.attributes.items() if key not in _IGNORED}
        areas = [key for key in attributes if role == GROUND and self.is_area(key)]
        borders = [slot for area in areas for slot in self.borders(element, area, attributes.pop(area))]
        terrain = self.words.terrain(tag, role)
        return ImportedPart(terrain, role, slots, self.symbols(element, attributes), borders if areas else None)

    def slots(self, element: Element, role: str) -> list[int]:
        names = _names(element.text)
        known = {GROUND: _HALVES, SITE: {}}.get(role, _WHOLES)
        if role == GROUND:
            names = [half for name in names for half in ((f"{name}L", f"{name}R") if name in SIDES else (name,))]
        if strange := [name for name in names if name not in known and not INNER.fullmatch(name)]:
            if role != SITE:
                raise Unreadable(f"its `{element.tag}` lies on {listed(strange)}, which is no side of it")
            fault = f"`{element.tag}` becomes a site, without its text `{element.text.strip()}`"
            self.warn(Code.NOT_IMPORTED, element, fault)
        return sorted({known[name] for name in names if name in known})

    def symbols(self, element: Element, attributes: dict[str, str]) -> list[str]:
        found = []
        for key, value in attributes.items():
            if self.is_left_out(element, key, value):
                continue
            is_misspelt = self.is_misspelt(element, key, KNOWN_SYMBOLS)
            if not is_misspelt and key.startswith("pennant") and not is_flag_or_number(value):
                self.warn(Code.SOURCE_MISTAKE, element, f"`{value}` is no number of pennants")
            found += marks(key, value)
        found += [(child.tag, None) for child in element.children if child.tag not in _IGNORED]
        return [self.words.symbol(*mark) for mark in found]

    def is_area(self, tag: str) -> bool:
        return (_ROLES.get(tag) or self.guessed_role(sorted(self.sides_under(tag)))) == AREA

    def sides_under(self, *tags: str) -> set[str]:
        return {name for element in self.elements if element.tag in tags for name in _names(element.text)}

    def guessed_role(self, names: list[str]) -> str:
        """A path has field on both hands, and an area has not."""
        if not names or not all(name in _WHOLES or name in _HALVES for name in names):
            return SITE
        if names[0] in _HALVES:
            return GROUND
        return PATH if f"{names[0]}L" in self.sides_under("field", "farm") else AREA

    def borders(self, element: Element, area: str, written: str) -> list[int]:
        names = _names(written)
        places = self.sides_under(area)
        sides = places & _WHOLES.keys()
        if absent := [name for name in names if name not in places]:
            self.warn(
                Code.SOURCE_MISTAKE, element, f"a field borders a {area} on {listed(absent)}, where there is none"
            )
        return [_WHOLES[name] for name in names if name in sides]


def _names(text: str) -> list[str]:
    return words_of(text.upper())
