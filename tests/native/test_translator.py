"""A kernel does natively what it does in Python, or else it is refused."""

import importlib.util
import textwrap
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from small_kernels import LENGTH, Memory, compiled, memories
from tilewright.native.llvm.ir import Module
from tilewright.native.llvm.machine_code import object_code
from tilewright.native.llvm.source import Untranslatable

HEAD = """\
from tilewright.native.kernel.memory import inline, pure, shift_down
SEVEN = 7
HALF = 0.5
HUGE = 2**63
def tick(s):
    s.count += 1
    return s.count
@inline
def less(a, b):
    return a - b
def nothing(s):
    s.count = 0
def kernel(s, a, b):
"""
FIRST_LINE = HEAD.count("\n") + 1
VALUES = (-(2**31), -91, -8, -7, -1, 0, 1, 2, 7, 8, 90, 2**31 - 1)
SMALL = range(-3, 8)


def kernel_of(body, head=HEAD):
    path = Path(f"kernel_{len(list(Path().glob('*.py')))}.py").resolve()
    path.write_text(head + textwrap.indent(body, "    ") + "\n")
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.kernel


def agree(body, values, *, is_checked=False):
    """In the result and in the memory, for each pair of values."""
    kernel = kernel_of(body)
    native = compiled(kernel, is_checked=is_checked)
    for a, b in product(values, repeat=2):
        plain = SimpleNamespace(count=0, fixed=[0] * LENGTH)
        [memory] = memories()
        expected = kernel(plain, a, b)
        result = native(memory.address, a, b)
        found = (result, memory.get(Memory.count), memory.read(Memory.fixed, 0, LENGTH))
        assert found == (expected, plain.count, plain.fixed), (a, b)


@pytest.mark.parametrize(
    "expression",
    [
        *(f"a {operator} b" for operator in ["+", "-", "*", "&", "|", "^", "==", "!=", "<", "<=", ">", ">="]),
        *(f"a {operator} {by}" for operator in ("//", "%") for by in ("(b or 3)", 1, 8, 90, -1, -8, -7)),
        *("a << (b & 31)", "a >> (b & 63)", "shift_down(a, 1 + (b & 31))", "-a + ~b", "(not a) - (not b)", "-(a < b)"),
        *("a and b", "a or b", "a and b or SEVEN", "a if b else -a", "min(a, b) - 2 * max(a, b < 0)", "-7 // 2 + True"),
        *("less(tick(s), tick(s))", "a and tick(s)", "a or tick(s)", "tick(s) if a and b else s.count"),
    ],
)
def test_an_expression(expression):
    agree(f"return {expression}", VALUES)


STATEMENTS = {
    "branches": "if a < 0:\n  c = 1\nelif a and b:\n  c = 2\nelse:\n  return b\nreturn c",
    "range": "c = 0\nfor i in range(a, b):\n  c = 3 * c + i\nfor i in range(a):\n  c -= i\nreturn c",
    "a range is worked out once": "for i in range(tick(s), b):\n  b -= 1\n  i += 2\n  a += i\nreturn a",
    "a loop's variable outlives it": "i = -9\nfor i in range(a):\n  pass\nreturn i",
    "break and continue": (
        "for i in range(6):\n  for j in range(6):\n    if j == a:\n      continue\n    if j > b:\n      break\n"
        "    s.fixed[i] += j\n  if i == b:\n    break\nreturn 0"
    ),
    "while": "while a < b:\n  a += 1\n  if a == 2:\n    continue\n  tick(s)\nreturn a",
    "assigned before every break": "while True:\n  c = tick(s)\n  if c > a:\n    break\nreturn c",
    "swap": "a, b = b, a + b\nreturn 100 * a + b",
    "targets from the left": "a, s.fixed[a] = b & 7, a\nreturn a",
    "the value before the index": "s.fixed[tick(s)] = tick(s)\nreturn 0",
    "an index is worked out once": "s.fixed[tick(s)] += a\nreturn 0",
    "the old value before the new": "s.count += tick(s)\nreturn 0",
    "a variable hides a constant": "SEVEN: int = a\nreturn SEVEN",
    "recursion": "return b if a <= 0 else a + kernel(s, a - 1, b)",
}


@pytest.mark.parametrize("is_checked", [False, True])
@pytest.mark.parametrize("name", STATEMENTS)
def test_statements(name, is_checked):
    agree(STATEMENTS[name], SMALL, is_checked=is_checked)


_FORMS = [
    *(f"({{}} {operator} {{}})" for operator in ["+", "-", "&", "|", "^", "<", "==", "and", "or"]),
    *("({} * {} % 1009)", "({} // ({} or 5))", "({} % ({} or -5))", "({} >> ({} & 7))", "min({}, {})", "less({}, {})"),
    *("({} if a else {})", "(-{} + (not {}))"),
]
expressions = st.recursive(
    st.sampled_from(["a", "b", "3", "-2", "SEVEN", "tick(s)", "s.count"]),
    lambda parts: st.builds(str.format, st.sampled_from(_FORMS), parts, parts),
    max_leaves=12,
)


@settings(max_examples=25)
@given(st.lists(expressions, min_size=4, max_size=4))
def test_generated_expressions(parts):
    agree("".join(f"s.fixed[{index}] = {part}\n" for index, part in enumerate(parts)) + "return 0", (-9, 0, 1, 4))


