"""Kernels, from their Python source to IR.

A kernel is a function in a small part of Python: whole numbers, `if`, `while`, `for ... in range`, `min` and `max`, the
fields of a memory, the constants of its module, and other kernels. All else is refused, with its file and line. What
is taken means what it means in Python, but for this:

- A number has 64 bits and wraps round, as the hashes need. A store keeps only as many bits as its field has.
- Nothing is raised. An index outside its array, a division by zero and a shift by less than 0 or more than 63 have no
  meaning. They are refused where constants show them, and checked code reports the rest.
"""

import ast
import builtins
import inspect
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tilewright.native.fields import WORD_BITS, Field, signed
from tilewright.native.llvm.ir import Function, Module, Register, Value, Variable
from tilewright.native.llvm.marks import Array, marks_of
from tilewright.native.llvm.marks import Kernel as Kernel
from tilewright.native.llvm.source import Source

# These give the same 64 bits whether or not their operands have a sign.
_WRAPPING = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_SHIFTS = {ast.LShift: "shl", ast.RShift: "ashr"}
_RELATIONS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "slt", ast.LtE: "sle", ast.Gt: "sgt", ast.GtE: "sge"}

_source_of = cache(Source)


def symbol(kernel: Kernel) -> str:
    return f"{kernel.__module__}.{kernel.__name__}"


class Linker:
    """Brings the kernels that a module calls into it. The runtime has them all, and rules only the inline ones."""

    def __init__(self, module: Module, fields: Mapping[str, Field], *, is_runtime: bool) -> None:
        self.module = module
        self.fields = fields
        self.is_runtime = is_runtime
        self._known: set[Kernel] = set()
        self._effects: dict[Kernel, _Effects] = {}

    def name(self, kernel: Kernel) -> str:
        """Raises Untranslatable."""
        if kernel not in self._known:
            self._known.add(kernel)
            self._bring(kernel)
        return symbol(kernel)

    def _bring(self, kernel: Kernel) -> None:
        marks = marks_of(kernel)
        arguments = kernel.__code__.co_argcount
        is_fast = not self.module.is_checked
        if not (marks.is_inline or self.is_runtime):
            attributes = "willreturn memory(read)" if marks.is_pure and is_fast else ""
            self.module.outside[symbol(kernel)] = (arguments, attributes)
            return
        attributes = "alwaysinline" if marks.is_inline and is_fast else ""
        function = self.module.function(symbol(kernel), arguments, exported=not marks.is_inline, attributes=attributes)
        if marks.write:
            function.give(marks.write(function, *function.arguments) or 0)
            return
        self._effects[kernel] = _Effects([], [])
        _Translation(kernel, function, self, self._effects[kernel]).run()
        if marks.is_pure:
            self._refuse_changes(kernel, kernel, set())

    def _refuse_changes(self, pure: Kernel, kernel: Kernel, seen: set[Kernel]) -> None:
        if kernel in seen or kernel not in self._effects:
            return
        seen.add(kernel)
        if changes := self._effects[kernel].changes:
            raise _source_of(kernel).refusal(
                changes[0], f"`{pure.__name__}` is marked pure, and this may change memory"
            )
        for called in self._effects[kernel].calls:
            self._refuse_changes(pure, called, seen)


class _Effects(NamedTuple):
    changes: list[ast.expr]
    calls: list[Kernel]


class _Loop(NamedTuple):
    onward: str
    end: str


class _Element(NamedTuple):
    memory: Value
    field: Field
    position: Value


