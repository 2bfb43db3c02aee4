"""Where tiles, tokens and pieces are, and moving them. Nothing is made or destroyed after set-up."""

from collections.abc import Callable, Iterable

from tilewright.engine import randomness
from tilewright.engine.faults import Fault
from tilewright.engine.numbers import in_range
from tilewright.engine.state import SORTS, Place, State, Value, Values
from tilewright.reading.catalogue import Code
from tilewright.reading.words import fold

Rank = Callable[[State, str], int]


def bag_of(state: State, place: Place) -> str | None:
    return place[1] if place[0] == "pile" and place[1] in state.setup.program.bags else None


def in_order(sort: str, things: Iterable[Value]) -> Values:
    return tuple(sorted(things, key=str.casefold) if sort == "tile" else sorted(things))


def put(state: State, sort: str, place: Place, things: Values) -> None:
    """Hands and rows keep the order of arrival; every other place is sorted."""
    if not things:
        return
    together = state.held[sort].get(place, ()) + things
    keeps_order = place[0] == "pile" and bag_of(state, place) is None
    state.held[sort][place] = together if keeps_order else in_order(sort, together)


def leave(state: State, sort: str, place: Place, things: Values) -> None:
    if things:
        state.held[sort][place] = things
    else:
        state.held[sort].pop(place, None)


def take_at(state: State, sort: str, place: Place, index: int) -> Value:
    things = state.held[sort][place]
    leave(state, sort, place, things[:index] + things[index + 1 :])
    return things[index]


def move_matching(state: State, sort: str, source: Place, target: Place, matches: Callable[[Value], bool]) -> None:
    things = state.held[sort].get(source, ())
    leave(state, sort, source, tuple(thing for thing in things if not matches(thing)))
    put(state, sort, target, tuple(filter(matches, things)))


def move_everything(state: State, source: Place, target: Place) -> None:
    for sort in SORTS:
        put(state, sort, target, state.held[sort].pop(source, ()))


def draw(state: State, sort: str, source: Place, rank: Rank | None) -> Value:
    """From a hand or row, the first thing; from a bag, one at random among those of the lowest rank."""
    bag = bag_of(state, source)
    if bag is None:
        return take_at(state, sort, source, 0)
    things = candidates = state.held[sort][source]
    if rank is not None:
        ranks = _ranks(state, things, rank)
        lowest = min(ranks.values())
        candidates = tuple(thing for thing in things if ranks[thing] == lowest)
    # A dictated draw moves the stream on too, so that a saved game goes on as it would have.
    state.streams[bag], index = randomness.below(state.streams[bag], len(candidates))
    thing = _dictated(state, bag, things, candidates) or candidates[index]
    state.draws[bag] += (thing,)
    return take_at(state, sort, source, things.index(thing))


def _ranks(state: State, things: Values, rank: Rank) -> dict[str, int]:
    """A bag's `order` is fixed before play, so it has a step budget of its own."""
    steps = state.steps
    state.steps = 0
    ranks = {thing: rank(state, thing) for thing in dict.fromkeys(things)}
    state.steps = steps
    return ranks


def roll(state: State, die: str) -> int:
    faces = tuple(map(str, state.setup.parameters[die]))
    if not faces:
        raise Fault(Code.INDEX_OUT_OF_RANGE, f"`{die}` cannot be rolled, since it lists no numbers")
    state.streams[die], index = randomness.below(state.streams[die], len(faces))
    face = _dictated(state, die, faces, faces) or faces[index]
    state.draws[die] += (face,)
    return int(face)


def stream_name(bag: str) -> str:
    return f"bag {fold(bag)}"


def bag_stream(seed: int, bag: str) -> int:
    return randomness.stream(seed, stream_name(bag))


def _dictated(state: State, bag: str, things: Values, candidates: Values) -> str | None:
    draws = state.setup.dictated_draws.get(bag, ())
    position = len(state.draws[bag])
    if position >= len(draws):
        return state.setup.dealer(state, bag, candidates) if state.setup.dealer else None
    thing, span = draws[position]
    if thing not in candidates:
        reason = "others must be drawn before it" if thing in things else "none is left in the bag"
        reason = "the die has no such face" if bag in state.setup.program.dice else reason
        raise Fault(Code.IMPOSSIBLE_DRAW, f"draw {position + 1} from `{bag}` cannot be `{thing}`: {reason}", span=span)
    return thing


def merge_features(state: State, older: int, newer: int) -> None:
    """What stood on the newer feature, and its counters, go to the older one."""
    for sort, places in state.held.items():
        if joining := places.pop(("feature", newer), ()):
            places["feature", older] = in_order(sort, places.get(("feature", older), ()) + joining)
    for name, indices in list(state.counters):
        kind = state.setup.program.counters[name]
        types = [index.name for index in kind.indices]
        if "feature" in types and indices[at := types.index("feature")] == newer:
            value = state.counters.pop((name, indices))
            start = state.setup.counter_starts[name]
            key = name, (*indices[:at], older, *indices[at + 1 :])
            if state.counters.get(key, start) == start:
                state.counters[key] = value
            elif value != start and kind.start.body.type.name == "number":
                state.counters[key] = in_range(state.counters[key] + value)
