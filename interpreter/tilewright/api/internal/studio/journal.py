"""A game played over again for telling: the table after each answer, with every explanation in mentions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import NamedTuple

from tilewright.api.internal.studio.mentions import Mentions, Pointer, pointer_to
from tilewright.api.internal.studio.phrasing import Phraser
from tilewright.engine.faults import Fault
from tilewright.engine.machine import Machine
from tilewright.engine.match import laid_out
from tilewright.engine.state import SORTS, Discard, Event, Piece, Place, Setup, State, Value, Values
from tilewright.engine.transcript import Answer
from tilewright.engine.wording import WordedSetup
from tilewright.translation import Catalogue

_ = Catalogue("studio-play").gettext


class UnknownDrawError(Exception):
    """Stops a game from the table, whose draws only the players know. `bag` may be a die."""

    def __init__(self, bag: str, candidates: Values) -> None:
        self.bag = bag
        self.candidates = candidates


class Note(NamedTuple):
    """Something that followed from a move, besides points and discards."""

    player: int | None
    text: str


@dataclass(frozen=True)
class Entry:
    """An answer, or with none the set-up. `after` stops short at a fault or at the draw that is `awaited`.

    `told` is the move's sentence for its player, and `told_to_all` the one for everyone.
    """

    answer: Answer | None
    before: State
    after: State
    told: str
    told_to_all: str
    notes: tuple[Note, ...]
    awaited: UnknownDrawError | None

    @property
    def events(self) -> Sequence[Event]:
        return self.after.events[len(self.before.events) :]

    @property
    def discards(self) -> Sequence[Discard]:
        return self.after.discards[len(self.before.discards) :]

    @cached_property
    def places(self) -> list[Pointer]:
        """Those that the move names."""
        if self.answer is None or self.answer.action is None:
            return []
        arguments = self.before.setup.program.actions[self.answer.action].moves.arguments
        named = zip(self.answer.move, arguments, strict=True)
        pointers = (pointer_to(self.before, value, each.type.name) for value, each in named if value is not None)
        return list(filter(None, pointers))

    @cached_property
    def pieces_moved(self) -> dict[tuple[Place, Piece], int]:
        """How many more of each there are on each square and ("segment", number), where that has changed."""
        change = _pieces_on_tiles(self.after)
        change.subtract(_pieces_on_tiles(self.before))
        return {key: number for key, number in change.items() if number}


def _pieces_on_tiles(state: State) -> Counter[tuple[Place, Piece]]:
    pieces: Counter[tuple[Place, Piece]] = Counter((("segment", segment), piece) for segment, piece in state.stands)
    held = state.held["piece"]
    pieces.update((place, piece) for place in held if place[0] == "square" for piece in held[place])
    return pieces


def _ask_for_draw(_state: State, bag: str, candidates: Values) -> str | None:
    raise UnknownDrawError(bag, candidates)


class Journal:
    def __init__(self, machine: Machine, setup: Setup, names: Sequence[str], *, asks_for_draws: bool) -> None:
        self.machine = machine
        self.mentions = Mentions(machine.program, names)
        self.phraser = Phraser(machine, self.mentions)
        same = {field.name: getattr(setup, field.name) for field in fields(setup) if field.init}
        worded = WordedSetup(**same, word=self.mentions.word)
        start = State(replace(worded, dealer=_ask_for_draw if asks_for_draws else None))
        self.entries = [self._entry(None, laid_out(machine, setup.players), start)]

    @property
    def state(self) -> State:
        return self.entries[-1].after

    @property
    def awaited(self) -> UnknownDrawError | None:
        return self.entries[-1].awaited

    def follow(self, answers: Sequence[Answer]) -> None:
        """An answer that was taken back and made anew is told anew, since other draws may have come of it."""
        kept = 0
        while kept < min(len(answers), len(self.entries) - 1) and self.entries[kept + 1].answer is answers[kept]:
            kept += 1
        del self.entries[kept + 1 :]
        for answer in answers[kept:]:
            if self.awaited:
                break
            self.entries.append(self._entry(answer, self.state, self.state.copy()))

    def _entry(self, answer: Answer | None, before: State, after: State) -> Entry:
        told = self.phraser.told(answer, before) if answer else ("", "")
        play = partial(self.machine.answer, action=answer.action, move=answer.move) if answer else self.machine.begin
        awaited = None
        try:
            play(after)
        except UnknownDrawError as unknown:
            awaited = unknown
        except Fault:
            pass  # the match itself reports it
        notes = (*self._gains(answer, before, after), *self._draws(before, after, awaited))
        return Entry(answer, before, after, *told, notes, awaited)

    def _gains(self, answer: Answer | None, before: State, after: State) -> Iterator[Note]:
        """What came to each player's supply, and what went from an open row to their hand."""
        things = self.mentions.things
        for seat in range(after.setup.players):
            player = self.mentions.player(seat)
            gained = {sort: gained_in(before, after, sort, ("player", seat)) for sort in SORTS}
            own = Counter({piece: number for piece, number in gained["piece"].items() if piece.owner == seat})
            gained["piece"] -= own
            for sort in ("tile", "symbol"):
                gained[sort] += _taken_from_rows(before, after, sort, seat)
                if answer and answer.decision.player == seat:
                    gained[sort] -= Counter(answer.move)  # the move's own sentence has told of it
            if own:
                yield Note(seat, _("{player} got {things} back.", player=player, things=things("piece", own)))
            if others := " ".join(things(sort, gained[sort]) for sort in SORTS if gained[sort]):
                yield Note(seat, _("{player} got {things}.", player=player, things=others))

    def _draws(self, before: State, after: State, awaited: UnknownDrawError | None) -> Iterator[Note]:
        """Rolls, and the tokens that were drawn for no player's supply."""
        program = after.setup.program
        may_be_secret = any(
            pile.item.name == "symbol" and pile.seen_by != "everyone" for pile in program.piles.values()
        )
        tokens: Counter[Value] = Counter()
        for bag, draws in after.draws.items():
            new = draws[len(before.draws.get(bag, ())) :]
            if bag in program.dice:
                yield from (Note(None, _("The die shows {number}.", number=number)) for number in new)
            elif program.bags[bag].item.name == "symbol" and not may_be_secret and not (awaited and awaited.bag == bag):
                tokens.update(new)
        for seat in range(after.setup.players):
            tokens -= gained_in(before, after, "symbol", ("player", seat))
        if tokens:
            yield Note(None, _("Out of the bag came {things}.", things=self.mentions.things("symbol", tokens)))

    def receiver(self) -> int | None:
        """Whose supply or hand the awaited draw is for. It is found by letting that one draw happen in a copy."""
        state = self.state
        tried = state.copy()
        tried.setup = replace(state.setup, dealer=None)
        frame = tried.frames[-1]
        operation = frame.code[frame.position - 1][0]
        operation(tried, frame)
        filled = (place for sort in SORTS for place in tried.held[sort] if gained_in(state, tried, sort, place))
        return next((place[-1] for place in filled if place[0] in ("player", "pile")), None)


def gained_in(before: State, after: State, sort: str, place: Place) -> Counter[Value]:
    then = before.held[sort].get(place, ())
    now = after.held[sort].get(place, ())
    return Counter() if now is then else Counter(now) - Counter(then)


def _taken_from_rows(before: State, after: State, sort: str, seat: int) -> Counter[Value]:
    """A thing that several players have gained is left out, since one of them may have drawn its like."""
    piles = after.setup.program.piles
    taken: Counter[Value] = Counter()
    for name, pile in piles.items():
        if not pile.per_player and pile.seen_by == "everyone":
            taken += gained_in(after, before, sort, ("pile", name, None))
    if not taken:
        return taken

    def in_hands(state: State, player: int) -> Counter[Value]:
        return Counter(thing for name in piles for thing in state.held[sort].get(("pile", name, player), ()))

    gains = [in_hands(after, player) - in_hands(before, player) for player in range(after.setup.players)]
    for thing in [thing for thing in taken if sum(thing in gain for gain in gains) > 1]:
        del taken[thing]
    return taken & gains[seat]
