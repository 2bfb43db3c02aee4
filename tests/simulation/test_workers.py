"""Worker processes: how many there are, and how they end."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from support import PONDS, write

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
