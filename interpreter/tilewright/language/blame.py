"""Leading a fault in a built-in file back to the user's own change.

The built-in games are sound, and their user cannot edit them. So a fault that shows in one comes from something that
the line uses, at first hand or through definitions, and that a later file or `--set` has changed.
"""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from tilewright.language import schema
from tilewright.language.book import DEFAULTS, Book, Entry, Part
from tilewright.reading.documents import is_builtin_file
from tilewright.reading.problems import Problem, Span, TilewrightError, moved, span_of, with_note
from tilewright.reading.words import NAME_PATTERN, counted, fold


@dataclass(frozen=True)
class Cause:
    """With no `name`, nothing more is known than the place where the game was changed."""

    span: Span
    name: str = ""


@dataclass(frozen=True, eq=False)
class Blame:
    """`words` are those of the user's tile sets. `last_change` is the last layer; a built-in by itself has none."""

    book: Book
    words: Mapping[str, Span]
    last_change: Span | None

    def moving(self, error: TilewrightError) -> TilewrightError:
        """For faults found before play: one error at each cause, in place of all those in built-in files."""
        kept = []
        effects: dict[Cause, list[Problem]] = {}
        for found in error.problems:
            if found.severity == "error" and (cause := self._cause(found)):
                effects.setdefault(cause, []).append(found)
            else:
                kept.append(found)
        for cause, (first, *others) in effects.items():
            places = len({span_of(other) for other in others} - {span_of(first)})
            change = f"this change to `{cause.name}`" if cause.name else "this"
            elsewhere = f" (and in {counted(places, 'more place')})" if places else ""
            fault = f"{change} breaks the built-in rules at {span_of(first).brief}{elsewhere}: {first.message}"
            kept.append(moved(first, cause.span, fault))
        return TilewrightError(kept) if effects else error

    def noted(self, fault: Problem) -> Problem:
        """For a fault in play, which stays at the line that failed. The cause is only likely."""
        cause = self._cause(fault)
        if cause is None:
            return fault
        where = cause.span.file if cause.span.file.startswith("--") else cause.span.brief
        if cause.name:
            return with_note(fault, f"this depends on `{cause.name}`, which is changed at {where}")
        return with_note(fault, f"these built-in rules are changed at {where}")

    def _cause(self, fault: Problem) -> Cause | None:
        """The nearest change: among the names at the fault, then on its line, in its entry, and in what those use."""
        if self.last_change is None or not is_builtin_file(fault.file):
            return None
        span = span_of(fault)
        home = self._entry_at(span)
        waiting = deque([*_names_in(span.text), *_names_in(span.excerpt), *([fold(home.name)] if home else [])])
        seen = set()
        while waiting:
            name = waiting.popleft()
            if name in seen:
                continue
            seen.add(name)
            if name in self.book.removed and not is_builtin_file(self.book.removed[name].file):
                return Cause(self.book.removed[name], name)
            if name in self.words:
                return Cause(self.words[name], name)
            for entry in self._entries.get(name, []):
                for part in _parts(entry):
                    if not is_builtin_file(part.span.file):
                        return Cause(part.span, entry.name)
                    waiting += part.syntax.names()
        return Cause(self.last_change)

    def _entry_at(self, span: Span) -> Entry | None:
        above = {
            part.span.line: entry
            for entries in self._entries.values()
            for entry in entries
            for part in _parts(entry)
            if part.span.file == span.file and part.span.line <= span.line
        }
        return above[max(above)] if above else None

    @cached_property
    def _entries(self) -> dict[str, list[Entry]]:
        by_name: dict[str, list[Entry]] = {}
        for table in (self.book.game, *self.book.tables.values()):
            for name, entry in table.items():
                by_name.setdefault(name, []).append(entry)
        return by_name


def _names_in(text: str) -> list[str]:
    return [fold(name) for name in re.findall(NAME_PATTERN, text)]


def _parts(entry: Entry) -> Iterator[Part]:
    """With those of its choices and requirements, and those that they replaced. Words for players change nothing."""
    for key, latest in entry.parts.items():
        part: Part | None = latest
        while part and part.layer.rank > DEFAULTS.rank and key not in schema.PROSE_KEYS:
            yield part
            part = part.previous
    for table in entry.tables.values():
        for inner in table.values():
            yield from _parts(inner)
