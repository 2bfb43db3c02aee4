import json
import signal
import subprocess
import sys

import pytest
from scipy import stats

from support import PONDS, house_rule, run_json
from tilewright.simulation.tally import Tally

ENGINES = ["native", "reference"]
DIE = """
parameters: {die: "range(1, 6)"}
game: {over: turn_number == 2}
rules:
  pay-pond: remove
  new luck:
    when: after place
    do: |
      roll die as pips
      player scores pips
  new fee: {when: game ends, do: first(players) scores -1}
"""


@pytest.mark.parametrize(
    ("engine", "bots"), [("native", "random"), ("native", "greedy,mcts:20"), ("reference", "random")]
)
def test_the_results_depend_on_the_seed_alone(engine, bots):
    def result(seed, workers):
        found = run_json(
            "simulate", PONDS, "--games", 47, "--engine", engine, "--bots", bots, "--seed", seed, "--workers", workers
        )
        return found | {"games_per_second": 0, "seed": 0}

    assert result(1, 1) == result(1, 3) != result(2, 1)


def test_a_seed_deals_alike_on_both_engines():
    native, reference = (
        run_json("simulate", house_rule(DIE, PONDS), "--games", 30, "--engine", each) for each in ENGINES
    )
    assert (native["engine"], reference["engine"]) == tuple(ENGINES)
    assert [native[key] for key in ("seats", "points_by_rule", "actions")] == [
        reference[key] for key in ("seats", "points_by_rule", "actions")
    ]


def test_the_figures_of_a_game_of_dice():
    """The first seat has a die less 1: of 36 throws it wins 10, and shares 5."""
    result = run_json("simulate", house_rule(DIE, PONDS), "--games", 100_000)
    first = result["seats"][0]
    assert first["score_interval"][0] < 2.5 < first["score_interval"][1]
    assert first["win_interval"][0] < 12.5 / 36 < first["win_interval"][1]
    assert first["score_interval"][1] - first["mean_score"] == pytest.approx(
        1.96 * (35 / 12 / 100_000) ** 0.5, rel=0.01
    )
    assert result["points_by_rule"] == {"luck": pytest.approx([3.5, 3.5], abs=0.02), "fee": [-1, 0]}
    assert result["actions"] == {"place": {"offered": 2, "taken": 2}}


def test_the_intervals_take_in_students_and_are_clopper_and_pearsons():
    scores, tally = [3, 9, 4, 20, 7], Tally(games=5)
    tally.points[0], tally.squares[0], tally.win_shares[0] = sum(scores), sum(n * n for n in scores), 4 * 840
    tally.extremes[0] = min(scores), max(scores)
    low, high = tally.score_interval(0)
    students = stats.ttest_1samp(scores, 0).confidence_interval()
    assert low - 1e-9 <= students.low < students.high <= high
    assert tally.win_interval(0) == pytest.approx(stats.binomtest(4, 5).proportion_ci(method="exact"))


INTERRUPTING = """
import os, signal, sys
from tilewright.cli.app import main
from tilewright.simulation.workers import WorkerPool

batches = WorkerPool.batches

def interrupted(*arguments):
    for number, batch in enumerate(batches(*arguments)):
        if number == 3:
            os.kill(os.getpid(), signal.SIGINT)
        yield batch

if __name__ == "__main__":
    WorkerPool.batches = interrupted
    main()
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize("engine", ENGINES)
def test_ctrl_c_gives_the_results_so_far(engine):
    call = [
        sys.executable,
        "-c",
        INTERRUPTING,
        "simulate",
        PONDS,
        "--games",
        "1000000000",
        "--json",
        "--engine",
        engine,
    ]
    result = json.loads(subprocess.run(call, capture_output=True, check=True, timeout=300).stdout)
    assert result["seats"] == run_json("simulate", PONDS, "--games", result["games"], "--engine", engine)["seats"]
