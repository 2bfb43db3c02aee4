"""What machine code needs of the process that it runs in: memory to grow into, and a place to report a breach."""

import ctypes
import os
import sys

from tilewright.native.fields import NEXT_SIBLING

# Python's raw allocator is the same on every system, and needs no lock.
allocate = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t)(("PyMem_RawCalloc", ctypes.pythonapi))
free = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(("PyMem_RawFree", ctypes.pythonapi))

# Gives a region room for record `index`, and at least doubles it. `Arena` does the same from Python. It saves its
# caller's registers itself, so that the rare call costs the code around it nothing.
GROW = f"""
declare ptr @tilewright_allocate(i64, i64) nounwind
declare void @tilewright_free(ptr) nounwind
declare void @tilewright_out_of_memory() nounwind
declare void @llvm.trap()
declare i64 @llvm.umax.i64(i64, i64)

define internal preserve_mostcc void @grow(ptr %head, i64 %pointer, i64 %length, i64 %stride, i64 %index)
    cold noinline nounwind {{
  %pointer_at = getelementptr i8, ptr %head, i64 %pointer
  %length_at = getelementptr i8, ptr %head, i64 %length
  %old = load ptr, ptr %pointer_at
  %capacity = load i64, ptr %length_at
  %doubled = shl i64 %capacity, 1
  %needed = add i64 %index, 1
  %larger = call i64 @llvm.umax.i64(i64 %doubled, i64 %needed)
  %new = call ptr @tilewright_allocate(i64 %larger, i64 %stride)
  %failed = icmp eq ptr %new, null
  br i1 %failed, label %fail, label %move
move:
  %bytes = mul i64 %capacity, %stride
  call void @llvm.memcpy.p0.p0.i64(ptr %new, ptr %old, i64 %bytes, i1 false)
  br label %visit
visit:
  %sibling = phi ptr [ %head, %move ], [ %next, %onward ]
  %its_pointer_at = getelementptr i8, ptr %sibling, i64 %pointer
  %its_pointer = load ptr, ptr %its_pointer_at
  %shares = icmp eq ptr %its_pointer, %old
  br i1 %shares, label %tell, label %onward
tell:
  %its_length_at = getelementptr i8, ptr %sibling, i64 %length
  store ptr %new, ptr %its_pointer_at
  store i64 %larger, ptr %its_length_at
  br label %onward
onward:
  %next_at = getelementptr i8, ptr %sibling, i64 {NEXT_SIBLING}
  %next = load ptr, ptr %next_at
  %is_last = icmp eq ptr %next, %head
  br i1 %is_last, label %done, label %visit
done:
  call void @tilewright_free(ptr %old)
  ret void
fail:
  call void @tilewright_out_of_memory()
  call void @llvm.trap()
  unreachable
}}
"""

# Checked code notes a breach and returns. Each caller sees the note and returns too, and so on up to Python.
NOTE_BREACH = """
@tilewright_breach = external global { ptr, i64, i64 }

define internal void @note_breach(ptr %message, i64 %value, i64 %bound) nounwind {
  store ptr %message, ptr @tilewright_breach
  store i64 %value, ptr getelementptr ({ ptr, i64, i64 }, ptr @tilewright_breach, i32 0, i32 1)
  store i64 %bound, ptr getelementptr ({ ptr, i64, i64 }, ptr @tilewright_breach, i32 0, i32 2)
  ret void
}
"""


class Breach(Exception):
    """Checked code was about to do what has no meaning, such as to write past an array. It is a fault in Tilewright."""


class _BreachNote(ctypes.Structure):
    _fields_ = (("message", ctypes.c_char_p), ("value", ctypes.c_int64), ("bound", ctypes.c_int64))


_note = _BreachNote()


def is_checked() -> bool:
    return os.environ.get("TILEWRIGHT_CHECKED", "") not in ("", "0")


def raise_any_breach() -> None:
    if message := _note.message:
        _note.message = None
        raise Breach(message.decode().format(value=_note.value, bound=_note.bound))


def _out_of_memory() -> None:
    """Machine code cannot raise, and cannot go on without its store."""
    print("Tilewright has run out of memory. Close other programs, or use fewer workers.", file=sys.stderr, flush=True)
    os._exit(1)


def _address(function: object) -> int:
    return ctypes.cast(function, ctypes.c_void_p).value or 0  # type: ignore[arg-type]


_out_of_memory_callback = ctypes.CFUNCTYPE(None)(_out_of_memory)

SYMBOLS = {
    "tilewright_allocate": _address(allocate),
    "tilewright_free": _address(free),
    "tilewright_out_of_memory": _address(_out_of_memory_callback),
    "tilewright_breach": ctypes.addressof(_note),
}
