"""The parts of training, each against plain arithmetic; and what a whole training learns."""

import numpy as np
import pytest

from support import PONDS, ROOT, house_rule, run_json
from tilewright.native.instance import Instance, NativeRules, Seat
from tilewright.native.kernel.trained import mind as m
from tilewright.native.kernel.trained.mind import Mind
from tilewright.native.trained import loading
from tilewright.native.trained.model import Model, Network
from tilewright.records.files import open_program
from tilewright.training import learner
from tilewright.training.perceptron import Perceptron
from tilewright.training.self_play import Batch, SelfPlay
from tilewright.training.stage import untrained
from tilewright.training.utility import fit_utility

RULES = ROOT / "benchmarks" / "rules"


def random_network(names, chance):
    hidden, outputs = m.LAYER_WIDTHS
    shapes = (1 + len(names), hidden), (1 + hidden, outputs)
    return Network(tuple(names), tuple(chance.normal(size=shape).astype(np.float32) for shape in shapes))


def outputs_of(network, inputs):
    first, last = network.layers
    return np.maximum(first[0] + inputs @ first[1:], 0) @ last[1:] + last[0]


def test_native_code_runs_a_network_as_numpy_does():
    chance = np.random.default_rng(1)
    rules = NativeRules(open_program(PONDS))
    names = [each.name for each in rules.networks[0].inputs]
    network = random_network(names, chance)
    plain = untrained(2)
    mind = Instance(rules, [Seat()] * 2).load_model(Model({"player": network}, plain.cue_weights, plain.utility, 1))
    inputs = chance.integers(-20, 20, len(names))
    mind.write(Mind.inputs, inputs.tolist())
    loading._evaluator().function("evaluate", 4)(mind.address, 0, len(names), 0)
    found = np.array(mind.read(Mind.outputs, 0, m.OUTPUTS)) / m.POINT
    assert found == pytest.approx(outputs_of(network, inputs), abs=0.01)


def test_weights_carry_over_by_the_names_of_their_inputs():
    chance = np.random.default_rng(2)
    old = random_network(["a", "b"], chance)
    sample = chance.normal(5, 3, (50, 3)).astype(np.float32)
    carried = Perceptron(["b", "new", "a"], sample, old, m.EDGES, 7, chance).network()
    assert outputs_of(carried, sample) == pytest.approx(outputs_of(old, sample[:, [2, 0]]), abs=0.01)


def test_a_surprise_is_passed_back_within_its_game_and_not_across_an_experiment():
    """Two games, of three positions and two. The second one's first step was an experiment."""
    gains = np.array([[1], [0], [4], [9], [2]], np.float32)
    is_followed = np.array([1, 1, 0, 1, 0], np.float32)
    is_usable = np.array([1, 1, 1, 0, 1], np.float32)
    batch = Batch(2, [], gains, is_followed, is_usable, None, None)
    errors = learner.lambda_errors(batch, np.array([[2], [3], [1], [5], [5]], np.float32), 1)
    surprises = 1 + 3 - 2, 0 + 1 - 3, 4 - 1
    fade = learner.LAMBDA
    first_game = [sum(fade**k * each for k, each in enumerate(surprises[start:])) for start in range(3)]
    assert errors.ravel() == pytest.approx([*first_game, 0, 2 - 5], abs=1e-5)


def pulls(winners, players):
    """Whether the first seat gains, loses or neither when each seat's score rises from where it usually is."""
    rules = NativeRules(open_program(house_rule(f"game:\n  winners: {winners}", PONDS)))
    weights = fit_utility(SelfPlay(rules, players), untrained(players), range(8), np.random.default_rng(0))[0]

    def utility(scores):
        terms = [max(scores[1:]), min(scores[1:]), min(scores), max(scores)]
        return weights[:players] @ scores + weights[m.BEST_RIVAL : m.OWN_EDGE] @ terms

    tables = np.random.default_rng(1).normal(10, 3, (200, players))
    changes = [np.mean([utility(each + rise) - utility(each) for each in tables]) for rise in np.eye(players)]
    return [int(np.sign(each)) if abs(each) > 0.1 * max(map(abs, changes)) else 0 for each in changes]


TEAM = "sum(score(q) for q in players if seat(q) % 2 == seat(p) % 2)"


@pytest.mark.parametrize(
    ("winners", "expected"),
    [
        ("p for p in players if score(p) == max(score(q) for q in players)", [1, -1, -1]),
        ("p for p in players if score(p) == min(score(q) for q in players)", [-1, 1]),
        ("players if min(score(p) for p in players) >= 10 else []", [1, 1]),
        ("players if sum(score(p) for p in players) >= 70 else []", [1, 1]),
        (f"p for p in players if 2 * {TEAM} > sum(score(q) for q in players)", [1, -1, 1, -1]),
    ],
)
def test_what_to_aim_for_is_learned_from_winners(winners, expected):
    assert pulls(winners, len(expected)) == expected


def simulated(rules, bots, games=200):
    return run_json("simulate", rules, "--bots", bots, "--games", games)


@pytest.mark.slow
def test_it_beats_greedy_and_tells_a_slow_good_deal_from_a_slow_bad_one():
    assert simulated("classic", "greedy,trained")["seats"][1]["win_rate"] > 0.62
    actions = simulated(RULES / "sow-and-borrow.yaml", "trained", 40)["actions"]
    assert actions["sow"]["taken"] > 0.6 * actions["sow"]["offered"]
    assert actions["borrow"]["taken"] < 0.25 * actions["borrow"]["offered"]


@pytest.mark.slow
def test_it_plays_for_a_win_that_points_have_no_part_in():
    body = """
    counters: {stars(player): 0}
    game:
      winners: p for p in players if stars(p) == max(stars(q) for q in players)
    turn: {new wish: player may wish}
    actions:
      new wish: |
        player scores -1
        stars(player) = stars(player) + 1
    """
    assert simulated(house_rule(body, PONDS), "trained,random")["seats"][0]["win_rate"] > 0.8
