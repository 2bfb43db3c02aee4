"""The figures of a tile report. Its field names are the report's JSON keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tilewright.tileset.gaps import Gap


@dataclass(frozen=True)
class TerrainFigures:
    """A rate or mean is None where nothing was there to measure."""

    role: str
    sides: int
    segments: int
    completion_rate: float | None
    mean_size: float | None
    mean_completed_size: float | None


@dataclass(frozen=True)
class SymbolFigures:
    count: int
    on: Mapping[str, int]


@dataclass(frozen=True)
class Spread:
    """The counts of a group's rarest and commonest symbols."""

    least: int
    most: int


@dataclass(frozen=True)
class TileFigures:
    count: int
    discard_rate: float | None
    mean_placements: float | None


@dataclass(frozen=True)
class GapFigures:
    sides: Gap
    per_game: float | None


@dataclass(frozen=True)
class Suggestion:
    """`share` is of all the gaps that no tile filled in play."""

    line: str
    closes: Sequence[Gap]
    share: float | None


@dataclass(frozen=True)
class Survey:
    """Counts include the start squares, except for `tiles`. `gaps` are the `unfillable`, commonest first."""

    title: str
    tiles: int
    faces: int
    games: int
    rules: str
    bots: Sequence[str]
    terrains: Mapping[str, TerrainFigures]
    symbols: Mapping[str, SymbolFigures]
    groups: Mapping[str, Spread]
    by_tile: Mapping[str, TileFigures]
    discards_per_game: float | None
    unfillable: Sequence[Gap]
    unfillable_per_game: float | None
    gaps: Sequence[GapFigures]
    suggestions: Sequence[Suggestion]
