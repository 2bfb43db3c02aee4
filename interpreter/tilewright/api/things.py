"""What lies on the table and in hands, as plain values. A `viewer` is a seat, or None for one who sees everything."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from tilewright.engine import state as engine
from tilewright.engine.hidden import is_hidden_from
from tilewright.engine.state import SHARED, Place, State, Value
from tilewright.engine.wording import notation
from tilewright.language import tree, types
from tilewright.language.program import Program
from tilewright.language.types import Type
from tilewright.language.walking import everything_in

# In order. What lies face down for the viewer is None.
Pile = tuple[str | None, ...]


@dataclass(frozen=True)
class Piece:
    """`on` is "feature", "square", "point", "player", "pile" or "box". `at` says which, as a move would write it."""

    kind: str
    player: int | None
    on: str
    at: str


@dataclass(frozen=True)
class Feature:
    """`name` is what a move calls it. `symbols` are those printed on it, and any tokens that lie there."""

    name: str
    terrain: str
    squares: tuple[tuple[int, int], ...]
    symbols: tuple[str, ...]
    pieces: tuple[Piece, ...]
    open_sides: int
    completed: bool


class CounterValues(dict[Any, Any]):
    """It lists the entries that have been set, and any other has the counter's starting value."""

    start: Any = None

    def __missing__(self, key: object) -> Any:
        return self.start


def pile(state: State, name: str, seat: int | None, viewer: int | None) -> Pile:
    place = ("pile", name, seat)
    item = state.setup.program.piles[name].item
    things = state.held[item.name].get(place, ())
    if _is_hidden(state, place, viewer):
        return (None,) * len(things)
    return tuple(notation(state, thing, item) for thing in things)


def _is_hidden(state: State, place: Place, viewer: int | None) -> bool:
    return viewer is not None and place[0] == "pile" and is_hidden_from(state, place, viewer)


def supply(state: State, seat: int) -> Counter[str]:
    """The player's own pieces by kind, another's as in `KIND:p2`, and tokens and tiles by name."""
    place = ("player", seat)
    pieces = state.held["piece"].get(place, ())
    names = [piece.kind if piece.owner == seat else notation(state, piece, types.PIECE) for piece in pieces]
    return Counter([*names, *state.held["symbol"].get(place, ()), *state.held["tile"].get(place, ())])


def bag_size(state: State, name: str) -> int:
    return len(state.held[state.setup.program.bags[name].item.name].get(("pile", name, None), ()))


def unseen(state: State, bag: str, viewer: int | None) -> Counter[str]:
    """What is in the bag, and what came from it and lies face down. The bag alone would give those away."""
    held = state.held[state.setup.program.bags[bag].item.name]
    from_the_bag = set(state.setup.bag_contents[bag])
    face_down = [thing for place in held if _is_hidden(state, place, viewer) for thing in held[place]]
    things = [*held.get(("pile", bag, None), ()), *(thing for thing in face_down if thing in from_the_bag)]
    return Counter(sorted(things))


def pieces(state: State, viewer: int | None) -> tuple[Piece, ...]:
    places = [place for place in state.held["piece"] if not _is_hidden(state, place, viewer)]
    found = [_piece(state, piece, place) for place in places for piece in state.held["piece"][place]]
    return tuple(sorted(found, key=lambda piece: (piece.player or 0, piece.kind, piece.on, piece.at)))


def _piece(state: State, piece: engine.Piece, place: Place) -> Piece:
    owner = None if piece.owner == SHARED else piece.owner + 1
    return Piece(piece.kind, owner, place[0], _place_name(state, place))


def _place_name(state: State, place: Place) -> str:
    match place:
        case ("pile", name, seat):
            return str(name) if seat is None else f"{name}:p{seat + 1}"
        case ("feature", number):
            return notation(state, state.board.feature_of[number], types.FEATURE)
        case (type_name, which):
            return notation(state, which, types.SIMPLE[type_name])
    return str(place[0])


def features(state: State) -> tuple[Feature, ...]:
    return tuple(_feature(state, number) for number in state.board.in_order(state.board.on_the_table()))


def _feature(state: State, number: int) -> Feature:
    feature = state.board.features[number]
    place = ("feature", number)
    return Feature(
        name=notation(state, number, types.FEATURE),
        terrain=feature.terrain,
        squares=tuple((square.x, square.y) for square in feature.squares),
        symbols=(*feature.printed, *state.held["symbol"].get(place, ())),
        pieces=tuple(_piece(state, piece, place) for piece in state.held["piece"].get(place, ())),
        open_sides=feature.open_sides,
        completed=feature.completed,
    )


def counters(state: State, viewer: int | None) -> dict[str, Any]:
    secret = {} if viewer is None else _set_in_secret(state.setup.program)
    return {name: _counter(state, name, viewer, secret.get(name)) for name in state.setup.program.counters}


def _set_in_secret(program: Program) -> dict[str, bool]:
    """The counters that a secret action may set, and for each whether a player only ever sets their own entry."""
    found: dict[str, bool] = {}
    routines = [action.routine for action in program.actions.values() if action.is_secret]
    for node in (node for routine in routines for node in everything_in(routine)):
        if isinstance(node, tree.SetCounter):
            indices = node.counter.indices
            is_own = bool(indices) and isinstance(indices[0], tree.Apply) and indices[0].key == "player"
            found[node.counter.name] = is_own and found.get(node.counter.name, True)
    return found


def _counter(state: State, name: str, viewer: int | None, shows_own_only: bool | None) -> Any:
    """`shows_own_only` is None for a counter that is no secret, and False for one that is wholly so."""
    kind = state.setup.program.counters[name]
    start = state.setup.counter_starts[name]
    type = kind.start.body.type
    if shows_own_only is False:
        return CounterValues() if kind.indices else None
    if not kind.indices:
        return _plain(state, state.counters.get((name, ()), start), type)
    entries = {indices: value for (each, indices), value in state.counters.items() if each == name}
    if kind.indices == (types.PLAYER,):
        entries = {(seat,): entries.get((seat,), start) for seat in range(state.setup.players)}
    values = CounterValues()
    values.start = None if shows_own_only else _plain(state, start, type)
    for indices, value in entries.items():
        if not shows_own_only or indices[0] == viewer:
            key = tuple(_plain(state, index, each) for index, each in zip(indices, kind.indices, strict=True))
            values[key if len(key) > 1 else key[0]] = _plain(state, value, type)
    return values


def _plain(state: State, value: Value, type: Type) -> Any:
    """A number or truth as itself, a player as their number, a list as a tuple, and the rest as a move writes it."""
    if value is None or type in (types.NUMBER, types.TRUTH, types.ROTATION):
        return value
    match type.name:
        case "player":
            return value + 1
        case "list":
            return tuple(_plain(state, item, type.item or types.NOTHING) for item in value)
        case "feature":
            return _place_name(state, ("feature", value))
        case "place" | "pile":
            return _place_name(state, value)
    return notation(state, value, type)
