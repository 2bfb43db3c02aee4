"""A game in progress, and its moves."""

import os
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tilewright.api import things
from tilewright.api.errors import public_errors
from tilewright.api.internal import arguments
from tilewright.api.internal.pictures import PICTURE_ENDINGS, write_picture
from tilewright.api.internal.reporter import Reporter
from tilewright.api.progress import OnProgress
from tilewright.engine.graph import feature_graph
from tilewright.engine.match import Choice, Match
from tilewright.engine.notation import PASS
from tilewright.engine.state import Discard, Event
from tilewright.engine.transcript import Transcript
from tilewright.engine.typed_moves import choice_from
from tilewright.reading import endings
from tilewright.reading.words import did_you_mean, fold
from tilewright.reading.writing import write_whole
from tilewright.records.writer import record_text
from tilewright.render.terminal import draw_board

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class Move:
    """A legal move. `str(move)` is its record notation."""

    player: int
    action: str
    arguments: tuple[str, ...]
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text


def move_of(match: Match, choice: Choice) -> Move:
    assert match.state.decision is not None
    return Move(match.state.decision.player + 1, choice.action or PASS, match.arguments(choice), match.text(choice))


class Game:
    """A game that waits for a decision, or is over. Get one from `Rules.new_game` or `replay`."""

    def __init__(self, match: Match, seat: int | None = None) -> None:
        self._match = match
        self._seat = seat  # whose view it is

    @property
    def player(self) -> int | None:
        """Who must decide now; None once the game is over."""
        decision = self._match.state.decision
        return None if decision is None else decision.player + 1

    @property
    def can_pass(self) -> bool:
        """Whether `play("pass")` would decline the decision."""
        decision = self._match.state.decision
        return decision is not None and not decision.required

    @property
    def turn(self) -> int:
        """The turn being played, or the last one, as a record numbers them."""
        return self._match.state.line - self.finished

    @property
    def finished(self) -> bool:
        return self._match.finished

    @property
    def scores(self) -> tuple[int, ...]:
        """In seat order; with final scoring once the game is over."""
        return tuple(self._match.state.scores)

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The players of each team, whose score is the sum of theirs. Without teams, each stands alone."""
        teams = self._match.state.setup.teams
        return tuple(tuple(seat for seat, its in enumerate(teams, 1) if its == team) for team in dict.fromkeys(teams))

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over."""
        return tuple(player + 1 for player in self._match.state.winners)

    @property
    def events(self) -> tuple[Event, ...]:
        """Every point so far, with its reason."""
        return self._match.state.events

    @property
    def discards(self) -> tuple[Discard, ...]:
        """Every tile that has left the game so far, with its reason."""
        return self._match.state.discards

    @property
    def viewer(self) -> int | None:
        """Whose view this is. With None it is the real game, in which everything can be looked at."""
        return None if self._seat is None else self._seat + 1

    @property
    def hands(self) -> dict[int, dict[str, things.Pile]]:
        """By player, and then by the hand's name. A thing that the viewer may not see is None."""
        state = self._match.state
        names = [name for name, pile in state.setup.program.piles.items() if pile.per_player]
        return {
            seat + 1: {name: things.pile(state, name, seat, self._seat) for name in names}
            for seat in range(state.setup.players)
        }

    @property
    def rows(self) -> dict[str, things.Pile]:
        """The piles that belong to nobody, by name. A thing that the viewer may not see is None."""
        state = self._match.state
        names = [name for name, pile in state.setup.program.piles.items() if not pile.per_player]
        return {name: things.pile(state, name, None, self._seat) for name in names}

    @property
    def supplies(self) -> dict[int, Counter[str]]:
        """By player, how many of each piece, token and tile lie before them."""
        state = self._match.state
        return {seat + 1: things.supply(state, seat) for seat in range(state.setup.players)}

    @property
    def bags(self) -> dict[str, int]:
        """How many things are left in each."""
        state = self._match.state
        return {name: things.bag_size(state, name) for name in state.setup.program.bags}

    @property
    def unseen(self) -> dict[str, Counter[str]]:
        """By bag, what the viewer has yet to see of it: the things in it, and those that lie face down."""
        state = self._match.state
        return {name: things.unseen(state, name, self._seat) for name in state.setup.program.bags}

    @property
    def tiles(self) -> dict[tuple[int, int], tuple[str, int]]:
        """By square, the id and rotation of the tile there."""
        laid = self._match.state.board.tiles
        return {(square.x, square.y): (each.tile.id, each.rotation) for square, each in laid.items()}

    @property
    def pieces(self) -> tuple[things.Piece, ...]:
        """Wherever they are, by player."""
        return things.pieces(self._match.state, self._seat)

    @property
    def features(self) -> tuple[things.Feature, ...]:
        """In the order in which they would be scored."""
        return things.features(self._match.state)

    @property
    def counters(self) -> dict[str, Any]:
        """By name, a value or a dictionary of them. What another player may have set in secret is None."""
        return things.counters(self._match.state, self._seat)

    def legal_moves(self, action: str | None = None) -> list[Move]:
        """All of them, or only those of one action, in which case the others are never generated."""
        match = self._match
        decision = match.state.decision
        actions = match.machine.program.actions
        if action is not None and fold(action) not in map(fold, actions):
            raise ValueError(f"no action is called `{action}`; {did_you_mean(action, actions)}")
        if decision is None:
            return []
        with public_errors():
            return [
                move_of(match, choice)
                for offer in decision.offers
                if action is None or fold(action) == fold(offer.action)
                for choice in match.choices(offer)
            ]

    def play(self, move: Move | str) -> None:
        """Makes one move, or with "pass" declines. If it raises, the game is unchanged."""
        with public_errors():
            self._match.take(choice_from(str(move), self._match))

    def suggest(self, bot: str = "greedy", *, seed: int = 0, progress: OnProgress | None = None) -> Move:
        """The move that a built-in bot would make, without making it. If it would decline, the action is "pass"."""
        from tilewright.api.internal.advice import suggestion

        if self.finished:
            raise ValueError("the game is over")
        with public_errors():
            return move_of(self._match, suggestion(self._match, bot, arguments.seed(seed), Reporter(progress)))

    def undo(self) -> None:
        """Takes back the last move or pass. Raises IndexError if there is none."""
        if not self._match.answers:
            raise IndexError("there is no move to undo")
        self._match.undo()

    def copy(self) -> "Game":
        """An independent game, with the same draws to come."""
        return Game(self._match.copy(), self._seat)

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def view(self, player: int, *, seed: int = 0) -> "Game":
        """A copy in which all that the player cannot see is dealt anew from `seed`. It has no past to undo or save."""
        if not 1 <= player <= len(self.scores):
            raise ValueError(f"there is no player {player} in a game for {len(self.scores)}")
        return Game(self._match.view(player - 1, seed), player - 1)

    def final_scores(self) -> tuple[int, ...]:
        """The scores if the game ended now."""
        with public_errors():
            return tuple(self._match.ended(self._match.state).scores)

    def graph(self) -> "nx.Graph[str]":
        """A new graph of the board. Nodes are segments, such as "2,-1:N", and each component is a feature."""
        return feature_graph(self._match.state)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Writes a record, from which `replay` goes on at this very decision."""
        write_whole(
            arguments.file_for("path", path, endings.YAML),
            record_text(self._transcript(), Path(path).parent),
            overwrite=overwrite,
        )

    def to_record(self) -> str:
        """The text of such a record. It names rule files by their full paths, so it can be saved anywhere."""
        return record_text(self._transcript())

    def _transcript(self) -> Transcript:
        if self._match.is_view:
            raise ValueError("a view has no past, so it cannot be saved")
        return self._match.transcript()

    def save_picture(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """The board, as .svg or .png."""
        file = arguments.file_ending_in("picture", path, PICTURE_ENDINGS)
        write_picture(file, self._repr_svg_(), overwrite=overwrite)

    def __str__(self) -> str:
        return draw_board(self._match.state).plain()

    def _repr_svg_(self) -> str:
        """The board as SVG, which is how a notebook shows a game."""
        from tilewright.render.pictures.board import board_picture

        return board_picture(self._match.state)

    def __repr__(self) -> str:
        stage = "over" if self.finished else f"turn {self.turn}, player {self.player} to decide"
        return f"<Game {stage}, scores {list(self.scores)}>"
