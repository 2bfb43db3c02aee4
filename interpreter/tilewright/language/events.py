"""What a rule's `when` says."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from tilewright.language.book import Book, Part
from tilewright.language.syntax import BROKEN
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report
from tilewright.reading.words import did_you_mean, fold

MOMENTS = ("game starts", "turn starts", "turn ends", "game ends")
POINTS_SCORED = "points scored"
COMPLETED = "completed"
EXTENDED = "extended"
JOINED = "joined"
OF_FEATURES = (COMPLETED, EXTENDED, JOINED)
ANY_FEATURE = "feature"
# What the rules of these events can use.
VARIABLES = {POINTS_SCORED: ("scorer", "amount"), **dict.fromkeys(OF_FEATURES, ("it",))}


@dataclass(frozen=True)
class Trigger:
    """A moment; or `before`, `after` or one of `OF_FEATURES` with the folded names that it is about."""

    kind: str
    subjects: frozenset[str] = frozenset()


def read_event(part: Part, book: Book, doable: Collection[str], features: Collection[str], report: Report) -> Trigger:
    words = part.words.lower()
    if words in (*MOMENTS, POINTS_SCORED):
        return Trigger(words)
    if match := re.fullmatch(r"(before|after) (.+)", words):
        kind = match[1]
        written = match[2]
        known = list(doable)
        noun = "action, menu or procedure"
    elif match := re.fullmatch(rf"(?:an? |any )?(.+?)(?: is)? ({'|'.join(OF_FEATURES)})", words):
        kind = match[2]
        written = match[1]
        known = [*features, ANY_FEATURE]
        noun = "kind under `features`"
    else:
        if part.syntax.kind != BROKEN:
            forms = [
                *MOMENTS,
                POINTS_SCORED,
                *(f"{kind} completed" for kind in features),
                *(f"after {name}" for name in doable),
            ]
            others = f"write `{'`, `'.join(MOMENTS)}`, `KIND completed`, `before ACTION` or `after ACTION`"
            report.add(Code.BAD_VALUE, part.span, f"`{part.words}` is not an event", did_you_mean(words, forms, others))
        return Trigger(BROKEN)
    subjects = re.split(r" or |, (?:or )?", written)
    for subject in subjects:
        # A rule about something that a house rule removed simply never fires.
        if fold(subject) not in {*map(fold, known), *book.removed} and not book.has_gaps:
            start = max(0, part.text.value.lower().find(subject))
            span = part.text.span_of(start, start + len(subject))
            report.add(Code.UNKNOWN_NAME, span, f"no {noun} is called `{subject}`", did_you_mean(subject, known))
    if kind in OF_FEATURES and ANY_FEATURE in subjects:
        subjects = list(features)
    return Trigger(kind, frozenset(map(fold, subjects)))
