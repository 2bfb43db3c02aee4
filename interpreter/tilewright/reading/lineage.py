"""The order in which files that extend each other apply."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import Document, Library
from tilewright.reading.nodes import Text
from tilewright.reading.shapes import as_texts

Stack = list[Document]


@dataclass
class Lineage:
    """Documents in the order that they apply, each with all that it extends.

    Of `extends: a or b` it takes the one that the rest of the stack has. Where that has neither it takes the first, and
    notes the others in `passed_over`.
    """

    library: Library
    ancestors: dict[Document, set[Document]] = field(default_factory=dict)
    passed_over: list[tuple[Text, Stack]] = field(default_factory=list)
    _stack: Stack = field(default_factory=list)
    _heights: dict[Document, int] = field(default_factory=dict)

    def expect(self, documents: Iterable[Document]) -> None:
        """Of a stack that is to be added one document at a time."""
        self._stack += documents

    def add(self, documents: Iterable[Document]) -> None:
        """Each ancestor applies once, before whatever extends it."""
        stack = list(documents)
        self.expect(stack)
        for document in stack:
            self._visit(document, ())

    def _visit(self, document: Document, below: tuple[Document, ...]) -> None:
        if document in self.ancestors:
            return
        report = self.library.report
        chain = (*below, document)
        ancestors: set[Document] = set()
        height = 0
        for name, alternatives in self._extended(document):
            for parent in self._chosen(name, alternatives):
                if parent in chain:
                    circle = " extends ".join(link.path.name for link in (*chain[chain.index(parent) :], parent))
                    report.stop(Code.EXTENDS_CYCLE, name.span, f"`extends` runs in a cycle: {circle}")
                if len(chain) + self._heights.get(parent, 0) > limits.EXTENDS_CHAIN:
                    fault = f"the `extends` chain is longer than the limit of {limits.EXTENDS_CHAIN}"
                    report.stop(Code.LIMIT, name.span, fault)
                self._visit(parent, chain)
                ancestors |= {parent, *self.ancestors[parent]}
                height = max(height, self._heights[parent] + 1)
        self.ancestors[document] = ancestors
        self._heights[document] = height

    def _extended(self, document: Document) -> Iterator[tuple[Text, list[Stack]]]:
        extends = document.get("extends")
        for name in as_texts(extends, "`extends`", self.library.report) if extends else []:
            yield name, self.library.open_alternatives(name, document.path.parent, (document.kind,))

    def _chosen(self, name: Text, alternatives: list[Stack]) -> Stack:
        if len(alternatives) == 1:
            return alternatives[0]
        certain = self._certain(self._stack) | self.ancestors.keys()
        shares = [len(self._certain(stack) & certain) for stack in alternatives]
        if not any(shares):
            self.passed_over += [(name, stack) for stack in alternatives[1:]]
        return alternatives[shares.index(max(shares))]

    def _certain(self, stack: Stack) -> set[Document]:
        """Those, and all that they extend without an `or`."""
        found: set[Document] = set()
        waiting = list(stack)
        while waiting:
            document = waiting.pop()
            if document not in found:
                found.add(document)
                waiting += (each for _, (only, *others) in self._extended(document) if not others for each in only)
        return found
