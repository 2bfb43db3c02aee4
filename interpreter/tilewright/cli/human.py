"""A person's seat: showing the table, and asking for a move."""

import contextlib
import shutil
import sys

from tilewright import Move, RuleError, TilewrightError
from tilewright.api.errors import ArgumentError
from tilewright.api.internal.table import Table
from tilewright.api.internal.text import Line, Styled, fold, mend, whole_number
from tilewright.api.internal.words import N_, Catalogue
from tilewright.cli import output

_ = Catalogue("play").gettext
ngettext = Catalogue("play").ngettext

_LISTED_WHOLE = 12
_COLUMN_GAP = 3
_HELP = {
    "pass": N_("decline, where that is allowed"),
    "look 2,-1": N_("all that is on a square"),
    "board": N_("show the table again"),
    "undo": N_("take back the last move that a person made"),
    N_("save FILE"): N_("save the game; `tilewright play FILE` goes on from here"),
    "quit": N_("save the game and stop"),
}
_COMMANDS = ("help", "?", "look", "board", "undo", "save", "quit", "exit")

Words = tuple[str, ...]


class Quit(Exception):
    pass


class Human:
    """Serves all of the seats that people sit in. With `aside` it writes to standard error."""

    def __init__(self, table: Table, *, aside: bool) -> None:
        self.table = table
        self.game = table.game
        self.aside = aside
        self.moves: dict[Words, Move] = {}
        self.options: list[Words] = []
        with contextlib.suppress(ImportError):
            if sys.stdin.isatty():
                import readline  # noqa: F401  (importing it gives `input` its line editing)

    def show(self, *lines: Line) -> None:
        output.show_lines(lines, aside=self.aside)

    def refuse(self, reason: str) -> None:
        self.show(Styled(reason, "red"))

    def act(self) -> None:
        """Makes one move, or undoes some. Raises Quit."""
        self.show(*self.table.news())
        self.moves = {(move.action, *move.arguments): move for move in self.game.legal_moves()}
        self.show_table()
        while True:
            typed = self.ask(f"p{self.game.player}> ")
            try:
                if self.obey(typed):
                    return
            except RuleError:
                raise
            except TilewrightError as error:
                for problem in error.problems:
                    self.refuse(problem.message)
            except ArgumentError as error:
                self.refuse(error.fault)

    def ask(self, prompt: str) -> str:
        try:
            if self.aside:
                print(prompt, end="", file=sys.stderr, flush=True)
            return " ".join(input("" if self.aside else prompt).split())
        except EOFError:
            raise Quit from None

    def obey(self, typed: str) -> bool:
        """Whether the game has changed."""
        number = whole_number(typed)
        if number is not None and not 1 <= number <= len(self.options):
            self.refuse(_("The numbers run from 1 to {last}.", last=len(self.options)))
            return False
        start = tuple(mend(typed).split()) if number is None else self.options[number - 1]
        following = [words for words in self.moves if _starts_with(words, start)]
        first, _space, rest = typed.partition(" ")
        if typed and len(following) == 1 and (number is not None or len(start) == len(following[0])):
            self.game.play(self.moves[following[0]])
        elif following:
            self.offer(following)
            return False
        elif fold(first) in _COMMANDS and fold(first) not in map(fold, self.table.action_names()):
            return self.command(fold(first), rest)
        else:
            self.game.play(typed)
        return True

    def command(self, word: str, rest: str) -> bool:
        """Whether the game has changed."""
        if word in ("quit", "exit"):
            raise Quit
        if word == "undo":
            if self.table.undo_persons_move():
                return True
            self.refuse(_("There is no move to take back."))
        elif word == "board":
            self.show_table()
        elif word == "look" and (lines := self.table.square_lines(rest)):
            self.show(*lines)
        elif word == "save" and rest:
            self.game.save(rest)
            self.show(_("Saved to {file}.", file=rest))
        else:
            self.show_help()
        return False

    def show_help(self) -> None:
        self.show(
            _(
                "Type a move as a record writes it, or the number beside a choice."
                " The start of a move shows how it can go on."
            )
        )
        self.show(*(f"  {_(typed):<11} {_(meaning)}" for typed, meaning in _HELP.items()))

    def show_table(self) -> None:
        self.show(*self.table.decision_lines())
        self.offer(list(self.moves))
        self.show(Styled(_("Type a number, a move or `help`."), "dim"))

    def offer(self, moves: list[Words]) -> None:
        """A short list is shown whole; a long one is narrowed a word at a time."""
        self.options = _narrowed(moves)
        labels = []
        for number, start in enumerate(self.options, 1):
            ways = sum(words[: len(start)] == start for words in moves)
            more = f" ... ({ngettext('{n:,} way', '{n:,} ways', ways)})" if ways > 1 else ""
            labels.append(f"{number:>3}) {' '.join(start)}{more}")
        width = max(map(len, labels)) + _COLUMN_GAP
        across = max(1, shutil.get_terminal_size().columns // width)
        for first in range(0, len(labels), across):
            self.show("".join(label.ljust(width) for label in labels[first : first + across]).rstrip())


def _starts_with(words: Words, start: Words) -> bool:
    return list(map(fold, words[: len(start)])) == list(map(fold, start))


def _narrowed(moves: list[Words]) -> list[Words]:
    if len(moves) <= _LISTED_WHOLE:
        return moves
    depth = next(depth for depth in range(1, len(moves[0]) + 1) if len({words[:depth] for words in moves}) > 1)
    groups: dict[Words, list[Words]] = {}
    for words in moves:
        groups.setdefault(words[:depth], []).append(words)
    whole = _LISTED_WHOLE // 2 if depth == 1 else 1
    return [option for start, group in groups.items() for option in (group if len(group) <= whole else [start])]
