"""The one random generator: SplitMix64, with a stream for each name. docs/semantics.md specifies it."""

_MASK = 2**64 - 1
GOLDEN_GAMMA = 0x9E3779B97F4A7C15
MIX_FIRST = 0xBF58476D1CE4E5B9
MIX_SECOND = 0x94D049BB133111EB
_FNV_OFFSET = 0xCBF29CE484222325
FNV_PRIME = 0x100000001B3


def splitmix(state: int) -> tuple[int, int]:
    """The next state, and a 64-bit output."""
    state = (state + GOLDEN_GAMMA) & _MASK
    mixed = ((state ^ (state >> 30)) * MIX_FIRST) & _MASK
    mixed = ((mixed ^ (mixed >> 27)) * MIX_SECOND) & _MASK
    return state, mixed ^ (mixed >> 31)


def fnv1a(name: str) -> int:
    digest = _FNV_OFFSET
    for byte in name.encode():
        digest = ((digest ^ byte) * FNV_PRIME) & _MASK
    return digest


def stream(seed: int, name: str) -> int:
    """The first state of the stream with this name."""
    return splitmix((seed & _MASK) ^ fnv1a(name))[1]


def below(state: int, bound: int) -> tuple[int, int]:
    """The next state, and a number from 0 up to `bound`, which is left out."""
    state, output = splitmix(state)
    return state, ((output >> 32) * bound) >> 32


def bot_stream_name(seat: int) -> str:
    return f"bot {seat + 1}"


def game_seed(seed: int, game: int) -> int:
    """For one of many games, counted from 0."""
    return stream(seed, f"game {game + 1}")


class Stream:
    """For whoever is outside a game's state, as a bot is."""

    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, bound: int) -> int:
        self.state, number = below(self.state, bound)
        return number
