"""The order in which files that extend each other apply."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import Document, Library
from tilewright.reading.shapes import as_texts


@dataclass
class Lineage:
    """Documents in the order that they apply, each with all that it extends."""

    library: Library
    ancestors: dict[Document, set[Document]] = field(default_factory=dict)
    _heights: dict[Document, int] = field(default_factory=dict)

    def add(self, documents: Iterable[Document]) -> None:
        """Each ancestor applies once, before whatever extends it."""
        for document in documents:
            self._visit(document, ())

    def _visit(self, document: Document, below: tuple[Document, ...]) -> None:
        if document in self.ancestors:
            return
        report = self.library.report
        chain = (*below, document)
        ancestors: set[Document] = set()
        height = 0
        extends = document.get("extends")
        for name in as_texts(extends, "`extends`", report) if extends else []:
            for parent in self.library.open_stack(name, document.path.parent, (document.kind,)):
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
