"""A game as the page shows it, with nothing in it that the viewer may not know."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from tilewright.api import things
from tilewright.api.internal.narration import move_text
from tilewright.api.internal.studio.art import Art, Json, PlaceOf
from tilewright.api.internal.studio.offers import Offers
from tilewright.api.internal.studio.session import Session
from tilewright.engine.hidden import is_hidden_from
from tilewright.engine.state import Discard, Event, Piece, Place, State
from tilewright.engine.transcript import GameStopped
from tilewright.engine.wording import in_words
from tilewright.language import types
from tilewright.reading.problems import Problem
from tilewright.render.pictures.board import BoardPainter
from tilewright.tileset.geometry import Square

_MOST_FACES_LEFT = 200
_MOST_TURNS_LOGGED = 300


class Scene:
    """`people` are the seats that the page plays. With none, everything is face up. Faults are added to `problems`."""

    def __init__(
        self, session: Session, people: Sequence[int], art: Art, place_of: PlaceOf, open_bags: Sequence[str]
    ) -> None:
        match = self.match = session.match
        state = self.state = session.state
        self.has_stopped = session.fault is not None
        self.problems: list[Problem] = list(session.fault.problems) if session.fault else []
        self.art = art
        self.place_of = place_of
        self.open_bags = open_bags
        self.program = state.setup.program
        self.people = people
        self.board = BoardPainter(state, art.painter)
        deciders = [answer.decision.player for answer in match.answers]
        deciders += [state.decision.player] if state.decision else []
        latest = next((seat for seat in reversed(deciders) if seat in people), people[0] if people else None)
        self.viewer = None if match.finished else latest

    def fields(self) -> Json:
        match = self.match
        state = self.state
        program = self.program
        decision = None if self.has_stopped else state.decision
        ending = None if self.has_stopped else self.ending()
        rows = [("pile", name, None) for name, pile in program.piles.items() if not pile.per_player]
        hides = any(pile.seen_by == "owner" for pile in program.piles.values())
        return {
            "title": program.origin.title,
            "turn": state.line - match.finished,
            "finished": match.finished,
            "winners": list(state.winners),
            "player": decision.player if decision else None,
            "required": bool(decision and decision.required),
            "viewer": self.viewer,
            "has_secrets": hides or any(action.is_secret for action in program.actions.values()),
            "seats": [self.seat(seat, ending) for seat in range(state.setup.players)],
            "rows": [self.pile(place) for place in rows],
            "bags": list(map(self.bag, program.bags)),
            "tiles": [
                {"x": at.x, "y": at.y, "art": self.art.tile(laid.tile.face, laid.rotation), "id": laid.tile.id}
                for at, laid in state.board.tiles.items()
            ],
            "things": "".join(self.board.things()),
            "unfillable": [[square.x, square.y] for square in self.unfillable()],
            "log": self.log(),
            "next": match.state.decision and match.state.decision.player,
            "deciders": [answer.decision.player for answer in match.answers],
            **self.offers(is_asked=decision is not None and decision.player in self.people),
        }

    def offers(self, *, is_asked: bool) -> Json:
        try:
            if is_asked:
                return Offers(self.match, self.art).fields()
        except GameStopped as stopped:
            self.problems += stopped.problems
        return {"offers": [], "values": {}}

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

    def seat(self, seat: int, ending: State | None) -> Json:
        hands = [("pile", name, seat) for name, pile in self.program.piles.items() if pile.per_player]
        return {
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

    def thing(self, sort: str, thing: object, count: int) -> Json:
        if isinstance(thing, Piece):
            art = self.art.piece(thing, self.board.shapes.get(thing.kind))
            return {"art": art, "label": in_words(self.state, thing, types.PIECE), "count": count}
        tile = self.program.tileset.every_tile[str(thing)] if sort == "tile" else None
        return {"art": self.art.tile(tile.face) if tile else self.art.token(str(thing)), "label": thing, "count": count}

    def pile(self, place: Place) -> Json:
        face_up = [] if self.is_hidden(place) else self.things(place)
        size = sum(len(held.get(place, ())) for held in self.state.held.values())
        return {"name": place[1], "things": face_up, "face_down": size - len(face_up)}

    def bag(self, name: str) -> Json:
        """What is face down elsewhere is counted in, or the list would give it away."""
        sort = self.program.bags[name].item.name
        counts = things.unseen(self.state, name, self.viewer)
        size = things.bag_size(self.state, name)
        shown = list(counts)[:_MOST_FACES_LEFT] if name in self.open_bags else []
        faces = [self.thing(sort, thing, counts[thing]) for thing in shown]
        return {"name": name, "count": size, "unseen": counts.total() - size, "things": faces}

    def unfillable(self) -> list[Square]:
        """The squares whose sides no tile in a bag, hand or row would match."""
        board = self.state.board
        tiles = self.program.tileset.every_tile
        left = {id for place, ids in self.state.held["tile"].items() if place[0] == "pile" for id in ids}
        faces = {face.edges: face for id in left for face in tiles[id].faces.values()}.values()
        return [square for square in board.frontier if left and not any(board.fits(face, square) for face in faces)]

    def log(self) -> list[Json]:
        turns: dict[int, Json] = {}
        for line, answers in groupby(self.match.answers, lambda answer: answer.line):
            made = list(answers)
            moves = [move_text(each, self.program, self.viewer) for each in made if each.action]
            turns[line] = {"player": made[0].active, "moves": moves}
        last = max(turns, default=0) + 1

        def turn_of(happening: Event | Discard) -> Json:
            return turns.setdefault(last + 1 if happening.final else happening.turn, {"final": happening.final})

        for event in self.state.events:
            turn_of(event).setdefault("points", []).append(self.points(event))
        for discard in self.state.discards:
            turn_of(discard).setdefault("discards", []).append(self.discarded(discard))
        return [{"turn": number, **turns[number]} for number in sorted(turns)[-_MOST_TURNS_LOGGED:]]

    def discarded(self, discard: Discard) -> Json:
        return {
            "player": discard.player - 1,
            "tile": discard.tile,
            "art": self.art.tile(self.program.tileset.every_tile[discard.tile].face),
            "why": discard.why,
            **self.place_of(discard.file, discard.line),
        }

    def points(self, event: Event) -> Json:
        why = event.why or event.rule
        return {
            "player": event.player - 1,
            "points": event.points,
            "why": why,
            **self.place_of(event.file, event.line),
        }
