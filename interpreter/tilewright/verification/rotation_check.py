"""The same position with the whole table turned a quarter clockwise, and whether the rules notice."""

from dataclasses import replace

from tilewright.engine.board import ACROSS, ON_POINT, Board, Spot
from tilewright.engine.faults import Fault
from tilewright.engine.machine import Machine
from tilewright.engine.match import Choice, Match
from tilewright.engine.state import Decision, Place, State, Value, Values
from tilewright.engine.wording import in_words
from tilewright.language.types import FEATURE, POINT, SIDE, SIMPLE, SQUARE, Type
from tilewright.reading.problems import Span
from tilewright.tileset.geometry import Square


def turned(value: Value, type: Type) -> Value:
    """About the square 0,0. A feature keeps its number."""
    if value is None:
        return None
    if type.is_list and type.item:
        return tuple(turned(item, type.item) for item in value)
    if type.name in ("square", "point"):
        return Square(x=(type.name == "point") - value.y, y=value.x)
    return (value + 90) % 360 if type.name == "rotation" else (value + 1) % 4 if type.name == "side" else value


def _turned_place(place: Place) -> Place:
    return (place[0], turned(place[1], SIMPLE[place[0]])) if place[0] in ("square", "point") else place


def _turned_board(real: Board) -> Board:
    board = real.copy()
    board.spots = [_turned_spot(spot) for spot in real.spots]
    board.built = {_turned_spot(spot): number for spot, number in real.built.items()}
    board.tiles = {}
    for square, laid in real.tiles.items():
        rotation = (laid.rotation + 90) % 360
        face = laid.tile.faces[rotation]
        corners = face.corner_terrains(real.ground)
        board.tiles[turned(square, SQUARE)] = laid._replace(rotation=rotation, face=face, corners=corners)
    board.spans = {turned(square, SQUARE): span._replace(side=1 - span.side) for square, span in real.spans.items()}
    for spot, number in board.built.items():
        feature = real.features[number]
        squares = tuple(turned(square, SQUARE) for square in feature.squares)
        board.features[number] = feature._replace(order=(feature.order[0], spot.square, 0), squares=squares)
    board.relink()
    return board


def _turned_spot(spot: Spot) -> Spot:
    return spot._replace(square=turned(spot.square, POINT if spot.index_in_face == ON_POINT else SQUARE))


class TurnedTable:
    """It follows one game, and lays each tile once, unless one is lifted."""

    def __init__(self, state: State) -> None:
        self.board = Board(state.setup.program.features, state.board.ground)
        setup = state.setup
        program = setup.program
        self.setup = replace(
            setup,
            parameters={name: turned(setup.parameters[name], f.body.type) for name, f in program.parameters.items()},
            counter_starts={n: turned(setup.counter_starts[n], c.start.body.type) for n, c in program.counters.items()},
        )

    def like(self, state: State) -> State:
        self._catch_up(state.board)
        twin = state.copy()
        kinds = state.setup.program.counters
        twin.setup = self.setup
        twin.board = self.board
        twin.held = {
            sort: {_turned_place(at): there for at, there in held.items()} for sort, held in state.held.items()
        }
        twin.counters = {
            (name, tuple(map(turned, indices, kinds[name].indices))): turned(value, kinds[name].start.body.type)
            for (name, indices), value in state.counters.items()
        }
        return twin

    def _catch_up(self, real: Board) -> None:
        if real.lifted != self.board.lifted:
            self.board = _turned_board(real)
        board = self.board
        while (segment := len(board.spots)) < len(real.spots):
            square, index = real.spots[segment]
            if index == ACROSS:
                span = real.spans[square]
                board.build_across(span.terrain, turned(square, SQUARE), turned(span.side, SIDE))
            elif index < 0:
                board.build(real.features[segment].terrain, _turned_spot(real.spots[segment]))
            else:
                laid = real.tiles[square]
                board.lay(laid.tile, turned(square, SQUARE), (laid.rotation + 90) % 360)
        for pair in real.joins[len(board.joins) :]:
            board.join(*pair)
        for number, feature in real.features.items():
            if feature.completed and number in board.features:
                board.features[number] = board.features[number]._replace(completed=True)

    def difference(self, match: Match) -> tuple[Span, str] | None:
        """Where a rule sees one, and what it is."""
        state = match.state
        twin = self.like(state)
        try:
            return _in_features(match.machine, state, twin) or _in_placements(match, twin)
        except Fault:  # a rule that fails is another property's concern
            return None


def _in_features(machine: Machine, state: State, twin: State) -> tuple[Span, str] | None:
    kinds = machine.program.features
    tests = {name: machine.formulas.function(kind.complete) for name, kind in kinds.items()}
    for number in state.board.on_the_table():
        feature = state.board.features[number]
        other = twin.board.features.get(number)
        test = tests[feature.terrain]
        state.steps = twin.steps = 0
        looks = [each and (sorted(each.segments), each.printed, each.open_sides) for each in (feature, other)]
        if looks[0] != looks[1] or test(state, number) != test(twin, number):
            change = "is another feature" if looks[0] != looks[1] else "would change between complete and not"
            fault = f"the {in_words(state, number, FEATURE)} {change} if the table is turned a quarter"
            return kinds[feature.terrain].complete.body.span, fault
    return None


def _in_placements(match: Match, twin: State) -> tuple[Span, str] | None:
    decision = match.state.decision
    for action, given in (*decision.offers, *decision.barred) if decision else ():
        assert decision is not None
        if match.machine.generators[action].turned_tiles and (found := _odd_move(match, twin, decision, action, given)):
            move, is_legal_now = found
            verdict = "is legal, and would not be" if is_legal_now else "is not legal, and would be"
            fault = f"`{match.text(Choice(action, move))}` {verdict} if the table were turned a quarter"
            return _refusing_line(match, twin, action, move, is_legal_now), fault
    return None


def _odd_move(match: Match, twin: State, decision: Decision, action: str, given: Values) -> tuple[Values, bool] | None:
    generator = match.machine.generators[action]
    types = [argument.type for argument in generator.arguments]
    match.state.steps = twin.steps = 0
    legal = {tuple(map(turned, move, types)) for move in generator.every_move(match.state, decision.player, given)}
    odd = legal.symmetric_difference(generator.every_move(twin, decision.player, tuple(map(turned, given, types))))
    if not odd:
        return None
    move = back = min(odd)
    for _ in range(3):
        back = tuple(map(turned, back, types))
    return back, move in legal


def _refusing_line(match: Match, twin: State, action: str, move: Values, is_legal_now: bool) -> Span:
    generator = match.machine.generators[action]
    decision = match.state.decision
    assert decision is not None
    if is_legal_now:
        move = tuple(map(turned, move, (argument.type for argument in generator.arguments)))
    refusal = generator.refusal(twin if is_legal_now else match.state, decision.player, move, move, [""] * len(move))
    return (refusal and refusal.span) or match.machine.program.actions[action].span