def test_numbers_wrap_round_and_fields_keep_their_low_bits():
    [memory] = memories()
    native = compiled(kernel_of("s.narrow[0] = b\ns.count = s.narrow[0]\nreturn a + HUGE"))
    assert native(memory.address, 5, 0x1FFFE) == 5 - 2**63
    assert memory.get(Memory.count) == -2


# The line that is at fault is the last.
REFUSED = {
    "for i in range(0, 10, 2): pass": "no step",
    "for i in range(stop=3): pass": "no step",
    "for i in s.fixed: pass": "only through a `range`",
    "range = 3\nfor i in range(3): pass": "only through a `range`",
    "for i, j in range(3): pass": "neither a variable nor a field",
    "return less(b=a, a=b)": "keyword",
    "return min(a, b, key=less)": "keyword",
    "return less(a)": "should be 2",
    "return max(a, b, 3)": "should be 2",
    "return s.callback(a)": "should be 2",
    "return less(*a, b)": "this expression",
    "return abs(a)": "only a kernel",
    "min = 3\nreturn min(a, b)": "only a kernel",
    "return s.size(a, b)": "no entry point",
    "return nothing(s)": "no result",
    "if a:\n  return 1\nreturn": "no result",
    "if a:\n  c = 1\nreturn c": "may have no value",
    "for i in range(a):\n  pass\nreturn i": "may have no value",
    "while a:\n  c = 1\n  break\nreturn c": "may have no value",
    "while True:\n  if a:\n    break\n  c = 1\nreturn c": "may have no value",
    "c += 1": "may have no value",
    "SEVEN = SEVEN + 1": "may have no value",
    "s.fixed[c], c = 1, 2": "may have no value",
    "return a / b": "this operator",
    "a **= 2": "this operator",
    "return 0 < a < b": "this expression",
    "return a is b": "this expression",
    "return a in s.fixed": "this expression",
    "return (c := a)": "this expression",
    "return a, b": "this expression",
    "return HALF": "not a whole number",
    "return 1.0": "not a whole number",
    "return None": "not a whole number",
    "return UNKNOWN": "not a whole number",
    "return 0x10000000000000000": "64 bits",
    "return a < HUGE": "its sign",
    "return HUGE >> 1": "its sign",
    "return a << 64": "0 to 63",
    "return a % 0": "by zero",
    "return s.fixed[-1]": "outside",
    "return s.few[4]": "outside",
    "return s.fixed[1:2]": "this expression",
    "return s.fixed": "needs an index",
    "return s.count[1]": "no index",
    "return s.unknown": "no memory has",
    "s.size = 1": "cannot be changed",
    "s.constants[0] += 1": "cannot be changed",
    "a, b = 1, 2, 3": "differ in length",
    "a = b = 0": "this statement",
    "a + b": "this statement",
    "assert a": "this statement",
    "global SEVEN": "this statement",
    "del a": "this statement",
    "def inner(): pass": "this statement",
}


def refusal(kernel):
    with pytest.raises(Untranslatable) as refused:
        compiled(kernel)
    return str(refused.value)


def place(line):
    return f"{Path('kernel_0.py').resolve()}:{line}: "


@pytest.mark.parametrize("body", REFUSED)
def test_what_would_differ_is_refused_with_its_file_and_line(body):
    message = refusal(kernel_of(body))
    assert message.startswith(place(FIRST_LINE + body.count("\n")))
    assert REFUSED[body] in message


@pytest.mark.parametrize("loop", ["for i in range(a)", "while a"])
def test_a_loop_with_an_else_is_refused(loop):
    message = refusal(kernel_of(f"{loop}:\n  break\nelse:\n  tick(s)"))
    assert message.startswith(place(FIRST_LINE) + "a loop cannot have an `else`")


@pytest.mark.parametrize(
    ("source", "line", "reason"),
    [
        ("def kernel(a, b=1):", 1, "parameters must be plain"),
        ("def kernel(a, *b):", 1, "parameters must be plain"),
        ("def kernel(a, *, b):", 1, "parameters must be plain"),
        ("async def kernel(a):", 1, "plain `def`"),
        ("def wrap(f):\n  return lambda a: 1\n@wrap\ndef kernel(a):", 2, "plain `def`"),
        ("def kernel(a):\n  if a:", 1, "may end without a result"),
    ],
)
def test_an_odd_definition_is_refused(source, line, reason):
    message = refusal(kernel_of("return a", source + "\n"))
    assert message.startswith(place(line))
    assert reason in message


@pytest.mark.parametrize(("body", "line"), [("s.count = 1", FIRST_LINE + 1), ("tick(s)", 6)])
def test_a_pure_kernel_may_change_nothing(body, line):
    message = refusal(kernel_of(body, HEAD.replace("def kernel", "@pure\ndef kernel")))
    assert message.startswith(place(line) + "`kernel` is marked pure")


def test_unsound_ir_is_refused():
    module = Module()
    out = module.function("early", 1, exported=True)
    with out.when(out.arguments[0]):
        only_here = out.add(out.arguments[0], 1)
    out.give(only_here)
    with pytest.raises(RuntimeError, match="does not dominate"):
        object_code("test", module.text(), is_checked=False)


def test_the_ir_can_be_dumped(monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_DUMP_IR", "ir")
    compiled(kernel_of("return less(a, 0) + 6 * SEVEN"))
    assert "call i64 @kernel_0.less" in Path("ir/test.ll").read_text()
    assert "add i64 %a1, 42" in Path("ir/test.optimised.ll").read_text()
