"""What is fixed before play, in words. It may depend on the number of players."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from tilewright.engine.faults import Fault
from tilewright.engine.machine import Machine
from tilewright.engine.player_wording import for_players
from tilewright.engine.state import State, Value
from tilewright.language import tree, types
from tilewright.language.types import Type
from tilewright.language.vocabulary import Vocabulary
from tilewright.language.walking import everything_in
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.words import joined, listed, noun, say
from tilewright.tileset.geometry import Square
from tilewright.translation.grammar import inflect

_LONGEST_LIST = 40


class Values:
    """`tables` are the game laid out for each number of players that is to be told."""

    def __init__(self, machine: Machine, tables: Sequence[State], vocabulary: Vocabulary) -> None:
        self.machine = machine
        self.tables = tables
        self.vocabulary = vocabulary

    def variants(self, tell: Callable[[State], str]) -> dict[str, list[int]]:
        """Each wording, with the numbers of players for which it holds."""
        counts = defaultdict(list)
        for table in self.tables:
            counts[tell(table)].append(table.setup.players)
        return counts

    def by_players(self, tell: Callable[[State], str], phrase: Phrase = Phrase.WITH_PLAYERS) -> str:
        variants = self.variants(tell)
        if len(variants) == 1:
            return next(iter(variants))
        told = [say(phrase, value=text, counts=listed(each, "or"), n=each[-1]) for text, each in variants.items()]
        return joined(told, Phrase.SEMICOLON) if phrase is Phrase.WITH_PLAYERS else " ".join(told)

    def of(self, function: tree.Function) -> str:
        return self.by_players(self._telling(function))

    def sentence(self, says: tree.Function) -> str:
        """Each formula in it varies by itself, so that the words round it are said once."""
        words = []
        for part, form in self.vocabulary.parts(says.body):
            tell = self._telling(replace(says, body=part), form)
            text = self.by_players(tell)
            words.append(text if len(self.variants(tell)) == 1 else say(Phrase.ASIDE, words=text))
        return " ".join("".join(words).split())

    def _telling(self, function: tree.Function, form: str = "") -> Callable[[State], str]:
        run = self.machine.formulas.function(function)

        def tell(table: State) -> str:
            table.steps = 0
            try:
                return inflect(self.in_words(table, run(table), function.body.type), form)
            except Fault:
                return "?"

        return tell

    def in_words(self, table: State, value: Value, type: Type) -> str:
        if value is None or value == ():
            return say(Phrase.NONE)
        match type.name, type.item:
            case "truth", _:
                return say(Phrase.YES if value else Phrase.NO)
            case "symbol" | "terrain" | "kind", _:
                return self.vocabulary.thing(value).inflected()
            case "square" | "point", _:
                return _square_in_words(value, list(table.setup.program.tileset.start))
            case "tile", _:
                return say(Phrase.A_TILE)
            case "list", types.TILE:
                return noun(Phrase.TILE).times(len(value)).inflected()
            case "list", types.SYMBOL | types.KIND:
                return self.vocabulary.some(value)
            case "list", Type() as item if len(value) <= _LONGEST_LIST:
                words = [self.in_words(table, each, item) for each in value]
                return joined(words, Phrase.COMMA) if item == types.NUMBER else listed(words)
        return for_players(table, value, type)


def parameters_in(function: tree.Function) -> frozenset[str]:
    """Those that go into a value, or into a sentence."""
    parts = function.body.parts if isinstance(function.body, tree.Template) else function.body
    return frozenset(node.name for node in everything_in(parts) if isinstance(node, tree.Parameter))


def _square_in_words(square: Square, start: Sequence[Square]) -> str:
    """By the way to it from the start squares, as they are pictured."""
    whole = say(Phrase.THE_START, n=len(start))
    row = [each.x for each in start if each.y == square.y]
    is_one_row = len(row) == len(start) > 0
    if is_one_row and square.x < min(row):
        return say(Phrase.LEFT_OF, n=min(row) - square.x, start=whole)
    if is_one_row and square.x > max(row):
        return say(Phrase.RIGHT_OF, n=square.x - max(row), start=whole)
    origin = min(start, default=square)
    across = square.x - origin.x
    down = square.y - origin.y
    steps = [say(Phrase.TO_THE_RIGHT if across > 0 else Phrase.TO_THE_LEFT, n=abs(across))] if across else []
    steps += [say(Phrase.DOWN if down > 0 else Phrase.UP, n=abs(down))] if down else []
    first = whole if len(start) == 1 else say(Phrase.FIRST_START_SQUARE)
    return say(Phrase.STEPS_FROM, steps=listed(steps), start=first) if steps else first
