"""Reading a move as a record or a player writes it, and finding what it names on the board."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from tilewright.engine.board import ON_POINT, ON_SQUARE, Laid, Spot
from tilewright.engine.state import SHARED, Piece, State, Value, Values
from tilewright.language.program import Action, Argument, Program
from tilewright.reading.catalogue import Code
from tilewright.reading.nodes import Text
from tilewright.reading.problems import Span, fail
from tilewright.reading.words import appearance, did_you_mean, fold, look_alike_mend, whole_number
from tilewright.tileset.geometry import CORNERS, ROTATIONS, SIDES, SLOTS, Square, corner_point, parse_square

PASS = "pass"
_MOST_WORDS_IN_A_NAME = 4
_MARK = re.compile(r"\s*(?:p|player\s*)([0-9]{1,3})\s+", re.IGNORECASE)
_TOKEN = re.compile(r"\(?\s*[-+]?[0-9]+\s*,\s*[-+]?[0-9]+(?:\s*\))?(?:\s*:\s*[^\s:]+)*(?!\S)|\S+")
_EXAMPLES = {
    "number": "a whole number",
    "truth": "`true` or `false`",
    "player": "a player, such as `p2`",
    "square": "a square, such as `2,-1`",
    "point": "a grid point, such as `2,-1:NE`",
    "side": "a side: N, E, S or W",
    "rotation": "a rotation: 0, 90, 180 or 270",
    "feature": "a feature, such as `2,-1:N`",
    "segment": "a tile's part of a feature, such as `2,-1:N`",
}


class FeatureName(NamedTuple):
    """`part` is a side, half-side, corner or terrain. `ordinal` tells several of one terrain apart, from 1.

    A segment is written just as a feature that it is part of.
    """

    square: Square
    part: str
    ordinal: int | None = None
    is_segment: bool = False


@dataclass(frozen=True)
class WrittenMove:
    """With no `action` it is a pass; with no `player` it bears no mark."""

    text: str
    span: Span
    player: int | None
    action: str | None
    arguments: Values = ()
    spellings: tuple[str, ...] = ()


class NoSuchFeature(Exception):
    pass


def usage(action: Action) -> str:
    return " ".join([action.name, *(argument.name.upper() for argument in action.moves.arguments)])


def read_move(text: Text, program: Program, players: int, context: str = "") -> WrittenMove:
    """Raises TilewrightError. `context` goes before each message."""
    return _MoveReader(text, program, players, context).read()


class _MoveReader:
    def __init__(self, text: Text, program: Program, players: int, context: str) -> None:
        self.text = text
        self.program = program
        self.players = players
        self.context = context
        self.mark = _MARK.match(text.value)
        self.tokens = list(_TOKEN.finditer(text.value, self.mark.end() if self.mark else 0))

    def refuse(self, token: re.Match[str] | None, fault: str, mend: str = "", code: Code = Code.BAD_MOVE) -> NoReturn:
        span = self.text.span_of(token.end() - len(token[0].lstrip()), token.end()) if token else self.text.span
        fail(code, span, self.context + fault, mend)

    def read(self) -> WrittenMove:
        player = self.seat(self.mark, self.mark[1]) if self.mark else None
        written = " ".join(self.text.value.split())
        if not self.tokens:
            self.refuse(None, "a move is missing here")
        if [fold(token[0]) for token in self.tokens] == [PASS]:
            return WrittenMove(written, self.text.span, player, None)
        action, tokens = self.action()
        arguments = action.moves.arguments
        values = tuple(self.argument(token, argument) for token, argument in zip(tokens, arguments, strict=False))
        if len(tokens) < len(arguments):
            self.refuse(None, f"`{action.name}` lacks its {arguments[len(tokens)].name}", f"write `{usage(action)}`")
        if len(tokens) > len(arguments):
            extra = tokens[len(arguments)]
            is_next_move = fold(extra[0]) in map(fold, self.program.actions)
            mend = "part moves with `;`" if is_next_move else f"write `{usage(action)}`"
            self.refuse(extra, f"`{extra[0].strip()}` is more than `{action.name}` takes", mend)
        return WrittenMove(written, self.text.span, player, action.name, values, tuple(t[0].strip() for t in tokens))

    def action(self) -> tuple[Action, list[re.Match[str]]]:
        """The longest name that matches, which may be typed with spaces for its hyphens."""
        actions = {fold(name): action for name, action in self.program.actions.items()}
        # But `put dog 1,0` is how a record writes a move of `put`, even where there is a `put-dog` too.
        plain = actions.get(fold(self.tokens[0][0]))
        if plain and len(plain.moves.arguments) == len(self.tokens) - 1:
            return plain, self.tokens[1:]
        for length in range(min(_MOST_WORDS_IN_A_NAME, len(self.tokens)), 0, -1):
            if action := actions.get(fold(" ".join(token[0] for token in self.tokens[:length]))):
                return action, self.tokens[length:]
        word = self.tokens[0][0].strip()
        mend = self.look_alike(word) or did_you_mean(word, [*self.program.actions, PASS])
        return self.refuse(self.tokens[0], f"no action is called `{word}`", mend)

    def look_alike(self, word: str) -> str:
        marks = [f"p{seat}" for seat in range(1, self.players + 1)]
        return look_alike_mend(word, [*SLOTS, *CORNERS, *marks])

    def is_mistyped_side(self, word: str) -> bool:
        is_terrain = fold(word) in map(fold, [*self.program.tileset.terrains, *self.program.features])
        return not is_terrain and appearance(word).upper() in (*SLOTS, *CORNERS)

    def seat(self, token: re.Match[str], number: str) -> int:
        if not 1 <= int(number) <= self.players:
            self.refuse(token, f"there is no player {int(number)} in a game for {self.players}")
        return int(number) - 1

    def argument(self, token: re.Match[str], argument: Argument) -> Value:
        word = token[0].strip()
        type = argument.type.name
        if type == "tile":
            tileset = self.program.tileset
            return tileset.find_id(word) or self.named(token, word, "tile", tileset.tiles, Code.UNKNOWN_TILE)
        if type == "symbol":
            return self.named(token, word, "symbol", self.program.tileset.symbols, Code.UNKNOWN_SYMBOL)
        if type == "terrain":
            return self.terrain(token, word)
        if type in ("kind", "piece"):
            name, _, owner = word.partition(":") if type == "piece" else (word, "", "")
            kind = self.named(token, name, "kind of piece", self.program.pieces, Code.BAD_MOVE)
            return kind if type == "kind" else Piece(self.plain(token, owner, "player") if owner else SHARED, kind)
        return self.plain(token, word, type)

    def named(self, token: re.Match[str], word: str, noun: str, names: Iterable[str], code: Code) -> str:
        found = next((name for name in names if fold(name) == fold(word)), None)
        if found is None:
            self.refuse(token, f"no {noun} is called `{word}`", did_you_mean(word, names), code)
        return found

    def terrain(self, token: re.Match[str], word: str) -> str:
        names = dict.fromkeys([*self.program.tileset.terrains, *self.program.features])
        return self.named(token, word, "terrain", names, Code.UNKNOWN_TERRAIN)

    def plain(self, token: re.Match[str], word: str, type: str) -> Value:
        readers: dict[str, Callable[[], Value]] = {
            "number": lambda: whole_number(word),
            "truth": lambda: {"true": True, "yes": True, "false": False, "no": False}.get(fold(word)),
            "player": lambda: self.seat(token, mark[1]) if (mark := _MARK.fullmatch(word + " ")) else None,
            "square": lambda: parse_square(word),
            "point": lambda: _point(word),
            "side": lambda: SIDES.index(word.upper()) if word.upper() in SIDES else None,
            "rotation": lambda: turn if (turn := whole_number(word.rstrip("°"))) in ROTATIONS else None,
            "feature": lambda: self.feature(token, word),
            "segment": lambda: name._replace(is_segment=True) if (name := self.feature(token, word)) else None,
        }
        value = readers[type]()
        if value is None:
            self.refuse(token, f"`{word}` is not {_EXAMPLES[type]}", self.look_alike(word.rpartition(":")[2]))
        return value

    def feature(self, token: re.Match[str], word: str) -> FeatureName | None:
        written, *parts = [part.strip() for part in word.split(":")]
        square = parse_square(written)
        if square is None or len(parts) not in (1, 2):
            return None
        if parts[0].upper() in (*SLOTS, *CORNERS):
            return FeatureName(square, parts[0].upper()) if len(parts) == 1 else None
        if set(parts[0].upper()) <= set(SIDES) or self.is_mistyped_side(parts[0]):
            return None
        ordinal = whole_number(parts[1]) if len(parts) == 2 else None
        return FeatureName(square, self.terrain(token, parts[0]), ordinal) if ordinal or len(parts) == 1 else None


def _point(word: str) -> Square | None:
    written, _, corner = word.upper().partition(":")
    square = parse_square(written)
    return corner_point(square, CORNERS.index(corner.strip())) if square and corner.strip() in CORNERS else None


def resolve(state: State, move: WrittenMove) -> Values:
    """The arguments, with features looked up on the board as it is now. Raises NoSuchFeature."""
    return tuple(find_feature(state, value) if isinstance(value, FeatureName) else value for value in move.arguments)


def find_feature(state: State, name: FeatureName) -> int:
    segment = _find_segment(state, name)
    return segment if name.is_segment else state.board.feature_of[segment]


def _find_segment(state: State, name: FeatureName) -> int:
    board = state.board
    square = name.square
    if name.part in CORNERS:
        built = board.built.get(Spot(corner_point(square, CORNERS.index(name.part)), ON_POINT))
        if built is None:
            raise NoSuchFeature(f"nothing has been built on the point {square}:{name.part}")
        return built
    built = board.built.get(Spot(square, ON_SQUARE))
    if built is not None and board.features[built].terrain == name.part:
        return built
    laid = board.tiles.get(square)
    if laid is None:
        raise NoSuchFeature(f"there is no tile on {square}")
    if name.part in SIDES and (span := board.span_at(square, SIDES.index(name.part))):
        return span.segment
    index = _segment_index(laid, name)
    if board.feature_of[laid.first_segment + index] not in board.features:
        terrain = laid.face.segments[index].terrain
        raise NoSuchFeature(f"{square}:{name.part} is {terrain}, which is not a feature in these rules")
    return laid.first_segment + index


def _segment_index(laid: Laid, name: FeatureName) -> int:
    if name.part in SLOTS:
        return laid.face.owners[SLOTS.index(name.part)]
    indices = laid.face.indices_of(name.part)
    if name.ordinal is None and len(indices) > 1:
        names = " or ".join(f"{name.square}:{laid.face.segment_name(index)}" for index in indices)
        raise NoSuchFeature(f"the tile on {name.square} has {name.part} more than once, so write {names}")
    if not 1 <= (name.ordinal or 1) <= len(indices):
        raise NoSuchFeature(f"the tile on {name.square} has no {'such ' if indices else ''}{name.part}")
    return indices[(name.ordinal or 1) - 1]
