"""Writing LLVM IR as text. Every value is a 64-bit number. Only numbers and our own names ever go into it.

Kernels and compiled rules reach memory only through `Function`, so it is here that regions grow, and that checked code
gets its bounds.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tilewright.native.fields import WORD, WORD_BITS, Field, Region, signed
from tilewright.native.llvm import support
from tilewright.native.llvm.metadata import Metadata

_FOLDED = {"add": int.__add__, "sub": int.__sub__, "mul": int.__mul__}
_SHIFTS = ("shl", "ashr", "lshr")
_DIVISIONS = ("sdiv", "srem", "udiv", "urem")


@dataclass(frozen=True)
class Register:
    """A comparison's result stays one bit until a number is needed. A square may know its `cell`."""

    name: str
    is_bit: bool = False
    cell: "Register | None" = None


Value = Register | int


class Module:
    """`outside` gives the number of arguments and the attributes of each function that is defined elsewhere.

    `verbatim` is for IR that is written by hand, such as the declaration of an intrinsic.
    """

    def __init__(self, *, is_checked: bool | None = None) -> None:
        self.is_checked = support.is_checked() if is_checked is None else is_checked
        self.functions: list[Function] = []
        self.outside: dict[str, tuple[int, str]] = {}
        self.verbatim = [
            "declare i64 @llvm.ctpop.i64(i64)",
            "declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)",
            support.GROW,
        ]
        if self.is_checked:
            self.verbatim.append(support.NOTE_BREACH)
        self.metadata = Metadata()
        self._messages: dict[str, str] = {}

    def function(self, name: str, arguments: int, *, exported: bool = False, attributes: str = "") -> "Function":
        self.functions.append(Function(self, name, arguments, exported, attributes))
        return self.functions[-1]

    def message(self, text: str) -> str:
        """The name of a constant that holds this text."""
        return self._messages.setdefault(text, f"@message{len(self._messages)}")

    def text(self) -> str:
        lines = [function.text() for function in self.functions]
        for name, (arguments, attributes) in self.outside.items():
            lines.append(f"declare i64 @{name}({', '.join(['i64'] * arguments)}) nounwind {attributes}")
        for text, name in self._messages.items():
            lines.append(f'{name} = private constant [{len(text.encode()) + 1} x i8] c"{text}\\00"')
        return "\n".join([*lines, *dict.fromkeys(self.verbatim), *self.metadata.lines()])


