"""Checked code reports what would otherwise spoil memory without a word."""

import os
import subprocess
import sys

import pytest

from small_kernels import LENGTH, LIMIT, Memory, compiled, memories
from support import PONDS
from tilewright.native.kernel.memory import copy_records
from tilewright.native.llvm.support import Breach


def fill(s, count):
    for index in range(count):
        s.fixed[index] = 7


def fill_and_count(s, count):
    fill(s, count)
    s.count = count


def read_fixed(s, index):
    return s.fixed[index]


def read_few(s, index):
    return s.few[index]


def read_stack(s, index):
    return s.stack[index]


def read_scratch(s, index):
    return s.scratch[index]


def write_stack(s, index):
    s.stack[index] = 1


def copy(s, stop):
    copy_records(s.fixed, s, 1, stop)


def read_other(s, other):
    return other.count


def divide(s, by):
    return s.count // by


def shift(s, by):
    return s.count << by


def test_an_overrun_spoils_the_next_array_unless_it_is_checked():
    [plain, checked] = memories(2)
    compiled(fill_and_count)(plain.address, LENGTH + 1)
    assert plain.get(Memory.after_fixed, 0) == 7

    line = fill.__code__.co_firstlineno + 2
    with pytest.raises(Breach, match=rf"test_checked.py:{line} writes `fixed\[8\]`, and there is room for 8"):
        compiled(fill_and_count, is_checked=True)(checked.address, LENGTH + 1)
    assert checked.get(Memory.after_fixed, 0) == 0
    assert checked.get(Memory.count) == 0, "the caller went on"


@pytest.mark.parametrize(
    ("kernel", "sound", "unsound", "report"),
    [
        (read_fixed, LENGTH - 1, LENGTH, "reads `fixed[8]`"),
        (read_fixed, 0, -1, "reads `fixed[-1]`"),
        (read_few, 3, 4, "reads `few[4]`"),
        (read_stack, 0, LIMIT - 1, "reads `stack[99999]`"),
        (read_scratch, LIMIT - 1, LIMIT, "reads `scratch[100000]`"),
        (write_stack, LIMIT - 1, LIMIT, "writes `stack[100000]`"),
        (copy, 1, LENGTH + 1, "writes `fixed[8]`"),
        (copy, 1, 0, "takes -1 records"),
        (divide, -1, 0, "divides by zero"),
        (shift, 63, 64, "shifts by 64 bits"),
    ],
)
def test_each_kind_of_breach(kernel, sound, unsound, report):
    [memory] = memories()
    native = compiled(kernel, is_checked=True)
    with pytest.raises(Breach) as breach:
        native(memory.address, unsound)
    assert report in str(breach.value)
    assert native(memory.address, sound) == 0


def test_a_missing_memory():
    [memory] = memories()
    with pytest.raises(Breach, match="not there"):
        compiled(read_other, is_checked=True)(memory.address, 0)


PREAMBLE = """
import sys
from tilewright.native.instance import Instance, NativeRules, Seat
from tilewright.native.kernel import flow, series
from tilewright.native.kernel.memory import GameMemory
from tilewright.records.files import open_program

rules = NativeRules(open_program(sys.argv[1]))
"""

SHORT_OF_ROOM = """
lengths = Instance._own_lengths
Instance._own_lengths = lambda *arguments: lengths(*arguments) | {"laid": 5}
instance = Instance(rules, [Seat()] * 2)
instance.call(series.play_games, instance.opening.address, 0, 0, 1)
"""

WRONG_COUNT = """
instance = Instance(rules, [Seat()] * 2)
instance.call(flow.copy_game, instance.opening.address)
instance.call(flow.run, 0)
instance.game.set(GameMemory.frontier_used, 10_000)
instance.call(flow.list_moves, instance.plan.actions["place"])
"""


def last_error(script):
    command = [sys.executable, "-c", PREAMBLE + script, PONDS]
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "TILEWRIGHT_CHECKED": "1"})
    return done.stderr.splitlines()[-1]


@pytest.mark.slow
def test_a_real_game_with_too_little_room_for_its_tiles():
    error = last_error(SHORT_OF_ROOM)
    assert "Breach: board.py:" in error
    assert error.endswith("writes `laid[5]`, and there is room for 5")


@pytest.mark.slow
def test_compiled_rules_that_read_past_an_array():
    error = last_error(WRONG_COUNT)
    assert "of the compiled rules reads `frontier[" in error
