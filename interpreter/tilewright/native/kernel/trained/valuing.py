"""What a position between turns is worth to a player. mind.py explains the sum."""

from tilewright.native.kernel.chance import mixed
from tilewright.native.kernel.flow import end_now
from tilewright.native.kernel.memory import (
    ASK_FIRST,
    ASK_NEXT,
    ASK_OVER,
    FAULT,
    HALTED,
    KIND_BITS,
    OVER,
    PIECES,
    RUNNING,
    GameMemory,
    inline,
)
from tilewright.native.kernel.things import owner_bits
from tilewright.native.kernel.tiers import style_points
from tilewright.native.kernel.trained.describing import (
    describe_feature,
    describe_player,
    describe_square,
    feature_key,
    note_holdings,
    square_key,
    stirred,
)
from tilewright.native.kernel.trained.mind import (
    BEST_RIVAL,
    EDGES,
    HIGHEST,
    LESSON_SIZE,
    LOWEST,
    OUTPUTS,
    OWN_EDGE,
    PLAYER_NETWORK,
    POINT,
    REMEMBERED_THINGS,
    TERMS,
    THING_ANCHOR,
    THING_INPUTS,
    THING_NETWORK,
    THING_POSITION,
    WORST_RIVAL,
)
from tilewright.native.kernel.trained.surroundings import clear_marks, mark_open_squares

FAILED = -(1 << 50)


def _record_thing(s: GameMemory, network: int, anchor: int) -> None:
    """If the lesson is full, Python sees that by its length."""
    mind = s.mind
    row = mind.lesson_used
    mind.lesson_used += mind.lesson_width
    if mind.lesson_used <= LESSON_SIZE:
        mind.lesson[row + THING_POSITION] = mind.positions_used
        mind.lesson[row + THING_NETWORK] = network
        mind.lesson[row + THING_ANCHOR] = anchor
        for index in range(mind.network_inputs[network]):
            mind.lesson[row + THING_INPUTS + index] = mind.inputs[index]


def _run_network(s: GameMemory, network: int, thing: int, anchor: int, at: int) -> None:
    """On the thing that has just been described. Its outputs go to that place in `outputs`."""
    mind = s.mind
    s.steps = 0
    s.write_inputs(network, thing, anchor)
    if mind.is_recording:
        _record_thing(s, network, anchor)
    mind.evaluate(mind.network_start[network], mind.network_inputs[network], at)


@inline
def _add_outputs(s: GameMemory, at: int, anchor: int) -> None:
    mind = s.mind
    seat = anchor
    for later in range(s.players):
        mind.outlook[seat] += mind.outputs[at + later]
        mind.outlook[EDGES + seat] += mind.outputs[at + EDGES + later]
        seat = seat + 1 if seat + 1 < s.players else 0


@inline
def _is_new(s: GameMemory, key: int) -> int:
    """Whether its outputs must be worked out. They are then taken to be remembered."""
    mind = s.mind
    is_new = mind.thing_key[key & REMEMBERED_THINGS - 1] != key or mind.is_recording
    mind.thing_key[key & REMEMBERED_THINGS - 1] = key
    return is_new


@inline
def _place_of(key: int) -> int:
    """Where its outputs are kept. The first place is for things that are not remembered."""
    return OUTPUTS * (1 + (key & REMEMBERED_THINGS - 1))


def _add_feature(s: GameMemory, index: int) -> None:
    """Once for each owner."""
    mind = s.mind
    feature = s.claimed[index]
    shared_key = feature_key(s, index)
    anchors = owner_bits(s, 4 * s.segment_place[feature] + PIECES) or 1 << mind.mover
    for anchor in range(s.players):
        if anchors >> anchor & 1:
            key = mixed(stirred(stirred(shared_key, anchor), mind.held_key[anchor]))
            if _is_new(s, key):
                describe_feature(s, index, anchor)
                network = mind.terrain_network[s.segment_terrain[feature]]
                _run_network(s, network, feature, anchor, _place_of(key))
            _add_outputs(s, _place_of(key), anchor)


def _add_standing_pieces(s: GameMemory, cell: int) -> None:
    mind = s.mind
    shared_key = square_key(s, cell)
    node = s.pile_head[4 * s.cell_place[cell] + PIECES]
    while node:
        piece = s.node_value[node]
        anchor = (piece >> 8) - 1 if piece >> 8 else mind.mover
        network = mind.kind_network[piece & KIND_BITS]
        key = mixed(stirred(shared_key, piece))
        if network:
            if _is_new(s, key):
                describe_square(s, cell, anchor)
                _run_network(s, network, s.cell_square[cell], anchor, _place_of(key))
            _add_outputs(s, _place_of(key), anchor)
        node = s.node_next[node]


def _add_prospects(s: GameMemory) -> None:
    mind = s.mind
    note_holdings(s)
    mind.features_covered = mark_open_squares(s)
    for index in range(mind.features_covered):
        _add_feature(s, index)
    for index in range(s.stood_used):
        _add_standing_pieces(s, s.stood[index])
    clear_marks(s, mind.features_covered)
    for seat in range(s.players):
        describe_player(s, seat)
        _run_network(s, PLAYER_NETWORK, seat, seat, 0)
        _add_outputs(s, 0, seat)


def look_ahead(s: GameMemory) -> int:
    """Fills `outlook`, for a game that is between turns or over.

    It ends the game, and says whether there was more to play.
    """
    mind = s.mind
    for index in range(OUTPUTS):
        mind.outlook[index] = 0
    goes_on = 0
    if s.status == HALTED:
        s.status = RUNNING
        goes_on = not (s.turn and s.ask(ASK_OVER, s.active))
        if goes_on and not s.status:
            mind.mover = s.ask(ASK_NEXT if s.turn else ASK_FIRST, s.active)
        if goes_on and not s.status:
            _add_prospects(s)
    if s.status < FAULT:
        end_now(s)
    for seat in range(s.players):
        mind.outlook[seat] += POINT * s.score[seat]
    return goes_on


def utility_of(s: GameMemory, player: int) -> int:
    """How good `outlook` is for the player. Its weights were fitted to the rulebook's `winners`."""
    mind = s.mind
    weights = TERMS * player
    own = mind.outlook[player]
    best_rival = mind.outlook[player + 1 if player + 1 < s.players else 0]
    worst_rival = best_rival
    total = mind.utility_weight[weights + OWN_EDGE] * mind.outlook[EDGES + player]
    for seat in range(s.players):
        total += mind.utility_weight[weights + seat] * mind.outlook[seat]
        if seat != player:
            best_rival = max(best_rival, mind.outlook[seat])
            worst_rival = min(worst_rival, mind.outlook[seat])
    total += mind.utility_weight[weights + BEST_RIVAL] * best_rival
    total += mind.utility_weight[weights + WORST_RIVAL] * worst_rival
    total += mind.utility_weight[weights + LOWEST] * min(own, worst_rival)
    total += mind.utility_weight[weights + HIGHEST] * max(own, best_rival)
    return total >> 8


def worth_to(s: GameMemory, player: int) -> int:
    """It ends this game. Where it would have ended anyway, the result is no guess, so it counts for more."""
    if s.status >= FAULT:
        return FAILED
    liking = POINT * style_points(s, player) if s.status == HALTED else 0
    goes_on = look_ahead(s)
    if s.status != OVER:
        return FAILED
    if goes_on:
        return utility_of(s, player) + liking
    if not s.winners >> player & 1:
        return utility_of(s, player) - s.mind.win_bonus
    is_shared = s.winners != 1 << player
    return utility_of(s, player) + (0 if is_shared else s.mind.win_bonus)