class _Translation:
    def __init__(self, kernel: Kernel, function: Function, linker: Linker, effects: _Effects) -> None:
        self.source: Source = _source_of(kernel)
        self.globals = kernel.__globals__
        self.out = function
        self.linker = linker
        self.effects = effects
        self.arguments = dict(zip(self.source.parameters, function.arguments, strict=True))
        self.variables = {name: function.variable(self.arguments.get(name)) for name in sorted(self.source.variables)}
        self.loops: list[_Loop] = []
        self.file_name = Path(self.source.file).name

    def run(self) -> None:
        self.block(self.source.definition.body)
        self.source.check_flow()

    # Statements

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.out.source = f"{self.file_name}:{statement.lineno}"
            self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Expr(value=ast.Constant(value=str())):
                pass
            case ast.Expr(value=ast.Call() as call):
                self.call(call)
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                if len(targets) != len(values):
                    raise self.source.refusal(node, "the two sides differ in length")
                for target, result in zip(targets, list(map(self.value, values)), strict=True):
                    self.store(self.target(target), result)
            case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=ast.expr() as value):
                result = self.value(value)
                self.store(self.target(target), result)
            case ast.AugAssign(target=target, op=operator, value=value):
                place = self.target(target)
                before = place.get() if isinstance(place, Variable) else self.out.load(*place)
                self.store(place, self.operate(node, operator, before, self.value(value)))
            case ast.Return(value=value):
                self.out.give(self.value(value) if value else 0)
            case ast.If():
                self.branch(node)
            case ast.While(orelse=[_, *_]) | ast.For(orelse=[_, *_]):
                raise self.source.refusal(node, "a loop cannot have an `else`")
            case ast.While():
                self.while_loop(node)
            case ast.For():
                self.for_loop(node)
            case ast.Continue():
                self.out.jump(self.loops[-1].onward)
            case ast.Break():
                self.out.jump(self.loops[-1].end)
            case _:
                raise self.source.refusal(node, "a kernel cannot have this statement")

    def branch(self, node: ast.If) -> None:
        otherwise = self.out.label()
        end = self.out.label()
        self.require(node.test, otherwise)
        self.block(node.body)
        self.out.jump(end)
        self.out.at(otherwise)
        self.block(node.orelse)
        self.out.at(end)

    def while_loop(self, node: ast.While) -> None:
        loop = _Loop(self.out.label(), self.out.label())
        self.out.at(loop.onward)
        self.require(node.test, loop.end)
        self.loop_body(node.body, loop)
        self.out.jump(loop.onward)
        self.out.at(loop.end)

    def for_loop(self, node: ast.For) -> None:
        numbers = node.iter
        if not (isinstance(numbers, ast.Call) and self.named(numbers.func) is range):
            raise self.source.refusal(numbers, "a `for` can go only through a `range`")
        if numbers.keywords or len(numbers.args) not in (1, 2):
            raise self.source.refusal(numbers, "a `range` takes a stop, or a start and a stop, and no step")
        bounds = [self.with_sign(bound, self.value(bound)) for bound in numbers.args]
        start = bounds[0] if len(bounds) == 2 else 0
        end = self.out.label()
        with self.out.counting(start, bounds[-1]) as (current, onward):
            self.store(self.target(node.target), current)
            self.loop_body(node.body, _Loop(onward, end))
        self.out.at(end)

    def loop_body(self, body: list[ast.stmt], loop: _Loop) -> None:
        self.loops.append(loop)
        self.block(body)
        self.loops.pop()

    def require(self, test: ast.expr, otherwise: str) -> None:
        parts = test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]
        for part in parts:
            self.out.jump_unless(self.value(part), otherwise)

    # Variables and fields

    def target(self, node: ast.expr) -> Variable | _Element:
        if isinstance(node, ast.Name):
            return self.variables[node.id]
        element = self.element(node)
        if element.field.is_constant:
            raise self.source.refusal(node, "a setting or table cannot be changed in play")
        self.effects.changes.append(node)
        return element

    def store(self, place: Variable | _Element, value: Value) -> None:
        if isinstance(place, Variable):
            place.set(value)
        else:
            self.out.store(*place, value)

    def field(self, node: ast.Attribute) -> Field:
        if node.attr not in self.linker.fields:
            raise self.source.refusal(node, "no memory has this field")
        return self.linker.fields[node.attr]

    def element(self, node: ast.expr) -> _Element:
        match node:
            case ast.Attribute(value=memory):
                field = self.field(node)
                if field.is_array:
                    raise self.source.refusal(node, "this is an array, and needs an index")
                return _Element(self.value(memory), field, 0)
            case ast.Subscript(value=ast.Attribute(value=memory) as array, slice=index):
                field = self.field(array)
                if not field.is_array:
                    raise self.source.refusal(node, "this is a number, and takes no index")
                element = _Element(self.value(memory), field, self.value(index))
                position = element.position
                if isinstance(position, int) and (position < 0 or (not field.region and position >= field.count)):
                    raise self.source.refusal(node, "this index is outside the array")
                return element
            case _:
                raise self.source.refusal(node, "this is neither a variable nor a field")

    def named(self, node: ast.expr) -> object:
        """What a name means outside the kernel. None if it is anything else."""
        if not isinstance(node, ast.Name) or node.id in self.variables or node.id in self.arguments:
            return None
        return self.globals.get(node.id, vars(builtins).get(node.id))

    # Expressions

    def value(self, node: ast.expr) -> Value:
        out = self.out
        match node:
            case ast.Name(id=name) if name in self.variables:
                return self.variables[name].get()
            case ast.Name(id=name) if name in self.arguments:
                return self.arguments[name]
            case ast.Name():
                return self.constant(node, self.named(node))
            case ast.Constant(value=value):
                return self.constant(node, value)
            case ast.Attribute() | ast.Subscript():
                return out.load(*self.element(node))
            case ast.BinOp(left=left, op=operator, right=right):
                return self.operate(node, operator, self.value(left), self.value(right))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return out.op("sub", 0, self.value(operand))
            case ast.UnaryOp(op=ast.Invert(), operand=operand):
                return out.op("sub", -1, self.value(operand))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return out.negate(self.value(operand))
            case ast.Compare(left=left, ops=[relation], comparators=[right]) if type(relation) in _RELATIONS:
                sides = [self.with_sign(side, self.value(side)) for side in (left, right)]
                return out.compare(_RELATIONS[type(relation)], *sides)
            case ast.BoolOp():
                return self.short_circuit(node)
            case ast.IfExp():
                return self.conditional(node)
            case ast.Call():
                result = self.call(node)
                if result is None:
                    raise self.source.refusal(node, "this gives no result")
                return result
            case _:
                raise self.source.refusal(node, "a kernel cannot have this expression")

    def constant(self, node: ast.expr, value: object) -> int:
        if not isinstance(value, int):
            raise self.source.refusal(node, "this is not a whole number")
        if not -(1 << (WORD_BITS - 1)) <= value < 1 << WORD_BITS:
            raise self.source.refusal(node, f"this does not fit in {WORD_BITS} bits")
        return int(value)

    def with_sign(self, node: ast.expr | ast.stmt, value: Value) -> Value:
        """For where the sign matters."""
        if isinstance(value, int) and value != signed(value):
            raise self.source.refusal(node, "so large a constant would change its sign")
        return value

    def operate(self, node: ast.expr | ast.stmt, operator: ast.operator, left: Value, right: Value) -> Value:
        kind = type(operator)
        if kind in _WRAPPING:
            return self.out.op(_WRAPPING[kind], left, right)
        if kind in _SHIFTS:
            if isinstance(right, int) and not 0 <= right < WORD_BITS:
                raise self.source.refusal(node, f"a shift is by 0 to {WORD_BITS - 1} bits")
            return self.out.op(_SHIFTS[kind], left if kind is ast.LShift else self.with_sign(node, left), right)
        if kind not in (ast.FloorDiv, ast.Mod):
            raise self.source.refusal(node, "a kernel cannot have this operator")
        if right == 0:
            raise self.source.refusal(node, "this divides by zero")
        quotient, remainder = _divide(self.out, self.with_sign(node, left), self.with_sign(node, right))
        return quotient if kind is ast.FloorDiv else remainder

    def short_circuit(self, node: ast.BoolOp) -> Value:
        first, *rest = node.values
        result = self.out.variable(self.value(first))
        end = self.out.label()
        for part in rest:
            if isinstance(node.op, ast.And):
                self.out.jump_unless(result.get(), end)
            else:
                self.out.jump_if(result.get(), end)
            result.set(self.value(part))
        self.out.at(end)
        return result.get()

    def conditional(self, node: ast.IfExp) -> Value:
        result = self.out.variable()
        otherwise = self.out.label()
        end = self.out.label()
        self.require(node.test, otherwise)
        result.set(self.value(node.body))
        self.out.jump(end)
        self.out.at(otherwise)
        result.set(self.value(node.orelse))
        self.out.at(end)
        return result.get()

    # Calls

    def call(self, node: ast.Call) -> Value | None:
        if node.keywords:
            raise self.source.refusal(node, "arguments cannot be given by keyword")
        if isinstance(node.func, ast.Attribute):
            return self.call_entry_point(node, node.func)
        called = self.named(node.func)
        if called is min or called is max:
            return self.extreme(node, "slt" if called is min else "sgt")
        if not inspect.isfunction(called):
            raise self.source.refusal(node, "only a kernel, `min` or `max` can be called")
        source = _source_of(called)
        self.count_arguments(node, len(source.parameters))
        marks = marks_of(called)
        if marks.write:
            if not marks.is_pure:
                self.effects.changes.append(node)
            return marks.write(self.out, *map(self.value_or_array, node.args))
        self.effects.calls.append(called)
        result = self.out.call(self.linker.name(called), *map(self.value, node.args))
        return result if source.has_result else None

    def count_arguments(self, node: ast.Call, wanted: int) -> None:
        if len(node.args) != wanted:
            raise self.source.refusal(node, f"the number of arguments should be {wanted}")

    def value_or_array(self, node: ast.expr) -> Value | Array:
        if isinstance(node, ast.Attribute) and self.field(node).is_array:
            return Array(self.value(node.value), self.field(node))
        return self.value(node)

    def call_entry_point(self, node: ast.Call, entry: ast.Attribute) -> Value:
        field = self.field(entry)
        if field.arguments is None:
            raise self.source.refusal(node, "this field is no entry point")
        self.count_arguments(node, field.arguments)
        self.effects.changes.append(node)
        memory = self.value(entry.value)
        function: Register = self.out.load(memory, field)
        return self.out.call(function, memory, *map(self.value, node.args))

    def extreme(self, node: ast.Call, relation: str) -> Value:
        self.count_arguments(node, 2)
        one, other = (self.with_sign(argument, self.value(argument)) for argument in node.args)
        return self.out.select(self.out.compare(relation, one, other), one, other)


def _divide(out: Function, dividend: Value, divisor: Value) -> tuple[Value, Value]:
    """The processor rounds towards zero, and Python rounds down. LLVM drops whichever result is not used."""
    if isinstance(divisor, int) and divisor > 0 and divisor.bit_count() == 1:
        return out.op("ashr", dividend, divisor.bit_length() - 1), out.op("and", dividend, divisor - 1)
    quotient = out.op("sdiv", dividend, divisor)
    remainder = out.op("srem", dividend, divisor)
    if isinstance(divisor, int) and divisor > 0:
        was_rounded_up = out.compare("slt", remainder, 0)
    else:
        signs_differ = out.compare("slt", out.op("xor", remainder, divisor), 0)
        was_rounded_up = out.select(remainder, signs_differ, 0)
    return out.op("sub", quotient, was_rounded_up), out.add(remainder, out.select(was_rounded_up, divisor, 0))
