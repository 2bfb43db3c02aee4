"""Lists on the heap. One is gathered on the `building` stack first, since working out its items may make others."""

from tilewright.native.kernel.chance import mixed
from tilewright.native.kernel.memory import EMPTY_LIST, FULL, HEAP_SIZE, SCRATCH_SIZE, GameMemory, inline, pure

_LONGEST_TO_COMPARE = 4096
_LONGEST_TO_INSERT = 16
_GAP_RATIO = 3  # Knuth's gaps for Shell's sort: 1, 4, 13, 40...


@inline
def gather(s: GameMemory, value: int) -> None:
    """Past the end it wraps round, which `finish_list` then refuses."""
    s.building[s.building_top % SCRATCH_SIZE] = value
    s.building_top += 1


@inline
def finish_here(s: GameMemory, mark: int) -> int:
    start = s.heap_top
    length = s.building_top - mark
    if s.building_top > SCRATCH_SIZE or start + length >= HEAP_SIZE:
        s.status = FULL
        start = EMPTY_LIST
        length = 0
    else:
        s.heap_top = start + 1 + length
    s.heap[start] = length
    for index in range(length):
        s.heap[start + 1 + index] = s.building[mark + index]
    s.building_top = mark
    return start


def finish_list(s: GameMemory, mark: int) -> int:
    return finish_here(s, mark)


@inline
def append(s: GameMemory, length: int, value: int) -> int:
    """Adds to a list of that length, and gives its new one. While no other list is made, this is quicker than `gather`.

    The list is written in place at the top of the heap, and `close_list` ends it.
    """
    s.heap[min(s.heap_top + 1 + length, HEAP_SIZE - 1)] = value
    return length + 1


@inline
def close_list(s: GameMemory, length: int) -> int:
    start = s.heap_top
    if start + length >= HEAP_SIZE:
        s.status = FULL
        return EMPTY_LIST
    s.heap[start] = length
    s.heap_top = start + 1 + length
    return start


def gather_list(s: GameMemory, items: int) -> None:
    for index in range(s.heap[items]):
        gather(s, s.heap[items + 1 + index])


def sort_by_keys(s: GameMemory, items: int) -> None:
    """Shell's sort, by `sort_keys`."""
    length = s.heap[items]
    gap = 1
    while gap * _GAP_RATIO * _GAP_RATIO < length:
        gap = _GAP_RATIO * gap + 1
    while gap:
        for index in range(gap, length):
            key = s.sort_keys[index]
            value = s.heap[items + 1 + index]
            at = index
            while at >= gap and s.sort_keys[at - gap] > key:
                s.sort_keys[at] = s.sort_keys[at - gap]
                s.heap[items + 1 + at] = s.heap[items + 1 + at - gap]
                at -= gap
            s.sort_keys[at] = key
            s.heap[items + 1 + at] = value
        gap //= _GAP_RATIO


@inline
def _sort_few(s: GameMemory, items: int) -> None:
    """An insertion sort, which needs no keys."""
    first = items + 1
    for index in range(first + 1, first + s.heap[items]):
        value = s.heap[index]
        at = index
        while at > first and s.heap[at - 1] > value:
            s.heap[at] = s.heap[at - 1]
            at -= 1
        s.heap[at] = value


def sort_numbers(s: GameMemory, items: int) -> int:
    if s.heap[items] <= _LONGEST_TO_INSERT:
        _sort_few(s, items)
        return items
    for index in range(s.heap[items]):
        s.sort_keys[index] = s.heap[items + 1 + index]
    sort_by_keys(s, items)
    return items


def _drop_many_repeats(s: GameMemory, items: int) -> int:
    """`sort_keys` serves as a hash table of where the kept items stand."""
    buckets = 1
    while buckets < 2 * s.heap[items]:
        buckets *= 2
    for bucket in range(buckets):
        s.sort_keys[bucket] = 0
    end = items + 1
    for at in range(items + 1, items + 1 + s.heap[items]):
        value = s.heap[at]
        bucket = mixed(value) & buckets - 1
        while s.sort_keys[bucket] and s.heap[s.sort_keys[bucket]] != value:
            bucket = bucket + 1 & buckets - 1
        if not s.sort_keys[bucket]:
            s.sort_keys[bucket] = end
            s.heap[end] = value
            end += 1
    s.heap[items] = end - items - 1
    return items


def drop_repeats(s: GameMemory, items: int) -> int:
    if s.heap[items] > _LONGEST_TO_COMPARE:
        s.status = FULL
        return items
    if s.heap[items] > _LONGEST_TO_INSERT:
        return _drop_many_repeats(s, items)
    end = items + 1
    for at in range(items + 1, items + 1 + s.heap[items]):
        earlier = end - 1
        while earlier > items and s.heap[earlier] != s.heap[at]:
            earlier -= 1
        if earlier == items:
            s.heap[end] = s.heap[at]
            end += 1
    s.heap[items] = end - items - 1
    return items


@inline
def holds(s: GameMemory, items: int, length: int, value: int) -> int:
    """Whether it is among the first so many."""
    index = 0
    while index < length and s.heap[items + 1 + index] != value:
        index += 1
    return index < length


@pure
def count_among(s: GameMemory, wanted: int, items: int) -> int:
    total = 0
    for index in range(s.heap[items]):
        total += holds(s, wanted, s.heap[wanted], s.heap[items + 1 + index])
    return total


@pure
def count_different(s: GameMemory, wanted: int, items: int) -> int:
    total = 0
    for index in range(s.heap[wanted]):
        value = s.heap[wanted + 1 + index]
        total += holds(s, items, s.heap[items], value) and not holds(s, wanted, index, value)
    return total
