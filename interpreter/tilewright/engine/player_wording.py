"""Values in a reason or a sentence, in the reader's language. Diagnostics stay in English, and use `wording`."""

from tilewright.engine.state import SHARED, Piece, Place, State, Value
from tilewright.engine.wording import WordedSetup, in_words, notation
from tilewright.language import types
from tilewright.language.types import Type
from tilewright.translation import ENGLISH, Catalogue, current_language
from tilewright.translation.grammar import ALTERNATIVES, Inflected, Noun, forms_in, in_case, inflect, listed

_ = Catalogue("play").gettext
_LISTED_ITEMS = 40


def for_players(state: State, value: Value, type: Type, form: str = "") -> str:
    """`form` is as `Vocabulary.parts` gives it."""
    if current_language() == ENGLISH and state.setup.program.vocabulary.is_empty:
        return in_words(state, value, type)
    return inflect(_inflected(state, value, type), form)


def player_name(state: State, seat: int) -> str:
    return state.setup.names[seat] if state.setup.names else _with_cases(_("player {seat}", seat=seat + 1))


def _with_cases(line: str) -> str:
    return Inflected.by(lambda form: in_case(forms_in(line), form))


def _inflected(state: State, value: Value, type: Type) -> str:
    if value is None:
        return _with_cases(_("nobody")) if type.name == "player" else _("none")
    if isinstance(state.setup, WordedSetup) and (words := state.setup.word(state, value, type)) is not None:
        return words
    vocabulary = state.setup.program.vocabulary
    match type.name:
        case "feature" | "segment":
            terrain = state.board.features[state.board.feature_of[value]].terrain
            place = notation(state, value, type).removesuffix(f":{terrain}")
            return _located(vocabulary.thing(terrain), place)
        case "symbol" | "terrain" | "kind":
            return vocabulary.thing(value).inflected()
        case "player":
            return player_name(state, value)
        case "piece":
            return _piece(state, value)
        case "truth":
            return _("yes") if value else _("no")
        case "place" | "pile":
            return _place(state, value)
        case "list":
            return _list(state, value, type.item or types.NOTHING)
    return notation(state, value, type)


def _located(thing: Noun, place: str) -> str:
    def in_form(form: str) -> str:
        word = format(thing, form)
        return word if ALTERNATIVES in form else _("{thing} at {place}", thing=word, place=place)

    return Inflected.by(in_form)


def _piece(state: State, piece: Piece) -> str:
    thing = state.setup.program.vocabulary.thing(piece.kind)
    if piece.owner == SHARED:
        return thing.inflected()
    return Inflected.by(lambda form: _owned(state, piece.owner, format(thing, form)))


def _owned(state: State, seat: int, thing: str) -> str:
    """A person's name cannot be put into a case, so it has a phrase of its own."""
    if state.setup.names:
        return _("{name}'s {thing}", name=state.setup.names[seat], thing=thing)
    return _("player {seat}'s {thing}", seat=seat + 1, thing=thing)


def _place(state: State, place: Place) -> str:
    if place[0] == "pile":
        name = state.setup.program.vocabulary.name(place[1])
        return name if place[2] is None else _owned(state, place[2], name)
    return _with_cases(_("the box")) if place[0] == "box" else _inflected(state, place[1], types.SIMPLE[place[0]])


def _list(state: State, items: tuple[Value, ...], item: Type) -> str:
    if not items:
        return _("nothing")
    if item in (types.SYMBOL, types.KIND):
        return state.setup.program.vocabulary.some(items, ",")
    parts = [_inflected(state, value, item) for value in items[:_LISTED_ITEMS]]
    return listed([*parts, *(["..."] if len(items) > _LISTED_ITEMS else [])], "and" if item == types.SQUARE else ",")
