"""However the games are shared out or interrupted, one seed gives one result."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from distributed import Client

from support import PONDS, house_rule, run, run_json
from tilewright.reading.cache import cache_folder
from tilewright.simulation import cluster

BONUS = "parameters: {bonus: 1}\nrules: {new tip: {when: pond completed, do: player scores bonus}}"
# Slow enough to be stopped part of the way.
SLOW = ("--bots", "mcts:60,greedy", "--games", 500)


def journals():
    return set((cache_folder() / "runs").glob("*.rows"))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


@contextmanager
def started(*arguments, folder="."):
    call = [sys.executable, "-m", *map(str, arguments)]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=folder) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def own_runs(monkeypatch, tmp_path):
    """A cache with the compiled code, and no games of other tests."""
    run("simulate", PONDS, "--games", 1)
    (tmp_path / "cache").mkdir()
    for code in cache_folder().glob("*.code"):
        (tmp_path / "cache" / code.name).write_bytes(code.read_bytes())
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(tmp_path / "cache"))


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["native", "reference"])
def test_one_worker_and_two(engine):
    call = (
        "compare",
        "--bots=greedy",
        PONDS,
        house_rule(BONUS, PONDS),
        "--games",
        25,
        "--bots",
        "random",
        "--engine",
        engine,
        "--fresh",
    )
    assert run_json(*call, "--workers", 1) == run_json(*call, "--workers", 2) != run_json(*call, "--seed", 1)


@pytest.mark.slow
@pytest.mark.usefixtures("own_runs", "ctrl_c")
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_run_goes_on_after_ctrl_c_a_kill_and_a_torn_file():
    call = "compare", "--bots=greedy", PONDS, house_rule(BONUS, PONDS), *SLOW, "--json"
    size = 0
    for stop, code in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        with started("tilewright", *call, "--workers", 1) as process:
            wait_until(lambda size=size: sum(path.stat().st_size for path in journals()) > size + 1000)
            process.send_signal(stop)
            assert process.wait() == code
        size = sum(path.stat().st_size for path in journals())
    torn = min(journals())
    torn.write_bytes(torn.read_bytes()[:-200] + bytes(333))
    resumed = run(*call)
    assert 0 < int(resumed.stderr.split()[0]) < 1000
    assert resumed.stdout == run(*call, "--fresh").stdout


def test_games_of_edited_rules_are_not_taken_for_the_old():
    def score(bonus):
        return run_json(
            "compare",
            "--bots=greedy",
            PONDS,
            house_rule(BONUS.replace("bonus: 1", f"bonus: {bonus}"), PONDS),
            "--games",
            20,
        )

    assert score(0)["metrics"]["mean_score"]["difference"] == 0 < score(9)["metrics"]["mean_score"]["difference"]


@pytest.mark.slow
@pytest.mark.usefixtures("own_runs")
def test_a_cluster_gives_the_same_though_a_worker_is_killed(tmp_path, monkeypatch):
    rules = house_rule(BONUS, PONDS, "mine/rule.yaml")
    found = tmp_path / "scheduler.json"
    scheduler = "scheduler", "--host", "127.0.0.1", "--port", 0, "--no-dashboard", "--scheduler-file", found
    Path("elsewhere").mkdir()
    with ExitStack() as stack:
        stack.enter_context(started("dask", *scheduler, "--dashboard-address", "127.0.0.1:0"))
        address = json.loads(
            wait_until(lambda: found.exists() and found.read_text().endswith("}") and found.read_text())
        )["address"]
        worker = "worker", address, "--host", "127.0.0.1", "--nthreads", 1, "--no-nanny", "--no-dashboard"
        workers = [
            stack.enter_context(started("dask", *worker, "--dashboard-address", "127.0.0.1:0", folder="elsewhere"))
            for _ in range(2)
        ]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            with started("tilewright", "compare", PONDS, rules, *SLOW, "--json", "--cluster", address) as process:
                wait_until(lambda: journals() and all(client.processing().values()))
                workers[0].kill()
                assert process.poll() is None
                remote = json.loads(process.communicate()[0])
        assert {**remote, "exit": 0} == run_json("compare", "--bots=greedy", PONDS, rules, *SLOW, "--fresh")
        for call in (
            ("simulate", rules),
            ("sweep", rules, "--bots=greedy", "--vary", "bonus=1,2", "--games", 30, "--fresh"),
        ):
            here, there = (run_json(*call, *more) | {"games_per_second": 0} for more in ((), ("--cluster", address)))
            assert here == there
        faulty = house_rule("rules: {new z: {when: game ends, do: player scores 1 / 0}}", PONDS)
        assert run_json("simulate", faulty, "--cluster", address)["problems"][0]["code"] == "division-by-zero"
        monkeypatch.setattr(cluster, "code_digest", lambda: "another")
        assert "another version" in run_json("simulate", rules, "--cluster", address)["problems"][0]["message"]
