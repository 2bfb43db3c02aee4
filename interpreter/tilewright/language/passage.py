"""An entry of a rulebook, as far as players can be told of it."""

from dataclasses import dataclass

from tilewright.language.tree import Function
from tilewright.reading.problems import Span

PREFACE = "preface"


@dataclass(frozen=True)
class Passage:
    """`says` is None if it has no sentence, or if a later file has outdated it. Then `span` is the line that did.

    `also_says` are the sentences of other layers that it builds on, and that its own author could not know of.
    `additions` are the files that have added a condition or an effect since `says`, which holds as far as it goes.
    `within` is the action of a choice or requirement. `words` holds the keys that are plain words, such as `when`.
    `formulas` holds the others that are in force, as written, each after those that it builds on.
    `uses` has the folded names that its formulas need, with those of the helpers that have no sentence.
    """

    section: str
    name: str
    span: Span
    says: Function | None = None
    also_says: tuple[Function, ...] = ()
    additions: frozenset[str] = frozenset()
    formulas: tuple[tuple[str, str], ...] = ()
    words: tuple[tuple[str, str], ...] = ()
    parameters: tuple[str, ...] = ()
    within: str = ""
    uses: frozenset[str] = frozenset()
    is_changed: bool = False
    is_hidden: bool = False
    is_outdated: bool = False

    @property
    def key(self) -> str:
        return f"{self.section} {self.name}"

    @property
    def written(self) -> tuple[str, ...]:
        return tuple(text for _, text in self.formulas)
