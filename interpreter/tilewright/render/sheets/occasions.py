"""When a rule comes into play, which gives its chapter and its heading."""

import re
from typing import NamedTuple

from tilewright.language import schema
from tilewright.language.events import ANY_FEATURE, COMPLETED, EXTENDED, JOINED, OF_FEATURES, POINTS_SCORED
from tilewright.language.passage import Passage
from tilewright.language.program import Program
from tilewright.language.vocabulary import Vocabulary
from tilewright.reading.words import fold
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.words import listed, noun, say

_CHAPTERS = {"game starts": Phrase.SETUP, "game ends": Phrase.END, COMPLETED: Phrase.SCORING}
_MOMENTS = {"turn starts": Phrase.TURN_STARTS, "turn ends": Phrase.TURN_ENDS, POINTS_SCORED: Phrase.POINTS_SCORED}
_OF_FEATURES = {COMPLETED: Phrase.WHEN_COMPLETED, EXTENDED: Phrase.WHEN_EXTENDED, JOINED: Phrase.WHEN_JOINED}
_OF_ACTIONS = {"before": Phrase.BEFORE_ACTION, "after": Phrase.AFTER_ACTION}


class Occasion(NamedTuple):
    """The `subjects` are kinds of feature, or actions and menus. A rule that waits for a procedure has none."""

    kind: str = ""
    subjects: tuple[str, ...] = ()

    @property
    def chapter(self) -> Phrase:
        return _CHAPTERS.get(self.kind, Phrase.EVENTS)

    def heading(self, program: Program, vocabulary: Vocabulary) -> str:
        if self.kind in _OF_ACTIONS and self.subjects:
            actions = (
                vocabulary.name(name) if name in program.actions else say(Phrase.TAKE_AN_ACTION)
                for name in self.subjects
            )
            return say(_OF_ACTIONS[self.kind], actions=listed(actions, "or"))
        if self.kind in _OF_FEATURES and self.subjects:
            is_any = len(self.subjects) == len(program.features) > 1
            first, *others = [noun(Phrase.FEATURE)] if is_any else map(vocabulary.thing, self.subjects)
            return say(_OF_FEATURES[self.kind], features=listed([say(Phrase.ONE_THING, thing=first), *others], "or"))
        return say(_MOMENTS[self.kind]) if self.kind in _MOMENTS else ""


def occasion_of(rule: Passage, program: Program) -> Occasion:
    """The checker has already refused any `when` that cannot be read."""
    when = dict(rule.words).get("when", "").lower()
    words = {fold(word) for word in re.split("[ ,]+", when)}
    phrases = {fold(name) for name in re.split(r" or |, (?:or )?", when.partition(" ")[2])}
    if (kind := when.partition(" ")[0]) in schema.RELATIONS:
        menus = dict.fromkeys(dict(passage.words).get("menu", "") for passage in program.passages)
        procedures = (each.name for each in program.passages if each.section == schema.PROCEDURES.name)
        if phrases & set(map(fold, procedures)):
            return Occasion(kind)
        return Occasion(kind, tuple(name for name in (*program.actions, *menus) if fold(name) in phrases))
    if (kind := when.rpartition(" ")[2]) in OF_FEATURES:
        return Occasion(kind, tuple(name for name in program.features if {fold(name), ANY_FEATURE} & words))
    return Occasion(when)
