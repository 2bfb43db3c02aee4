"""One `<tile>` read into parts, in our words."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report
from tilewright.reading.words import fold, is_name, listed, whole_number
from tilewright.tileset.faces import Vocabulary
from tilewright.tileset.geometry import HALF_SIDES, SIDES, middle
from tilewright.tileset.jcloisterzone.import_xml import Element
from tilewright.tileset.loader import RESERVED
from tilewright.tileset.model import AREA, GROUND, PATH, SITE

_HALVES = dict(zip(("NL", "NR", "EL", "ER", "SL", "SR", "WL", "WR"), HALF_SIDES, strict=True))
_WHOLES = {name: middle(side) for side, name in enumerate(SIDES)}
_INNER = re.compile(r"[IV]+|INNER(_\w+)?")
_RENAMED = {"farm": "field", "cloister": "monastery"}
_ROLES = {"field": GROUND, "city": AREA, "road": PATH, "river": PATH, "monastery": SITE}
# They matter only to a piece of one expansion, or are read elsewhere.
_IGNORED = ("wagon-move", "position")
_NOTES = ("image", "img", "name", "author", "description", "comment", "note")
_KNOWN_SYMBOLS = ("pennant", "inn", "cathedral", "tunnel", "resource")
_TRUE_BY_DEFAULT = ("castle-base",)
_TRUE, _FALSE = ("true", "yes", ""), ("false", "no")


class Unreadable(Exception):
    """The tile cannot be carried over, for this reason."""


@dataclass
class Part:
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

    @property
    def symbols(self) -> list[str]:
        return [symbol for group in self.groups.values() for symbol in group]

    @property
    def vocabulary(self) -> Vocabulary:
        spellings = ({fold(name): name for name in names} for names in (self.roles, self.symbols))
        return Vocabulary(next(spellings), self.roles, next(spellings), "field")

    def terrain(self, written: str, role: str) -> str:
        name = _word(written)
        while name in (*self.symbols, *self.groups) or self.roles.get(name, _ROLES.get(name, role)) != role:
            name += f"-{role}"
        self.roles[name] = role
        return name

    def symbol(self, written: str, group: str | None = None) -> str:
        name, group = (self._not_a_terrain(word) for word in (written, group or written))
        if name not in self.symbols:
            self.groups.setdefault(group, []).append(name)
        return name

    def _not_a_terrain(self, written: str) -> str:
        name = _word(written)
        return f"{name}-mark" if name in self.roles or name in _ROLES else name


def _word(written: str) -> str:
    name = re.sub(r"-(?=\d)", "", "-".join(re.findall(r"[^\W_]+", written.lower())))
    return name if is_name(name) and fold(name) not in RESERVED else f"mark{name}"


def _marks(attribute: str, value: str) -> list[tuple[str, str | None]]:
    """What an attribute puts on its segment: each a name, and a group if it has one."""
    number, name = whole_number(value), re.sub(r"(?<=[^su])s$", "", attribute)
    if number is not None and 0 <= number <= limits.SYMBOLS_ON_A_SEGMENT:
        return [(name, None)] * number
    if value.lower() in _TRUE:
        return [(name if name in _KNOWN_SYMBOLS else attribute, None)]
    if value.lower() in _FALSE:
        return [(f"no-{attribute}", None)] if attribute in _TRUE_BY_DEFAULT else []
    words = re.findall(r"[^\s,]+", value)
    return [
        (word if is_name(word) and fold(word) not in RESERVED else f"{attribute}-{word}", attribute) for word in words
    ]


def _is_plain(value: str) -> bool:
    return value.lower() in (*_TRUE, *_FALSE) or whole_number(value) is not None


class TileReader:
    def __init__(self, tile: Element, id: str, words: Words, report: Report) -> None:
        self.tile, self.id, self.words, self.report = tile, id, words, report
        self.elements = [child for child in tile.children if child.tag not in _IGNORED]

    def warn(self, code: Code, element: Element, fault: str, mend: str = "") -> None:
        self.report.add(code, element.span, f"tile `{self.id}`: {fault}", mend)

    def parts(self) -> list[Part]:
        """Raises Unreadable."""
        parts = [part for element in self.elements if (part := self.part(element))]
        for attribute, value in self.tile.attributes.items():
            if attribute == "group":
                fault = f"its group `{value}` is about when it is drawn, which a tile set does not say"
                self.warn(Code.NOT_IMPORTED, self.tile, fault, "a rulebook can, with a bag's `order`")
            elif attribute in _NOTES:
                self.warn(Code.NOT_IMPORTED, self.tile, f"its `{attribute}` is left out: a tile has no such note")
            elif attribute not in ("id", "count") and not self.is_misspelt(self.tile, attribute, ["count"]):
                sites = dict.fromkeys(name for name, _ in _marks(attribute, value))
                parts += [Part(self.words.terrain(name, SITE), SITE, [], []) for name in sites]
        if self.tile.text.strip():
            self.warn(Code.NOT_IMPORTED, self.tile, f"the text `{self.tile.text.strip()}` has no meaning here")
        return parts

    def is_misspelt(self, element: Element, word: str, known: Sequence[str]) -> bool:
        """If so it says so."""
        meant = next(iter(difflib.get_close_matches(word, known, n=1, cutoff=0.8)), word)
        if word.rstrip("s") != meant.rstrip("s"):
            self.warn(Code.SOURCE_MISTAKE, element, f"`{word}` is no word of the format", f"did you mean `{meant}`?")
        return word.rstrip("s") != meant.rstrip("s")

    def part(self, element: Element) -> Part | None:
        tag, names = _RENAMED.get(element.tag, element.tag), _names(element.text)
        if tag in _NOTES:
            self.warn(Code.NOT_IMPORTED, element, f"its `{tag}` is left out: a tile has no such note")
            return None
        role = _ROLES.get(tag) or self.guessed_role(names)
        if not self.is_misspelt(element, tag, [*_ROLES, *_RENAMED]) and role == GROUND and tag not in _ROLES:
            self.warn(Code.NOT_IMPORTED, element, f"`{tag}` becomes a new kind of ground, which will not match a field")
        known = _HALVES if role == GROUND else {} if role == SITE else _WHOLES
        if role == GROUND:
            names = [half for name in names for half in ((f"{name}L", f"{name}R") if name in SIDES else (name,))]
        if strange := [name for name in names if name not in known and not _INNER.fullmatch(name)]:
            if role != SITE:
                raise Unreadable(f"its `{element.tag}` lies on {listed(strange)}, which is no side of it")
            self.warn(Code.NOT_IMPORTED, element, f"`{tag}` becomes a site, without its text `{element.text.strip()}`")
        slots = sorted({known[name] for name in names if name in known})
        if role in (AREA, PATH) and not slots:
            self.warn(Code.NOT_IMPORTED, element, f"its `{tag}` touches no side, so it becomes the site `inner-{tag}`")
            tag, role = f"inner-{tag}", SITE
        attributes = {key: value for key, value in element.attributes.items() if key not in _IGNORED}
        areas = [key for key in attributes if role == GROUND and (key == "city" or self.sides_under(key))]
        borders = [slot for area in areas for slot in self.borders(element, area, attributes.pop(area))]
        for key, value in attributes.items():
            if (
                not self.is_misspelt(element, key, _KNOWN_SYMBOLS)
                and key.startswith("pennant")
                and not _is_plain(value)
            ):
                self.warn(Code.SOURCE_MISTAKE, element, f"`{value}` is no number of pennants")
        marks = [mark for pair in attributes.items() for mark in _marks(*pair)]
        marks += [(child.tag, None) for child in element.children if child.tag not in _IGNORED]
        terrain, symbols = self.words.terrain(tag, role), [self.words.symbol(*mark) for mark in marks]
        return Part(terrain, role, slots, symbols, borders if areas else None)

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
        names, sides = _names(written), self.sides_under(area) & _WHOLES.keys()
        if absent := [name for name in names if name not in sides]:
            self.warn(
                Code.SOURCE_MISTAKE, element, f"a field borders a {area} on {listed(absent)}, where there is none"
            )
        return [_WHOLES[name] for name in names if name in sides]


def _names(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text.upper())
