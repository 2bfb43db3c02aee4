"""The effects that change the game, each compiled to one operation."""

from collections.abc import Callable

from tilewright.engine import lifting, standing, things
from tilewright.engine.board import ON_POINT, ON_SQUARE, Merges, Spot
from tilewright.engine.faults import Fault
from tilewright.engine.formulas import FormulaCompiler
from tilewright.engine.numbers import in_range
from tilewright.engine.state import (
    BOX,
    Decision,
    Discard,
    Event,
    Frame,
    Offered,
    Operation,
    Place,
    Skipped,
    Stage,
    State,
    Value,
    Values,
)
from tilewright.engine.wording import in_words, notation
from tilewright.language import tree
from tilewright.language.program import Program
from tilewright.language.types import KIND, PLACE, POINT, SEGMENT, TILE, Type
from tilewright.reading.catalogue import Code
from tilewright.reading.words import listed
from tilewright.tileset.geometry import SIDES, middle, opposite
from tilewright.tileset.model import GROUND

# Takes the tiles that are about to move, where from and where to.
_DiscardNoter = Callable[[State, Frame, Values, Place, Place], None]


class OperationCompiler:
    def __init__(self, program: Program, formulas: FormulaCompiler) -> None:
        self.formulas = formulas
        self.completions = {name: formulas.function(kind.complete) for name, kind in program.features.items()}
        self.ranks: dict[str, things.Rank] = {
            name: formulas.function(bag.order)
            for name, bag in program.bags.items()
            if not isinstance(bag.order.body, tree.Constant)
        }

    def compile(self, effect: tree.Effect) -> Operation:
        compilers: dict[type[tree.Effect], Callable[..., Operation]] = {
            tree.Assign: self.assign,
            tree.SetCounter: self.set_counter,
            tree.Score: self.score,
            tree.Decide: self.decide,
            tree.Transfer: self.move,
            tree.Draw: self.draw,
            tree.Lay: self.lay,
            tree.Lift: self.lift,
            tree.Build: self.build,
            tree.BuildAcross: self.build_across,
            tree.Join: self.join,
            tree.Roll: self.roll,
            tree.MarkCompleted: self.mark_completed,
            tree.EndTurn: lambda _: _end_turn,
        }
        if type(effect) not in compilers:
            raise NotImplementedError(f"the reference engine does not know the effect {type(effect).__name__}")
        return compilers[type(effect)](effect)

    def assign(self, effect: tree.Assign) -> Operation:
        value = self.formulas.compile(effect.value)

        def operation(state: State, frame: Frame) -> None:
            frame.slots[effect.slot] = value(state, frame.slots)

        return operation

    def set_counter(self, effect: tree.SetCounter) -> Operation:
        indices = self.formulas.all(effect.counter.indices)
        value = self.formulas.compile(effect.value)

        def operation(state: State, frame: Frame) -> None:
            key = effect.counter.name, indices(state, frame.slots)
            state.counters[key] = value(state, frame.slots)

        return operation

    def score(self, effect: tree.Score) -> Operation:
        values = self.formulas.all([effect.player, effect.points])
        why = self.formulas.compile(effect.why)
        file = effect.span.file
        line = effect.span.line

        def operation(state: State, frame: Frame) -> None:
            player, points = values(state, frame.slots)
            if points:
                reason = why(state, frame.slots)
                final = state.stage is Stage.ENDING
                event = Event(state.event_line, player + 1, points, reason, frame.rule, file, line, final)
                state.scores[player] = in_range(state.scores[player] + points)
                state.events += (event,)

        return operation

    def decide(self, effect: tree.Decide) -> Operation:
        decider = self.formulas.compile(effect.player)
        offers = [(offer.action, self.formulas.all(offer.given)) for offer in effect.offers]

        def operation(state: State, frame: Frame) -> None:
            player = decider(state, frame.slots)
            offered = [Offered(action, given(state, frame.slots)) for action, given in offers]
            usable = tuple(o for o in offered if self.formulas.has_move(state, o.action, player, o.given))
            barred = tuple(offer for offer in offered if offer not in usable)
            decision = Decision(player, usable, barred, effect.required, effect.span)
            if usable:
                state.decision = decision
            elif effect.required and barred:
                fault = (
                    f"player {player + 1} must {listed((f'`{o.action}`' for o in barred), 'or')}, and has no legal move"
                )
                raise Fault(Code.NO_LEGAL_MOVE, fault, "use `may`, or ask `if can(...):` just before")
            elif barred and state.setup.keeps_skipped:
                state.skipped += (Skipped(decision, state.copy()),)

        return operation

    def move(self, effect: tree.Transfer) -> Operation:
        if SEGMENT in (effect.source.type, effect.target.type):
            return self.move_by_segment(effect)
        places = self.formulas.all([effect.source, effect.target])
        note_discards = self.discard_noter(effect, effect.why)

        def move_everything(state: State, frame: Frame) -> None:
            source, target = places(state, frame.slots)
            note_discards(state, frame, state.held["tile"].get(source, ()), source, target)
            things.move_everything(state, source, target)
            _follow_pieces(state, source, target)

        if effect.what is None:
            return move_everything
        what = self.formulas.compile(effect.what)
        type = effect.what.type

        def move_one(state: State, frame: Frame) -> None:
            thing = what(state, frame.slots)
            source, target = places(state, frame.slots)
            if type == TILE:
                note_discards(state, frame, (thing,), source, target)
            things.put(state, _sort(type), target, (_take(state, thing, type, source),))
            _follow_pieces(state, source, target)

        def move_every(state: State, frame: Frame) -> None:
            assert type.item is not None
            if wanted := what(state, frame.slots):
                source, target = places(state, frame.slots)
                matches = (lambda piece: piece.kind in wanted) if type.item == KIND else wanted.__contains__
                if type.item == TILE:
                    tiles = tuple(filter(matches, state.held["tile"].get(source, ())))
                    note_discards(state, frame, tiles, source, target)
                things.move_matching(state, _sort(type.item), source, target, matches)
                _follow_pieces(state, source, target)

        return move_every if type.is_list else move_one

    def move_by_segment(self, effect: tree.Transfer) -> Operation:
        assert effect.what is not None
        type = effect.what.type
        values = self.formulas.all([effect.what, effect.source, effect.target])

        def operation(state: State, frame: Frame) -> None:
            thing, source, target = values(state, frame.slots)
            if effect.source.type == SEGMENT:
                piece = _take_from_segment(state, thing, type, source)
            else:
                piece = _take(state, thing, type, source)
                standing.follow(state, source)
            if effect.target.type == SEGMENT:
                standing.stand(state, piece, target)
                target = ("feature", state.board.feature_of[target])
            things.put(state, "piece", target, (piece,))
            standing.follow(state, target)

        return operation

    def discard_noter(self, effect: tree.Effect, why: tree.Formula | None = None) -> _DiscardNoter:
        """The reason is worked out before the tiles move, so that it can name them."""
        explain = self.formulas.compile(why) if why else None
        span = effect.span

        def note(state: State, frame: Frame, tiles: Values, source: Place, target: Place) -> None:
            if not tiles or target != BOX or source == BOX:
                return
            player = _holder(source, otherwise=frame.player) + 1
            reason = explain(state, frame.slots) if explain else ""
            final = state.stage is Stage.ENDING
            state.discards += tuple(
                Discard(state.event_line, player, tile, reason, frame.rule, span.file, span.line, final)
                for tile in tiles
            )

        return note

    def draw(self, effect: tree.Draw) -> Operation:
        note_discards = self.discard_noter(effect)
        values = self.formulas.all([effect.number, effect.source, effect.target])
        sort = effect.item.name

        def operation(state: State, frame: Frame) -> None:
            number, source, target = values(state, frame.slots)
            number = min(number, len(state.held[sort].get(source, ())))
            drawn = tuple(things.draw(state, sort, source, self.ranks.get(source[1])) for _ in range(number))
            if effect.item == TILE:
                note_discards(state, frame, drawn, source, target)
            things.put(state, sort, target, drawn)

        return operation

    def lay(self, effect: tree.Lay) -> Operation:
        values = self.formulas.all([effect.tile, effect.source, effect.square, effect.rotation])

        def operation(state: State, frame: Frame) -> None:
            tile, source, square, rotation = values(state, frame.slots)
            if square in state.board.tiles:
                raise Fault(Code.IMPOSSIBLE_EFFECT, f"there is already a tile on {square}")
            _take(state, tile, TILE, source)
            _merge(state, state.board.lay(state.setup.program.tileset.every_tile[tile], square, rotation))

        return operation

    def lift(self, effect: tree.Lift) -> Operation:
        values = self.formulas.all([effect.square, effect.target])
        note_discards = self.discard_noter(effect, effect.why)

        def operation(state: State, frame: Frame) -> None:
            square, target = values(state, frame.slots)
            if square not in state.board.tiles:
                raise Fault(Code.IMPOSSIBLE_EFFECT, f"there is no tile on {square}", "ask `not empty(...)` first")
            tiles = (state.board.tiles[square].tile.id,)
            note_discards(state, frame, tiles, ("square", square), target)
            things.put(state, "tile", target, tiles)
            lifting.lift(state, square)

        return operation

    def build(self, effect: tree.Build) -> Operation:
        where = self.formulas.compile(effect.where)
        type = effect.where.type

        def operation(state: State, frame: Frame) -> None:
            spot = Spot(where(state, frame.slots), ON_POINT if type == POINT else ON_SQUARE)
            if spot in state.board.built:
                fault = f"something is already built on {notation(state, spot.square, type)}"
                raise Fault(Code.IMPOSSIBLE_EFFECT, fault)
            frame.slots[effect.slot] = state.board.build(effect.terrain, spot)

        return operation

    def build_across(self, effect: tree.BuildAcross) -> Operation:
        values = self.formulas.all([effect.where, effect.side])

        def operation(state: State, frame: Frame) -> None:
            square, side = values(state, frame.slots)
            board = state.board
            if square not in board.tiles or square in board.spans:
                fault = "something is already built across" if square in board.spans else "there is no tile on"
                raise Fault(Code.IMPOSSIBLE_EFFECT, f"{fault} {square}")
            face = board.tiles[square].face
            for end in (side, opposite(side)):
                if face.segments[face.owners[middle(end)]].role != GROUND:
                    fault = (
                        f"{square} shows {face.side_terrain(end)} on its {SIDES[end]} side, so nothing can end there"
                    )
                    raise Fault(Code.IMPOSSIBLE_EFFECT, fault, "a path is built from ground to ground")
            _merge(state, board.build_across(effect.terrain, square, side))
            frame.slots[effect.slot] = board.spans[square].segment

        return operation

    def join(self, effect: tree.Join) -> Operation:
        values = self.formulas.all([effect.one, effect.other])

        def operation(state: State, frame: Frame) -> None:
            one, other = values(state, frame.slots)
            if not state.board.lifted.isdisjoint((one, other)):
                raise Fault(Code.IMPOSSIBLE_EFFECT, "what was on a lifted tile cannot join anything")
            terrains = [state.board.features[state.board.feature_of[end]].terrain for end in (one, other)]
            if terrains[0] != terrains[1] or terrains[0] not in state.setup.program.tileset.terrains:
                fault = f"a {terrains[0]} cannot join a {terrains[1]}"
                raise Fault(Code.IMPOSSIBLE_EFFECT, fault, "both must be of one terrain of the tile set")
            _merge(state, state.board.join(one, other))

        return operation

    def roll(self, effect: tree.Roll) -> Operation:
        def operation(state: State, frame: Frame) -> None:
            frame.slots[effect.slot] = things.roll(state, effect.die)

        return operation

    def mark_completed(self, effect: tree.MarkCompleted) -> Operation:
        def operation(state: State, frame: Frame) -> None:
            features = state.board.features
            found = frame.slots[effect.slot] = state.board.in_order(
                [n for n, f in features.items() if not f.completed and self.completions[f.terrain](state, n)]
            )
            for number in found:
                features[number] = features[number]._replace(completed=True)

        return operation


