"""The table before the first rule runs: parameters worked out, pieces handed round, bags filled, start squares laid."""

from tilewright.engine import things
from tilewright.engine.faults import Fault
from tilewright.engine.formulas import FormulaCompiler
from tilewright.engine.state import BOX, SHARED, Piece, State, Value
from tilewright.language import tree
from tilewright.reading import limits
from tilewright.reading.catalogue import Code


def lay_out(state: State, formulas: FormulaCompiler) -> None:
    setup = state.setup
    program = state.setup.program

    def value_of(function: tree.Function) -> Value:
        return formulas.function(function)(state)

    for name, function in program.parameters.items():
        setup.parameters[name] = value_of(function)
    for name, counter in program.counters.items():
        setup.counter_starts[name] = value_of(counter.start)
    numbers = [formulas.function(program.team)(state, player) for player in range(setup.players)]
    setup.teams[:] = map(numbers.index, numbers)
    for name, kind in program.pieces.items():
        for state.player in range(setup.players):
            pieces = _pieces(Piece(state.player, name), value_of(kind.each), kind.each)
            things.put(state, "piece", ("player", state.player), pieces)
        things.put(state, "piece", BOX, _pieces(Piece(SHARED, name), value_of(kind.shared), kind.shared))
    state.player = 0
    for name, bag in program.bags.items():
        setup.bag_contents[name] = value_of(bag.holds)
        _check_size(state, name)
        things.put(state, bag.item.name, ("pile", name, None), setup.bag_contents[name])
        state.streams[name] = things.bag_stream(setup.seed, name)
        state.draws[name] = ()
    for name in program.dice:
        state.streams[name] = things.bag_stream(setup.seed, name)
        state.draws[name] = ()
    for square, tile in program.tileset.start.items():
        state.board.lay(tile, square, 0)


def _pieces(piece: Piece, number: int, function: tree.Function) -> tuple[Piece, ...]:
    if not 0 <= number <= limits.THINGS_OF_A_KIND:
        fault = f"there cannot be {number} of `{piece.kind}`: the limit is 0 to {limits.THINGS_OF_A_KIND:,}"
        raise Fault(Code.LIMIT, fault, span=function.body.span)
    return (piece,) * number


def _check_size(state: State, name: str) -> None:
    bags = state.setup.program.bags
    item = bags[name].item
    noun, limit = ("tiles", limits.DECK_TILES) if item.name == "tile" else ("tokens", limits.THINGS_OF_A_KIND)
    total = sum(len(contents) for bag, contents in state.setup.bag_contents.items() if bags[bag].item == item)
    if total > limit:
        fault = f"the bags hold {total:,} {noun}, which is more than the limit of {limit:,}"
        raise Fault(Code.LIMIT, fault, span=bags[name].holds.body.span)
