"""A kernel's source, and what can be told of it before it is translated."""

import ast
import inspect
from functools import cache
from pathlib import Path

from tilewright.native.llvm.marks import Kernel

# The variables that are sure to have a value at some point, or None if that point cannot be reached.
Assigned = frozenset[str] | None


class Untranslatable(Exception):
    """A kernel has something that native code would not do as Python does."""


@cache
def _definitions(file: str) -> dict[int, ast.FunctionDef]:
    """By their first line, which is that of the first decorator."""
    module = ast.parse(Path(file).read_text(encoding="utf-8"))
    functions = (node for node in module.body if isinstance(node, ast.FunctionDef))
    return {(node.decorator_list[0] if node.decorator_list else node).lineno: node for node in functions}


class Source:
    """Raises Untranslatable."""

    def __init__(self, kernel: Kernel) -> None:
        self.file = inspect.getfile(kernel)
        line = kernel.__code__.co_firstlineno
        if line not in _definitions(self.file):
            raise Untranslatable(f"{self.file}:{line}: a kernel must be a plain `def` at the top of its module")
        self.definition = _definitions(self.file)[line]
        arguments = self.definition.args
        if arguments.defaults or arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
            raise self.refusal(self.definition, "a kernel's parameters must be plain, with no default, `*` or `/`")
        self.parameters = [argument.arg for argument in arguments.args]
        nodes = [node for statement in self.definition.body for node in ast.walk(statement)]
        self.variables = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        self._returns = [node for node in nodes if isinstance(node, ast.Return)]
        self.has_result = any(node.value for node in self._returns)

    def refusal(self, node: ast.stmt | ast.expr, reason: str) -> Untranslatable:
        shown = ast.unparse(node).partition("\n")[0]
        return Untranslatable(f"{self.file}:{node.lineno}: {reason}: {shown}")

    def check_flow(self) -> None:
        """Native code has no UnboundLocalError and no None, so every path must give its variables and result a value.

        It looks at no condition but `while True`. It knows only the statements that the translator takes.
        """
        at_the_end = self._after_block(self.definition.body, frozenset(self.parameters), [])
        if self.has_result and at_the_end is not None:
            raise self.refusal(self.definition, "it may end without a result")
        for node in self._returns:
            if self.has_result and not node.value:
                raise self.refusal(node, "this gives no result, and another `return` does")

    def _after_block(self, block: list[ast.stmt], assigned: Assigned, at_breaks: list[Assigned]) -> Assigned:
        for statement in block:
            if assigned is not None:
                assigned = self._after(statement, assigned, at_breaks)
        return assigned

    def _after(self, node: ast.stmt, assigned: frozenset[str], at_breaks: list[Assigned]) -> Assigned:
        match node:
            case ast.If(test=test, body=body, orelse=otherwise):
                self._check_reads(test, assigned)
                return _in_all([self._after_block(block, assigned, at_breaks) for block in (body, otherwise)])
            case ast.While(test=test, body=body):
                self._check_reads(test, assigned)
                is_endless = isinstance(test, ast.Constant) and test.value
                exits: list[Assigned] = [] if is_endless else [assigned]
                self._after_block(body, assigned, exits)
                return _in_all(exits)
            case ast.For(target=target, iter=numbers, body=body):
                self._check_reads(numbers, assigned)
                self._after_block(body, self._after_store(target, assigned), [])
                return assigned
            case ast.Break():
                at_breaks.append(assigned)
                return None
            case ast.Continue():
                return None
            case ast.Return():
                self._check_reads(node, assigned)
                return None
            case ast.Assign(targets=targets, value=value):
                self._check_reads(value, assigned)
                for target in targets:
                    assigned = self._after_store(target, assigned)
                return assigned
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                self._check_reads(value, assigned)
                return self._after_store(target, assigned)
        self._check_reads(node, assigned)
        return assigned

    def _after_store(self, target: ast.expr, assigned: frozenset[str]) -> frozenset[str]:
        for part in _parts(target):
            if isinstance(part, ast.Name):
                assigned |= {part.id}
            else:
                self._check_reads(part, assigned)
        return assigned

    def _check_reads(self, node: ast.AST, assigned: frozenset[str]) -> None:
        for name in ast.walk(node):
            if isinstance(name, ast.Name) and name.id in self.variables and name.id not in assigned:
                raise self.refusal(name, "this variable may have no value here")


def _parts(target: ast.expr) -> list[ast.expr]:
    return target.elts if isinstance(target, ast.Tuple) else [target]


def _in_all(paths: list[Assigned]) -> Assigned:
    reached = [assigned for assigned in paths if assigned is not None]
    return frozenset.intersection(*reached) if reached else None
