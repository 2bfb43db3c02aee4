"""A game as the page shows it, with nothing in it that the viewer may not know."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tilewright.api import things
from tilewright.api.internal.narration import teams_of, verdict
from tilewright.api.internal.studio import news
from tilewright.api.internal.studio.art import Art, Json, PlaceOf
from tilewright.api.internal.studio.draws import awaited_draw
from tilewright.api.internal.studio.log import Log, points_by_source
from tilewright.api.internal.studio.mentions import capitalised
from tilewright.api.internal.studio.offers import Offers
from tilewright.api.internal.studio.rich_text import RichText
from tilewright.api.internal.studio.session import Session
from tilewright.engine.hidden import is_hidden_from
from tilewright.engine.state import SORTS, Piece, Place, Stage, State, Value
from tilewright.engine.transcript import GameStopped
from tilewright.reading.problems import Problem
from tilewright.render.pictures.board import BoardPainter
from tilewright.render.pictures.looks import SEAT_COLOURS
from tilewright.render.pictures.painter import ink_on
from tilewright.tileset.geometry import QUARTER_TURN, Square
from tilewright.translation import listed

_MOST_FACES_LEFT = 200


class Scene:
    """`people` are the seats that the page plays. With none, everything is face up. Faults are added to `problems`."""

    def __init__(
        self, session: Session, people: Sequence[int], art: Art, place_of: PlaceOf, open_bags: Sequence[str]
    ) -> None:
        self.match = session.match
        self.journal = session.journal
        self.state = self.journal.state
        self.program = self.state.setup.program
        self.names = session.names
        self.people = people
        self.art = art
        self.place_of = place_of
        self.open_bags = open_bags
        fault = None if self.journal.awaited else session.fault
        self.problems: list[Problem] = list(fault.problems) if fault else []
        self.decision = None if fault else self.state.decision
        self.is_finished = self.state.stage is Stage.OVER
        self.board = BoardPainter(self.state, art.painter, news.anchors(self.journal.entries, art.painter))
        self.rich = RichText(self.journal.mentions, art, self.board)
        self.deciders = [answer.decision.player for answer in self.match.answers[: len(self.journal.entries) - 1]]
        self.viewer = None if self.is_finished or session.is_from_table else self.latest_person()

    def latest_person(self) -> int | None:
        deciders = [*self.deciders, *([self.state.decision.player] if self.state.decision else [])]
        return next((seat for seat in [*reversed(deciders), *self.people] if seat in self.people), None)

    def fields(self) -> Json:
        state = self.state
        decision = self.decision
        ending = self.ending() if decision else None
        rows = [("pile", name, None) for name, pile in self.program.piles.items() if not pile.per_player]
        log = Log(self.journal, self.rich, self.place_of, self.viewer, shared=len(self.people) > 1)
        return {
            "title": self.program.title,
            "turn": state.line - self.is_finished,
            "finished": self.is_finished,
            "winners": list(state.winners),
            "verdict": verdict(state, self.names) if self.is_finished else "",
            "teams": [
                {
                    "seats": team,
                    "name": listed(self.names[seat] for seat in team),
                    "score": sum(state.scores[seat] for seat in team),
                }
                for team in teams_of(state)
            ],
            "sources": points_by_source(state, self.journal.mentions) if self.is_finished else [],
            "player": decision.player if decision else None,
            "required": bool(decision and decision.required),
            "viewer": self.viewer,
            "is_private": self.is_private(),
            "seats": [self.seat(seat, ending) for seat in range(state.setup.players)],
            "rows": [self.pile(place) for place in rows],
            "bags": list(map(self.bag, self.program.bags)),
            "tiles": [
                {"x": at.x, "y": at.y, "art": self.art.tile(laid.tile.face, laid.rotation), "id": laid.tile.id}
                for at, laid in state.board.tiles.items()
            ],
            "regions": list(self.regions()),
            "things": "".join(self.board.things()),
            "unfillable": [[square.x, square.y] for square in self.unfillable()],
            "log": log.turns(),
            "news": news.news(news.latest(self.journal.entries, self.people), self.board, self.rich),
            "next": self.match.state.decision and self.match.state.decision.player,
            "deciders": self.deciders,
            "awaited": awaited_draw(self.journal, self.rich),
            **self.offers(),
        }

    def offers(self) -> Json:
        try:
            if self.decision and self.decision.player in self.people:
                return Offers(self.match, self.journal, self.board, self.rich).fields()
        except GameStopped as stopped:
            self.problems += stopped.problems
        return {"offers": [], "values": {}}

    def is_private(self) -> bool:
        """Whether the viewer is shown a hand that the others may not see, or has to choose in secret."""
        if self.viewer is None:
            return False
        hands = (name for name, pile in self.program.piles.items() if pile.seen_by == "owner")
        if any(("pile", name, self.viewer) in self.state.held[sort] for name in hands for sort in SORTS):
            return True
        offers = self.decision.offers if self.decision and self.decision.player == self.viewer else ()
        return any(self.program.actions[offer.action].is_secret for offer in offers)

    def is_hidden(self, place: Place) -> bool:
        return self.viewer is not None and place[0] == "pile" and is_hidden_from(self.state, place, self.viewer)

    def ending(self) -> State | None:
        """From the viewer's knowledge, since hidden things may pay at the end."""
        hides = any(self.is_hidden(place) for held in self.state.held.values() for place in held)
        seen = self.match.view(self.viewer, 0) if hides and self.viewer is not None else self.match
        try:
            return seen.ended(seen.state)
        except GameStopped:
            return None

    def regions(self) -> Iterator[list[object]]:
        """Each feature's segments: the square, its outline there, quarter turns, and the two numbers."""
        board = self.state.board
        for number in board.on_the_table():
            for segment in board.features[number].segments:
                square, _ = board.spots[segment]
                outline, rotation = self.board.outline_of(segment)
                yield [square.x, square.y, self.art.outline(outline), rotation // QUARTER_TURN, segment, number]

    def seat(self, seat: int, ending: State | None) -> Json:
        hands = [("pile", name, seat) for name, pile in self.program.piles.items() if pile.per_player]
        return {
            "name": self.names[seat],
            "colour": SEAT_COLOURS[seat],
            "ink": ink_on(SEAT_COLOURS[seat]),
            "art": self.art.piece(Piece(seat, "")),
            "score": self.state.scores[seat],
            "final": ending.scores[seat] if ending else None,
            "things": self.things(("player", seat)),
            "hands": list(map(self.pile, hands)),
        }

    def things(self, place: Place) -> list[Json]:
        """A hand or row keeps its order, and elsewhere like things are counted together."""
        held = [(sort, thing) for sort in ("piece", "symbol", "tile") for thing in self.state.held[sort].get(place, ())]
        counted = [(each, 1) for each in held] if place[0] == "pile" else Counter(held).items()
        return [self.thing(sort, thing, count) for (sort, thing), count in counted]

    def thing(self, sort: str, thing: Value, count: int) -> Json:
        return {**self.rich.picture(sort, thing), "count": count}

    def pile(self, place: Place) -> Json:
        face_up = [] if self.is_hidden(place) else self.things(place)
        size = sum(len(held.get(place, ())) for held in self.state.held.values())
        return {
            "name": capitalised(self.program.vocabulary.name(place[1])),
            "things": face_up,
            "face_down": size - len(face_up),
        }

    def bag(self, name: str) -> Json:
        """What is face down elsewhere is counted in, or the list would give it away."""
        sort = self.program.bags[name].item.name
        counts = things.unseen(self.state, name, self.viewer)
        size = things.bag_size(self.state, name)
        shown = list(counts)[:_MOST_FACES_LEFT] if name in self.open_bags else []
        faces = [self.thing(sort, thing, counts[thing]) for thing in shown]
        label = capitalised(self.program.vocabulary.name(name))
        return {"name": name, "label": label, "count": size, "unseen": counts.total() - size, "things": faces}

    def unfillable(self) -> list[Square]:
        """The squares whose sides no tile in a bag, hand or row would match."""
        board = self.state.board
        tiles = self.program.tileset.every_tile
        left = {id for place, ids in self.state.held["tile"].items() if place[0] == "pile" for id in ids}
        faces = {face.edges: face for id in left for face in tiles[id].faces.values()}.values()
        return [square for square in board.frontier if left and not any(board.fits(face, square) for face in faces)]
