"""A rule that fails while the game runs."""

from tilewright.language.program import Claim
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Span


class Fault(Exception):
    """The innermost formula or effect that it passes through fills in `span`."""

    def __init__(self, code: Code, message: str, mend: str = "", span: Span | None = None) -> None:
        self.code = code
        self.message = message
        self.mend = mend
        self.span = span

    def locate(self, span: Span) -> "Fault":
        self.span = self.span or span
        return self


class BrokenInvariant(Fault):
    def __init__(self, claim: Claim, message: str, mend: str) -> None:
        super().__init__(Code.INVARIANT_BROKEN, message, mend, claim.span)
        self.claim = claim
