"""The generator of engine/randomness.py."""

from tilewright.engine.randomness import FNV_PRIME, GOLDEN_GAMMA, MIX_FIRST, MIX_SECOND
from tilewright.native.kernel.memory import GameMemory, inline, shift_down

_HALF_WORD = 32
_DIGIT_ZERO = ord("0")
_BASE = 10

# In `slots`, from `streams_at`, each stream has its state and then how many draws it has made.
STREAM_STATE, STREAM_DRAWS, STREAM_WORDS = range(3)


@inline
def mixed(state: int) -> int:
    """SplitMix64's output for a state that has been moved on. The shifts are part of its definition."""
    value = (state ^ shift_down(state, 30)) * MIX_FIRST
    value = (value ^ shift_down(value, 27)) * MIX_SECOND
    return value ^ shift_down(value, 31)


@inline
def scaled(state: int, bound: int) -> int:
    """From 0 to below `bound`."""
    return shift_down(shift_down(mixed(state), _HALF_WORD) * bound, _HALF_WORD)


@inline
def stream(seed: int, name: int) -> int:
    return mixed((seed ^ name) + GOLDEN_GAMMA)


@inline
def below(s: GameMemory, bound: int) -> int:
    s.chance += GOLDEN_GAMMA
    return scaled(s.chance, bound)


@inline
def fresh_seed(s: GameMemory) -> int:
    s.chance += GOLDEN_GAMMA
    return mixed(s.chance)


def name_with_number(start: int, number: int) -> int:
    """The digest of a name that goes on with this number's digits."""
    digest = start
    unit = 1
    while unit * _BASE <= number:
        unit *= _BASE
    while unit:
        character = _DIGIT_ZERO + number // unit % _BASE
        digest = (digest ^ character) * FNV_PRIME
        unit //= _BASE
    return digest


def seed_streams(s: GameMemory, seed: int) -> None:
    for index in range(s.streams_used):
        s.slots[s.streams_at + STREAM_WORDS * index + STREAM_STATE] = stream(seed, s.stream_name[index])
