"""The action generator: an action's legal moves, found lazily, and the reason why a move is not one of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tilewright.engine.formulas import FormulaCompiler, Slots, charged, new_slots
from tilewright.engine.state import State, Values
from tilewright.engine.wording import notation
from tilewright.language.program import Action, Argument
from tilewright.language.types import ROTATION, TILE
from tilewright.reading.problems import Span
from tilewright.reading.words import listed

_CHOICES_SHOWN = 8


@dataclass(frozen=True)
class Refusal:
    """`progress` is how many arguments were accepted: of several refusals, the one that got furthest explains most."""

    reason: str
    progress: int
    span: Span | None = None


class MoveGenerator:
    def __init__(self, action: Action, formulas: FormulaCompiler) -> None:
        moves = action.moves
        self.arguments = moves.arguments
        self.slots = moves.slots
        self.sources = [
            charged(formulas.compile(argument.source), argument.span) if argument.source else None
            for argument in moves.arguments
        ]
        given = len(moves.given)
        # Each requirement is tested as soon as the arguments that it mentions are known.
        self.tests = [
            [(test, formulas.compile(test.condition)) for test in moves.requirements if max(test.needs, given) == known]
            for known in range(len(moves.arguments) + 1)
        ]
        self.turned_tiles = turned_tiles(moves.arguments)

    def has_move(self, state: State, player: int, given: Values) -> bool:
        asker = state.player
        try:
            return next(self.every_move(state, player, given), None) is not None
        finally:
            state.player = asker

    def moves(self, state: State, player: int, given: Values) -> Iterator[Values]:
        """Of moves that differ only in rotations that look alike, the first."""
        every_move = self.every_move(state, player, given)
        return self._unlike(state, every_move) if self.turned_tiles else every_move

    def _unlike(self, state: State, moves: Iterator[Values]) -> Iterator[Values]:
        tiles = state.setup.program.tileset.every_tile
        seen = set()
        for move in moves:
            look = list(move)
            for tile, rotation in self.turned_tiles:
                look[rotation] %= tiles[move[tile]].period
            if (key := tuple(look)) not in seen:
                seen.add(key)
                yield move

    def every_move(self, state: State, player: int, given: Values) -> Iterator[Values]:
        state.player = player
        slots = new_slots(given, self.slots)
        if not all(test(state, slots) for _, test in self.tests[len(given)]):
            return iter(())
        return self._completions(state, slots, len(given)) if len(given) < len(self.arguments) else iter([given])

    def _completions(self, state: State, slots: Slots, index: int) -> Iterator[Values]:
        source = self.sources[index]
        known = index + 1
        assert source is not None
        tests = self.tests[known]
        is_last = known == len(self.arguments)
        for value in dict.fromkeys(source(state, slots)):
            slots[index] = value
            for _, test in tests:
                if not test(state, slots):
                    break
            else:
                if is_last:
                    yield tuple(slots[:known])
                else:
                    yield from self._completions(state, slots, known)

    def refusal(
        self, state: State, player: int, given: Values, move: Values, spellings: Sequence[str]
    ) -> Refusal | None:
        """`spellings` are the arguments as the player wrote them."""
        state.player = player
        slots = new_slots(move, self.slots)
        for known in range(len(move) + 1):
            index = known - 1
            if known and (reason := self._outside_choices(state, slots, index, given, spellings[index])):
                return Refusal(reason, index, self.arguments[index].span)
            for requirement, test in self.tests[known]:
                if not test(state, slots):
                    reason = f'it fails the requirement "{requirement.name}" ({requirement.span.brief})'
                    return Refusal(reason, known, requirement.span)
        return None

    def _outside_choices(self, state: State, slots: Slots, index: int, given: Values, written: str) -> str | None:
        argument = self.arguments[index]
        source = self.sources[index]
        choices = list(dict.fromkeys(source(state, slots))) if source else [given[index]]
        if slots[index] in choices:
            return None
        names = [notation(state, choice, argument.type) for choice in choices[:_CHOICES_SHOWN]]
        if source is None:
            return f"it is on offer for {names[0]}, not for {written}"
        wanted = argument.label or f"among the choices for `{argument.name}`"
        reason = f"{written} is not {wanted} ({argument.span.brief})"
        if len(choices) > _CHOICES_SHOWN:
            return reason
        return f"{reason}; that would be {listed(names, 'or')}" if names else f"{reason}; there is none"


def turned_tiles(arguments: tuple[Argument, ...]) -> list[tuple[int, int]]:
    """Each rotation, with the nearest tile before it."""
    pairs = []
    tile = None
    for index, argument in enumerate(arguments):
        if argument.type == TILE:
            tile = index
        elif argument.type == ROTATION and tile is not None:
            pairs.append((tile, index))
    return pairs
