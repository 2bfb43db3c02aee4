"""Compiling the kernels and the rules, by way of the user's cache folder."""

import hashlib
import inspect
import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from tilewright.native.kernel import (
    board,
    bots,
    cells,
    chance,
    diary,
    features,
    flow,
    hiding,
    lifting,
    lists,
    observing,
    segments,
    series,
    things,
    tiers,
    tracing,
)
from tilewright.native.kernel.memory import LAYOUT
from tilewright.native.kernel.search import editing, following, goals, landmarks, searching, steps, styles, watching
from tilewright.native.kernel.search.workspace import FIELDS
from tilewright.native.kernel.trained import (
    choosing,
    describing,
    lessons,
    ranking,
    second_guessing,
    surroundings,
    valuing,
)
from tilewright.native.llvm import machine_code
from tilewright.native.llvm.ir import Module
from tilewright.native.llvm.machine_code import MachineCode
from tilewright.native.llvm.machine_code import Unavailable as Unavailable
from tilewright.native.llvm.marks import marks_of
from tilewright.native.llvm.translate import Kernel, Linker, symbol
from tilewright.reading.cache import CacheFiles

_KERNEL_MODULES: tuple[ModuleType, ...] = (lists, chance, cells, things, segments, board, features, flow, bots, series)
_KERNEL_MODULES += (lifting, second_guessing)
_KERNEL_MODULES += (goals, landmarks, steps, styles, following, watching, editing, searching, tracing)
_KERNEL_MODULES += (hiding, surroundings, describing, valuing, ranking, choosing, lessons, tiers, diary, observing)
_KEPT_CODE = CacheFiles(".code", most=200)
# Of IR. A tall stack of expansions has more, and its designer would rather wait less than play more games a second.
_MANY_LINES = 35_000
_lock = threading.RLock()


def _cached(content: bytes, make: Callable[[], bytes]) -> bytes:
    key = hashlib.sha256(machine_code.platform().encode() + content).digest()
    code = None if machine_code.dump_folder() else _KEPT_CODE.read(key)
    if code is None:
        code = make()
        _KEPT_CODE.write(key, code)
    return code


def _exported() -> list[Kernel]:
    return [
        kernel
        for module in _KERNEL_MODULES
        for kernel in vars(module).values()
        if inspect.isfunction(kernel) and kernel.__module__ == module.__name__ and not marks_of(kernel).is_inline
    ]


def _kernel_sources() -> bytes:
    """All that the kernels' IR follows from, which is quicker to find than the IR itself."""
    named = [value for module in _KERNEL_MODULES for value in vars(module).values()]
    constants = [value for value in named if isinstance(value, int)]
    files = {Path(inspect.getfile(value)) for value in named if inspect.isfunction(value)}
    files |= set(Path(__file__).parent.rglob("*.py"))
    return b"".join(path.read_bytes() for path in sorted(files)) + repr((constants, LAYOUT.size)).encode()


class Runtime:
    """The kernels, which all rules share. `announce` is called before they are compiled."""

    def __init__(self, announce: Callable[[], None]) -> None:
        module = Module()

        def make() -> bytes:
            announce()
            linker = Linker(module, FIELDS, is_runtime=True)
            for kernel in _exported():
                linker.name(kernel)
            return machine_code.object_code("kernels", module.text(), is_checked=module.is_checked)

        code = _cached(_kernel_sources() + bytes([module.is_checked]), make)
        self._code = MachineCode(code, map(symbol, _exported()), is_checked=module.is_checked)
        self._code.export()
        self._functions: dict[Kernel, Callable[..., int]] = {}

    def call(self, kernel: Kernel, *arguments: int) -> int:
        """Other threads run meanwhile."""
        if kernel not in self._functions:
            self._functions[kernel] = self._code.function(symbol(kernel), len(arguments))
        return self._functions[kernel](*arguments)


_runtimes: list[Runtime] = []


def runtime(announce: Callable[[], None] = lambda: None) -> Runtime:
    """Raises Unavailable."""
    with _lock:
        if not _runtimes:
            _runtimes.append(Runtime(announce))
        return _runtimes[0]


def load_rules(module: Module, names: tuple[str, ...]) -> MachineCode:
    with _lock:
        runtime()
        return _loaded(module.text(), names, module.is_checked)


@lru_cache(maxsize=8)
def _loaded(ir: str, names: tuple[str, ...], is_checked: bool) -> MachineCode:
    """Parameters are data, so a sweep's rules are all one text."""

    def make() -> bytes:
        name = f"rules-{hashlib.sha256(ir.encode()).hexdigest()[:8]}"
        return machine_code.object_code(name, ir, is_checked=is_checked, hurries=ir.count("\n") > _MANY_LINES)

    return MachineCode(_cached(ir.encode(), make), names, is_checked=is_checked)
