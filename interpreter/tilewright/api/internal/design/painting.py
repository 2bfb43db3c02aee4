"""The tile painter: a face as strokes change it, and the text that gives that face."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import NamedTuple

from tilewright.api.errors import ArgumentError
from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import Report
from tilewright.reading.words import fold
from tilewright.tileset.faces import JUNCTION, Vocabulary, read_face
from tilewright.tileset.geometry import (
    EVERY_SIDE,
    SLOTS,
    middle,
    next_side,
    previous_side,
    separates,
    side_of,
    slots_of,
)
from tilewright.tileset.ground import barriers, derive_ground, hub
from tilewright.tileset.model import AREA, GROUND, PATH, SITE, Face, Segment, TileSet
from tilewright.translation import Catalogue

_ = Catalogue("studio-design").gettext

FILLER = "filler"  # the id of a tile that is made for a gap


class Stroke(NamedTuple):
    """`tool` names a method of Easel. `at` has the side or the segments that it was used on."""

    tool: str
    word: str = ""
    at: tuple[int, ...] = ()


@dataclass(eq=False)
class _Part:
    """A segment that is not ground, while it can change."""

    terrain: str
    role: str
    sides: set[int]
    symbols: list[str] = field(default_factory=list)
    ends_at: "_Part | None" = None
    at_junction: bool = False
    over: str | None = None
    shares: frozenset[int] = frozenset()

    @property
    def slots(self) -> frozenset[int]:
        if self.role == AREA:
            return frozenset(slot for side in self.sides for slot in slots_of(side))
        return frozenset(map(middle, self.sides))


def read(text: str, tileset: TileSet, report: Report) -> Face | None:
    terrains = {fold(name): name for name in tileset.terrains}
    symbols = {fold(name): name for name in tileset.symbols}
    words = Vocabulary(terrains, tileset.terrains, symbols, tileset.ground)
    return read_face(loose_text("", text), "this tile", words, report)


def _slot_names(slots: Iterable[int]) -> str:
    return "-".join(SLOTS[slot] for slot in sorted(slots))


def _with(symbols: Sequence[str]) -> str:
    counted = (f"{number} {symbol}" if number > 1 else symbol for symbol, number in Counter(symbols).items())
    return f"with {', '.join(counted)}" if symbols else ""


def _segment_text(segment: Segment, face: Face) -> str:
    words = [segment.terrain, _slot_names(segment.contacts)]
    if segment.at_junction:
        words.append(f"to {JUNCTION}")
    elif segment.ends_at is not None:
        target = face.segments[segment.ends_at]
        is_alone = len(face.indices_of(target.terrain)) == 1
        words += [f"to {target.terrain}", "" if is_alone else _slot_names(target.contacts[:1])]
    if segment.over:
        words.append(f"over {segment.over}")
    if segment.beside:
        words.append(f"beside {_slot_names(face.segments[index].contacts[0] for index in segment.beside)}")
    if segment.shares:
        words.append(f"sharing {_slot_names(segment.shares)}")
    return " ".join(filter(None, [*words, _with(segment.symbols)]))


def face_text(face: Face, ground: str) -> str:
    """The ground is spelled out only where deriving it would give something else."""
    raised = [segment for segment in face.segments if segment.role != GROUND]
    regions = [segment for segment in face.segments if segment.role == GROUND]
    derived = derive_ground(ground, raised)
    parts = [_segment_text(segment, face) for segment in raised]
    if len(regions) == 1 and regions[0].symbols and [replace(regions[0], symbols=())] == derived:
        parts.append(f"{ground} {_with(regions[0].symbols)}")
    elif set(regions) != set(derived):
        parts += [_segment_text(region, face) for region in regions]
    return "; ".join(filter(None, [*parts, _with(face.marks)])) or ground


def suggested_id(face: Face, ground: str) -> str:
    terrains = dict.fromkeys(segment.terrain for segment in face.segments if segment.role != GROUND)
    return "-".join([*terrains, *dict.fromkeys(face.symbols)][:4]) or ground


def _crossed(segments: Sequence[Segment], index: int) -> Iterator[int]:
    walls = barriers(segments)
    own = walls[hub(segments, index)]
    for other in range(len(segments)):
        wall = walls[hub(segments, other)]
        if wall is not own and any(separates(own, *ends) for ends in combinations(wall, 2)):
            yield other


def _has_bridge(segments: Sequence[Segment], one: int, other: int) -> bool:
    first, second = (
        [segment for index, segment in enumerate(segments) if hub(segments, index) == hub(segments, each)]
        for each in (one, other)
    )
    return any(a.over == b.terrain or b.over == a.terrain for a in first for b in second)


class Easel:
    """A face that is being painted. It may be faulty meanwhile: `unbridged` says where."""

    def __init__(self, tileset: TileSet, face: Face | None = None) -> None:
        self.tileset = tileset
        face = face or Face(tuple(derive_ground(tileset.ground, [])))
        raised = [segment for segment in face.segments if segment.role != GROUND]
        self.parts = [
            _Part(each.terrain, each.role, set(map(side_of, each.contacts)), list(each.symbols), shares=each.shares)
            for each in raised
        ]
        for part, segment in zip(self.parts, raised, strict=True):
            part.ends_at = None if segment.ends_at is None else self.parts[segment.ends_at]
            part.at_junction = segment.at_junction
            part.over = segment.over
        self.regions = list(face.segments[len(raised) :])
        self.marks = list(face.marks)

    def _raised(self) -> list[Segment]:
        return [
            Segment(
                part.terrain,
                part.role,
                part.slots,
                tuple(sorted(part.symbols)),
                ends_at=self.parts.index(part.ends_at) if part.ends_at else None,
                at_junction=part.at_junction,
                over=part.over,
                shares=part.shares,
            )
            for part in self.parts
        ]

    @property
    def face(self) -> Face:
        return Face((*self._raised(), *self.regions), tuple(sorted(self.marks)))

    @property
    def unbridged(self) -> list[int]:
        """The segments that cross another with no bridge between them."""
        segments = self._raised()

        return [
            index
            for index, segment in enumerate(segments)
            if segment.slots and any(not _has_bridge(segments, index, other) for other in _crossed(segments, index))
        ]

    def paint(self, stroke: Stroke) -> None:
        tool, word, at = stroke
        has_segments = all(0 <= index < len(self.parts) + len(self.regions) for index in at)
        match tool, at:
            case "side", (side,) if side in EVERY_SIDE and self.tileset.terrains.get(word, SITE) != SITE:
                self.side(word, side)
            case "site", () if self.tileset.terrains.get(word) == SITE:
                self.site(word)
            case "symbol", () | (_,) if has_segments and word in self.tileset.symbols:
                self._set_symbols(at, [*self._symbols(at), word])
            case "erase", () | (_,) if has_segments:
                self._set_symbols(at, [])
            case "join", (one, other) if has_segments:
                self.join(self._part(one), self._part(other))
            case "part", (index,) if has_segments:
                self.part(self._part(index))
            case "junction", (index,) if has_segments:
                self.junction(self._part(index))
            case "bridge", (index,) if has_segments:
                self.bridge(self._part(index))
            case _:
                raise ArgumentError("stroke", _("That cannot be painted on this tile."))

    def _part(self, index: int) -> _Part:
        if index >= len(self.parts):
            raise ArgumentError("stroke", _("The ground takes its shape from the rest of the tile."))
        return self.parts[index]

    def _symbols(self, at: tuple[int, ...]) -> Sequence[str]:
        """With no segment, those of the whole tile."""
        return self.face.segments[at[0]].symbols if at else self.marks

    def _set_symbols(self, at: tuple[int, ...], symbols: list[str]) -> None:
        if not at:
            self.marks = symbols
        elif (region := at[0] - len(self.parts)) >= 0:
            self.regions[region] = replace(self.regions[region], symbols=tuple(sorted(symbols)))
        else:
            self.parts[at[0]].symbols = symbols

    def _reshaped(self) -> None:
        """Drops what the new shape has made meaningless, and derives the ground again under its symbols."""
        self.parts = [part for part in self.parts if part.sides or part.role == SITE]
        for part in self.parts:
            others = [other for other in self.parts if other is not part and other.terrain == part.terrain]
            part.shares = frozenset(slot for slot in part.shares if any(side_of(slot) in each.sides for each in others))
            if part.ends_at not in self.parts:
                part.ends_at = None
        segments = self._raised()
        for index, part in enumerate(self.parts):
            if not any(segments[other].terrain == part.over for other in _crossed(segments, index)):
                part.over = None
        earlier = self.regions
        self.regions = derive_ground(self.tileset.ground, self._raised())
        for old in earlier if self.regions else ():
            index, new = max(enumerate(self.regions), key=lambda pair: len(pair[1].slots & old.slots))
            self.regions[index] = replace(new, symbols=tuple(sorted(new.symbols + old.symbols)))

    def side(self, terrain: str, side: int) -> None:
        """An area joins its like on the next side, and a path a loose end. Painted twice, a side is ground again."""
        role = self.tileset.terrains[terrain]
        had_it = any(side in part.sides and part.terrain == terrain for part in self.parts)
        for part in self.parts:
            part.sides.discard(side)
        if role != GROUND and not had_it:
            alike = [part for part in self.parts if part.terrain == terrain and part.sides]
            new = _Part(terrain, role, {side}, at_junction=any(part.at_junction for part in alike))
            self.parts.append(new)
            if role == AREA:
                for part in (part for part in alike if part.sides & {next_side(side), previous_side(side)}):
                    self._merge(part, new)
                    new = part
            elif len(alike) == 1 and len(alike[0].sides) == 1 and not (alike[0].ends_at or new.at_junction):
                self._merge(alike[0], new)
        self._reshaped()

    def site(self, terrain: str) -> None:
        """Adds it, or takes it away."""
        others = [part for part in self.parts if part.terrain != terrain]
        self.parts = others if others != self.parts else [*others, _Part(terrain, SITE, set())]
        self._reshaped()

    def _merge(self, kept: _Part, gone: _Part) -> None:
        kept.sides |= gone.sides
        kept.symbols += gone.symbols
        kept.ends_at = None
        kept.at_junction = False
        self.parts.remove(gone)
        for part in (part for part in self.parts if part.ends_at is gone):
            part.ends_at = kept

    def join(self, one: _Part, other: _Part) -> None:
        """Two of one terrain become one. A path and an area or a site: the path ends there."""
        path, target = (one, other) if one.role == PATH else (other, one)
        if one is not other and one.terrain == other.terrain and one.role != SITE:
            self._merge(one, other)
        elif path.role == PATH and target.role != PATH:
            path.ends_at = target
            path.at_junction = False
        else:
            raise ArgumentError("stroke", _("Join two parts of one terrain, or a path and what it should end at."))
        self._reshaped()

    def _split(self, part: _Part) -> None:
        sides = sorted(part.sides)
        self.parts += [_Part(part.terrain, part.role, {side}) for side in sides[1:]]
        part.sides = set(sides[:1])
        part.ends_at = None
        part.at_junction = False

    def part(self, part: _Part) -> None:
        """One segment for each side. Nothing ends at it any more, and it ends at nothing."""
        self._split(part)
        for path in (path for path in self.parts if path.ends_at is part):
            path.ends_at = None
        self._reshaped()

    def junction(self, path: _Part) -> None:
        """Every path of that terrain ends where they meet."""
        if path.role != PATH:
            raise ArgumentError("stroke", _("Only paths meet at a junction."))
        for part in [part for part in self.parts if part.terrain == path.terrain]:
            self._split(part)
        for part in (part for part in self.parts if part.terrain == path.terrain):
            part.at_junction = True
        self._reshaped()

    def bridge(self, part: _Part) -> None:
        segments = self._raised()
        index = self.parts.index(part)
        below = (other for other in _crossed(segments, index) if not _has_bridge(segments, index, other))
        part.over = next((segments[other].terrain for other in below), part.over)