def _end_turn(state: State, _: Frame) -> None:
    state.frames.clear()


def _merge(state: State, merges: Merges) -> None:
    for merge in merges:
        things.merge_features(state, *merge)


def _follow_pieces(state: State, source: Place, target: Place) -> None:
    standing.follow(state, source)
    standing.follow(state, target)


def _holder(place: Place, otherwise: int) -> int:
    """Whose supply or hand it is."""
    is_owned = place[0] in ("player", "pile") and place[-1] is not None
    return int(place[-1]) if is_owned else otherwise


def _sort(type: Type) -> str:
    return "piece" if type == KIND else type.name


def _take(state: State, thing: Value, type: Type, source: Place) -> Value:
    held = state.held[_sort(type)].get(source, ())
    looks = [piece.kind for piece in held] if type == KIND else held
    if thing not in looks and type == TILE and source[0] == "square" and source[1] in state.board.tiles:
        mend = "to lift it, write `move tile on SQUARE to PLACE`"
        raise Fault(Code.IMPOSSIBLE_EFFECT, f"the tile on {source[1]} is laid, and is no loose thing", mend)
    if thing not in looks:
        fault = f"{in_words(state, thing, type)} cannot be taken from {in_words(state, source, PLACE)}, which has none"
        raise Fault(Code.NONE_LEFT, fault, "ask with `in` first")
    return things.take_at(state, _sort(type), source, looks.index(thing))


def _take_from_segment(state: State, thing: Value, type: Type, segment: int) -> Value:
    matching = (piece for piece in standing.pieces_on(state, segment) if thing in (piece, piece.kind))
    piece = next(matching, None)
    if piece is None:
        fault = f"{in_words(state, thing, type)} cannot be taken from {in_words(state, segment, SEGMENT)}"
        raise Fault(Code.NONE_LEFT, f"{fault}, where none stands", "ask with `in` first")
    standing.lift(state, piece, segment)
    place = ("feature", state.board.feature_of[segment])
    return things.take_at(state, "piece", place, state.held["piece"][place].index(piece))
