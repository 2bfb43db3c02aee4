"""Native memory starts small and grows, since Windows charges for every page that is mapped."""

import subprocess
import sys
from pathlib import Path

import pytest

from small_kernels import LENGTH, LIMIT, Memory, compiled, memories
from support import PONDS, house_rule
from tilewright.bots.reference import random_choice
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Setup
from tilewright.native.instance import NativeRules
from tilewright.native.kernel.memory import copy_records
from tilewright.native.lockstep import Lockstep
from tilewright.records.files import open_program

GIGABYTE = 10**9


def push_squares(s, other, count):
    """It reads through a sibling what it has just written."""
    total = 0
    for index in range(count):
        s.stack[index] = index
        s.scratch[index] = index * index
        total += other.scratch[index] - s.stack[index]
    return total


def copy_stack(s, source, count):
    copy_records(s.stack, source, 0, count)


def read_scratch(s, index):
    return s.scratch[index]


def test_growing_keeps_what_was_written_and_tells_the_siblings():
    first, second, third = memories(3)
    third.write(Memory.stack, [5, 6])
    assert compiled(push_squares)(second.address, first.address, LIMIT) == sum(n * n - n for n in range(LIMIT))
    assert third.read(Memory.scratch, 0, LIMIT) == [n * n for n in range(LIMIT)]
    assert third.read(Memory.stack, 0, 3) == [5, 6, 0]

    compiled(copy_stack)(first.address, second.address, LIMIT)
    assert first.read(Memory.stack, 0, LIMIT) == list(range(LIMIT))


def test_python_makes_it_grow_too():
    first, second = memories(2)
    read = compiled(read_scratch)
    assert read(second.address, 5000) == 0
    first.set(Memory.scratch, 1, 3)
    first.set(Memory.scratch, 2, 5000)
    assert [read(second.address, index) for index in (3, 4999, 5000)] == [1, 0, 2]


@pytest.mark.parametrize("index", [-1, LENGTH])
def test_python_cannot_write_outside_a_region(index):
    [memory] = memories()
    with pytest.raises(IndexError):
        memory.set(Memory.fixed, 1, index)


@pytest.mark.slow
@pytest.mark.parametrize(
    "effect",
    [
        "for long in [copies(300000, 2) + [5]]: active scores long[300000] + long[299999]",
        "for n in range(1, 3000): far(square(0, 0), square(n, 1)) = n",
    ],
    ids=["a long list", "many counters"],
)
def test_a_game_that_needs_much_room_is_still_played_natively(effect):
    rule = f"rules:\n  new odd:\n    when: game ends\n    do: |\n      {effect}\n"
    program = open_program(house_rule(f"counters:\n  new far(square, square): 0\n{rule}", PONDS))
    match = Lockstep(NativeRules(program), Setup(program, 2, 0))  # it compares the scores and counters
    chance = Stream(0)
    while match.state.decision:
        match.take(random_choice(match, chance))
    assert match.is_followed


PEAK = """
import atexit, pathlib, runpy
atexit.register(lambda: pathlib.Path("status").write_text(pathlib.Path("/proc/self/status").read_text()))
runpy.run_module("tilewright", run_name="__main__")
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it asks /proc")
def test_a_large_comparison_maps_under_two_gigabytes():
    """All that is mapped counts, even the 64 MB that the C library sets aside for each thread and never touches."""
    options = ["--players", "4", "--skill", "--workers", "16", "--bots", "greedy", "--games", "64", "--fresh"]
    subprocess.run([sys.executable, "-c", PEAK, "compare", "safari", "safari-official", *options], check=True)
    [line] = [line for line in Path("status").read_text().splitlines() if line.startswith("VmPeak")]
    assert int(line.split()[1]) * 1024 < 2 * GIGABYTE
