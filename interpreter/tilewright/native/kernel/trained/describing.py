"""Describing one thing of a position, in the fields of `Mind`.

Most things are the same in all the positions that one decision can lead to. So each sort has two steps: a quick *key*,
which changes whenever the description would, and the full description, which is made only for a key that is new.
"""

from tilewright.native.kernel.chance import mixed
from tilewright.native.kernel.features import borders_of, size_of
from tilewright.native.kernel.flow import answer_idly, copy_game, run
from tilewright.native.kernel.memory import (
    COUNTERS,
    FAULT,
    FIRST_PILE,
    FIRST_PLAYER,
    KIND_BITS,
    PIECES,
    SUPPOSING,
    SYMBOLS,
    TILES,
    WAITING,
    GameMemory,
    inline,
)
from tilewright.native.kernel.things import owner_bits
from tilewright.native.kernel.trained.mind import MARKS, MOST_KINDS, MOST_SYMBOLS, WHOLE
from tilewright.native.kernel.trained.surroundings import tile_fits_cell, unseen_fits

_STIR = 0x100000001B3


@inline
def stirred(key: int, value: int) -> int:
    return (key + value + 1) * _STIR


@inline
def pile_key(s: GameMemory, pile: int, key: int) -> int:
    node = s.pile_head[pile]
    while node:
        key = stirred(key, s.node_value[node])
        node = s.node_next[node]
    return stirred(key, -1)


@inline
def _place_key(s: GameMemory, place: int, key: int) -> int:
    key = pile_key(s, 4 * place + SYMBOLS, pile_key(s, 4 * place + PIECES, key))
    entry = s.pile_head[4 * place + COUNTERS]
    while entry:
        key = stirred(key, s.entry_value[entry])
        entry = s.entry_next[entry]
    return key


def note_holdings(s: GameMemory) -> None:
    """What the descriptions of all things share."""
    mind = s.mind
    mind.clock_key = stirred(stirred(mind.era, s.turn), mind.mover)
    for seat in range(s.players):
        held = 0
        node = s.pile_head[4 * (FIRST_PLAYER + seat) + SYMBOLS]
        while node:
            held |= 1 << min(s.node_value[node], MOST_SYMBOLS)
            node = s.node_next[node]
        mind.held_symbols[seat] = held
        mind.held_key[seat] = stirred(held, s.pile_size[4 * (FIRST_PLAYER + seat) + PIECES])


def _tally_things(s: GameMemory, place: int, anchor: int) -> None:
    """Its tokens, and its pieces."""
    mind = s.mind
    for symbol in range(MOST_SYMBOLS):
        mind.symbol_tally[symbol] = 0
    for kind in range(MOST_KINDS):
        mind.kind_tally[kind] = 0
    node = s.pile_head[4 * place + SYMBOLS]
    while node:
        mind.symbol_tally[min(s.node_value[node], MOST_SYMBOLS - 1)] += 1
        node = s.node_next[node]
    mind.rival_pieces = 0
    last_owner = -1
    in_a_row = 0
    node = s.pile_head[4 * place + PIECES]
    while node:
        owner = (s.node_value[node] >> 8) - 1
        in_a_row = in_a_row + 1 if owner == last_owner else 1
        last_owner = owner
        if owner == anchor or owner < 0:
            mind.kind_tally[min(s.node_value[node] & KIND_BITS, MOST_KINDS - 1)] += 1
        else:
            mind.rival_pieces = max(mind.rival_pieces, in_a_row)
        node = s.node_next[node]


def describe_player(s: GameMemory, seat: int) -> None:
    _tally_things(s, FIRST_PLAYER + seat, seat)


def _count_held_fits(s: GameMemory, cell: int) -> int:
    """Of the tiles in hands and rows that the viewer can see."""
    total = 0
    for place in range(FIRST_PILE + s.bags_used, s.mind.last_pile):
        pile = 4 * place + TILES
        node = s.pile_head[pile]
        for index in range(s.hidden_used if node else 0):
            if s.hidden_pile[index] == pile and s.hidden_seer[index] != s.mind.viewer:
                node = 0
        while node:
            total += tile_fits_cell(s, s.node_value[node], cell)
            node = s.node_next[node]
    return total


def _note_neighbours(s: GameMemory, marks: int, anchor: int, terrain: int) -> None:
    """The claimed features with those marks. Unless it is negative, only those of that terrain count."""
    mind = s.mind
    mind.friends_beside = 0
    mind.rivals_beside = 0
    mind.rival_size_beside = 0
    index = 0
    while marks >> index:
        other = s.claimed[index]
        if marks >> index & 1 and (terrain < 0 or s.segment_terrain[other] == terrain):
            pile = 4 * s.segment_place[other] + PIECES
            if owner_bits(s, pile) >> anchor & 1:
                mind.friends_beside += s.pile_size[pile]
            else:
                mind.rivals_beside += s.pile_size[pile]
                mind.rival_size_beside += size_of(s, other)
        index += 1


@inline
def _share(s: GameMemory, tiles: int) -> int:
    return WHOLE * tiles // max(1, s.mind.unseen_total)


def square_key(s: GameMemory, cell: int) -> int:
    """It describes the square as well, which costs no more."""
    mind = s.mind
    mind.least_fits = unseen_fits(s, cell)
    mind.mean_fits = _share(s, mind.least_fits)
    mind.held_fits = _count_held_fits(s, cell)
    key = stirred(stirred(mind.clock_key, cell), s.cell_care[cell])
    key = stirred(stirred(key, s.cell_want[cell]), mind.held_fits)
    return _place_key(s, s.cell_place[cell], stirred(key, mind.marks[cell & MARKS - 1]))


