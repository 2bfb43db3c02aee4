"""Worker processes: how many there are, and how they end."""

import errno
import mmap
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from support import PONDS, run, run_json, write
from tilewright.simulation import capacity, workers

STUCK_BOT = """
import os, pathlib

def choose(game, chance):
    pathlib.Path(f"{os.getpid()}.pid").touch()
    while True:
        pass
"""


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
@pytest.mark.parametrize("stop", [subprocess.Popen.kill, subprocess.Popen.terminate])
def test_no_worker_outlives_a_killed_command(stop):
    bot = write("stuck.py", STUCK_BOT)
    call = ["simulate", PONDS, "--bots", bot, "--workers", "2", "--engine", "reference"]
    with subprocess.Popen([sys.executable, "-m", "tilewright", *call], stderr=subprocess.DEVNULL) as command:
        try:
            wait_until(lambda: len(list(Path().glob("*.pid"))) == 2)
            children = psutil.Process(command.pid).children(recursive=True)
        finally:
            stop(command)
    try:
        assert len(children) >= 2
        wait_until(lambda: all(map(has_ended, children)), seconds=20)
    finally:
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()


@pytest.mark.slow
def test_a_worker_that_dies_gets_a_plain_message():
    bot = write("dies.py", "import os\ndef choose(game, chance):\n    os._exit(1)")
    result = run_json("simulate", PONDS, "--bots", bot, "--workers", 2, "--engine", "reference")
    (problem,) = result["problems"]
    assert (result["exit"], problem["code"]) == (1, "machine")
    assert "a worker process ended" in problem["message"]


def set_free_memory(monkeypatch, megabytes):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=megabytes * 2**20))


@pytest.fixture
def pool_sizes(monkeypatch):
    """Those of the executors that are made. Threads stand in for processes."""
    sizes = []
    threads = workers.ThreadPoolExecutor

    def executor(size, *_):
        sizes.append(size)
        return threads(1)

    monkeypatch.setattr(workers, "ThreadPoolExecutor", executor)
    monkeypatch.setattr(workers, "ProcessPoolExecutor", executor)
    return sizes


def simulated(engine, worker_count):
    return run("simulate", PONDS, "--games", 40, "--bots", "random", "--engine", engine, "--workers", worker_count)


@pytest.mark.parametrize(
    ("engine", "megabytes", "sizes", "said"),
    [
        ("native", 64_000, [16], ""),
        ("native", 450, [4], "Memory is short, so this uses 4 workers and not 16.\n"),
        ("native", 10, [1], "Memory is short, so this uses 1 worker and not 16.\n"),
        ("reference", 450, [2], "Memory is short, so this uses 2 workers and not 16.\n"),
        ("reference", 10, [], "Memory is short, so this uses 1 worker and not 16.\n"),
    ],
)
def test_fewer_workers_when_memory_is_short(monkeypatch, pool_sizes, engine, megabytes, sizes, said):
    alone = simulated(engine, 1)
    pool_sizes.clear()
    set_free_memory(monkeypatch, megabytes)
    result = simulated(engine, 16)
    assert (pool_sizes, result.stderr) == (sizes, said)
    assert result.stdout.splitlines()[1:] == alone.stdout.splitlines()[1:]


@pytest.mark.parametrize(
    ("platform", "engine", "size"), [("win32", "reference", 61), ("win32", "native", 64), ("darwin", "reference", 64)]
)
def test_windows_takes_61_processes(monkeypatch, pool_sizes, platform, engine, size):
    set_free_memory(monkeypatch, 64_000)
    monkeypatch.setattr(capacity, "sys", SimpleNamespace(platform=platform))
    assert simulated(engine, 64).exit_code == 0
    assert pool_sizes == [size]


def test_memory_that_is_refused_gets_a_plain_message(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(mmap, "mmap", refuse)
    (problem,) = run_json("simulate", PONDS, "--bots", "random")["problems"]
    assert problem["message"].startswith("there is not enough memory")
