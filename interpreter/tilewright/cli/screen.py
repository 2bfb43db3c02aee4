"""A game shown in the terminal, with colour where there is any."""

from itertools import groupby

from rich.console import Console
from rich.text import Text

from tilewright.cli import output
from tilewright.engine.hidden import is_hidden_from
from tilewright.engine.match import Match
from tilewright.engine.state import Event, Place, State
from tilewright.engine.transcript import Answer
from tilewright.engine.wording import in_words, segment_name
from tilewright.language import types
from tilewright.reading.problems import printable
from tilewright.reading.words import counted
from tilewright.render.glyphs import to_ascii
from tilewright.render.terminal import Picture, draw_board, draw_rotations
from tilewright.tileset.geometry import SLOTS, Square
from tilewright.tileset.model import GROUND


class Screen:
    def __init__(self, *, aside: bool) -> None:
        """With `aside` it writes to standard error, which leaves standard output to JSON."""
        self.console = Console(stderr=aside, markup=False, emoji=False, highlight=False, soft_wrap=True)
        self.answers_told = 0
        self.events_told = 0
        self.discards_told = 0

    def mark_as_told(self, match: Match) -> None:
        self.answers_told = len(match.answers)
        self.events_told = len(match.state.events)
        self.discards_told = len(match.state.discards)

    def say(self, line: str = "", style: str = "") -> None:
        self.console.print(Text(printable(line), style))

    def picture(self, picture: Picture) -> None:
        for row in picture.rows:
            line = Text()
            for style, cells in groupby(row, lambda cell: cell.style):
                characters = printable("".join(cell.character for cell in cells))
                line.append(characters if self.console.encoding.startswith("utf") else to_ascii(characters), style)
            line.rstrip()
            self.console.print(line)

    def board(self, state: State) -> None:
        self.say()
        self.picture(draw_board(state, self.console.width if self.console.is_terminal else None))
        self.say()

    def narrate(self, match: Match, viewer: int | None = None) -> None:
        """The moves, points and discards since the last call. A viewer is not told what others chose in secret."""
        actions = match.machine.program.actions

        def told(move: Answer) -> str:
            if actions[move.action or ""].is_secret and viewer not in (None, move.decision.player):
                return f"p{move.decision.player + 1} {move.action} (in secret)"
            return move.text

        answers, events = match.answers[self.answers_told :], list(match.state.events[self.events_told :])
        discards = list(match.state.discards[self.discards_told :])
        self.mark_as_told(match)
        for line, group in groupby(answers, lambda answer: answer.line):
            while events and events[0].turn < line and not events[0].final:
                self.event(events.pop(0))
            while discards and discards[0].turn <= line and not discards[0].final:
                self.say(output.discard_line(discards.pop(0)), "yellow")
            if moves := [answer for answer in group if answer.action]:
                self.say(f"{f'turn {line}':<8} p{moves[0].active + 1}  {'; '.join(map(told, moves))}")
        while events and not events[0].final:
            self.event(events.pop(0))
        for discard in discards:
            self.say(output.discard_line(discard), "yellow")
        for event in events:
            self.event(event)

    def event(self, event: Event) -> None:
        self.say(f"{'the end' if event.final else '':<12} {output.event_line(event)}", "green")

    def holdings(self, state: State, viewer: int) -> None:
        """Who has what, as far as the viewer may know."""
        program = state.setup.program
        for feature in state.board.in_order(place[1] for place in state.held["piece"] if place[0] == "feature"):
            symbols = state.board.features[feature].printed + state.held["symbol"].get(("feature", feature), ())
            pieces = in_words(state, state.held["piece"]["feature", feature], types.list_of(types.PIECE))
            showing = f"; {in_words(state, symbols, types.list_of(types.SYMBOL))}" if symbols else ""
            self.say(f"  {in_words(state, feature, types.FEATURE)}: {pieces}{showing}")
        for player, score in enumerate(state.scores):
            hands = [("pile", name, player) for name, pile in program.piles.items() if pile.per_player]
            parts = [counted(score, "point"), *_things(state, ("player", player))]
            parts += [text for hand in hands if (text := _pile(state, hand, viewer))]
            self.say(f"p{player + 1}: {'; '.join(parts)}", "bold" if player == viewer else "")
        rows = [
            _pile(state, ("pile", name, None), viewer) for name, pile in program.piles.items() if not pile.per_player
        ]
        left = [f"{len(state.held[b.item.name].get(('pile', n, None), ()))} in `{n}`" for n, b in program.bags.items()]
        self.say("; ".join([*filter(None, rows), f"left: {', '.join(left) or 'no bags'}"]))

    def tile(self, state: State, id: str) -> None:
        self.say(id, "bold")
        self.picture(draw_rotations(state.setup.program.tileset.every_tile[id], state))

    def square(self, state: State, square: Square) -> None:
        """All that the picture has no room for."""
        laid = state.board.tiles.get(square)
        self.say(f"{square}: " + (f"{laid.tile.id}, turned {laid.rotation}" if laid else "empty"))
        for index, segment in enumerate(laid.face.segments if laid else ()):
            if laid and (segment.role != GROUND or segment.terrain in state.board.ranks or segment.symbols):
                sides = "-".join(SLOTS[slot] for slot in segment.contacts)
                symbols = in_words(state, segment.symbols, types.list_of(types.SYMBOL))
                words = [segment.terrain, sides, f"with {symbols}" if segment.symbols else ""]
                self.say(f"  {segment_name(state, laid.first_segment + index)}  {' '.join(filter(None, words))}")
        if laid and laid.face.marks:
            self.say(f"  with {in_words(state, laid.face.marks, types.list_of(types.SYMBOL))}")
        for text in _things(state, ("square", square)):
            self.say(f"  {text}")


def _things(state: State, place: Place) -> list[str]:
    pieces = state.held["piece"].get(place, ())
    kinds = tuple(piece.kind for piece in pieces if ("player", piece.owner) == place)
    others = tuple(piece for piece in pieces if ("player", piece.owner) != place)
    lists = (
        (kinds, types.KIND),
        (others, types.PIECE),
        *((state.held[t.name].get(place, ()), t) for t in (types.SYMBOL, types.TILE)),
    )
    return [in_words(state, things, types.list_of(type)) for things, type in lists if things]


def _pile(state: State, place: Place, viewer: int) -> str:
    size = len(state.held[state.setup.program.piles[place[1]].item.name].get(place, ()))
    contents = f"{size} face down" if is_hidden_from(state, place, viewer) else ", ".join(_things(state, place))
    return f"{place[1]}: {contents}" if size else ""
