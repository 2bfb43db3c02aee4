"""A Dask cluster that cannot do its work. The tests start their own, on this machine."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from distributed import Client

from support import EXAMPLES, PONDS, run_json, write
from tilewright.simulation import cluster

pytestmark = pytest.mark.slow

WITHOUT_TILEWRIGHT = "raise ModuleNotFoundError(\"No module named 'tilewright'\", name='tilewright')"
ONLY_HERE = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
ENDLESS = ("simulate", PONDS, "--bots", "random", "--engine", "reference", "--games", "1000000000")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class LocalDask(ExitStack):
    """Its scheduler has no Tilewright."""

    def start(self, *arguments, shadowed_by=None):
        """`shadowed_by` is the text of a package that takes the place of Tilewright."""
        environment = dict(os.environ)
        if shadowed_by is not None:
            write(f"{arguments[0]}/tilewright/__init__.py", shadowed_by)
            environment["PYTHONPATH"] = str(Path(arguments[0]).absolute())
        call = [sys.executable, "-m", "dask", *arguments, *ONLY_HERE]
        process = self.enter_context(subprocess.Popen(call, env=environment, stderr=subprocess.DEVNULL))
        self.callback(process.kill)
        return process

    def start_scheduler(self):
        file = Path("scheduler.json")
        options = ("--port", "0", "--scheduler-file", str(file))
        self.scheduler = self.start("scheduler", *options, shadowed_by=WITHOUT_TILEWRIGHT)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start_worker(self, shadowed_by=None):
        worker = self.start("worker", self.address, "--nthreads", "1", "--no-nanny", shadowed_by=shadowed_by)
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=120)
        return worker

    def wait_for_work(self):
        with Client(self.address, set_as_default=False) as client:
            wait_until(lambda: any(client.processing().values()))

    def start_command(self):
        call = [sys.executable, "-m", "tilewright", *ENDLESS, "--cluster", self.address]
        process = self.enter_context(subprocess.Popen(call, stderr=subprocess.PIPE, text=True))
        self.callback(process.kill)
        return process


@pytest.fixture
def dask():
    with LocalDask() as local:
        local.start_scheduler()
        yield local


def only_message(command):
    said = command.communicate(timeout=120)[1]
    headings = [line for line in said.splitlines() if line[:1].strip()]
    assert (command.returncode, len(headings)) == (1, 1), said
    return headings[0]


def test_the_scheduler_needs_no_tilewright(dask):
    dask.start_worker()
    call = ("simulate", PONDS, "--bots", "random", "--engine", "reference", "--games", 5)
    assert run_json(*call, "--cluster", dask.address)["seats"] == run_json(*call)["seats"]


def test_balance_finds_the_same_on_a_cluster(dask):
    dask.start_worker()
    rules = EXAMPLES / "flawed" / "dominant-action.yaml"
    call = ("balance", rules, "--bots", "greedy", "--players", 2, "--games", 400, "--fresh")
    there = run_json(*call, "--cluster", dask.address)
    assert there["findings"] and there == run_json(*call)


@pytest.mark.parametrize(
    ("package", "said"), [(WITHOUT_TILEWRIGHT, "Tilewright is not installed on a worker"), ("", "another version")]
)
def test_a_worker_without_this_tilewright(dask, package, said):
    worker = dask.start_worker(shadowed_by=package)
    assert said in only_message(dask.start_command())
    assert worker.poll() is None


@pytest.mark.parametrize("stop", [subprocess.Popen.kill, subprocess.Popen.terminate])
def test_a_scheduler_that_ends(dask, stop):
    dask.start_worker()
    command = dask.start_command()
    dask.wait_for_work()
    stop(dask.scheduler)
    assert "has stopped answering" in only_message(command)


def test_a_scheduler_that_falls_silent(dask, monkeypatch):
    monkeypatch.setattr(cluster, "_SILENCE_SECONDS", 3)
    dask.start_worker()

    def freeze():
        dask.wait_for_work()
        psutil.Process(dask.scheduler.pid).suspend()

    threading.Thread(target=freeze, daemon=True).start()
    (problem,) = run_json(*ENDLESS, "--cluster", dask.address)["problems"]
    assert "has stopped answering" in problem["message"]
