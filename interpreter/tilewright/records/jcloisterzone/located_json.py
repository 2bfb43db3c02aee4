"""JSON whose every value can say where it stands in its file, and complain there."""

import json
import re
from bisect import bisect_right
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span, fail, printable
from tilewright.reading.source import read_text

_DECODER = json.JSONDecoder()
_BETWEEN_VALUES = re.compile(r"[\s,:]*")
_STRING_OR_BRACKET = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}]')
_LINE_BREAK = re.compile(r"\r*\n|\r")
_SAVE_AGAIN = "save the game again in JCloisterZone, version 5 or later"


class _File:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = _LINE_BREAK.sub("\n", text)
        self.lines = self.text.split("\n")
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", self.text))]

    def span(self, offset: int) -> Span:
        line = bisect_right(self.line_starts, offset)
        return Span(self.name, line, offset - self.line_starts[line - 1] + 1, 1, self.lines[line - 1])


class Json:
    """A value and its place. Each accessor raises TilewrightError if the value has another shape."""

    def __init__(self, file: _File, value: Any, parent: "Json | None" = None, key: str | int = "") -> None:
        self._file = file
        self._parent = parent
        self.value = value
        self.key = key

    @property
    def span(self) -> Span:
        return self._file.span(self._offset)

    @property
    def _offset(self) -> int:
        return self._parent._offsets[self.key] if self._parent else self._next_value(0)

    @cached_property
    def _offsets(self) -> dict[str | int, int]:
        """Of its children. The `json` module keeps no positions, so they are found again when a fault needs one."""
        text = self._file.text
        offsets: dict[str | int, int] = {}
        offset = self._next_value(self._offset + 1)
        while text[offset] not in "]}":
            key: str | int = len(offsets)
            if isinstance(self.value, dict):
                key, end = _DECODER.raw_decode(text, offset)
                offset = self._next_value(end)
            offsets[key] = offset
            offset = self._next_value(_DECODER.raw_decode(text, offset)[1])
        return offsets

    def _next_value(self, offset: int) -> int:
        gap = _BETWEEN_VALUES.match(self._file.text, offset)
        return gap.end() if gap else offset

    @property
    def _name(self) -> str:
        if self._parent is None:
            return "a saved game"
        return f"`{self.key}`" if isinstance(self.key, str) else f"item {self.key + 1} of {self._parent._name}"

    def refuse(self, fault: str, mend: str = "", code: Code = Code.BAD_VALUE) -> NoReturn:
        fail(code, self.span, printable(fault), mend)

    def _expect(self, is_right: bool, shape: str) -> None:
        if not is_right:
            self.refuse(f"{self._name} must be {shape}")

    def get(self, key: str) -> "Json | None":
        """`null` counts as absent."""
        self._expect(isinstance(self.value, dict), "an object, in `{ }`")
        return None if self.value.get(key) is None else Json(self._file, self.value[key], self, key)

    def need(self, key: str) -> "Json":
        return self.get(key) or self.refuse(f"{self._name} has no `{key}`", code=Code.MISSING_KEY)

    def fields(self) -> dict[str, "Json"]:
        self._expect(isinstance(self.value, dict), "an object, in `{ }`")
        return {key: field for key in self.value if (field := self.get(key))}

    def items(self) -> list["Json"]:
        self._expect(isinstance(self.value, list), "a list, in `[ ]`")
        return [Json(self._file, item, self, index) for index, item in enumerate(self.value)]

    def text(self) -> str:
        self._expect(isinstance(self.value, str), "text")
        return str(self.value)

    def number(self, lowest: int = limits.SMALLEST_NUMBER, highest: int = limits.LARGEST_NUMBER) -> int:
        is_in_range = type(self.value) in (int, float) and lowest <= self.value <= highest
        self._expect(is_in_range and self.value % 1 == 0, f"a whole number from {lowest:,} to {highest:,}")
        return int(self.value)

    def fraction(self) -> float:
        self._expect(type(self.value) in (int, float) and 0 <= self.value < 1, "a number from 0 to just under 1")
        return float(self.value)


def read_json(path: Path, report: Report) -> Json:
    """Raises TilewrightError."""
    try:
        text = read_text(path, report)
    except OSError as error:
        fail(Code.FILE_NOT_FOUND, Span(str(path)), f"`{path}` cannot be read: {error.strerror}")
    # Old Windows tools end a file with Ctrl-Z.
    file = _File(str(path), text.lstrip("\ufeff").rstrip("\x1a\x00"))
    _check_nesting(file)
    try:
        return Json(file, json.loads(file.text))
    except json.JSONDecodeError as error:
        fault = f"a saved game is JSON, and this is not: {error.msg.removesuffix(' at').lower()}"
        fail(Code.NOT_A_SAVE, file.span(error.pos), fault if file.text.strip() else "this file is empty", _SAVE_AGAIN)
    except ValueError:
        fail(Code.LIMIT, file.span(0), "a number in this file has thousands of digits")


def _check_nesting(file: _File) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(file.text):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
        if depth > limits.NESTING:
            fault = f"the nesting here is deeper than the limit of {limits.NESTING}"
            fail(Code.LIMIT, file.span(token.start()), fault)
