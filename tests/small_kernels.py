"""A small memory, and a way to compile kernels over it without the game's."""

from tilewright.native.arena import arenas
from tilewright.native.fields import array, entry_point, growing, lay_out, number, numbers, setting, sparse, table
from tilewright.native.llvm.ir import Module
from tilewright.native.llvm.machine_code import MachineCode, object_code
from tilewright.native.llvm.translate import Linker, symbol

LENGTH = 8
LIMIT = 100_000


class Memory:
    count = number()
    few = numbers(4)
    size = setting()
    callback = entry_point()
    fixed = array(8)
    after_fixed = array(8)
    narrow = array(2)
    constants = table(8)
    stack = growing(LIMIT)
    scratch = sparse(LIMIT)


LAYOUT = lay_out(Memory)


def memories(count=1):
    """Siblings, which share `scratch`."""
    own = dict.fromkeys(("fixed", "after_fixed", "narrow", "constants"), LENGTH)
    return arenas(LAYOUT, count, own=own, shared={"scratch": 0}, settings={})


def compiled(kernel, *, is_checked=False):
    module = Module(is_checked=is_checked)
    name = Linker(module, LAYOUT.fields, is_runtime=True).name(kernel)
    code = MachineCode(object_code("test", module.text(), is_checked=is_checked), [name], is_checked=is_checked)
    return lambda *arguments: code.function(symbol(kernel), len(arguments))(*arguments)
