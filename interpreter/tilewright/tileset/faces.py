"""A written face looked up in its tile set's words, checked and completed with its ground."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import Text
from tilewright.reading.problems import Report, Span
from tilewright.reading.words import did_you_mean, fold, listed, singulars
from tilewright.tileset.face_syntax import FaceFault, Word, WrittenFace, WrittenSegment, parse_face
from tilewright.tileset.geometry import HALF_SIDES, SLOTS, separates
from tilewright.tileset.ground import barriers, derive_ground, hub, with_middles
from tilewright.tileset.model import AREA, GROUND, PATH, SITE, Face, Segment

JUNCTION = "junction"


@dataclass(frozen=True)
class Vocabulary:
    """`terrains` and `symbols` map a folded name to its spelling; `roles` is keyed by spelling."""

    terrains: Mapping[str, str]
    roles: Mapping[str, str]
    symbols: Mapping[str, str]
    ground: str


def read_face(text: Text, name: str, vocabulary: Vocabulary, report: Report, like: Sequence[Text] = ()) -> Face | None:
    try:
        written = parse_face([*like, text])
        faults = _unknown_words(written, vocabulary)
        if not faults:
            return _FaceBuilder(written, vocabulary, text.span).build()
    except FaceFault as fault:
        faults = [fault]
    for found in faults:
        report.add(found.code, found.span, f"{name}: {found.fault}", found.mend)
    return None


def _symbol(word: Word, vocabulary: Vocabulary) -> str | None:
    return next((vocabulary.symbols[name] for name in singulars(fold(word.text)) if name in vocabulary.symbols), None)


def _unknown_words(written: WrittenFace, vocabulary: Vocabulary) -> list[FaceFault]:
    faults = []
    for segment in written.segments:
        for word in filter(None, (segment.terrain, segment.target, segment.over)):
            known = [*vocabulary.roles, *([JUNCTION] if word is segment.target else [])]
            if fold(word.text) not in map(fold, known):
                mend = did_you_mean(word.text, known, "add it under `terrains:` in a tile set")
                faults.append(FaceFault(Code.UNKNOWN_TERRAIN, word.span, f"no terrain is called `{word.text}`", mend))
        faults += _unknown_symbols(segment.symbols, vocabulary)
    return [*faults, *_unknown_symbols(written.marks, vocabulary)]


def _unknown_symbols(symbols: Sequence[tuple[int, Word]], vocabulary: Vocabulary) -> Iterator[FaceFault]:
    for _, word in symbols:
        if _symbol(word, vocabulary) is None:
            mend = did_you_mean(word.text, vocabulary.symbols.values(), "add it under `symbols:` in a tile set")
            mend = "that is a terrain, so put `;` before it" if fold(word.text) in vocabulary.terrains else mend
            yield FaceFault(Code.UNKNOWN_SYMBOL, word.span, f"no symbol is called `{word.text}`", mend)


class _FaceBuilder:
    def __init__(self, written: WrittenFace, vocabulary: Vocabulary, span: Span) -> None:
        self.vocabulary = vocabulary
        self.span = span
        self.marks = written.marks
        self.written = [segment for segment in written.segments if self.role(segment) != GROUND]
        self.written_ground = [segment for segment in written.segments if self.role(segment) == GROUND]
        self.covered: set[int] = set()
        self.segments: list[Segment] = []

    def terrain(self, word: Word) -> str:
        return self.vocabulary.terrains[fold(word.text)]

    def role(self, written: WrittenSegment) -> str:
        return self.vocabulary.roles[self.terrain(written.terrain)]

    def symbols(self, written: WrittenSegment) -> tuple[str, ...]:
        return self.spelt_out(written.symbols)

    def spelt_out(self, symbols: Sequence[tuple[int, Word]]) -> tuple[str, ...]:
        names = (_symbol(word, self.vocabulary) or "" for count, word in symbols for _ in range(count))
        return tuple(sorted(names))

    def build(self) -> Face:
        for written in (*self.written, *self.written_ground):
            self.check_clauses(written)
        self.segments = [self.place(written) for written in self.written]
        self.segments = [self.link(*pair) for pair in zip(self.written, self.segments, strict=True)]
        self.check_crossings()
        self.check_shared_sides()
        return Face((*self.segments, *self.ground()), self.spelt_out(self.marks))

    def check_clauses(self, written: WrittenSegment) -> None:
        role = self.role(written)
        word = written.terrain
        fault = None
        if role == SITE and written.slots:
            fault = f"`{word.text}` stands inside the tile, so it has no sides"
        elif role in (AREA, PATH) and not written.slots:
            fault = f"`{word.text}` needs its sides, as in `{word.text} N-E`"
        elif role in (AREA, PATH) and any(slot in HALF_SIDES for slot in written.slots):
            fault = f"`{word.text}` takes whole sides (N, E, S, W); only ground takes half-sides"
        elif role != PATH and written.target:
            fault = f"only a path ends `to` something, and `{word.text}` is not one"
        elif role not in (AREA, PATH) and written.over:
            fault = f"`{word.text}` cannot be a bridge"
        elif role != GROUND and written.beside:
            fault = f"only ground lies `beside` something, and `{word.text}` is not ground"
        elif role != AREA and written.shares:
            fault = f"only an area can be `sharing` a side, and `{word.text}` is not one"
        if fault:
            raise FaceFault(Code.BAD_FACE, word.span, fault)

    def place(self, written: WrittenSegment) -> Segment:
        for slot in written.slots:
            if slot in self.covered:
                raise FaceFault(Code.SIDE_TAKEN, written.terrain.span, f"side {SLOTS[slot]} already has a segment")
        reach = (-1, 0, 1) if self.role(written) == AREA else (0,)
        slots = frozenset(slot + offset for slot in written.slots for offset in reach)
        self.covered |= slots
        return Segment(
            self.terrain(written.terrain),
            self.role(written),
            slots,
            self.symbols(written),
            shares=frozenset(written.shares),
        )

    def link(self, written: WrittenSegment, segment: Segment) -> Segment:
        if written.over:
            below = self.terrain(written.over)
            if not any(other.terrain == below and other is not segment for other in self.segments):
                raise FaceFault(Code.BAD_TARGET, written.over.span, f"there is no {below} here to bridge")
            segment = replace(segment, over=below)
        if written.target is None:
            return segment
        if written.target.text == JUNCTION:
            return replace(segment, at_junction=True)
        return replace(segment, ends_at=self.target(written.target, written.target_slots))

    def target(self, word: Word, slots: list[int]) -> int:
        terrain = self.terrain(word)
        if self.vocabulary.roles[terrain] not in (AREA, SITE):
            raise FaceFault(Code.BAD_TARGET, word.span, "a path ends at an area, a site or the `junction`")
        found = [i for i, other in enumerate(self.segments) if other.terrain == terrain and other.slots >= set(slots)]
        if not found:
            where = f" on {'-'.join(SLOTS[slot] for slot in slots)}" if slots else ""
            raise FaceFault(Code.BAD_TARGET, word.span, f"the path ends at {terrain}{where}, and there is none")
        if len(found) > 1:
            sides = [SLOTS[slot] for index in found for slot in self.segments[index].contacts[:1]]
            mend = f"write {listed((f'`to {terrain} {side}`' for side in sides), 'or')}" if sides else ""
            raise FaceFault(Code.BAD_TARGET, word.span, f"the path ends at {terrain}, and there are several", mend)
        return found[0]

    def check_shared_sides(self) -> None:
        shared: set[int] = set()
        for written, segment in zip(self.written, self.segments, strict=True):
            others = (other for other in self.segments if other is not segment and other.terrain == segment.terrain)
            sides = {slot for other in others for slot in other.contacts}
            for slot in written.shares:
                if slot not in sides:
                    fault = f"no other {segment.terrain} has the side {SLOTS[slot]}, so it cannot be shared"
                    raise FaceFault(Code.BAD_FACE, written.terrain.span, fault)
                if slot in shared:
                    raise FaceFault(Code.SIDE_TAKEN, written.terrain.span, f"side {SLOTS[slot]} is already shared")
                shared.add(slot)

    def check_crossings(self) -> None:
        walls = barriers(self.segments)
        for one, other in combinations(walls, 2):
            if not any(separates(walls[one], a, b) for a, b in combinations(walls[other], 2)):
                continue
            first = self.joined(one)
            second = self.joined(other)
            if not _bridges(first, second) and not _bridges(second, first):
                lower = first[-1]
                upper = second[-1]
                fault = f"the {upper.terrain} crosses the {lower.terrain} without a bridge"
                mend = f"add `over {lower.terrain}`, or end paths that meet `to junction`"
                raise FaceFault(Code.CROSSING, self.written[self.segments.index(upper)].terrain.span, fault, mend)

    def joined(self, key: int) -> list[Segment]:
        return [segment for index, segment in enumerate(self.segments) if hub(self.segments, index) == key]

    def ground(self) -> list[Segment]:
        if any(written.slots or written.beside for written in self.written_ground):
            return self.spelled_ground()
        if not self.written_ground:
            return derive_ground(self.vocabulary.ground, self.segments)
        written = self.written_ground[-1]
        regions = derive_ground(self.terrain(written.terrain), self.segments)
        if len(self.written_ground) > 1 or not regions or (written.symbols and len(regions) > 1):
            fault = f"it is not clear where this {written.terrain.text} lies"
            raise FaceFault(Code.BAD_GROUND, written.terrain.span, fault, "give every region its half-sides")
        return [replace(region, symbols=self.symbols(written)) for region in regions]

    def spelled_ground(self) -> list[Segment]:
        regions = [self.spelled_region(written) for written in self.written_ground]
        if gaps := [SLOTS[slot] for slot in HALF_SIDES if slot not in self.covered]:
            mend = "spell out every region of ground, or none"
            raise FaceFault(Code.BAD_GROUND, self.span, f"nothing covers {listed(gaps)}", mend)
        return regions

    def spelled_region(self, written: WrittenSegment) -> Segment:
        span = written.terrain.span
        halves = [half for slot in written.slots for half in ((slot,) if slot in HALF_SIDES else (slot - 1, slot + 1))]
        if overlap := [SLOTS[slot] for slot in halves if slot in self.covered]:
            raise FaceFault(Code.BAD_GROUND, span, f"this ground overlaps another segment at {listed(overlap)}")
        areas = {slot: i for i, area in enumerate(self.segments) if area.role == AREA for slot in area.slots}
        if absent := [SLOTS[slot] for slot in written.beside if slot not in areas]:
            raise FaceFault(Code.BAD_GROUND, span, f"this ground is beside {listed(absent)}, where there is no area")
        slots = with_middles(halves, self.covered)
        self.covered |= slots
        beside = frozenset(areas[slot] for slot in written.beside)
        return Segment(self.terrain(written.terrain), GROUND, slots, self.symbols(written), beside=beside)


def _bridges(upper: Sequence[Segment], lower: Sequence[Segment]) -> bool:
    return any(segment.over == below.terrain for segment in upper for below in lower)
