"""One player's view of a game, as engine/hidden.py makes it."""

from tilewright.native.kernel.chance import below, fresh_seed, seed_streams
from tilewright.native.kernel.lists import gather
from tilewright.native.kernel.memory import GameMemory
from tilewright.native.kernel.things import put, take_at

# A thing that has been taken away is noted as the pile that it came from, above the pile of its bag.
_PILE_BITS = 20


def hide(s: GameMemory, player: int) -> None:
    """Deals anew all that the player cannot see."""
    seed_streams(s, fresh_seed(s))
    mark = s.building_top
    for index in range(s.hidden_used):
        pile = s.hidden_pile[index]
        homes = s.hidden_homes[index]
        while s.hidden_seer[index] != player and s.pile_head[pile]:
            node = take_at(s, pile, 0)
            home = s.heap[homes + 1 + s.node_value[node]]
            put(s, home, node)
            gather(s, pile << _PILE_BITS | home)
    for index in range(mark, s.building_top):
        pile = s.building[index] >> _PILE_BITS
        home = s.building[index] & (1 << _PILE_BITS) - 1
        put(s, pile, take_at(s, home, below(s, s.pile_size[home])))
    s.building_top = mark
