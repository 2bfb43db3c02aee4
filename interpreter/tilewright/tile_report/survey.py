"""A tile set's counts and its games, put together."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path

from tilewright.bots.builtin import RANDOM, BuiltIn
from tilewright.engine.match import seats_for
from tilewright.reading.problems import Span
from tilewright.simulation.engine_choice import Tell, compile_natively
from tilewright.simulation.job import Simulation
from tilewright.tile_report.play import TilePlay, play_tiles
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


def survey_with_base(
    subject: TileSubject,
    games: int,
    players: int | None,
    seed: int,
    *,
    natively: bool,
    tell: Tell,
    advance: Callable[[int], None],
) -> tuple[survey.Survey, survey.Survey | None]:
    """The set's, and that of any set that it extends. Raises TilewrightError."""

    def surveyed(each: TileSubject) -> survey.Survey:
        played = each.with_rules([str(_LAYING)])
        bots = [BuiltIn(RANDOM)] * seats_for(played.program, players, Span("--players"))
        native = compile_natively(played.program, len(bots), tell) if games and natively else None
        totals = play_tiles(Simulation(played.program, bots, seed, native), games, advance)
        return make_survey(each.title, each.tileset, totals, " + ".join(document.title for document in played.rules))

    base = subject.base()
    return surveyed(subject), surveyed(base) if base else None


def make_survey(title: str, tileset: TileSet, play: TilePlay, rules: str) -> survey.Survey:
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
