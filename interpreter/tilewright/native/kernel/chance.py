"""The generator of engine/randomness.py."""

from tilewright.engine.randomness import FNV_PRIME, GOLDEN_GAMMA, MIX_FIRST, MIX_SECOND
from tilewright.native.kernel.memory import GameMemory, inline, shift_down


@inline
def mixed(state: int) -> int:
    """The output for a state that has been moved on."""
    value = (state ^ shift_down(state, 30)) * MIX_FIRST
    value = (value ^ shift_down(value, 27)) * MIX_SECOND
    return value ^ shift_down(value, 31)


@inline
def scaled(state: int, bound: int) -> int:
    return shift_down(shift_down(mixed(state), 32) * bound, 32)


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
    digest, unit = start, 1
    while unit * 10 <= number:
        unit *= 10
    while unit:
        digest = (digest ^ 48 + number // unit % 10) * FNV_PRIME
        unit //= 10
    return digest


def seed_streams(s: GameMemory, seed: int) -> None:
    for index in range(s.streams_used):
        s.slots[s.streams_at + 2 * index] = stream(seed, s.stream_name[index])