def describe_square(s: GameMemory, cell: int, anchor: int) -> None:
    _tally_things(s, s.cell_place[cell], anchor)
    _note_neighbours(s, s.mind.marks[cell & MARKS - 1], anchor, -1)


def _borders_key(s: GameMemory, feature: int) -> int:
    key = 0
    segment = feature
    while segment:
        bits = s.shape_borders[s.segment_shape[segment]]
        other = s.cell_first[s.segment_cell[segment]]
        while bits:
            if bits & 1:
                key = stirred(stirred(key, s.segment_root[other]), s.segment_open[s.segment_root[other]])
            bits >>= 1
            other += 1
        segment = s.segment_next[segment]
    return key


def feature_key(s: GameMemory, index: int) -> int:
    """Of the claimed feature with that index."""
    mind = s.mind
    feature = s.claimed[index]
    key = stirred(stirred(mind.clock_key, feature), s.segment_last[feature])
    key = stirred(key, s.segment_shape[s.segment_last[feature]])
    segment = feature if s.lifts_tiles else 0  # a feature that only grows is told well enough by its ends
    while segment:
        key = stirred(key, s.segment_shape[segment])
        segment = s.segment_next[segment]
    for at in range(mind.first_open[index], mind.first_open[index + 1]):
        cell = mind.open_cells[at]
        key = stirred(key, (s.cell_care[cell] << 32) + s.cell_want[cell])
        key = stirred(key, mind.marks[cell & MARKS - 1] + s.pile_size[4 * s.cell_place[cell] + PIECES])
    if mind.terrain_has_borders[s.segment_terrain[feature]]:
        key = stirred(key, _borders_key(s, feature))
    return mixed(_place_key(s, s.segment_place[feature], stirred(key, s.segment_open[feature])))


def _note_open_squares(s: GameMemory, index: int, anchor: int) -> None:
    mind = s.mind
    terrain = s.segment_terrain[s.claimed[index]]
    kin = 0
    for other in range(mind.features_covered):
        kin |= (other != index and s.segment_terrain[s.claimed[other]] == terrain) << other
    mind.open_squares = mind.first_open[index + 1] - mind.first_open[index]
    mind.least_fits = mind.unseen_total
    mind.held_fits = 0
    mind.pieces_beside = 0
    meeting = 0
    neighbours = 0
    total = 0
    for at in range(mind.first_open[index], mind.first_open[index + 1]):
        cell = mind.open_cells[at]
        fits = unseen_fits(s, cell)
        total += fits
        mind.least_fits = min(mind.least_fits, fits)
        mind.held_fits += _count_held_fits(s, cell)
        mind.pieces_beside += s.pile_size[4 * s.cell_place[cell] + PIECES]
        if fits and mind.marks[cell & MARKS - 1] & kin:
            neighbours |= mind.marks[cell & MARKS - 1] & kin
            meeting += fits
    mind.mean_fits = _share(s, total) // max(1, mind.open_squares)
    mind.meeting_fits = _share(s, meeting)
    _note_neighbours(s, neighbours, anchor, terrain)


def _note_borders(s: GameMemory, feature: int) -> None:
    mind = s.mind
    mind.completed_borders = 0
    mind.closing_borders = 0
    mind.open_borders = 0
    top = s.heap_top
    borders = borders_of(s, feature)
    for at in range(borders + 1, borders + 1 + s.heap[borders]):
        other = s.heap[at]
        if s.segment_completed[other]:
            mind.completed_borders += 1
        elif s.segment_open[other] == 1:
            mind.closing_borders += 1
        else:
            mind.open_borders += 1
    s.heap_top = top


def _note_symbols(s: GameMemory, feature: int, anchor: int) -> None:
    """Adds those printed in it to the tally, and counts the kinds of token that it lacks and players hold."""
    mind = s.mind
    segment = feature
    while segment:
        symbols = s.shape_symbols[s.segment_shape[segment]]
        for at in range(symbols + 1, symbols + 1 + s.heap[symbols]):
            mind.symbol_tally[min(s.heap[at], MOST_SYMBOLS - 1)] += 1
        segment = s.segment_next[segment]
    rivals_hold = 0
    for seat in range(s.players):
        rivals_hold |= 0 if seat == anchor else mind.held_symbols[seat]
    mind.own_missing = 0
    mind.rival_missing = 0
    for symbol in range(mind.symbols_known):
        if not mind.symbol_tally[symbol]:
            mind.own_missing += mind.held_symbols[anchor] >> symbol & 1
            mind.rival_missing += rivals_hold >> symbol & 1


def _payout(s: GameMemory, feature: int, anchor: int) -> int:
    """What the rules for a completed feature would pay the anchor now."""
    trial = s.spare
    copy_game(trial, s)
    trial.segment_completed[feature] = 1
    trial.stage = SUPPOSING
    trial.halt_turn = trial.turn
    s.mind.supposed = feature
    run(trial, 0)
    while trial.status == WAITING:
        answer_idly(trial)
    return 0 if trial.status >= FAULT else trial.score[anchor] - s.score[anchor]


def describe_feature(s: GameMemory, index: int, anchor: int) -> None:
    mind = s.mind
    feature = s.claimed[index]
    terrain = s.segment_terrain[feature]
    _tally_things(s, s.segment_place[feature], anchor)
    _note_symbols(s, feature, anchor)
    _note_open_squares(s, index, anchor)
    if mind.terrain_has_borders[terrain]:
        _note_borders(s, feature)
    if mind.terrain_has_payout[terrain]:
        mind.payout = _payout(s, feature, anchor)
