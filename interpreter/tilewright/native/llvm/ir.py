"""Writing LLVM IR as text. Every value is a 64-bit number. Only numbers and our own names ever go into it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from tilewright.native.fields import Field
from tilewright.native.kernel.search.workspace import FIELDS

_FOLDED = {"add": int.__add__, "sub": int.__sub__, "mul": int.__mul__}
_FIELD_NUMBERS = {name: number for number, name in enumerate(FIELDS)}
_INVARIANT, _UNLIKELY, _ROOT, _FIRST_TYPE = 0, 1, 2, 3


@dataclass(frozen=True)
class Register:
    """A comparison's result stays one bit until a number is needed. A square may know its `cell`."""

    name: str
    is_bit: bool = False
    cell: "Register | None" = None


Value = Register | int


@dataclass
class Module:
    """`outside` gives the number of arguments and the attributes of each function that is defined elsewhere."""

    functions: list["Function"] = field(default_factory=list)
    outside: dict[str, tuple[int, str]] = field(default_factory=dict)

    def function(self, name: str, arguments: int, *, exported: bool = False, attributes: str = "") -> "Function":
        self.functions.append(Function(name, arguments, exported, attributes))
        return self.functions[-1]

    def text(self) -> str:
        lines = [function.text() for function in self.functions]
        lines += [
            f"declare i64 @{name}({', '.join(['i64'] * n)}) nounwind {a}" for name, (n, a) in self.outside.items()
        ]
        lines += ["declare i64 @llvm.ctpop.i64(i64)", "declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)"]
        lines += [f"!{_INVARIANT} = !{{}}", f'!{_UNLIKELY} = !{{!"branch_weights", i32 1, i32 100000}}']
        lines.append(f'!{_ROOT} = !{{!"memory"}}')
        for name, number in _FIELD_NUMBERS.items():  # each field is a type of its own, so none can alias another
            type = _FIRST_TYPE + 2 * number
            lines += [f'!{type} = !{{!"{name}", !{_ROOT}, i64 0}}', f"!{type + 1} = !{{!{type}, !{type}, i64 0}}"]
        return "\n".join(lines)


