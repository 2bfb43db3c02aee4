"""What should hold for any game. `verify` tests each, unless the rulebook waives it."""

from enum import Enum


class Property(Enum):
    GAME_ENDS = "The game ends, however it is played."
    ALWAYS_A_MOVE = "A required decision always has a move."
    NO_RULE_FAILS = "No rule fails in play, as by dividing by zero or looking past the end of a list."
    NOTHING_VANISHES = "Tiles, tokens and pieces are conserved, and none is taken from a supply that has none."
    COMPLETES_ONCE = "A completed feature stays as it is: no tile joins it, and its `complete` goes on holding."
    SAME_WHEN_TURNED = "Turning the whole table changes no placement or feature."
    SAME_WHEN_REPLAYED = "A game's record gives the same game."
    ENGINES_AGREE = "The native engine and the reference engine agree at every decision."

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")
