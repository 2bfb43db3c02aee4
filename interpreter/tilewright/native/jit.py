"""From IR to machine code that can be called, by way of the user's cache folder."""

import ctypes
import hashlib
import os
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

import platformdirs

from tilewright.native.kernel import board, bots, cells, chance, features, flow, lists, series, things, tracing
from tilewright.native.kernel.search import editing, following, goals, landmarks, searching, steps, styles, watching
from tilewright.native.llvm.ir import Module
from tilewright.native.llvm.translate import Kernel, Linker, symbol
from tilewright.reading.problems import TilewrightError
from tilewright.reading.writing import write_whole

_KERNEL_MODULES: tuple[ModuleType, ...] = (lists, chance, cells, things, board, features, flow, bots, series)
_KERNEL_MODULES += (goals, landmarks, steps, styles, following, watching, editing, searching, tracing)
_CONSTANTS_OF_KERNELS = ("engine/randomness.py", "engine/bot_settings.py", "reading/limits.py")
_MOST_CACHED = 200
_DIGEST = hashlib.sha256().digest_size
_lock = threading.RLock()


class Unavailable(Exception):
    """Native code cannot run on this machine, for this reason."""


def cache_folder() -> Path:
    return Path(os.environ.get("TILEWRIGHT_CACHE") or platformdirs.user_cache_dir("tilewright"))


@cache
def _llvm() -> Any:
    try:
        from llvmlite import binding

        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        binding.check_jit_execution()
    except (ImportError, OSError, RuntimeError) as error:
        raise Unavailable(f"llvmlite does not work here ({str(error).splitlines()[0]})") from None
    return binding


def _processor() -> tuple[str, str]:
    llvm = _llvm()
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        return "", ""


def _target() -> Any:
    name, features = _processor()
    return (
        _llvm().Target.from_triple(_llvm().get_process_triple()).create_target_machine(name, features, opt=2, jit=True)
    )


def _object_code(ir: str) -> bytes:
    llvm, target = _llvm(), _target()
    module = llvm.parse_assembly(ir)
    module.triple, module.data_layout = llvm.get_process_triple(), str(target.target_data)
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    # The loops are short, so these would cost time to compile and gain none.
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = tuning.loop_interleaving = False
    passes = llvm.create_pass_builder(target, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(target.emit_object(module))


def _cached(content: bytes, make: Callable[[], bytes]) -> bytes:
    """A file starts with a digest of its name and its code, so one that is damaged or misplaced is made again."""
    key = hashlib.sha256(
        repr((_llvm().llvm_version_info, _llvm().get_process_triple(), _processor())).encode() + content
    )
    path = cache_folder() / f"{key.hexdigest()[:32]}.code"
    with suppress(OSError):
        kept = path.read_bytes() if path.is_file() else b""
        if kept[:_DIGEST] == hashlib.sha256(key.digest() + kept[_DIGEST:]).digest():
            with suppress(OSError):
                path.touch()
            return kept[_DIGEST:]
    code = make()
    with suppress(OSError, TilewrightError):
        write_whole(path, hashlib.sha256(key.digest() + code).digest() + code, overwrite=True)
        for stale in sorted(path.parent.glob("*.code"), key=os.path.getmtime)[:-_MOST_CACHED]:
            stale.unlink()
    return code


class MachineCode:
    """Loaded machine code, which lasts as long as this does."""

    def __init__(self, code: bytes, names: Iterable[str]) -> None:
        llvm = _llvm()
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self.addresses: dict[str, int] = {name: self._engine.get_function_address(name) for name in names}


def _exported() -> list[Kernel]:
    return [
        kernel
        for module in _KERNEL_MODULES
        for kernel in vars(module).values()
        if getattr(kernel, "__module__", "") == module.__name__ and not hasattr(kernel, "is_inline")
    ]


class Runtime:
    """The kernels, which all rules share. `announce` is called before they are compiled."""

    def __init__(self, announce: Callable[[], None]) -> None:
        def make() -> bytes:
            announce()
            linker = Linker(Module(), is_runtime=True)
            for kernel in _exported():
                linker.name(kernel)
            return _object_code(linker.module.text())

        here = Path(__file__).parent
        others = [here.parent / name for name in _CONSTANTS_OF_KERNELS]
        sources = b"".join(path.read_bytes() for path in [*sorted(here.rglob("*.py")), *others])
        self._code = MachineCode(_cached(sources, make), map(symbol, _exported()))
        for name, address in self._code.addresses.items():
            _llvm().add_symbol(name, address)
        self._functions: dict[Kernel, Callable[..., int]] = {}

    def call(self, kernel: Kernel, *arguments: int) -> int:
        """Other threads run meanwhile."""
        if kernel not in self._functions:
            signature = ctypes.CFUNCTYPE(*[ctypes.c_int64] * (1 + len(arguments)))
            self._functions[kernel] = signature(self._code.addresses[symbol(kernel)])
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
        return _loaded(module.text(), names)


@lru_cache(maxsize=8)
def _loaded(ir: str, names: tuple[str, ...]) -> MachineCode:
    """Parameters are data, so a sweep's rules are all one text."""
    return MachineCode(_cached(ir.encode(), lambda: _object_code(ir)), names)