class Function:
    """`source` says what the next instructions come from, for the report of a breach."""

    def __init__(self, module: Module, name: str, arguments: int, exported: bool, attributes: str) -> None:
        self.module = module
        self.name = name
        self.source = f"function {name} of the compiled rules"
        self.arguments = [Register(f"%a{number}") for number in range(arguments)]
        parameters = ", ".join(f"i64 {argument.name}" for argument in self.arguments)
        linkage = "" if exported else "internal "
        self._head = [f"define {linkage}i64 @{name}({parameters}) nounwind {attributes} {{"]
        if arguments:
            self._head.append("%game = inttoptr i64 %a0 to ptr")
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
            return str(signed(value))
        return self._result(f"zext i1 {value.name} to i64").name if value.is_bit else value.name

    def _bit(self, value: Value) -> str:
        if isinstance(value, int):
            return "true" if value else "false"
        return value.name if value.is_bit else self._result(f"icmp ne i64 {value.name}, 0", is_bit=True).name

    def op(self, name: str, one: Value, other: Value) -> Value:
        if isinstance(one, int) and isinstance(other, int) and name in _FOLDED:
            return _FOLDED[name](one, other)
        if name in _SHIFTS:
            self._check_below(other, WORD_BITS, "shifts by {value} bits")
        if name in _DIVISIONS:
            self._check_below(0, other, "divides by zero")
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
        result = self._result(f"call i64 {target}({', '.join(f'i64 {self._word(each)}' for each in arguments)})")
        if self.module.is_checked:
            with self.when(self._result("load i64, ptr @tilewright_breach")):
                self.give()
        return result

    def copy_bytes(self, target: Value, source: Value, size: Value) -> None:
        places = f"ptr {self._pointer(target)}, ptr {self._pointer(source)}"
        self._emit(f"call void @llvm.memcpy.p0.p0.i64({places}, i64 {self._word(size)}, i1 false)")

    def _pointer(self, address: Value) -> str:
        if self.arguments and address == self.arguments[0]:
            return "%game"
        return self._result(f"inttoptr i64 {self._word(address)} to ptr").name

    def _check_below(self, value: Value, bound: Value, deed: str) -> None:
        """In checked code, it is a breach unless `0 <= value < bound`."""
        if not self.module.is_checked:
            return
        if isinstance(value, int) and isinstance(bound, int) and 0 <= value < bound:
            return
        message = self.module.message(f"{self.source} {deed}")
        with self.when(self.compare("uge", value, bound)):
            self._emit(f"call void @note_breach(ptr {message}, i64 {self._word(value)}, i64 {self._word(bound)})")
            self.give()

    def _load_from_head(self, game: Value, region: Region, offset: int, type: str) -> Register:
        place = self._result(f"getelementptr inbounds i8, ptr {self._pointer(game)}, i64 {offset}")
        return self._result(f"load {type}, ptr {place.name}, {self.module.metadata.home(region)}")

    def _capacity(self, game: Value, region: Region) -> Register:
        return self._load_from_head(game, region, region.length, "i64")

    def _check_index(self, game: Value, field: Field, index: Value, *, writes: bool) -> None:
        if not self.module.is_checked:
            return
        deed = f"{'writes' if writes else 'reads'} `{field.name}"
        self._check_below(0, game, f"{deed}` of a memory that is not there")
        region = field.region
        bound: Value
        if region is None:
            bound = field.count
        elif region.grows and (writes or region.is_sparse):
            bound = region.limit
        else:
            bound = self._capacity(game, region)
        self._check_below(index, bound, deed + "[{value}]`, and there is room for {bound}")

    def _make_room(self, game: Value, region: Region | None, index: Value) -> None:
        if region is None or not region.grows:
            return
        with self.when(self.compare("uge", index, self._capacity(game, region)), rarely=True):
            numbers = (region.pointer, region.length, region.stride, index)
            arguments = ", ".join([f"ptr {self._pointer(game)}", *(f"i64 {self._word(each)}" for each in numbers)])
            self._emit(f"call preserve_mostcc void @grow({arguments}), {self.module.metadata.growth}")

    def _address(self, game: Value, field: Field, index: Value) -> str:
        region = field.region
        base = self._load_from_head(game, region, region.pointer, "ptr").name if region else self._pointer(game)
        stride = region.stride if region else field.width
        indices = f"i64 {self._word(index)}, i64 {field.offset}"
        return self._result(f"getelementptr [{stride} x i8], ptr {base}, {indices}").name

    def address_of(
        self, game: Value, field: Field, index: Value = 0, count: Value = 1, *, writes: bool = False
    ) -> Value:
        """Of `count` records from that one on, for a copy or a vector. It holds until the region next grows."""
        if self.module.is_checked or (writes and field.region and field.region.grows):
            with self.when(count):
                last = self.add(index, self.op("sub", count, 1))
                self._check_below(count, 1 << (WORD_BITS - 2), f"takes {{value}} records of `{field.name}`")
                self._check_index(game, field, index, writes=writes)
                self._check_index(game, field, last, writes=writes)
                if writes:
                    self._make_room(game, field.region, last)
        return self._result(f"ptrtoint ptr {self._address(game, field, index)} to i64")

    def load(self, game: Value, field: Field, index: Value = 0) -> Register:
        self._check_index(game, field, index, writes=False)
        if not (field.region and field.region.is_sparse):
            return self._load(game, field, index)
        value = self.variable(0)
        end = self.label()
        self.jump_if(self.compare("uge", index, self._capacity(game, field.region)), end, rarely=True)
        value.set(self._load(game, field, index))
        self.at(end)
        return value.get()

    def _load(self, game: Value, field: Field, index: Value) -> Register:
        type = f"i{8 * field.width}"
        notes = self.module.metadata.field(field)
        if field.is_constant:
            notes += f", {self.module.metadata.invariant}"
        loaded = self._result(f"load {type}, ptr {self._address(game, field, index)}, align 1, {notes}")
        return loaded if field.width == WORD else self._result(f"sext {type} {loaded.name} to i64")

    def store(self, game: Value, field: Field, index: Value, value: Value) -> None:
        self._check_index(game, field, index, writes=True)
        self._make_room(game, field.region, index)
        type = f"i{8 * field.width}"
        stored = self._word(value)
        if field.width != WORD:
            stored = self._result(f"trunc i64 {stored} to {type}").name
        address = self._address(game, field, index)
        self._emit(f"store {type} {stored}, ptr {address}, align 1, {self.module.metadata.field(field)}")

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
        branch = f"br i1 {self._bit(condition)}, label %{label}, label %{onward}"
        self._close(f"{branch}, {self.module.metadata.unlikely}" if rarely else branch)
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
    def when(self, condition: Value, *, rarely: bool = False) -> Iterator[None]:
        then = self.label()
        end = self.label()
        self.jump_if(condition, then, rarely=rarely)
        self.jump(end)
        self.at(then)
        yield
        self.at(end)

    @contextmanager
    def counting(self, start: Value, stop: Value) -> Iterator[tuple[Register, str]]:
        """Gives each number, and the label that skips to the next."""
        counter = self.variable(start)
        top = self.label()
        onward = self.label()
        end = self.label()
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
        labels = {option: self.label() for option in options}
        end = self.label()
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
