"""The log as the page shows it, and the points by their source."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from tilewright.api.internal.narration import move_text
from tilewright.api.internal.studio.art import Json, PlaceOf
from tilewright.api.internal.studio.journal import Entry, Journal
from tilewright.api.internal.studio.mentions import Mentions, capitalised
from tilewright.api.internal.studio.rich_text import RichText, place_on_board
from tilewright.engine.actions import turned_tiles
from tilewright.engine.state import Discard, Event, State
from tilewright.translation import Catalogue

_ = Catalogue("studio-play").gettext

_MOST_TURNS_LOGGED = 300
_FINAL = math.inf
_END_OF_A_HEADING = re.compile("[:;,(]")
_MOST_SOURCES_OF_A_RULE = 6


class Log:
    """With no `viewer` it has no secrets. On a `shared` screen, the viewer's own go apart, to be shown on request."""

    def __init__(self, journal: Journal, rich: RichText, place_of: PlaceOf, viewer: int | None, shared: bool) -> None:
        self.journal = journal
        self.mentions = journal.mentions
        self.program = journal.machine.program
        self.rich = rich
        self.place_of = cache(place_of)
        self.viewer = viewer
        self.is_shared = shared

    def turns(self) -> list[Json]:
        turns: dict[float, Json] = {}
        for entry in self.journal.entries:
            for number, line in self._lines(entry):
                is_final = number == _FINAL
                turn = turns.setdefault(number, {"turn": None if is_final else number, "player": None, "lines": []})
                turn["lines"].append(line)
            if entry.answer and entry.answer.line in turns:
                turns[entry.answer.line]["player"] = entry.answer.active
        return [turns[number] for number in sorted(turns)[-_MOST_TURNS_LOGGED:]]

    def _lines(self, entry: Entry) -> Iterator[tuple[float, Json]]:
        turn = entry.answer.line if entry.answer else 0
        if entry.told_to_all:
            yield turn, self._move(entry)
        for event in entry.events:
            yield _FINAL if event.final else event.turn, self._points(event)
        for note in entry.notes:
            yield turn, {"sort": "note", "parts": self.rich.parts(note.text)}
        for discard in entry.discards:
            yield _FINAL if discard.final else discard.turn, self._discarded(discard)

    def _move(self, entry: Entry) -> Json:
        answer = entry.answer
        assert answer is not None
        if answer.action is None:
            return {"sort": "note", "parts": self.rich.parts(entry.told)}
        action = self.program.actions[answer.action]
        rotations = {answer.move[tile]: answer.move[turn] for tile, turn in turned_tiles(action.moves.arguments)}
        is_own = self.viewer == answer.decision.player
        line = {"sort": "move", "move": move_text(answer, self.program, self.viewer)}
        if not action.is_secret or self.viewer is None or (is_own and not self.is_shared):
            at = list(map(place_on_board, entry.places))
            return {**line, "parts": self.rich.parts(entry.told, rotations), "at": at}
        secret = self.rich.parts(entry.told, rotations) if is_own else None
        return {**line, "parts": self.rich.parts(entry.told_to_all), "secret": secret}

    def _points(self, event: Event) -> Json:
        return {
            "sort": "paid",
            "player": event.player - 1,
            "points": event.points,
            "parts": self.rich.parts(event.why or self.program.vocabulary.name(event.rule), as_sentence=True),
            "at": list(map(place_on_board, self.mentions.pointers(event.why))),
            **self.place_of(event.file, event.line),
        }

    def _discarded(self, discard: Discard) -> Json:
        player = self.mentions.player(discard.player - 1)
        tile = self.mentions.things("tile", Counter([discard.tile]))
        if discard.why:
            text = _("{player} discarded {tile}: {why}.", player=player, tile=tile, why=discard.why)
        else:
            text = _("{player} discarded {tile}.", player=player, tile=tile)
        return {"sort": "discarded", "parts": self.rich.parts(text), **self.place_of(discard.file, discard.line)}


def points_by_source(state: State, mentions: Mentions) -> list[Json]:
    """A source is how a reason begins, in general words: "unfinished city" of "unfinished city: 3 tiles".

    Where a rule's reasons are too many or too unlike for that, the rule is the source.
    """
    headings = [_heading(event.why, mentions) for event in state.events]
    vocabulary = state.setup.program.vocabulary
    of_rule: dict[str, set[str]] = {}
    for event, heading in zip(state.events, headings, strict=True):
        of_rule.setdefault(event.rule, set()).add(heading)
    sources: dict[tuple[bool, str], list[int]] = {}
    for event, heading in zip(state.events, headings, strict=True):
        source = (
            heading if heading and len(of_rule[event.rule]) <= _MOST_SOURCES_OF_A_RULE else vocabulary.name(event.rule)
        )
        points = sources.setdefault((event.final, capitalised(source)), [0] * state.setup.players)
        points[event.player - 1] += event.points
    return [{"final": final, "name": name, "points": sources[final, name]} for final, name in _largest_first(sources)]


def _heading(reason: str, mentions: Mentions) -> str:
    general = "".join(part if isinstance(part, str) else part.in_general for part in mentions.split(reason))
    heading = _END_OF_A_HEADING.split(general)[0].strip()
    return "" if any(letter.isdigit() for letter in heading) else heading


def _largest_first(sources: Mapping[tuple[bool, str], Sequence[int]]) -> list[tuple[bool, str]]:
    return sorted(sources, key=lambda key: (key[0], -sum(map(abs, sources[key]))))
