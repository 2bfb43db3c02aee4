"""A limit of 0 bytes on the size of files stands in for a full disk."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import PONDS, run, write
from tilewright.experiments.journal import Journal

resource = pytest.importorskip("resource")

FEW_GAMES = ("--games", "4", "--bots", "random", "--workers", "1")


def on_a_full_disk(*arguments, stdout=subprocess.PIPE):
    environment = {**os.environ, "TILEWRIGHT_CACHE": "cache", "PYTHONUNBUFFERED": ""}
    return subprocess.run(
        [sys.executable, "-m", "tilewright", *arguments],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        env=environment,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
    )


def headings(result):
    return [line for line in result.stderr.splitlines() if line[:1].strip()]


@pytest.mark.slow
@pytest.mark.parametrize("call", [("check", PONDS), ("rules", PONDS, "--json"), ("--help",)])
def test_standard_output(call):
    with Path("out.txt").open("w") as stdout:
        result = on_a_full_disk(*call, stdout=stdout)
    (heading,) = headings(result)
    assert (result.returncode, "the disk is full" in heading) == (1, True)


@pytest.mark.parametrize("name", ["tiles.svg", "tiles.png"])
def test_a_file_is_left_as_it_was(name):
    write(name, "before")
    result = on_a_full_disk("tiles", "draw", PONDS, "-o", name, "--force", "--json")
    (problem,) = json.loads(result.stdout)["problems"]
    assert (result.returncode, result.stderr) == (1, "")
    assert "cannot be written" in problem["message"]
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: "before"}


def test_a_game_that_cannot_be_saved_is_printed():
    result = on_a_full_disk("play", PONDS, "--bots", "random", "--engine", "reference", "--record", "game.yaml")
    assert result.returncode == 1
    assert "turns:" in result.stderr
    assert result.stderr.endswith("game.yaml could not be written\n")


@pytest.mark.parametrize("engine", ["reference", pytest.param("native", marks=pytest.mark.slow)])
def test_the_cache_and_the_journal_cost_one_warning(engine):
    result = on_a_full_disk("compare", "--bots=greedy", PONDS, PONDS, *FEW_GAMES, "--engine", engine, "--json")
    (warning,) = [line for line in headings(result) if not line.startswith("Compiling")]
    assert warning.startswith("warning: the cache cannot keep")
    assert (result.returncode, json.loads(result.stdout)["games"]) == (0, 4)


def test_ctrl_c_does_not_promise_games_that_were_not_kept(monkeypatch):
    write_rows = Journal.write

    def interrupted(*arguments):
        write_rows(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(Journal, "write", interrupted)
    call = ("compare", PONDS, PONDS, *FEW_GAMES, "--engine", "reference")
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(Path("cache").absolute()))
    assert "are kept" in run(*call).stderr
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(Path(write("not-a-folder", "")).absolute()))
    assert run(*call).stderr.endswith("Stopped.\n")
