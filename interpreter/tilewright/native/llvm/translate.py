"""Kernels, from their Python source to IR.

A kernel is never run as Python. It may use whole numbers, `if`, `while`, `for ... in range`, the fields of a game,
constants of its module, and other kernels. `//` and `%` are only for numbers that are not negative.
"""

import ast
import inspect
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from tilewright.native.kernel.memory import LAYOUT
from tilewright.native.kernel.search.workspace import FIELDS
from tilewright.native.llvm.ir import Function, Module, Value, Variable

Kernel = Callable[..., object]

_OPERATORS = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "sdiv", ast.Mod: "srem"},
    **{ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor", ast.LShift: "shl", ast.RShift: "ashr"},
}
_RELATIONS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "slt", ast.LtE: "sle", ast.Gt: "sgt", ast.GtE: "sge"}


def symbol(kernel: Kernel) -> str:
    return f"tilewright_{kernel.__name__}"


@cache
def _definitions(module: str) -> dict[str, ast.FunctionDef]:
    source = Path(inspect.getfile(sys.modules[module])).read_text(encoding="utf-8")
    return {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}


class Linker:
    """Brings the kernels that a module calls into it. The runtime has them all, and rules only the inline ones."""

    def __init__(self, module: Module, *, is_runtime: bool) -> None:
        self.module, self.is_runtime = module, is_runtime
        self.known: set[Kernel] = set()

    def name(self, kernel: Kernel) -> str:
        if kernel not in self.known:
            self.known.add(kernel)
            arguments, is_inline = kernel.__code__.co_argcount, hasattr(kernel, "is_inline")
            if is_inline or self.is_runtime:
                attributes = "alwaysinline" * is_inline
                function = self.module.function(
                    symbol(kernel), arguments, exported=not is_inline, attributes=attributes
                )
                _Translation(kernel, function, self).run()
            else:
                self.module.outside[symbol(kernel)] = arguments, "willreturn memory(read)" * hasattr(kernel, "is_pure")
        return symbol(kernel)


