"""Tiles, tokens and pieces, as a chain of nodes for each pile; and the counters that are kept for places."""

from tilewright.engine.randomness import GOLDEN_GAMMA
from tilewright.native.kernel.cells import cell_of, touch
from tilewright.native.kernel.chance import STREAM_DRAWS, STREAM_STATE, STREAM_WORDS, scaled
from tilewright.native.kernel.diary import keeps_diary, note_draw
from tilewright.native.kernel.lists import append, close_list, drop_repeats, gather, gather_list, holds
from tilewright.native.kernel.memory import (
    CLAIMING,
    COUNTERS,
    EMPTY_LIST,
    EVERY_BIT,
    FAULT,
    FEATURE_PLACE,
    FIXED_PLACE,
    FULL,
    KIND_BITS,
    LARGEST_INDEX,
    MOST_ENTRIES,
    OWNER_SHIFT,
    PIECES,
    QUEUE,
    SORTED,
    SQUARE_PLACE,
    STANDING,
    SYMBOLS,
    TAG_COUNT,
    TILES,
    GameMemory,
    inline,
    pile_of,
    pure,
)
from tilewright.native.kernel.search.steps import choose_draw
from tilewright.reading.limits import LARGEST_NUMBER, SMALLEST_NUMBER

_NO_THING = -1


def new_place(s: GameMemory, owner: int, manner: int) -> int:
    """`manner` is that of its pieces."""
    place = s.places_used
    if place >= LARGEST_INDEX:
        s.status = FULL
        return 0
    s.places_used += 1
    for pile in range(pile_of(place, TILES), pile_of(place + 1, TILES)):
        s.pile_head[pile] = 0
        s.pile_size[pile] = 0
        s.pile_manner[pile] = SORTED
        s.pile_owner[pile] = owner
    s.pile_manner[pile_of(place, PIECES)] = manner
    return place


@pure
def find_place(s: GameMemory, tagged: int) -> int:
    tag = tagged % TAG_COUNT
    value = tagged // TAG_COUNT
    if tag == FIXED_PLACE:
        return value
    if tag == FEATURE_PLACE:
        return s.segment_place[s.segment_root[value]]
    return s.cell_place[cell_of(s, value)] if tag == SQUARE_PLACE else s.cell_point_place[cell_of(s, value)]


