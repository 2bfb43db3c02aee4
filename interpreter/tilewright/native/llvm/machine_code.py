"""From IR to machine code that can be called. This is the only module that uses llvmlite."""

import ctypes
import os
import threading
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from tilewright.native.llvm import support

# There is one note of a breach for the whole process, so checked calls take turns.
_checking = threading.Lock()


class Unavailable(Exception):
    """Native code cannot run on this machine, for this reason."""


@cache
def _llvm() -> Any:
    try:
        from llvmlite import binding

        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        binding.check_jit_execution()
    except (ImportError, OSError, RuntimeError) as error:
        raise Unavailable(f"llvmlite does not work here ({str(error).splitlines()[0]})") from None
    for name, address in support.SYMBOLS.items():
        binding.add_symbol(name, address)
    return binding


def _processor() -> tuple[str, str]:
    llvm = _llvm()
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        return "", ""


def platform() -> str:
    """All that object code depends on, beside its IR."""
    return repr((_llvm().llvm_version_info, _llvm().get_process_triple(), _processor()))


def _target(speed_level: int) -> Any:
    name, features = _processor()
    target = _llvm().Target.from_triple(_llvm().get_process_triple())
    return target.create_target_machine(name, features, opt=speed_level, jit=True)


def dump_folder() -> Path | None:
    folder = os.environ.get("TILEWRIGHT_DUMP_IR")
    return Path(folder) if folder else None


def _dump(file_name: str, ir: object) -> None:
    if folder := dump_folder():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / file_name).write_text(str(ir), encoding="utf-8")


def object_code(name: str, ir: str, *, is_checked: bool, hurries: bool = False) -> bytes:
    """Raises RuntimeError if the IR is not sound. Checked code is not optimised, so that no access is dropped."""
    llvm = _llvm()
    _dump(f"{name}.ll", ir)
    module = llvm.parse_assembly(ir)
    module.verify()
    target = _target(0 if is_checked else 2)
    module.triple = llvm.get_process_triple()
    module.data_layout = str(target.target_data)
    if not is_checked:
        _optimise(module, target, hurries)
        _dump(f"{name}.optimised.ll", module)
    return bytes(target.emit_object(module))


def _optimise(module: Any, target: Any, hurries: bool) -> None:
    """In a hurry, which takes half the time, it inlines only what is marked for that."""
    for function in module.functions if hurries else ():
        if not function.is_declaration and not any(b"inline" in each for each in function.attributes):
            function.add_function_attribute("noinline")
    tuning = _llvm().create_pipeline_tuning_options(speed_level=1 if hurries else 2)
    # The loops are short, so these would cost time to compile and gain none.
    tuning.loop_vectorization = False
    tuning.slp_vectorization = False
    tuning.loop_unrolling = False
    tuning.loop_interleaving = False
    passes = _llvm().create_pass_builder(target, tuning)
    passes.getModulePassManager().run(module, passes)


class MachineCode:
    """Loaded machine code, which lasts as long as this does."""

    def __init__(self, code: bytes, names: Iterable[str], *, is_checked: bool) -> None:
        llvm = _llvm()
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target(0))
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self.addresses: dict[str, int] = {name: self._engine.get_function_address(name) for name in names}
        self.is_checked = is_checked

    def export(self) -> None:
        """Lets code that is loaded later call these functions."""
        for name, address in self.addresses.items():
            _llvm().add_symbol(name, address)

    def function(self, name: str, arguments: int) -> Callable[..., int]:
        """Other threads run while it does. If the code is checked, it raises Breach."""
        signature = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arguments)
        function: Callable[..., int] = signature(self.addresses[name])

        def checked(*values: int) -> int:
            with _checking:
                result = function(*values)
                support.raise_any_breach()
            return result

        return checked if self.is_checked else function
