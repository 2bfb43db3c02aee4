"""What one player can know of a state."""

from dataclasses import replace

from tilewright.engine import randomness, things
from tilewright.engine.state import Place, State


def view(state: State, player: int, seed: int) -> State:
    """A copy with all that the player cannot see dealt anew. It depends only on what they see, and on `seed`."""
    seen = state.copy()
    seen.setup = replace(state.setup, seed=seed, dictated_draws={}, dealer=None)
    seen.at_last_line = None
    seen.skipped = ()
    seen.fired = {}
    seen.draws = dict.fromkeys(state.draws, ())
    seen.streams = {bag: things.bag_stream(seed, bag) for bag in state.streams}
    for sort in ("tile", "symbol"):
        _deal_anew(seen, sort, [place for place in _piles(seen, sort) if is_hidden_from(seen, place, player)], seed)
    return seen


def is_hidden_from(state: State, place: Place, player: int | None) -> bool:
    pile = state.setup.program.piles.get(place[1])
    return pile is not None and (pile.seen_by == "nobody" or (pile.seen_by == "owner" and place[2] != player))


def _piles(state: State, sort: str) -> list[Place]:
    return sorted((place for place in state.held[sort] if place[0] == "pile"), key=str)


def _deal_anew(state: State, sort: str, places: list[Place], seed: int) -> None:
    """Each unseen thing goes back to the first bag that started with its like, and another comes out."""
    held = state.held[sort]
    bags = state.setup.program.bags
    contents = {bag: set(start) for bag, start in state.setup.bag_contents.items() if bags[bag].item.name == sort}
    homes = {
        place: [next((bag for bag in contents if t in contents[bag]), None) for t in held[place]] for place in places
    }
    pools = {bag: list(held.get(("pile", bag, None), ())) for bag in (*contents, None)}
    for place in places:
        for thing, home in zip(held[place], homes[place], strict=True):
            pools[home].append(thing)
    pools = {bag: list(things.in_order(sort, pool)) for bag, pool in pools.items()}
    stream = randomness.stream(seed, f"view {sort}")
    for place in places:
        dealt = []
        for home in homes[place]:
            stream, index = randomness.below(stream, len(pools[home]))
            dealt.append(pools[home].pop(index))
        held[place] = tuple(dealt)
    for bag in contents:
        things.leave(state, sort, ("pile", bag, None), tuple(pools[bag]))
