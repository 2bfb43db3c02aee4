from support import HOUSE_RULES, played
from tilewright.engine.randomness import below, fnv1a, splitmix


def test_splitmix64_gives_the_published_outputs():
    """Rosetta Code's figures for the seed 1234567."""
    state, outputs = 1234567, []
    for _ in range(3):
        state, output = splitmix(state)
        outputs.append(output)
    assert outputs == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_fnv1a_gives_the_published_digests():
    assert [fnv1a(text) for text in ("", "a", "foobar")] == [0xCBF29CE484222325, 0xAF63DC4C8601EC8C, 0x85944171F73967E8]


def test_below_scales_the_high_half():
    assert below(1234567, 10)[1] == 3  # 6457827717110365317 / 2**64 is 0.35


def test_two_variants_get_the_same_deal_however_they_are_played():
    one, other = played("safari", seed=9), played(str(HOUSE_RULES / "for-children.yaml"), seed=9)
    assert one._match.state.draws["tiles"] == other._match.state.draws["tiles"]
