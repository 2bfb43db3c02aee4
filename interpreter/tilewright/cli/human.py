"""A person's seat: showing the table, and asking for a move."""

import contextlib
import sys
from collections.abc import Collection
from pathlib import Path

from tilewright.cli import output
from tilewright.cli.screen import Screen
from tilewright.engine.match import Choice, Match
from tilewright.engine.notation import usage
from tilewright.engine.state import Decision
from tilewright.engine.transcript import GameStopped
from tilewright.engine.typed_moves import choice_from
from tilewright.language.types import TILE
from tilewright.reading.problems import TilewrightError
from tilewright.reading.source import mend
from tilewright.reading.words import counted, fold, whole_number
from tilewright.reading.writing import write_whole
from tilewright.records.writer import record_text
from tilewright.render.rulesheet import action_sentences
from tilewright.tileset.geometry import parse_square

_LISTED_WHOLE = 12
_COLUMN_GAP = 3
_HELP = """\
Type a move as a record writes it, or the number beside a choice. The start of a move shows how it can go on.
  pass        decline, where that is allowed
  look 2,-1   all that is on a square
  board       show the table again
  undo        take back the last move that a person made
  save FILE   save the game; `tilewright play FILE` goes on from here
  quit        save the game and stop"""

Words = tuple[str, ...]


class Quit(Exception):
    pass


class Human:
    """Serves all of the seats that people sit in."""

    def __init__(self, screen: Screen, seats: Collection[int]) -> None:
        self.screen = screen
        self.seats = seats
        self.options: list[Words] = []
        with contextlib.suppress(ImportError):
            if sys.stdin.isatty():
                import readline  # noqa: F401  (importing it gives `input` its line editing)

    def act(self, match: Match) -> None:
        """Makes one move, or undoes some. Raises Quit."""
        decision = match.state.decision
        assert decision is not None
        choices = {(choice.action or "", *match.arguments(choice)): choice for choice in match.choices()}
        self.show_table(match, decision, choices)
        while True:
            typed = self.ask(f"p{decision.player + 1}> ")
            try:
                if self.obey(typed, match, decision, choices):
                    return
            except GameStopped:
                raise
            except TilewrightError as error:
                for problem in error.problems:
                    self.screen.say(problem.message, "red")

    def ask(self, prompt: str) -> str:
        try:
            if self.screen.console.stderr:
                print(prompt, end="", file=sys.stderr, flush=True)
            return " ".join(input("" if self.screen.console.stderr else prompt).split())
        except EOFError:
            raise Quit from None

    def obey(self, typed: str, match: Match, decision: Decision, choices: dict[Words, Choice]) -> bool:
        """Whether the game has changed."""
        number, (first, _, rest) = whole_number(typed), typed.partition(" ")
        if number is not None and not 1 <= number <= len(self.options):
            self.screen.say(f"The numbers run from 1 to {len(self.options)}.", "red")
            return False
        start = self.options[number - 1] if number is not None else tuple(mend(typed).split())
        following = [words for words in choices if list(map(fold, words[: len(start)])) == list(map(fold, start))]
        if typed and len(following) == 1 and (number is not None or len(start) == len(following[0])):
            match.take(choices[following[0]])
        elif following:
            self.offer(following)
            return False
        elif fold(first) not in map(fold, match.machine.program.actions) and self.is_command(fold(first)):
            return self.command(fold(first), rest, match, decision, choices)
        else:
            match.take(choice_from(typed, match))
        return True

    def is_command(self, word: str) -> bool:
        return word in ("help", "?", "look", "board", "undo", "save", "quit", "exit")

    def command(self, word: str, rest: str, match: Match, decision: Decision, choices: dict[Words, Choice]) -> bool:
        if word in ("quit", "exit"):
            raise Quit
        if word == "undo":
            return self.undo(match)
        if word == "board":
            self.show_table(match, decision, choices)
        elif word == "look" and (square := parse_square(mend(rest))):
            self.screen.square(match.state, square)
        elif word == "save" and rest:
            write_whole(Path(rest), record_text(match.transcript(), Path(rest).parent))
            self.screen.say(f"Saved to {rest}.")
        else:
            for line in _HELP.splitlines():
                self.screen.say(line)
        return False

    def undo(self, match: Match) -> bool:
        own = [index for index, answer in enumerate(match.answers) if answer.decision.player in self.seats]
        if not own:
            self.screen.say("There is no move to take back.", "red")
            return False
        while len(match.answers) > own[-1]:
            match.undo()
        self.screen.mark_as_told(match)
        return True

    def show_table(self, match: Match, decision: Decision, choices: dict[Words, Choice]) -> None:
        screen, state, actions = self.screen, match.state, match.machine.program.actions
        screen.board(state)
        screen.holdings(state, decision.player)
        screen.say()
        tiles = (
            value
            for words, choice in choices.items()
            for value, argument in zip(choice.move, actions[words[0]].moves.arguments, strict=True)
            if argument.type == TILE
        )
        for tile in dict.fromkeys(tiles):
            screen.tile(state, tile)
        duty = "must make a move" if decision.required else "may make a move, or `pass`"
        screen.say(
            f"Turn {state.line}: player {decision.player + 1} {duty}. ({output.scores_line(state.scores)})", "bold"
        )
        says = action_sentences(state, match.machine)
        for offer in decision.offers:
            screen.say(f"  {usage(actions[offer.action])}   {says.get(offer.action, '')}".rstrip())
        self.offer(list(choices))
        screen.say("Type a number, a move or `help`.", "dim")

    def offer(self, moves: list[Words]) -> None:
        """A short list is shown whole; a long one is narrowed a word at a time."""
        self.options = _narrowed(moves)
        labels = []
        for number, start in enumerate(self.options, 1):
            more = sum(words[: len(start)] == start for words in moves)
            labels.append(f"{number:>3}) {' '.join(start)}" + (f" ... ({counted(more, 'way')})" if more > 1 else ""))
        width = max(map(len, labels)) + _COLUMN_GAP
        across = max(1, self.screen.console.width // width)
        for first in range(0, len(labels), across):
            self.screen.say("".join(label.ljust(width) for label in labels[first : first + across]).rstrip())


def _narrowed(moves: list[Words]) -> list[Words]:
    if len(moves) <= _LISTED_WHOLE:
        return moves
    depth = next(depth for depth in range(1, len(moves[0]) + 1) if len({words[:depth] for words in moves}) > 1)
    groups: dict[Words, list[Words]] = {}
    for words in moves:
        groups.setdefault(words[:depth], []).append(words)
    whole = _LISTED_WHOLE // 2 if depth == 1 else 1
    return [option for start, group in groups.items() for option in (group if len(group) <= whole else [start])]
