"""A saved game's messages, and the moves of ours that each can mean."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import product
from string import Formatter

from tilewright.engine.notation import NoSuchFeature
from tilewright.engine.state import State
from tilewright.engine.wording import segment_name
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.records.jcloisterzone.located_json import Json
from tilewright.records.jcloisterzone.names import Table, names
from tilewright.records.jcloisterzone.setup import Rules
from tilewright.tileset.geometry import SIDES, SLOTS, Square, side_of

PLACE = "PLACE_TILE"
PASS = "PASS"
COMMIT = "COMMIT"
UNDO = "UNDO"
_INSIDE = ("I", "II", "III", "IV")
_ALL_BUT = "_"


@dataclass(frozen=True, eq=False)
class Message:
    """`meaning` is its entry in names.yaml. A pass or a commit has none."""

    json: Json
    type: str
    meaning: Table

    @property
    def payload(self) -> Json:
        return self.json.need("payload")

    @property
    def is_move(self) -> bool:
        return "moves" in self.meaning


def read_messages(replay: Json) -> list[Message]:
    """Without those that were undone. Raises TilewrightError."""
    kept: list[Json] = []
    for json in replay.items():
        if json.need("type").text() != UNDO:
            kept.append(json)
        elif kept:
            kept.pop()
        else:
            json.refuse("there is nothing to undo here")
    return [_message(json) for json in kept]


def _message(json: Json) -> Message:
    type = json.need("type").text()
    if type in (PASS, COMMIT):
        return Message(json, type, {})
    for meaning in names()["messages"].get(type, ()):
        tests = meaning.get("if", {}).items()
        if all(fnmatchcase(str(json.need("payload").need(key).value), pattern) for key, pattern in tests):
            return Message(json, type, meaning)
    return json.refuse(f"Tilewright has no move that is like this `{type}`", code=Code.UNKNOWN_EXPANSION)


class Translator:
    """Fills in a message's moves for the board as it is. In `{pointer:segment}`, `segment` is the method to use."""

    def __init__(self, rules: Rules, state: State) -> None:
        self.rules = rules
        self.state = state

    def moves(self, message: Message, template: str) -> Iterator[str]:
        """Raises NoSuchFeature, or TilewrightError for a message of the wrong shape."""
        parts = []
        for text, path, form, _ in Formatter().parse(template):
            parts.append([text])
            if path and form:
                value = message.payload
                for key in path.split("."):
                    value = value.need(key)
                parts.append(self._written(value, form))
        return map("".join, product(*parts))

    def _written(self, value: Json, form: str) -> list[str]:
        if form in names()["words"]:
            return [_word(form, value.text(), value)]
        if form == "stand":
            return self.stands(value)
        forms: dict[str, Callable[[Json], object]] = {
            "number": Json.number,
            "tile": self.rules.tile,
            "drawn": self.drawn,
            "square": _square,
            "segment": self.segment,
            "owner": _owner,
            "kind": _kind,
            "piece": lambda figure: f"{_kind(figure)}:{_owner(figure)}",
        }
        return [str(forms[form](value))]

    def drawn(self, index: Json) -> str:
        """One of the tiles that were last drawn, one for each player."""
        offer = self.state.draws[names()["bag"]][-self.state.setup.players :]
        return offer[index.number(0, len(offer) - 1)]

    def segment(self, pointer: Json) -> str:
        return segment_name(self.state, self._find(pointer))

    def stands(self, pointer: Json) -> list[str]:
        """That segment, then the tile's others of the same feature, since a claim names only the feature."""
        board = self.state.board
        segment = self._find(pointer)
        whole = board.features[board.feature_of[segment]].segments
        others = [each for each in whole if board.spots[each].square == board.spots[segment].square and each != segment]
        return [segment_name(self.state, each) for each in (segment, *others)]

    def _find(self, pointer: Json) -> int:
        board = self.state.board
        square = _square(pointer.need("position"))
        terrain = _word("terrain", pointer.need("feature").text(), pointer.need("feature"))
        location = pointer.need("location")
        laid = board.tiles.get(square)
        if laid is None:
            raise NoSuchFeature(f"there is no tile on {square}")
        alike = laid.face.indices_of(terrain)
        if location.text() in _INSIDE:
            found = [index for index in alike if not laid.face.segments[index].contacts]
            found = found[_INSIDE.index(location.value) :]
        else:
            slot = _first_slot(location)
            span = board.span_at(square, side_of(slot))
            if span and span.terrain == terrain:
                return span.segment
            found = [index for index in alike if slot in laid.face.segments[index].contacts]
        if not found or board.feature_of[laid.first_segment + found[0]] not in board.features:
            raise NoSuchFeature(f"the tile on {square} has no {terrain} at `{location.value}`")
        return laid.first_segment + found[0]


def _word(table: str, word: str, place: Json) -> str:
    if word not in names()["words"][table]:
        place.refuse(f"Tilewright has no {table} that is like `{word}`", code=Code.UNKNOWN_EXPANSION)
    return str(names()["words"][table][word])


def _square(position: Json) -> Square:
    if len(position.items()) != 2:
        position.refuse("a position is two numbers, as in `[2, -1]`")
    x, y = position.items()
    return Square(x=x.number(), y=y.number())


def _first_slot(location: Json) -> int:
    """Of sides, as in `NE` or `_N`, or of half-sides, as in `NL.NR`."""
    text = location.text()
    if (half_side := text.partition(".")[0]) in names()["words"]["half-side"]:
        return SLOTS.index(_word("half-side", half_side, location))
    named = text.removeprefix(_ALL_BUT)
    sides = [side for side in SIDES if (side in named) != text.startswith(_ALL_BUT)]
    if not named or not sides or not set(named) <= set(SIDES):
        location.refuse(f"`{text}` is no part of a tile that Tilewright knows")
    return SLOTS.index(sides[0])


def _figure(id: Json) -> tuple[int, str]:
    """As in `0.small.1`: its owner, its kind and a serial number."""
    owner, _, rest = id.text().partition(".")
    if owner not in map(str, range(limits.PLAYERS)) or not rest:
        id.refuse(f"`{id.value}` is not a piece, such as `0.small.1`")
    return int(owner), rest.partition(".")[0]


def _owner(id: Json) -> str:
    return f"p{_figure(id)[0] + 1}"


def _kind(id: Json) -> str:
    return _word("figure", _figure(id)[1], id)