class _Translation:
    def __init__(self, kernel: Kernel, function: Function, linker: Linker) -> None:
        self.definition = _definitions(kernel.__module__)[kernel.__name__]
        self.globals, self.out, self.linker = kernel.__globals__, function, linker
        self.variables: dict[str, Variable] = {}
        self.loops: list[tuple[str, str]] = []
        self.first = self.definition.args.args[0].arg

    def run(self) -> None:
        for argument, value in zip(self.definition.args.args[1:], self.out.arguments[1:], strict=True):
            self.variables[argument.arg] = self.out.variable(value)
        self.block(self.definition.body)

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        out = self.out
        match node:
            case ast.Expr(value=ast.Constant()):
                pass
            case ast.Expr(value=value):
                self.value(value)
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                for target, result in zip(targets, list(map(self.value, values)), strict=True):
                    self.assign(target, result)
            case ast.Assign(targets=[target], value=value):
                self.assign(target, self.value(value))
            case ast.AugAssign(target=target, op=operator, value=value):
                self.assign(target, out.op(_OPERATORS[type(operator)], self.value(target), self.value(value)))
            case ast.Return(value=value):
                out.give(self.value(value) if value else 0)
            case ast.If(test=test, body=body, orelse=orelse):
                otherwise, end = out.label(), out.label()
                self.require(test, otherwise)
                self.block(body)
                out.jump(end)
                out.at(otherwise)
                self.block(orelse)
                out.at(end)
            case ast.While(test=test, body=body):
                top, end = out.label(), out.label()
                out.at(top)
                self.require(test, end)
                self.loop(body, top, end)
                out.jump(top)
                out.at(end)
            case ast.For(target=target, iter=ast.Call(func=ast.Name(id="range"), args=bounds), body=body):
                start, stop = [0, *map(self.value, bounds)][-2:]
                end = out.label()
                with out.counting(start, stop) as (current, onward):
                    self.assign(target, current)
                    self.loop(body, onward, end)
                out.at(end)
            case ast.Continue() | ast.Break():
                out.jump(self.loops[-1][isinstance(node, ast.Break)])
            case _:
                raise NotImplementedError(ast.unparse(node))

    def loop(self, body: list[ast.stmt], onward: str, end: str) -> None:
        self.loops.append((onward, end))
        self.block(body)
        self.loops.pop()

    def require(self, test: ast.expr, otherwise: str) -> None:
        for part in test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]:
            self.out.jump_unless(self.value(part), otherwise)

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(id=name) if name != self.first:
                self.variables[name] = self.variables.get(name) or self.out.variable()
                self.variables[name].set(value)
            case ast.Attribute(value=game, attr=name):
                self.out.store(self.value(game), FIELDS[name], 0, value)
            case ast.Subscript(value=ast.Attribute(value=game, attr=name), slice=index):
                self.out.store(self.value(game), FIELDS[name], self.value(index), value)
            case _:
                raise NotImplementedError(ast.unparse(target))

    def value(self, node: ast.expr) -> Value:
        out = self.out
        match node:
            case ast.Constant(value=int(number)):
                return int(number)
            case ast.Name(id=name) if name == self.first:
                return out.arguments[0]
            case ast.Name(id=name):
                return self.variables[name].get() if name in self.variables else int(self.globals[name])
            case ast.Attribute(value=game, attr=name):
                return out.load(self.value(game), FIELDS[name])
            case ast.Subscript(value=ast.Attribute(value=game, attr=name), slice=index):
                return out.load(self.value(game), FIELDS[name], self.value(index))
            case ast.BinOp(left=left, op=operator, right=right):
                return out.op(_OPERATORS[type(operator)], self.value(left), self.value(right))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return out.op("sub", 0, self.value(operand))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return out.negate(self.value(operand))
            case ast.Compare(left=left, ops=[relation], comparators=[right]):
                return out.compare(_RELATIONS[type(relation)], self.value(left), self.value(right))
            case ast.BoolOp(op=operator, values=[first, *rest]):
                result, end = out.variable(self.value(first)), out.label()
                for part in rest:
                    (out.jump_unless if isinstance(operator, ast.And) else out.jump_if)(result.get(), end)
                    result.set(self.value(part))
                out.at(end)
                return result.get()
            case ast.IfExp(test=test, body=then, orelse=other):
                result, otherwise, end = out.variable(), out.label(), out.label()
                self.require(test, otherwise)
                result.set(self.value(then))
                out.jump(end)
                out.at(otherwise)
                result.set(self.value(other))
                out.at(end)
                return result.get()
            case ast.Call(func=ast.Attribute(value=game) as entry, args=arguments):
                function = self.value(entry)
                assert not isinstance(function, int)
                return out.call(function, self.value(game), *map(self.value, arguments))
            case ast.Call(func=ast.Name(id=name), args=arguments):
                return self.call(name, arguments)
        raise NotImplementedError(ast.unparse(node))

    def call(self, name: str, arguments: list[ast.expr]) -> Value:
        out = self.out
        match name, arguments:
            case "copy_records", [ast.Attribute(value=target, attr=column), source, start, stop]:
                field, first = FIELDS[column], self.value(start)
                assert field.region is not None and field.offset == 0
                size = out.op("mul", out.op("sub", self.value(stop), first), field.region.stride)
                ends = [out.address_of(self.value(game), field, first) for game in (target, source)]
                out.copy_bytes(ends[0], ends[1], size)
                return 0
            case "copy_numbers", [target, source]:
                ends = [out.add(self.value(game), LAYOUT.copied) for game in (target, source)]
                out.copy_bytes(ends[0], ends[1], LAYOUT.size - LAYOUT.copied)
                return 0
        values = list(map(self.value, arguments))
        if name in ("min", "max"):
            return out.select(out.compare("slt" if name == "min" else "sgt", *values), *values)
        if name == "shift_down":
            return out.op("lshr", *values)
        return out.call(self.linker.name(self.globals[name]), *values)
