"""Text in which a tile, player or place stays a value, so that the page can draw it or point at it.

Rules build their explanations as plain strings, and pass them through variables and procedures. So each such value goes
into the string as its number in a list, between two control characters, and `Mentions.split` takes it out again.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilewright.engine.board import ON_POINT
from tilewright.engine.state import SHARED, Piece, State, Value
from tilewright.language import types
from tilewright.language.program import Program
from tilewright.language.types import Type
from tilewright.tileset.geometry import Square
from tilewright.translation import N_, Catalogue, grammar, listed
from tilewright.translation.grammar import ALTERNATIVES, MANY, Inflected, Noun, forms_in, in_case, inflect

_ = Catalogue("studio-play").gettext
ngettext = Catalogue("studio-play").ngettext

_MENTION = re.compile("\x02([0-9]{1,9})\x03")
_CONTROLS = re.compile("[\x02\x03]")
_SIDES = (N_("north"), N_("east"), N_("south"), N_("west"))
_DRAWN = ("tile", "symbol", "piece")
_MOST_LISTED = 40


class Pointer(NamedTuple):
    """A square, a point, or a segment or the feature that it is part of."""

    type: str
    square: Square
    segment: int | None = None


class Mention(NamedTuple):
    """A value as a player reads it: `words`, a picture of `number` like things, or both.

    `in_general` is what it has in common with others of its sort, as "a square" is for "this square".
    """

    type: str
    words: str
    in_general: str
    thing: Value = None
    number: int = 1
    pointers: tuple[Pointer, ...] = ()


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def pointer_to(state: State, value: Value, type: str) -> Pointer | None:
    """A feature goes by a segment on which a piece stands, if it has one."""
    if type in ("square", "point"):
        return Pointer(type, value)
    if type not in ("feature", "segment"):
        return None
    board = state.board
    if type == "feature":
        stood_on = (segment for segment, _ in state.stands if board.feature_of[segment] == board.feature_of[value])
        value = next(stood_on, max(board.features[board.feature_of[value]].segments, default=value))
    square, index = board.spots[value]
    return Pointer("point" if index == ON_POINT else type, square, value)


def _in_cases(line: str) -> str:
    """A translation may list its cases."""
    return Inflected.by(lambda form: in_case(forms_in(line), form))


class Mentions:
    def __init__(self, program: Program, names: Sequence[str]) -> None:
        self.program = program
        self.names = names
        self._numbers: dict[Mention, int] = {}
        self._all: list[Mention] = []

    def split(self, text: str) -> Iterator[str | Mention]:
        for index, part in enumerate(_MENTION.split(text)):
            if index % 2 and int(part) < len(self._all):
                yield self._all[int(part)]
            elif part:
                yield _CONTROLS.sub("", part)

    def plain(self, text: str) -> str:
        """With no pictures."""
        return "".join(part if isinstance(part, str) else part.words or part.in_general for part in self.split(text))

    def pointers(self, text: str) -> list[Pointer]:
        return [pointer for part in self.split(text) if isinstance(part, Mention) for pointer in part.pointers]

    def word(self, state: State, value: Value, type: Type) -> str | None:
        """For `WordedSetup`."""
        vocabulary = self.program.vocabulary
        match type.name:
            case "player":
                return self.player(value)
            case "tile":
                return self._put(Mention("tile", "", _("a tile"), value))
            case "symbol":
                name = vocabulary.thing(value).inflected()
                return self._in_any_form(Mention("symbol", name, name, value))
            case "piece":
                kind = vocabulary.thing(value.kind).inflected()
                return self._in_any_form(Mention("piece", self.piece_name(value), kind, value))
            case "square":
                return self._place(_in_cases(_("this square")), _in_cases(_("a square")), state, [value], "square")
            case "point":
                return self._place(_in_cases(_("this corner")), _in_cases(_("a corner")), state, [value], "point")
            case "feature" | "segment":
                terrain = self._terrain_of(state, value).inflected()
                return self._place(terrain, terrain, state, [value], type.name)
            case "kind" | "terrain":
                return vocabulary.thing(value).inflected()
            case "side":
                return _(_SIDES[value])
            case "truth":
                return _("yes") if value else _("no")
            case "pile" | "place" if value[0] == "pile" and value[2] is None:
                return _("the {pile}", pile=vocabulary.name(value[1]))
            case "list" if value and type.item:
                return self._list(state, value, type.item)
        return None

    def player(self, seat: int) -> str:
        return self._put(Mention("player", self.names[seat], _("a player"), seat))

    def piece_name(self, piece: Piece) -> str:
        kind = self.program.vocabulary.thing(piece.kind)

        def in_form(form: str) -> str:
            if piece.owner == SHARED or ALTERNATIVES in form:
                return format(kind, form)
            return _("{player}'s {kind}", player=self.names[piece.owner], kind=format(kind, form))

        return Inflected.by(in_form)

    def things(self, sort: str, things: Counter[Value]) -> str:
        """Pictures alone, of tiles, tokens or pieces."""
        mentions = []
        for thing, number in list(things.items())[:_MOST_LISTED]:
            name = (
                _("a tile")
                if sort == "tile"
                else self.program.vocabulary.thing(thing.kind if sort == "piece" else thing)
            )
            mentions.append(Mention(sort, "", str(name), thing, number))
        return " ".join(map(self._put, mentions))

    def _terrain_of(self, state: State, segment: int) -> Noun:
        return self.program.vocabulary.thing(state.board.features[state.board.feature_of[segment]].terrain)

    def _list(self, state: State, items: Sequence[Value], item: Type) -> str | None:
        if None in items:
            return None
        if item.name in _DRAWN:
            return self.things(item.name, Counter(items))
        if item.name in ("feature", "segment"):
            by_terrain: dict[Noun, list[int]] = {}
            for each in items:
                by_terrain.setdefault(self._terrain_of(state, each), []).append(each)
            return grammar.listed(
                self._place(terrain.times(len(alike)).inflected(), format(terrain, MANY), state, alike, item.name)
                for terrain, alike in by_terrain.items()
            )
        if item == types.SQUARE:
            return self._place(ngettext("{n} square", "{n} squares", len(items)), _("squares"), state, items, "square")
        if item == types.POINT:
            return self._place(ngettext("{n} corner", "{n} corners", len(items)), _("corners"), state, items, "point")
        return listed(map(self.player, items)) if item == types.PLAYER else None

    def _place(self, words: str, in_general: str, state: State, values: Sequence[Value], type: str) -> str:
        pointers = tuple(filter(None, (pointer_to(state, value, type) for value in values)))
        return self._in_any_form(Mention("place", words, in_general, pointers=pointers))

    def _in_any_form(self, mention: Mention) -> str:
        """A translation may ask for a case of its words, or only for another word that agrees with them."""

        def in_form(form: str) -> str:
            words = str(inflect(mention.words, form))
            if ALTERNATIVES in form:
                return words
            return self._put(mention._replace(words=words, in_general=str(inflect(mention.in_general, form))))

        return Inflected.by(in_form)

    def _put(self, mention: Mention) -> str:
        if mention not in self._numbers:
            self._numbers[mention] = len(self._all)
            self._all.append(mention)
        return f"\x02{self._numbers[mention]}\x03"
