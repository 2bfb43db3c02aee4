"""One `<tile>` read into parts, in our words."""

import re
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
_ABSENT_IF_FALSE = ("pennant", "pennants", "inn", "cathedral", "tunnel")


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
    number = whole_number(value)
    if number is not None and 0 <= number <= limits.SYMBOLS_ON_A_SEGMENT:
        return [(re.sub(r"(?<=[^su])s$", "", attribute), None)] * number
    if value.lower() in ("true", "yes", ""):
        return [("pennant" if attribute == "pennants" else attribute, None)]
    if value.lower() in ("false", "no"):
        return [] if attribute in _ABSENT_IF_FALSE else [(f"no-{attribute}", None)]
    return [(value if is_name(value) and fold(value) not in RESERVED else f"{attribute}-{value}", attribute)]


class TileReader:
    def __init__(self, tile: Element, id: str, words: Words, report: Report) -> None:
        self.tile, self.id, self.words, self.report = tile, id, words, report
        self.elements = [child for child in tile.children if child.tag not in _IGNORED]

    def warn(self, code: Code, element: Element, fault: str, mend: str = "") -> None:
        self.report.add(code, element.span, f"tile `{self.id}`: {fault}", mend)

    def parts(self) -> list[Part]:
        """Raises Unreadable."""
        parts = list(map(self.part, self.elements))
        for attribute, value in self.tile.attributes.items():
            if attribute == "group":
                fault = f"its group `{value}` is about when it is drawn, which a tile set does not say"
                self.warn(Code.NOT_IMPORTED, self.tile, fault, "a rulebook can, with a bag's `order`")
            elif attribute not in ("id", "count"):
                parts += [
                    Part(self.words.terrain(name, SITE), SITE, [], []) for name, _ in _marks(attribute, value)[:1]
                ]
        if self.tile.text.strip():
            self.warn(Code.NOT_IMPORTED, self.tile, f"the text `{self.tile.text.strip()}` has no meaning here")
        return parts

    def part(self, element: Element) -> Part:
        tag, names = _RENAMED.get(element.tag, element.tag), _names(element.text)
        role = _ROLES.get(tag) or self.guessed_role(names)
        known = _HALVES if role == GROUND else {} if role == SITE else _WHOLES
        if role == GROUND:
            names = [half for name in names for half in ((f"{name}L", f"{name}R") if name in SIDES else (name,))]
        if strange := [name for name in names if name not in known and not _INNER.fullmatch(name)]:
            if role != SITE:
                raise Unreadable(f"its `{element.tag}` lies on {listed(strange)}, which is no side of it")
            self.warn(Code.NOT_IMPORTED, element, f"the text `{element.text.strip()}` of `{tag}` has no meaning here")
        slots = sorted({known[name] for name in names if name in known})
        if role in (AREA, PATH) and not slots:
            self.warn(Code.NOT_IMPORTED, element, f"its `{tag}` touches no side, so it becomes the site `inner-{tag}`")
            tag, role = f"inner-{tag}", SITE
        attributes = {key: value for key, value in element.attributes.items() if key not in _IGNORED}
        beside = attributes.pop("city", None) if role == GROUND else None
        marks = [mark for pair in attributes.items() for mark in _marks(*pair)]
        marks += [(child.tag, None) for child in element.children if child.tag not in _IGNORED]
        terrain, symbols = self.words.terrain(tag, role), [self.words.symbol(*mark) for mark in marks]
        return Part(terrain, role, slots, symbols, None if beside is None else self.borders(element, beside))

    def sides_under(self, *tags: str) -> set[str]:
        return {name for element in self.elements if element.tag in tags for name in _names(element.text)}

    def guessed_role(self, names: list[str]) -> str:
        """A path has field on both hands, and an area has not."""
        if not names or not all(name in _WHOLES or name in _HALVES for name in names):
            return SITE
        if names[0] in _HALVES:
            return GROUND
        return PATH if f"{names[0]}L" in self.sides_under("field", "farm") else AREA

    def borders(self, element: Element, written: str) -> list[int]:
        names, cities = _names(written), self.sides_under("city") & _WHOLES.keys()
        if absent := [name for name in names if name not in cities]:
            self.warn(Code.SOURCE_MISTAKE, element, f"a field borders a city on {listed(absent)}, where there is none")
        return [_WHOLES[name] for name in names if name in cities]


def _names(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text.upper())
