"""What a tile set is once it has been read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from tilewright.reading.problems import Span
from tilewright.tileset.art import Artwork
from tilewright.tileset.geometry import (
    EVERY_CORNER,
    EVERY_SIDE,
    FULL_TURN,
    HALF_TURN,
    MIDDLE,
    QUARTER_TURN,
    ROTATIONS,
    SLOT_COUNT,
    SLOTS,
    Square,
    first_slot,
    middle,
    part_of_side,
    side_of,
    slots_of,
    turn_slot,
)

GROUND = "ground"
AREA = "area"
PATH = "path"
SITE = "site"
ROLES = (GROUND, AREA, PATH, SITE)

Edge = tuple[str, ...]


@dataclass(frozen=True)
class Segment:
    """One connected piece of terrain on a tile. `ends_at` and `beside` index the face's segments.

    It `shares` the middle slots of sides that another area has. It is open there too, and joins what is laid there.
    """

    terrain: str
    role: str
    slots: frozenset[int]
    symbols: tuple[str, ...] = ()
    ends_at: int | None = None
    at_junction: bool = False
    over: str | None = None
    beside: frozenset[int] = frozenset()
    shares: frozenset[int] = frozenset()

    def turned(self, rotation: int) -> "Segment":
        slots = frozenset(turn_slot(slot, rotation) for slot in self.slots)
        shares = frozenset(turn_slot(slot, rotation) for slot in self.shares)
        return replace(self, slots=slots, shares=shares)

    @property
    def open_sides(self) -> int:
        return len(self.contacts) + len(self.shares)

    @cached_property
    def contacts(self) -> tuple[int, ...]:
        """The slots by which it joins its neighbours and is named: half-sides for ground, else sides."""
        return tuple(sorted(slot for slot in self.slots if (part_of_side(slot) == MIDDLE) != (self.role == GROUND)))


@dataclass(frozen=True)
class Face:
    """A tile as it lies. Turning keeps the order of the segments. `marks` are the symbols that belong to none."""

    segments: tuple[Segment, ...]
    marks: tuple[str, ...] = ()

    def turned(self, rotation: int) -> "Face":
        return Face(tuple(segment.turned(rotation) for segment in self.segments), self.marks)

    @cached_property
    def owners(self) -> tuple[int, ...]:
        """The index of the segment on each slot."""
        owner = {slot: index for index, segment in enumerate(self.segments) for slot in segment.slots}
        return tuple(owner[slot] for slot in range(SLOT_COUNT))

    @cached_property
    def sharers(self) -> dict[int, int]:
        """The index of the second area on each side that is shared."""
        return {side_of(slot): index for index, segment in enumerate(self.segments) for slot in segment.shares}

    def linked(self, index: int) -> list[int]:
        """The other segments that this one meets end on: at a junction, or where a path ends at an area or a site."""
        own = self.segments[index]
        return [
            number
            for number, other in enumerate(self.segments)
            if number != index
            if own.ends_at == number or other.ends_at == index or (own.at_junction and other.at_junction)
        ]

    def corner_segments(self, corner: int) -> list[int]:
        """Those on the two half-sides that meet there."""
        return sorted({self.owners[first_slot(corner) - 1], self.owners[first_slot(corner)]})

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """Each side's three terrains, clockwise. A neighbour must show them in reverse."""
        terrains = [self.segments[owner].terrain for owner in self.owners]
        return tuple(tuple(terrains[slot] for slot in slots_of(side)) for side in EVERY_SIDE)

    def side_terrain(self, side: int) -> str:
        return self.segments[self.owners[middle(side)]].terrain

    def corner_terrains(self, ground: str) -> tuple[str, ...]:
        """From the north-west, clockwise. A corner is ground unless one segment holds both of its half-sides."""
        pairs = [(self.owners[slot - 1], self.owners[slot]) for slot in map(first_slot, EVERY_CORNER)]
        return tuple(self.segments[one].terrain if one == other else ground for one, other in pairs)

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        return tuple(sorted([*self.marks, *(symbol for segment in self.segments for symbol in segment.symbols)]))

    @cached_property
    def look(self) -> tuple[object, ...]:
        """Equal for faces that look alike, in whatever order their segments were written."""
        plain = [
            (s.terrain, sorted(s.slots), s.symbols, s.at_junction, s.over or "", sorted(s.shares))
            for s in self.segments
        ]
        linked = sorted(
            (own, [] if s.ends_at is None else [plain[s.ends_at]], sorted(plain[index] for index in s.beside))
            for own, s in zip(plain, self.segments, strict=True)
        )
        return (*linked, *self.marks)

    def segment_name(self, index: int) -> str:
        """What follows the colon in a feature's name."""
        segment = self.segments[index]
        if segment.contacts:
            return SLOTS[segment.contacts[0]]
        alike = self.indices_of(segment.terrain)
        return segment.terrain if len(alike) == 1 else f"{segment.terrain}:{alike.index(index) + 1}"

    def indices_of(self, terrain: str) -> list[int]:
        return [index for index, segment in enumerate(self.segments) if segment.terrain == terrain]


@dataclass(frozen=True, eq=False)
class Tile:
    id: str
    face: Face
    count: int
    span: Span

    @cached_property
    def faces(self) -> dict[int, Face]:
        return {rotation: self.face.turned(rotation) for rotation in ROTATIONS}

    @cached_property
    def period(self) -> int:
        """The smallest turn after which it looks the same."""
        alike = (turn for turn in (QUARTER_TURN, HALF_TURN) if self.faces[turn].look == self.face.look)
        return next(alike, FULL_TURN)


@dataclass(frozen=True)
class TileSet:
    """`terrains` gives each one's role, and `tiles` is keyed by id. `spans` says where each word was declared."""

    terrains: Mapping[str, str]
    ground: str
    symbols: tuple[str, ...]
    groups: Mapping[str, tuple[str, ...]]
    start: Mapping[Square, Tile]
    tiles: Mapping[str, Tile]
    spans: Mapping[str, Span]
    art: Artwork
    files: tuple[Path, ...]

    @cached_property
    def in_deck(self) -> list[Tile]:
        """Those that have a copy, in the order written."""
        return [tile for tile in self.tiles.values() if tile.count]

    @cached_property
    def deck(self) -> tuple[str, ...]:
        return tuple(id for id in sorted(self.tiles, key=str.casefold) for _ in range(self.tiles[id].count))

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {id.casefold(): id for id in self.tiles}

    def find_id(self, written: str) -> str | None:
        return self._ids.get(written.casefold())

    @cached_property
    def every_tile(self) -> dict[str, Tile]:
        """The deck's tiles and the start squares', by id."""
        return {**self.tiles, **{tile.id: tile for tile in self.start.values()}}
