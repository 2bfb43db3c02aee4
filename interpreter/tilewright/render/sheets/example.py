"""A scoring example: the moments of a recorded game at which the rules make a difference."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tilewright.engine.state import Event, State
from tilewright.records.replay import Outcome
from tilewright.render.sheets.model import Item, Picture
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.supplies import scene_of
from tilewright.render.sheets.words import Nouns, listed, noun, paragraph, say, sentence

_MOST_MOMENTS = 3
_THE_END = -1
_NAMED_SPOT = re.compile(r" at -?\d+,-?\d+(?::[\w-]+)*")
_SQUARE = re.compile(r"(?<![\d,])-?\d+,-?\d+(?::[\w-]+)*")


@dataclass(frozen=True)
class Moment:
    """The points of one turn, or of the end. `state` is the table as the first of them is scored."""

    state: State
    events: tuple[Event, ...]

    @property
    def gains(self) -> dict[int, int]:
        seats = sorted({event.player for event in self.events})
        return {seat: sum(event.points for event in self.events if event.player == seat) for seat in seats}


class _Photographed(State):
    """Keeps a copy of itself at each scoring, while the pieces that score still stand there."""

    photographs: list[State]

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "events" and value:
            self.photographs.append(self.copy())
        super().__setattr__(name, value)


def moments_of(outcome: Outcome) -> dict[int, Moment]:
    """By turn."""
    match = outcome.match
    state = _Photographed(match.state.setup)
    state.photographs = []
    match.machine.begin(state)
    for answer in match.answers:
        match.machine.answer(state, answer.action, answer.move)
    last = match.state if match.finished else match.state.at_last_line or match.state
    moments: dict[int, Moment] = {}
    for number, event in enumerate((*outcome.events, *outcome.final_events)):
        turn = _THE_END if event.final else event.turn
        moment = moments.get(turn) or Moment(state.photographs[number] if number < len(outcome.events) else last, ())
        moments[turn] = replace(moment, events=(*moment.events, event))
    return moments


class Example:
    """`otherwise` is the same game under the base rules, if those allow it. `own_files` are those that it lacks."""

    def __init__(self, outcome: Outcome, otherwise: Outcome | None, own_files: Collection[str]) -> None:
        self.moments = moments_of(outcome)
        self.otherwise = moments_of(otherwise) if otherwise else None
        self.is_finished = outcome.match.finished
        self.own_files = own_files
        self.tile_ids = [id for id in outcome.match.machine.program.tileset.every_tile if not id.isalpha()]
        turns = sorted({*self.moments, *(self.otherwise or ())}, key=lambda turn: (turn == _THE_END, turn))
        if self.otherwise is not None:
            turns = [
                turn for turn in turns if self.gains(self.moments, turn) != self.gains(self.otherwise, turn)
            ] or turns[:1]
        own = [turn for turn in turns if self.is_own(turn)]
        self.turns = (own or [turn for turn in turns if turn != _THE_END or self.otherwise] or turns)[:_MOST_MOMENTS]
        self.merit = (bool(self.turns), bool(own), -len(outcome.match.state.board.tiles))

    @staticmethod
    def gains(moments: dict[int, Moment], turn: int) -> dict[int, int]:
        return moments[turn].gains if turn in moments else {}

    def is_own(self, turn: int) -> bool:
        return turn in self.moments and any(event.file in self.own_files for event in self.moments[turn].events)

    def items(self, nouns: Nouns) -> Iterator[Item]:
        for turn in self.turns:
            moment = self.moments.get(turn) or replace((self.otherwise or {})[turn], events=())
            scene = scene_of(moment.state)
            if turn == _THE_END:
                heading = say(Phrase.END if self.is_finished else Phrase.AT_THE_END)
            else:
                heading = say(Phrase.TURN_NUMBER, number=turn) if turn else say(Phrase.AT_THE_START)
            lines = [self.line(event, nouns) for event in moment.events] or [say(Phrase.GAINS_NOTHING)]
            if self.otherwise is not None and self.gains(self.otherwise, turn) != moment.gains:
                lines.append(say(Phrase.WITHOUT_THE_RULE, outcome=_would_gain(self.gains(self.otherwise, turn))))
            tiles = moment.state.board.tiles
            is_framed = turn > 0 and len(tiles) > len(moment.state.setup.program.tileset.start)
            scene = replace(scene, framed=next(reversed(tiles))) if is_framed else scene
            text = say(Phrase.TILE_JUST_LAID) if is_framed else ""
            yield Item(
                Phrase.EXAMPLE, f"example {turn}", heading, paragraph(text), tuple(lines), pictures=(Picture(scene),)
            )

    def line(self, event: Event, nouns: Nouns) -> str:
        points = noun(Phrase.POINT).times(abs(event.points))
        words = say(Phrase.GAINS if event.points > 0 else Phrase.LOSES, seat=event.player, points=points)
        reason = self.reason(event.why, nouns)
        return sentence(say(Phrase.REASONED, words=words, reason=reason) if reason else words)

    def reason(self, why: str, nouns: Nouns) -> str:
        """The picture shows where things are, so the notation of a record is left out."""
        why = _SQUARE.sub(say(Phrase.THAT_SQUARE), _NAMED_SPOT.sub("", why))
        return re.sub(
            r"[\w-]+", lambda word: say(Phrase.A_TILE) if word[0] in self.tile_ids else word[0].replace("_", " "), why
        )


def _would_gain(gains: dict[int, int]) -> str:
    clauses: Sequence[str] = [
        say(
            Phrase.WOULD_GAIN if points >= 0 else Phrase.WOULD_LOSE,
            seat=seat,
            points=noun(Phrase.POINT).times(abs(points)),
        )
        for seat, points in gains.items()
    ]
    return listed(clauses) or say(Phrase.WOULD_GAIN_NOTHING)
