"""A decision as the page offers it. Where and how each argument is shown follows from its type alone."""

from collections.abc import Sequence
from itertools import islice

from tilewright.api.internal.studio.art import Art, Json
from tilewright.engine.board import ON_POINT, ON_SQUARE
from tilewright.engine.match import Match
from tilewright.engine.state import SHARED, Piece, Value
from tilewright.engine.wording import in_words, notation
from tilewright.language.types import Type
from tilewright.render.pictures.board import BoardPainter
from tilewright.render.pictures.shapes import SIZE
from tilewright.render.rulesheet import action_sentences
from tilewright.tileset.geometry import ROTATIONS, Square

# Of one action. The page says how many more there are, and lets the player type one of those.
_MOST_MOVES = 20_000


class Offers:
    """Positions are in squares, from the north-west corner of 0,0."""

    def __init__(self, match: Match, art: Art) -> None:
        self.match = match
        self.state = match.state
        self.art = art
        self.values: dict[str, dict[str, Json]] = {}
        self._written: dict[tuple[str, Value], str] = {}

    def fields(self) -> Json:
        """Raises GameStopped."""
        match = self.match
        decision = self.state.decision
        offers = []
        sentences = action_sentences(self.state, match.machine)
        for offer in decision.offers if decision else ():
            arguments = match.machine.program.actions[offer.action].moves.arguments
            choices = match.choices(offer)
            moves = [
                [self.written(*pair) for pair in zip(c.move, (a.type for a in arguments), strict=True)]
                for c in islice(choices, _MOST_MOVES)
            ]
            offers.append(
                {
                    "action": offer.action,
                    "says": sentences.get(offer.action, ""),
                    "arguments": [
                        {"name": each.name, "type": each.type.name, "label": each.label} for each in arguments
                    ],
                    "given": len(offer.given),
                    "moves": moves,
                    "more": len(choices) - len(moves),
                }
            )
        return {"offers": offers, "values": self.values}

    def written(self, value: Value, type: Type) -> str:
        if (type.name, value) not in self._written:
            text = self._written[type.name, value] = notation(self.state, value, type)
            shown = {"label": in_words(self.state, value, type), **self.look(value, type.name)}
            self.values.setdefault(type.name, {})[text] = shown
        return self._written[type.name, value]

    def look(self, value: Value, type: str) -> Json:
        match type:
            case "square":
                return {"x": value.x + 0.5, "y": value.y + 0.5}
            case "point":
                return {"x": value.x, "y": value.y}
            case "feature":
                feature = self.state.board.features[value]
                return self.segment(max(feature.segments), feature.squares)
            case "segment":
                return self.segment(value, [self.state.board.spots[value].square])
            case "tile":
                face = self.state.setup.program.tileset.every_tile[value].face
                turned = {str(rotation): self.art.tile(face, rotation) for rotation in ROTATIONS}
                return {"art": turned["0"], "turned": turned}
            case "symbol":
                return {"art": self.art.token(value)}
            case "player":
                return {"art": self.art.piece(Piece(value, ""))}
            case "kind":
                return {"art": self.art.piece(Piece(SHARED, value))}
            case "piece":
                return {"art": self.art.piece(value)}
        return {}

    def segment(self, number: int, squares: Sequence[Square]) -> Json:
        square, index = self.state.board.spots[number]
        if index in (ON_POINT, ON_SQUARE):
            x = y = 0.5 if index == ON_SQUARE else 0
        else:
            disc = BoardPainter(self.state, self.art.painter).disc_for(number)
            x = disc.x / SIZE
            y = disc.y / SIZE
        return {"x": square.x + x, "y": square.y + y, "squares": [[each.x, each.y] for each in squares]}
