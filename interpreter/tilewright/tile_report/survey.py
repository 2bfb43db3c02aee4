"""A tile set's counts and its games, put together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

from tilewright.tile_report.play import TilePlay
from tilewright.tile_report.subject import TileSubject
from tilewright.tileset import survey
from tilewright.tileset.gaps import filler, sides_of, unfillable
from tilewright.tileset.model import TileSet

_SUGGESTIONS = 5
# This many tiles are laid in some seconds.
_MOST_GAMES, _TILES_LAID = 500, 50_000
_LAYING = Path(__file__).with_name("laying.yaml")


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def usual_games(subject: TileSubject) -> int:
    return max(1, min(_MOST_GAMES, _TILES_LAID // max(1, len(subject.tileset.deck))))


def playable(subject: TileSubject) -> TileSubject:
    """With no rules of its own, tiles go wherever they fit."""
    return subject.with_rules([str(_LAYING)])


def make_survey(title: str, tileset: TileSet, play: TilePlay, rules: str, bots: Sequence[str]) -> survey.Survey:
    faces = [tileset.tiles[id].face for id in tileset.deck] + [tile.face for tile in tileset.start.values()]
    segments = [segment for face in faces for segment in face.segments]
    sides, of_terrain = Counter(side for face in faces for side in sides_of(face)), Counter(s.terrain for s in segments)
    lying_on: dict[str, Counter[str]] = {symbol: Counter() for symbol in tileset.symbols}
    for segment in segments:
        for symbol in segment.symbols:
            lying_on[symbol][segment.terrain] += 1
    for mark in (mark for face in faces for mark in face.marks):
        lying_on[mark]["tile"] += 1
    spreads = {name: [lying_on[s].total() for s in group] for name, group in tileset.groups.items() if len(group) > 1}
    gaps = unfillable(tileset)
    commonest, seen = sorted(gaps, key=lambda gap: -play.gaps[gap]), sum(play.gaps[gap] for gap in gaps)
    return survey.Survey(
        title=title,
        tiles=len(tileset.deck),
        faces=len(tileset.in_deck),
        games=play.games,
        rules=rules,
        bots=list(bots) if play.games else [],
        terrains={
            name: survey.TerrainFigures(
                role,
                sides[name],
                of_terrain[name],
                _ratio(play.completed[name], play.features[name]),
                _ratio(play.squares[name], play.features[name]),
                _ratio(play.completed_squares[name], play.completed[name]),
            )
            for name, role in tileset.terrains.items()
        },
        symbols={symbol: survey.SymbolFigures(on.total(), dict(on)) for symbol, on in lying_on.items()},
        groups={name: survey.Spread(min(counts), max(counts)) for name, counts in spreads.items()},
        by_tile={
            tile.id: survey.TileFigures(
                tile.count,
                _ratio(play.discarded[tile.id], play.laid[tile.id] + play.discarded[tile.id]),
                _ratio(play.placements[tile.id], play.offered[tile.id] + play.discarded[tile.id]),
            )
            for tile in tileset.in_deck
        },
        discards_per_game=_ratio(play.discarded.total(), play.games),
        unfillable=gaps,
        unfillable_per_game=_ratio(seen, play.games),
        gaps=[survey.GapFigures(gap, _ratio(play.gaps[gap], play.games)) for gap in commonest],
        suggestions=[
            survey.Suggestion(f"{id}: 1 x {filler(gap, tileset)}", [gap], _ratio(play.gaps[gap], seen))
            for gap, id in islice(zip(commonest, _spare_ids(tileset), strict=False), _SUGGESTIONS)
        ],
    )


def _spare_ids(tileset: TileSet) -> Iterator[str]:
    return (id for number in count(1) if not tileset.find_id(id := f"filler-{number}"))
