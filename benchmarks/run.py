"""Prints the figures of docs/benchmarks.md. Nothing else should be running."""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.state import Setup
from tilewright.lab.bots import make_bot, play_out
from tilewright.records.files import open_program

RUNS = 7
SECONDS = 5


def process_seconds(scratch: Path, *arguments: str) -> float:
    """The median, after one run that leaves the bytecode that an install has."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    times = []
    for _ in range(RUNS + 1):
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "tilewright", *arguments], check=True, capture_output=True, env=environment
        )
        times.append(time.perf_counter() - started)
    return statistics.median(times[1:])


def random_play(rules: str) -> tuple[float, float]:
    """Games a second, and seconds a turn, for two players on one core."""
    machine = Machine(open_program(rules))
    games, turns, started = 0, 0, time.perf_counter()
    while (seconds := time.perf_counter() - started) < SECONDS:
        match = Match(machine, Setup(machine.program, 2, games), checks_invariants=False)
        play_out(match, [make_bot("random", games, seat) for seat in range(2)])
        games, turns = games + 1, turns + match.state.turn_number
    return games / seconds, seconds / turns


def large_set(scratch: Path) -> Path:
    """2,000 different faces, in twenty shapes."""
    species = ("elephant", "giraffe", "lion", "monkey", "zebra")
    shapes = [
        (bush, trail)
        for bush in ("N", "N-E", "E", "N; bush E")
        for trail in ("S", "W", "S-W", "S; trail W", "W to junction; trail S to junction")
    ]
    faces = product(shapes, species, species, range(1, 5))
    lines = (
        f"  t{number}: bush {bush} with {one}, {birds} birds; trail {trail} with {other}\n"
        for number, ((bush, trail), one, other, birds) in enumerate(faces)
    )
    head = "tileset: Large\nterrains: {savanna: ground, bush: area, trail: path}\nstart:\n  0,0: bush N\n"
    path = scratch / "large.yaml"
    path.write_text(f"{head}symbols: [bird, {', '.join(species)}]\ntiles:\n{''.join(lines)}")
    return path


def show(what: str, figure: str, target: str = "") -> None:
    print(f"| {what} | {figure} | {target} |", flush=True)


def main(scratch: Path) -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Measure | Figure | Target |\n|---|---|---|")
    show("`check safari`, whole process", f"{process_seconds(scratch, 'check', 'safari'):.2f} s", "under 1 s")
    seconds = process_seconds(scratch, "check", str(large_set(scratch)))
    show("`check` on 2,000 different tiles, whole process", f"{seconds:.2f} s", "under 3 s")
    rate, turn = random_play("safari")
    show("Random `safari` games a second", f"{rate:.0f}", "10 or more")
    show("Random `classic` games a second", f"{random_play('classic')[0]:.0f}")
    tenfold = scratch / "tenfold.yaml"
    tenfold.write_text("rulebook: Tenfold\nextends: safari\nbags:\n  tiles: copies(10, inherited)\n")
    show("A turn with ten Safari decks, against one", f"{random_play(str(tenfold))[1] / turn:.1f} times", "15 at most")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
