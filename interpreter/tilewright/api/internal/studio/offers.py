"""A decision as the page offers it. Where and how each argument is shown follows from its type alone."""

from collections.abc import Sequence

from tilewright.api.internal.studio.art import Json
from tilewright.api.internal.studio.journal import Journal
from tilewright.api.internal.studio.mentions import capitalised
from tilewright.api.internal.studio.news import on_table
from tilewright.api.internal.studio.phrasing import action_name, arguments_read, instruction
from tilewright.api.internal.studio.rich_text import RichText
from tilewright.engine.match import Choice, Match
from tilewright.engine.player_wording import for_players
from tilewright.engine.state import SHARED, Offered, Piece, Value
from tilewright.engine.wording import notation
from tilewright.language.program import Argument
from tilewright.language.types import Type
from tilewright.render.pictures.board import BoardPainter
from tilewright.tileset.geometry import ROTATIONS

# Of one action. The page says how many more there are, and lets the player type one of those.
_MOST_MOVES = 20_000
_MOST_PREVIEWS = 500


class Offers:
    """Positions are in squares, from the north-west corner of 0,0."""

    def __init__(self, match: Match, journal: Journal, board: BoardPainter, rich: RichText) -> None:
        self.match = match
        self.state = journal.state
        self.phraser = journal.phraser
        self.vocabulary = self.state.setup.program.vocabulary
        self.board = board
        self.rich = rich
        assert self.state.decision is not None
        self.decision = self.state.decision
        self.values: dict[str, dict[str, Json]] = {}
        self._written: dict[tuple[str, Value], str] = {}

    def fields(self) -> Json:
        """Raises GameStopped."""
        return {
            "offers": list(map(self.offer, self.decision.offers)),
            "values": self.values,
            "occasion": self.rich.parts(self.phraser.occasion(self.state)),
        }

    def offer(self, offer: Offered) -> Json:
        arguments = self.match.machine.program.actions[offer.action].moves.arguments
        choices = self.match.choices(offer)
        listed = choices[:_MOST_MOVES]
        types = [argument.type for argument in arguments]
        moves = [list(map(self.written, choice.move, types)) for choice in listed]
        asks = self.phraser.text(self.phraser.phrases(offer.action).asks, self.state, self.decision.player, offer.given)
        says = self.phraser.says(offer.action, self.state)
        return {
            "action": offer.action,
            "name": action_name(offer.action, self.vocabulary),
            "asks": self.rich.parts(asks),
            "says": self.rich.parts(says),
            "arguments": [self.argument(each, is_explained=bool(asks or says)) for each in arguments],
            "given": len(offer.given),
            "moves": moves,
            "more": len(choices) - len(moves),
            "previews": self.previews(offer.action, listed, moves),
        }

    def argument(self, argument: Argument, *, is_explained: bool) -> Json:
        order, hint = instruction(argument, self.vocabulary, is_explained=is_explained)
        return {"type": argument.type.name, "instruction": order, "hint": hint}

    def previews(self, action: str, choices: Sequence[Choice], moves: Sequence[Sequence[str]]) -> Json | None:
        """One for each combination of the arguments that the phrase `reads`, by those as they are written."""
        phrase = self.phraser.phrases(action).previews
        if phrase is None or not moves:
            return None
        reads = sorted(arguments_read(phrase.body, len(moves[0])))
        examples = {" ".join(move[at] for at in reads): choice for move, choice in zip(moves, choices, strict=True)}
        if len(examples) > _MOST_PREVIEWS:
            return None
        player = self.decision.player
        texts = {key: self.phraser.text(phrase, self.state, player, choice.move) for key, choice in examples.items()}
        return {"reads": reads, "texts": {key: self.rich.parts(text) for key, text in texts.items()}}

    def written(self, value: Value, type: Type) -> str:
        if (type.name, value) not in self._written:
            text = self._written[type.name, value] = notation(self.state, value, type)
            words = self.rich.mentions.plain(for_players(self.state, value, type))
            label = words if type.name in ("player", "piece") else capitalised(words)
            self.values.setdefault(type.name, {})[text] = {"label": label, **self.look(value, type.name)}
        return self._written[type.name, value]

    def look(self, value: Value, type: str) -> Json:
        picture = self.rich.picture
        board = self.state.board
        match type:
            case "square":
                return {"x": value.x + 0.5, "y": value.y + 0.5}
            case "point":
                return {"x": value.x, "y": value.y}
            case "feature" | "segment":
                segment = board.latest_segment(value) if type == "feature" else value
                return {**on_table(board.spots[segment].square, self.board.mark_for(segment)), "segment": segment}
            case "tile":
                turned = {str(rotation): picture("tile", value, rotation)["art"] for rotation in ROTATIONS}
                return {"label": value, "art": turned["0"], "turned": turned}
            case "symbol" | "piece":
                return {"art": picture(type, value)["art"]}
            case "player":
                return {"art": self.rich.art.piece(Piece(value, ""))}
            case "kind":
                owner = self.decision.player if value in self.board.shapes else SHARED
                return {"art": picture("piece", Piece(owner, value))["art"]}
        return {}