class Function:
    def __init__(self, name: str, arguments: int, exported: bool, attributes: str) -> None:
        self.name = name
        self.arguments = [Register(f"%a{number}") for number in range(arguments)]
        parameters = ", ".join(f"i64 {argument.name}" for argument in self.arguments)
        self._head = [f"define {'' if exported else 'internal '}i64 @{name}({parameters}) nounwind {attributes} {{"]
        self._head += ["%game = inttoptr i64 %a0 to ptr"] if arguments else []
        self._lines: list[str] = []
        self._count = 0
        self._is_open = True

    def text(self) -> str:
        return "\n".join([*self._head, *self._lines, *(["ret i64 0"] if self._is_open else []), "}"])

    def _emit(self, instruction: str) -> None:
        if not self._is_open:
            self.at(self.label())
        self._lines.append(instruction)

    def _result(self, instruction: str, *, is_bit: bool = False) -> Register:
        self._count += 1
        result = Register(f"%v{self._count}", is_bit)
        self._emit(f"{result.name} = {instruction}")
        return result

    def _word(self, value: Value) -> str:
        if isinstance(value, int):
            return str((value + 2**63) % 2**64 - 2**63)
        return self._result(f"zext i1 {value.name} to i64").name if value.is_bit else value.name

    def _bit(self, value: Value) -> str:
        if isinstance(value, int):
            return "true" if value else "false"
        return value.name if value.is_bit else self._result(f"icmp ne i64 {value.name}, 0", is_bit=True).name

    def op(self, name: str, one: Value, other: Value) -> Value:
        if isinstance(one, int) and isinstance(other, int) and name in _FOLDED:
            return _FOLDED[name](one, other)
        return self._result(f"{name} i64 {self._word(one)}, {self._word(other)}")

    def add(self, one: Value, other: Value) -> Value:
        return self.op("add", one, other)

    def compare(self, relation: str, one: Value, other: Value) -> Value:
        return self._result(f"icmp {relation} i64 {self._word(one)}, {self._word(other)}", is_bit=True)

    def negate(self, value: Value) -> Value:
        return self._result(f"xor i1 {self._bit(value)}, true", is_bit=True)

    def select(self, condition: Value, then: Value, otherwise: Value) -> Value:
        return self._result(f"select i1 {self._bit(condition)}, i64 {self._word(then)}, i64 {self._word(otherwise)}")

    def call(self, function: str | Register, *arguments: Value) -> Register:
        target = f"@{function}" if isinstance(function, str) else self._pointer(function)
        return self._result(f"call i64 {target}({', '.join(f'i64 {self._word(each)}' for each in arguments)})")

    def copy_bytes(self, target: Value, source: Value, size: Value) -> None:
        places = f"ptr {self._pointer(target)}, ptr {self._pointer(source)}"
        self._emit(f"call void @llvm.memcpy.p0.p0.i64({places}, i64 {self._word(size)}, i1 false)")

    def _pointer(self, address: Value) -> str:
        if self.arguments and address == self.arguments[0]:
            return "%game"
        return self._result(f"inttoptr i64 {self._word(address)} to ptr").name

    def _address(self, game: Value, field: Field, index: Value) -> str:
        base, stride = self._pointer(game), field.width
        if field.region:
            slot = self._result(f"getelementptr inbounds i8, ptr {base}, i64 {field.region.pointer}")
            base = self._result(f"load ptr, ptr {slot.name}, !invariant.load !{_INVARIANT}").name
            stride = field.region.stride
        indices = f"i64 {self._word(index)}, i64 {field.offset}"
        return self._result(f"getelementptr [{stride} x i8], ptr {base}, {indices}").name

    def address_of(self, game: Value, field: Field, index: Value = 0) -> Value:
        return self._result(f"ptrtoint ptr {self._address(game, field, index)} to i64")

    def _notes(self, field: Field) -> str:
        return f"align 1, !tbaa !{_FIRST_TYPE + 2 * _FIELD_NUMBERS[field.name] + 1}"

    def load(self, game: Value, field: Field, index: Value = 0) -> Register:
        type, constant = f"i{8 * field.width}", f", !invariant.load !{_INVARIANT}" * field.is_constant
        loaded = self._result(f"load {type}, ptr {self._address(game, field, index)}, {self._notes(field)}{constant}")
        return loaded if field.width == 8 else self._result(f"sext {type} {loaded.name} to i64")

    def store(self, game: Value, field: Field, index: Value, value: Value) -> None:
        type, word = f"i{8 * field.width}", self._word(value)
        word = word if field.width == 8 else self._result(f"trunc i64 {word} to {type}").name
        self._emit(f"store {type} {word}, ptr {self._address(game, field, index)}, {self._notes(field)}")

    def variable(self, value: Value | None = None) -> "Variable":
        self._count += 1
        self._head.append(f"%m{self._count} = alloca i64")
        variable = Variable(self, f"%m{self._count}")
        if value is not None:
            variable.set(value)
        return variable

    def label(self) -> str:
        self._count += 1
        return f"b{self._count}"

    def _close(self, instruction: str) -> None:
        self._emit(instruction)
        self._is_open = False

    def at(self, label: str) -> None:
        """Goes on there, by a jump if need be."""
        if self._is_open:
            self.jump(label)
        self._lines.append(f"{label}:")
        self._is_open = True

    def jump(self, label: str) -> None:
        self._close(f"br label %{label}")

    def jump_if(self, condition: Value, label: str, *, rarely: bool = False) -> None:
        onward = self.label()
        self._close(f"br i1 {self._bit(condition)}, label %{label}, label %{onward}" + f", !prof !{_UNLIKELY}" * rarely)
        self.at(onward)

    def jump_unless(self, condition: Value, label: str) -> None:
        onward = self.label()
        self._close(f"br i1 {self._bit(condition)}, label %{onward}, label %{label}")
        self.at(onward)

    def switch(self, value: Value, labels: Mapping[int, str], otherwise: str) -> None:
        cases = " ".join(f"i64 {case}, label %{label}" for case, label in labels.items())
        self._close(f"switch i64 {self._word(value)}, label %{otherwise} [{cases}]")

    def give(self, value: Value = 0) -> None:
        self._close(f"ret i64 {self._word(value)}")

    @contextmanager
    def when(self, condition: Value) -> Iterator[None]:
        end = self.label()
        self.jump_unless(condition, end)
        yield
        self.at(end)

    @contextmanager
    def counting(self, start: Value, stop: Value) -> Iterator[tuple[Register, str]]:
        """Gives each number, and the label that skips to the next."""
        counter, top, onward, end = self.variable(start), self.label(), self.label(), self.label()
        self.at(top)
        current = counter.get()
        self.jump_unless(self.compare("slt", current, stop), end)
        yield current, onward
        self.at(onward)
        counter.set(self.op("add nsw", current, 1))
        self.jump(top)
        self.at(end)

    def cases(self, value: Value, options: Sequence[int]) -> Iterator[int]:
        """What is emitted for each option runs only if the value is that one."""
        labels, end = {option: self.label() for option in options}, self.label()
        self.switch(value, labels, end)
        for option, label in labels.items():
            self.at(label)
            yield option
            self.jump(end)
        self.at(end)


@dataclass(frozen=True)
class Variable:
    function: Function
    name: str

    def get(self) -> Register:
        return self.function._result(f"load i64, ptr {self.name}")

    def set(self, value: Value) -> None:
        self.function._emit(f"store i64 {self.function._word(value)}, ptr {self.name}")
