"""A scoring example: the moments of a recorded game at which the rules make a difference."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

from tilewright.engine.state import SHARED, Event, Setup, State, Value
from tilewright.engine.wording import WordedSetup
from tilewright.language import types
from tilewright.language.types import Type
from tilewright.language.vocabulary import Vocabulary
from tilewright.records.replay import Outcome
from tilewright.render.sheets.model import Item, Picture
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.supplies import scene_of
from tilewright.render.sheets.words import listed, noun, say, sentence

_MOST_MOMENTS = 3
_THE_END = -1  # in place of a turn's number
_SPOTS = {"square": Phrase.SQUARE, "point": Phrase.CORNER, "tile": Phrase.TILE}


@dataclass(frozen=True)
class Moment:
    """The points of one turn, or of the end. `state` is the table as the first of them is scored."""

    state: State
    events: tuple[Event, ...] = ()

    @property
    def gains(self) -> dict[int, int]:
        seats = sorted({event.player for event in self.events})
        return {seat: sum(event.points for event in self.events if event.player == seat) for seat in seats}


class _Photographed(State):
    """Keeps a copy of itself for each of its events, made while the pieces that score still stand there."""

    photographs: tuple[State, ...] = ()

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "events" and value:
            self.photographs += (self.copy(),)
        super().__setattr__(name, value)


def _without_notation(vocabulary: Vocabulary, state: State, value: Value, type: Type) -> str | None:
    """A value in the reason for some points. The picture shows where things are."""

    def terrain(segment: int) -> str:
        return state.board.features[state.board.feature_of[segment]].terrain

    match type.name, type.item:
        case "feature" | "segment", _:
            return vocabulary.thing(terrain(value)).inflected()
        case "symbol" | "terrain" | "kind", _:
            return vocabulary.thing(value).inflected()
        case "piece", _:
            thing = vocabulary.thing(value.kind)
            return (
                thing.inflected() if value.owner == SHARED else say(Phrase.PIECE_OF, thing=thing, seat=value.owner + 1)
            )
        case name, _ if name in _SPOTS:
            return say(Phrase.ONE_THING, thing=noun(_SPOTS[name]))
        case "list", types.FEATURE | types.SEGMENT if value:
            return listed(vocabulary.thing(name).times(n) for name, n in Counter(map(terrain, value)).items())
        case "list", types.SYMBOL | types.KIND if value:
            return vocabulary.some(value)
        case "list", Type(name) if name in _SPOTS:
            return noun(_SPOTS[name]).times(len(value)).inflected()
    return None


def moments_of(outcome: Outcome, vocabulary: Vocabulary) -> dict[int, Moment]:
    """By turn. The game is played again, for its pictures and for reasons in players' words."""
    match = outcome.match
    settings = {field.name: getattr(match.state.setup, field.name) for field in fields(Setup) if field.name != "names"}
    state: State = _Photographed(WordedSetup(**settings, word=partial(_without_notation, vocabulary)))
    match.machine.begin(state)
    for answer in match.answers:
        match.machine.answer(state, answer.action, answer.move)
    is_past_its_end = len(state.events) > len(outcome.events)
    ending = match.ended((state.at_last_line or state) if is_past_its_end else state)
    assert isinstance(ending, _Photographed)
    moments: dict[int, Moment] = {}
    for event, photograph in zip(ending.events, ending.photographs, strict=True):
        turn = _THE_END if event.final else event.turn
        moment = moments.get(turn) or Moment(photograph)
        moments[turn] = replace(moment, events=(*moment.events, event))
    return moments


class Example:
    """`otherwise` is the same game under the base rules, if those allow it. `own_files` are those that it lacks."""

    def __init__(
        self, outcome: Outcome, otherwise: Outcome | None, own_files: Collection[str], vocabulary: Vocabulary
    ) -> None:
        self.moments = moments_of(outcome, vocabulary)
        self.otherwise = moments_of(otherwise, vocabulary) if otherwise else None
        self.is_finished = outcome.match.finished
        turns = sorted({*self.moments, *(self.otherwise or ())}, key=lambda turn: (turn == _THE_END, turn))
        telling = [turn for turn in turns if self.differs(turn) or self.is_paid_by(turn, own_files)]
        # Failing those, any points of the game will do, and those of its end only as a last resort.
        self.turns = (telling or [turn for turn in turns if turn != _THE_END] or turns)[:_MOST_MOMENTS]
        self.merit = bool(telling), sum(turn != _THE_END for turn in self.turns), -len(outcome.match.state.board.tiles)

    def differs(self, turn: int) -> bool:
        return self.otherwise is not None and _gains(self.moments, turn) != _gains(self.otherwise, turn)

    def is_paid_by(self, turn: int, files: Collection[str]) -> bool:
        """Where there is no game to compare with, this is the sign that the rules made a difference."""
        events = self.moments[turn].events if turn in self.moments else ()
        return self.otherwise is None and any(event.file in files for event in events)

    def items(self) -> Iterator[Item]:
        otherwise = self.otherwise or {}
        for turn in self.turns:
            moment = self.moments.get(turn) or Moment(otherwise[turn].state)
            lines = list(map(_line, moment.events)) or [say(Phrase.GAINS_NOTHING)]
            if self.differs(turn):
                lines.append(say(Phrase.WITHOUT_THE_RULE, outcome=_would_gain(_gains(otherwise, turn))))
            tiles = moment.state.board.tiles
            is_framed = turn > 0 and len(tiles) > len(moment.state.setup.program.tileset.start)
            scene = replace(scene_of(moment.state), framed=next(reversed(tiles)) if is_framed else None)
            text = say(Phrase.TILE_JUST_LAID) if is_framed else ""
            yield Item(
                Phrase.EXAMPLE, f"turn {turn}", self.heading(turn), text, tuple(lines), pictures=(Picture(scene),)
            )

    def heading(self, turn: int) -> str:
        if turn == _THE_END:
            return say(Phrase.END if self.is_finished else Phrase.AT_THE_END)
        return say(Phrase.TURN_NUMBER, number=turn) if turn else say(Phrase.AT_THE_START)


def _gains(moments: dict[int, Moment], turn: int) -> dict[int, int]:
    return moments[turn].gains if turn in moments else {}


def _line(event: Event) -> str:
    points = noun(Phrase.POINT).times(abs(event.points))
    words = say(Phrase.GAINS if event.points > 0 else Phrase.LOSES, seat=event.player, points=points)
    return sentence(say(Phrase.REASONED, words=words, reason=event.why) if event.why else words)


def _would_gain(gains: dict[int, int]) -> str:
    clauses = []
    for seat, gain in gains.items():
        points = noun(Phrase.POINT).times(abs(gain))
        clauses.append(say(Phrase.WOULD_GAIN if gain >= 0 else Phrase.WOULD_LOSE, seat=seat, points=points))
    return listed(clauses) or say(Phrase.WOULD_GAIN_NOTHING)
