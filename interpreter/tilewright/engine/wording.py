"""Values written out: exactly, for moves, and in words, for explanations."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from tilewright.engine.board import ACROSS, ON_POINT, ON_SQUARE
from tilewright.engine.state import SHARED, Place, Setup, State, Value
from tilewright.language import types
from tilewright.language.types import Type
from tilewright.reading.words import counted
from tilewright.tileset.geometry import SIDES

_LISTED_ITEMS = 40


@dataclass(frozen=True, kw_only=True)
class WordedSetup(Setup):
    """For a game whose explanations are worded by a front end. `word` gives None to leave a value as it is."""

    word: Callable[[State, Value, Type], str | None]


def segment_name(state: State, segment: int) -> str:
    square, index = state.board.spots[segment]
    if index == ON_POINT:
        return f"{square}:NW"
    if index == ACROSS:
        return f"{square}:{SIDES[state.board.spans[square].side]}"
    if index == ON_SQUARE:
        return f"{square}:{state.board.features[segment].terrain}"
    return f"{square}:{state.board.tiles[square].face.segment_name(index)}"


def notation(state: State, value: Value, type: Type) -> str:
    """As a move writes it. A feature goes by its newest tile."""
    match type.name:
        case "feature":
            segments = state.board.features[value].segments
            square = state.board.spots[max(segments)].square
            return segment_name(state, min(s for s in segments if state.board.spots[s].square == square))
        case "segment":
            return segment_name(state, value)
        case "point":
            return f"{value}:NW"
        case "player":
            return f"p{value + 1}"
        case "piece":
            return str(value.kind) if value.owner == SHARED else f"{value.kind}:p{value.owner + 1}"
        case "side":
            return SIDES[value]
        case "truth":
            return "true" if value else "false"
    return str(value)


def in_words(state: State, value: Value, type: Type) -> str:
    if value is None:
        return "nobody" if type.name == "player" else "none"
    if isinstance(state.setup, WordedSetup) and (words := state.setup.word(state, value, type)) is not None:
        return words
    match type.name:
        case "feature" | "segment":
            terrain = state.board.features[state.board.feature_of[value]].terrain
            return f"{terrain} at {notation(state, value, type).removesuffix(f':{terrain}')}"
        case "player":
            return state.setup.name_of(value)
        case "piece" if value.owner != SHARED:
            return f"{state.setup.name_of(value.owner)}'s {value.kind}"
        case "place" | "pile":
            return _place_in_words(state, value)
        case "list":
            return _list_in_words(state, value, type.item or types.NOTHING)
    return notation(state, value, type)


def _place_in_words(state: State, place: Place) -> str:
    if place[0] == "pile":
        return f"`{place[1]}`" if place[2] is None else f"{state.setup.name_of(place[2])}'s {place[1]}"
    return "the box" if place[0] == "box" else in_words(state, place[1], types.SIMPLE[place[0]])


def _list_in_words(state: State, items: tuple[Value, ...], item: Type) -> str:
    if item in (types.SYMBOL, types.KIND):
        parts = [name if number == 1 else counted(number, name) for name, number in Counter(items).items()]
    else:
        parts = [in_words(state, value, item) for value in items[:_LISTED_ITEMS]]
        parts += ["..."] if len(items) > _LISTED_ITEMS else []
    return (" and " if item == types.SQUARE else ", ").join(parts) or "nothing"