def make_place(s: GameMemory, tagged: int) -> int:
    place = find_place(s, tagged)
    tag = tagged % TAG_COUNT
    if place:
        return place
    if tag == FEATURE_PLACE:
        feature = s.segment_root[tagged // TAG_COUNT]
        place = new_place(s, feature, CLAIMING)
        s.segment_place[feature] = place
        return place
    return _make_on_cell(s, tagged // TAG_COUNT, tag)


def _make_on_cell(s: GameMemory, square: int, tag: int) -> int:
    cell = touch(s, square)
    if not cell:
        return 0
    place = new_place(s, cell, STANDING if tag == SQUARE_PLACE else SORTED)
    if tag == SQUARE_PLACE:
        s.cell_place[cell] = place
    else:
        s.cell_point_place[cell] = place
    return place


def _stand(s: GameMemory, feature: int, segment: int) -> int:
    """A piece that is already on a part of the feature stays there. Others go as `Board.latest_segment` says."""
    if segment and s.segment_root[segment] == feature:
        return segment
    last = s.laid[s.laid_used - 1] if s.laid_used else 0
    newest = 0
    on_last = 0
    part = feature
    while part:
        newest = max(newest, part)
        if s.segment_cell[part] == last:
            on_last = max(on_last, part)
        part = s.segment_next[part]
    return on_last or newest


def put(s: GameMemory, pile: int, node: int) -> None:
    """Of pieces that are alike, the one on the newest segment comes first."""
    manner = s.pile_manner[pile]
    segment = 0
    if s.keeps_stands:
        if manner == CLAIMING:
            segment = _stand(s, s.pile_owner[pile], s.node_segment[node])
        s.node_segment[node] = segment
    value = s.node_value[node]
    previous = 0
    following = s.pile_head[pile]
    if not following and manner == CLAIMING:
        s.claimed[s.claimed_used] = s.pile_owner[pile]
        s.claimed_used += 1
    if not following and manner == STANDING:
        s.stood[s.stood_used] = s.pile_owner[pile]
        s.stood_used += 1
    while following and (manner == QUEUE or s.node_value[following] < value):
        previous = following
        following = s.node_next[following]
    while segment and following and s.node_value[following] == value and s.node_segment[following] > segment:
        previous = following
        following = s.node_next[following]
    s.node_next[node] = following
    if previous:
        s.node_next[previous] = node
    else:
        s.pile_head[pile] = node
    s.pile_size[pile] += 1


def _note_emptied(s: GameMemory, pile: int) -> None:
    index = 0
    if s.pile_manner[pile] == CLAIMING:
        while s.claimed[index] != s.pile_owner[pile]:
            index += 1
        s.claimed_used -= 1
        s.claimed[index] = s.claimed[s.claimed_used]
    else:
        while s.stood[index] != s.pile_owner[pile]:
            index += 1
        s.stood_used -= 1
        s.stood[index] = s.stood[s.stood_used]


@inline
def _unlink(s: GameMemory, pile: int, previous: int, node: int) -> int:
    if previous:
        s.node_next[previous] = s.node_next[node]
    else:
        s.pile_head[pile] = s.node_next[node]
    s.pile_size[pile] -= 1
    if not s.pile_head[pile] and s.pile_manner[pile] >= CLAIMING:
        _note_emptied(s, pile)
    return node


def take(s: GameMemory, pile: int, value: int, mask: int) -> int:
    """The first node that has this value, in the bits of the mask."""
    previous = 0
    node = s.pile_head[pile]
    while node and s.node_value[node] & mask != value:
        previous = node
        node = s.node_next[node]
    if not node:
        s.status = FAULT
        return 0
    return _unlink(s, pile, previous, node)


def take_at(s: GameMemory, pile: int, position: int) -> int:
    previous = 0
    node = s.pile_head[pile]
    for _ in range(position):
        previous = node
        node = s.node_next[node]
    return _unlink(s, pile, previous, node)


def move_piece(s: GameMemory, source: int, start: int, target: int, end: int, value: int, mask: int) -> None:
    """From the segment `start` to the segment `end`. Either may be 0, where the pile is all that is given."""
    position = 0
    node = s.pile_head[source]
    while node and (s.node_value[node] & mask != value or (start and s.node_segment[node] != start)):
        position += 1
        node = s.node_next[node]
    if not node:
        s.status = FAULT
        return
    take_at(s, source, position)
    s.node_segment[node] = end
    put(s, target, node)


def move_one(s: GameMemory, source: int, target: int, value: int, mask: int) -> None:
    node = take(s, source, value, mask)
    if node:
        put(s, target, node)


@inline
def _put_gathered(s: GameMemory, mark: int, target: int) -> None:
    for index in range(mark, s.building_top):
        put(s, target, s.building[index])
    s.building_top = mark


def move_every(s: GameMemory, source: int, target: int, wanted: int, mask: int) -> None:
    """With a mask of 0, everything."""
    mark = s.building_top
    previous = 0
    node = s.pile_head[source]
    while node:
        following = s.node_next[node]
        if not mask or holds(s, wanted, s.heap[wanted], s.node_value[node] & mask):
            gather(s, _unlink(s, source, previous, node))
        else:
            previous = node
        node = following
    _put_gathered(s, mark, target)


@inline
def move_everything(s: GameMemory, source: int, target: int) -> None:
    first = pile_of(source, TILES)
    if s.pile_head[first + TILES] | s.pile_head[first + SYMBOLS] | s.pile_head[first + PIECES]:
        move_all_sorts(s, source, target)


def move_all_sorts(s: GameMemory, source: int, target: int) -> None:
    for sort in range(TILES, PIECES + 1):
        move_every(s, pile_of(source, sort), pile_of(target, sort), EMPTY_LIST, 0)


@inline
def _next_below(s: GameMemory, stream: int, bound: int) -> int:
    at = s.streams_at + STREAM_WORDS * stream
    s.slots[at + STREAM_STATE] += GOLDEN_GAMMA
    s.slots[at + STREAM_DRAWS] += 1
    return scaled(s.slots[at + STREAM_STATE], bound)


@inline
def _dictated(s: GameMemory, stream: int) -> int:
    """Where in the heap the record's value for the latest draw is, or 0."""
    script = s.stream_script[stream]
    made = s.slots[s.streams_at + STREAM_WORDS * stream + STREAM_DRAWS]
    return script + made if made <= s.heap[script] and s.is_real else 0


def _draw_ranked(s: GameMemory, pile: int, stream: int) -> int:
    """From a bag with an `order`: one of those of the lowest rank."""
    ranks = s.stream_ranks[stream] + 1
    lowest = LARGEST_NUMBER
    count = 0
    node = s.pile_head[pile]
    while node:
        rank = s.heap[ranks + s.node_value[node]]
        if rank < lowest:
            lowest = rank
            count = 0
        count += rank == lowest
        node = s.node_next[node]
    left = _next_below(s, stream, count)
    node = s.pile_head[pile]
    while s.heap[ranks + s.node_value[node]] != lowest or left:
        left -= s.heap[ranks + s.node_value[node]] == lowest
        node = s.node_next[node]
    value = s.heap[_dictated(s, stream)] if _dictated(s, stream) else s.node_value[node]
    return take(s, pile, value if s.heap[ranks + value] == lowest else _NO_THING, EVERY_BIT)


def _draw_chosen(s: GameMemory, pile: int, stream: int) -> int:
    """A search picks among those of the lowest rank."""
    ranks = s.stream_ranks[stream]
    mark = s.building_top
    lowest = LARGEST_NUMBER
    node = s.pile_head[pile]
    while node:
        rank = ranks and s.heap[ranks + 1 + s.node_value[node]]
        if rank < lowest:
            lowest = rank
            s.building_top = mark
        if rank == lowest:
            gather(s, s.node_value[node])
        node = s.node_next[node]
    _next_below(s, stream, 1)
    return take(s, pile, choose_draw(s, stream, mark), EVERY_BIT)


def draw(s: GameMemory, number: int, source: int, target: int, stream: int) -> None:
    """A stream below 0 is a hand or row, which gives its first."""
    mark = s.building_top
    for _ in range(min(number, s.pile_size[source])):
        if stream < 0:
            node = take_at(s, source, 0)
        elif s.search:
            node = _draw_chosen(s, source, stream)
        elif s.stream_ranks[stream]:
            node = _draw_ranked(s, source, stream)
        else:
            position = _next_below(s, stream, s.pile_size[source])
            dictated = _dictated(s, stream)
            node = take(s, source, s.heap[dictated], EVERY_BIT) if dictated else take_at(s, source, position)
        if not node:
            break
        if stream >= 0 and keeps_diary(s):
            note_draw(s, source, target, stream, s.node_value[node])
        gather(s, node)
    _put_gathered(s, mark, target)


def roll(s: GameMemory, stream: int, faces: int) -> int:
    if not s.heap[faces]:
        s.status = FAULT
        return 0
    face = s.heap[faces + 1 + _next_below(s, stream, s.heap[faces])]
    face = s.heap[_dictated(s, stream)] if _dictated(s, stream) else face
    if s.search:
        mark = s.building_top
        gather_list(s, faces)
        face = choose_draw(s, stream, mark)
    if not holds(s, faces, s.heap[faces], face):
        s.status = FAULT
    return face


@inline
def gather_pile(s: GameMemory, pile: int, mask: int) -> None:
    node = s.pile_head[pile]
    while node:
        gather(s, s.node_value[node] & mask)
        node = s.node_next[node]


def different_things(s: GameMemory, pile: int, mask: int) -> int:
    length = 0
    node = s.pile_head[pile]
    while node:
        length = append(s, length, s.node_value[node] & mask)
        node = s.node_next[node]
    items = close_list(s, length)
    return drop_repeats(s, items) if length > 1 else items


@inline
def owner_bits(s: GameMemory, pile: int) -> int:
    """A bit for each seat that has a piece there."""
    bits = 0
    node = s.pile_head[pile]
    while node:
        bits |= 1 << (s.node_value[node] >> OWNER_SHIFT)
        node = s.node_next[node]
    return bits >> 1  # the lowest is for pieces that nobody owns


def squares_with(s: GameMemory, kind: int) -> int:
    """In no order."""
    length = 0
    for index in range(s.stood_used):
        node = s.pile_head[pile_of(s.cell_place[s.stood[index]], PIECES)]
        while node and s.node_value[node] & KIND_BITS != kind:
            node = s.node_next[node]
        if node:
            length = append(s, length, s.cell_square[s.stood[index]])
    return close_list(s, length)


@inline
def _entry(s: GameMemory, place: int, counter: int, key: int) -> int:
    entry = s.pile_head[pile_of(place, COUNTERS)]
    while entry and (s.entry_counter[entry] != counter or s.entry_key[entry] != key):
        entry = s.entry_next[entry]
    return entry


@pure
def read_counter(s: GameMemory, place: int, counter: int, key: int) -> int:
    entry = _entry(s, place, counter, key)
    return s.entry_value[entry] if entry else s.counter_start[counter]


def write_counter(s: GameMemory, place: int, counter: int, key: int, value: int) -> None:
    entry = _entry(s, place, counter, key)
    if not place or (not entry and s.entries_used == MOST_ENTRIES):
        s.status = FULL
        return
    if not entry:
        entry = s.entries_used
        s.entries_used += 1
        s.entry_counter[entry] = counter
        s.entry_key[entry] = key
        s.entry_next[entry] = s.pile_head[pile_of(place, COUNTERS)]
        s.pile_head[pile_of(place, COUNTERS)] = entry
    s.entry_value[entry] = value


def merge_places(s: GameMemory, older: int, newer: int) -> None:
    """Of two features, of which the newer has a place."""
    source = s.segment_place[newer]
    target = make_place(s, TAG_COUNT * older + FEATURE_PLACE)
    if not target:
        return
    move_everything(s, source, target)
    entry = s.pile_head[pile_of(source, COUNTERS)]
    while entry:
        counter = s.entry_counter[entry]
        key = s.entry_key[entry]
        value = s.entry_value[entry]
        kept = read_counter(s, target, counter, key)
        start = s.counter_start[counter]
        if kept == start:
            write_counter(s, target, counter, key, value)
        elif value != start and s.counter_adds[counter]:
            write_counter(s, target, counter, key, kept + value)
            if kept + value > LARGEST_NUMBER or kept + value < SMALLEST_NUMBER:
                s.status = FAULT
        entry = s.entry_next[entry]
