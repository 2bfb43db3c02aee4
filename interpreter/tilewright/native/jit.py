"""Compiling the kernels and the rules, by way of the user's cache folder."""

import hashlib
import inspect
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from tilewright.native.kernel import board, bots, cells, chance, features, flow, lists, series, things, tracing
from tilewright.native.kernel.search import editing, following, goals, landmarks, searching, steps, styles, watching
from tilewright.native.kernel.search.workspace import FIELDS
from tilewright.native.llvm import machine_code
from tilewright.native.llvm.ir import Module
from tilewright.native.llvm.machine_code import MachineCode
from tilewright.native.llvm.machine_code import Unavailable as Unavailable
from tilewright.native.llvm.marks import marks_of
from tilewright.native.llvm.translate import Kernel, Linker, symbol
from tilewright.reading.cache import cache_folder, writing_to_cache
from tilewright.reading.limits import PLAYERS
from tilewright.reading.writing import write_whole

_KERNEL_MODULES: tuple[ModuleType, ...] = (lists, chance, cells, things, board, features, flow, bots, series)
_KERNEL_MODULES += (goals, landmarks, steps, styles, following, watching, editing, searching, tracing)
_MOST_CACHED = 200
_DIGEST = hashlib.sha256().digest_size
_lock = threading.RLock()


def _cached(content: bytes, make: Callable[[], bytes]) -> bytes:
    """A file starts with a digest of its name and its code, so one that is damaged or misplaced is made again."""
    key = hashlib.sha256(machine_code.platform().encode() + content)
    path = cache_folder() / f"{key.hexdigest()[:32]}.code"
    with suppress(OSError):
        kept = path.read_bytes() if path.is_file() else b""
        is_sound = kept[:_DIGEST] == hashlib.sha256(key.digest() + kept[_DIGEST:]).digest()
        if is_sound and not machine_code.dump_folder():
            with suppress(OSError):
                path.touch()
            return kept[_DIGEST:]
    code = make()
    with writing_to_cache():
        write_whole(path, hashlib.sha256(key.digest() + code).digest() + code, overwrite=True)
    with suppress(OSError):
        for stale in sorted(path.parent.glob("*.code"), key=os.path.getmtime)[:-_MOST_CACHED]:
            stale.unlink()
    return code


def _exported() -> list[Kernel]:
    return [
        kernel
        for module in _KERNEL_MODULES
        for kernel in vars(module).values()
        if inspect.isfunction(kernel) and kernel.__module__ == module.__name__ and not marks_of(kernel).is_inline
    ]


def _kernel_sources() -> bytes:
    """All that the kernels' IR follows from, which is quicker to find than the IR. Constants may come from anywhere."""
    files = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
    constants = [value for module in _KERNEL_MODULES for value in vars(module).values() if isinstance(value, int)]
    return b"".join(files) + repr((constants, PLAYERS)).encode()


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
        return machine_code.object_code(name, ir, is_checked=is_checked)

    return MachineCode(_cached(ir.encode(), make), names, is_checked=is_checked)
