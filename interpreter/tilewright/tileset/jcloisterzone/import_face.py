"""The shortest face that means what a tile's parts do.

The format does not say where a road ends, but its fields tell. So each way of ending the paths is tried, and one is
kept whose derived ground is that of the file. Only where none is, is the ground spelled out.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, product

from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import Report
from tilewright.tileset.faces import JUNCTION, Vocabulary, read_face
from tilewright.tileset.geometry import (
    FIRST_HALF,
    MIDDLE,
    SECOND_HALF,
    SLOTS,
    middle,
    opposite,
    part_of_side,
    separates,
    side_of,
)
from tilewright.tileset.jcloisterzone.import_tile import ImportedPart, Unreadable
from tilewright.tileset.model import AREA, GROUND, PATH, SITE, Face, Segment

_TO_A_MONASTERY = "monastery"
_RIVER = "river"


def _sides(slots: Sequence[int]) -> str:
    return "-".join(SLOTS[slot] for slot in slots)


def _segment(part: ImportedPart, *clauses: str) -> str:
    symbols = ", ".join(name if number == 1 else f"{number} {name}" for name, number in Counter(part.symbols).items())
    return " ".join(filter(None, [part.terrain, *clauses, f"with {symbols}" if symbols else ""]))


def _regions(face: Face) -> list[Segment]:
    return [segment for segment in face.segments if segment.role == GROUND]


def _oddness(text: str, face: Face) -> tuple[int, int, int]:
    """Of faces with the same fields, the least odd is kept. A bridge is less odd than a river that ends midway."""
    ending_midway = sum(segment.ends_at is not None and len(segment.slots) > 1 for segment in face.segments)
    return -text.count(f"to {_TO_A_MONASTERY}"), ending_midway, len(text)


def _cross(first: Sequence[int], second: Sequence[int]) -> bool:
    """Whether things that join those slots would. If they share one, they meet."""
    barrier = frozenset(first)
    return barrier.isdisjoint(second) and any(separates(barrier, a, b) for a, b in combinations(second, 2))


def _straight_across(part: ImportedPart) -> list[int]:
    return [part.slots[0], middle(opposite(side_of(part.slots[0])))]


class FaceWriter:
    """`doubt` is told of what seems a mistake in the file."""

    def __init__(self, parts: list[ImportedPart], vocabulary: Vocabulary, doubt: Callable[[str, str], None]) -> None:
        self.vocabulary = vocabulary
        self.doubt = doubt
        self.fields = [part for part in parts if part.role == GROUND]
        self.parts = [part for role in (AREA, SITE, PATH) for part in parts if part.role == role]
        self.names_cities = any(field.beside is not None for field in self.fields)
        self.complaint = ""

    def read(self, text: str) -> Face | None:
        report = Report()
        face = read_face(loose_text("", text), "", self.vocabulary, report)
        self.complaint = report.problems[0].message.removeprefix(": ") if report.problems else self.complaint
        return face

    def write(self) -> str:
        """Raises Unreadable."""
        read = [(text, face) for text in self.candidates() if (face := self.read(text))]
        if not read:
            self.read(next(self.candidates()))
            raise Unreadable(self.complaint)
        read.sort(key=lambda pair: _oddness(*pair))
        exact = [pair for pair in read if self.has_these_fields(pair[1])]
        joining = [pair for pair in read if self.parts_no_field(pair[1])]
        joining.sort(key=lambda pair: (JUNCTION not in pair[0], -len(_regions(pair[1]))))
        text, face = next(iter(exact or joining or read))
        if not self.fields:
            return text
        beside = {face.segments[area].terrain for region in _regions(face) for area in region.beside}
        if not self.names_cities and "city" in beside:
            self.doubt("no field names the city beside it, so farmers would not be paid", "the borders are derived")
        if exact and all(field.terrain == self.vocabulary.ground and not field.symbols for field in self.fields):
            return text
        if exact and len(self.fields) == 1:
            return self.join(text, _segment(self.fields[0]))
        spelled = self.join(text, *(self.spelled(field, face) for field in self.fields))
        if self.read(spelled):
            return spelled
        self.doubt(f"its fields cannot be right ({self.complaint.partition(';')[0]})", "they are derived instead")
        return text

    def join(self, text: str, *fields: str) -> str:
        return "; ".join([text, *fields] if self.parts else fields)

    def candidates(self) -> Iterator[str]:
        for targets in product(*map(self.targets, self.parts)):
            if targets.count(JUNCTION) != 1:
                bridges = self.bridges(targets)
                segments = (
                    _segment(part, _sides(part.slots), target and f"to {target}", bridges.get(index, ""))
                    for index, (part, target) in enumerate(zip(self.parts, targets, strict=True))
                )
                yield "; ".join(segments) or self.vocabulary.ground

    def targets(self, part: ImportedPart) -> list[str]:
        if part.role != PATH:
            return [""]
        ends = ["", *self.areas]
        if len(part.slots) == 1:
            ends.append(JUNCTION)
            if self.leads_to_a_monastery(part) and not self.crosses_a_river(part):
                ends.append(_TO_A_MONASTERY)
        return ends

    @cached_property
    def areas(self) -> dict[str, ImportedPart]:
        """By the name that each has after `to`."""
        kinds = Counter(part.terrain for part in self.parts)
        return {
            part.terrain if kinds[part.terrain] == 1 else f"{part.terrain} {SLOTS[part.slots[0]]}": part
            for part in self.parts
            if part.role == AREA
        }

    def leads_to_a_monastery(self, part: ImportedPart) -> bool:
        monasteries = sum(other.terrain == _TO_A_MONASTERY for other in self.parts)
        return part.role == PATH and len(part.slots) == 1 and part.terrain != _RIVER and monasteries == 1

    def crosses_a_river(self, part: ImportedPart) -> bool:
        """A road to a monastery does if a river lies across its way, and the fields on its two hands are parted."""
        if not self.leads_to_a_monastery(part):
            return False
        hands = {part.slots[0] - 1, part.slots[0] + 1}
        is_parting = bool(self.fields) and not any(hands <= set(field.slots) for field in self.fields)
        rivers = [other for other in self.parts if other.terrain == _RIVER]
        return is_parting and any(_cross(river.slots, _straight_across(part)) for river in rivers)

    def reach(self, part: ImportedPart, target: str) -> list[int]:
        """The slots that it joins, with one of the area at which it ends."""
        if target in self.areas:
            return [*part.slots, self.areas[target].slots[0]]
        return _straight_across(part) if not target and self.crosses_a_river(part) else part.slots

    def bridges(self, targets: Sequence[str]) -> dict[int, str]:
        """Of two that cross, a tunnel or a river is below; else the later one is above."""
        bridges = {}
        for (one, first), (other, second) in combinations(enumerate(self.parts), 2):
            # On its way to an area, a path bridges only another terrain. One of its own it would join.
            are_unlike_paths = first.role == second.role == PATH and first.terrain != second.terrain
            reaches = self.reach(first, targets[one]), self.reach(second, targets[other])
            if not _cross(first.slots, second.slots) and not (are_unlike_paths and _cross(*reaches)):
                continue
            if "tunnel" in second.symbols or (second.terrain == _RIVER and "tunnel" not in first.symbols):
                bridges[one] = f"over {second.terrain}"
            else:
                bridges[other] = f"over {first.terrain}"
        return bridges

    def has_these_fields(self, face: Face) -> bool:
        def told(slots: Sequence[int], areas: set[int]) -> tuple[list[int], list[int]]:
            return sorted(slots), sorted(areas) if self.names_cities else []

        listed = [told(field.slots, {face.owners[slot] for slot in field.beside or ()}) for field in self.fields]
        derived = [told(region.contacts, set(region.beside)) for region in _regions(face)]
        return not self.fields or sorted(listed) == sorted(derived)

    def parts_no_field(self, face: Face) -> bool:
        return all(len({face.owners[slot] for slot in field.slots}) <= 1 for field in self.fields)

    def spelled(self, field: ImportedPart, face: Face) -> str:
        areas = {face.owners[slot] for slot in field.beside or ()}
        if not self.names_cities and field.slots:
            areas = set(face.segments[face.owners[field.slots[0]]].beside)
        beside = _sides(sorted(face.segments[area].contacts[0] for area in areas))
        wholes = [
            slot + MIDDLE
            for slot in field.slots
            if part_of_side(slot) == FIRST_HALF and slot + SECOND_HALF in field.slots
        ]
        slots = sorted({*wholes, *field.slots} - {whole + half for whole in wholes for half in (-1, 1)})
        return _segment(field, _sides(slots), beside and f"beside {beside}")
