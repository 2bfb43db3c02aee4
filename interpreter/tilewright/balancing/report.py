"""The whole of `balance`: the studies, their findings, and which of those a house rule has from its base."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from tilewright.balancing.findings import LUCK, OF_AN_OPTION, SEAT, Answer, answers
from tilewright.balancing.restricted import SETTLED, USEFUL, USELESS
from tilewright.balancing.study import Questions, Study, study
from tilewright.bots.builtin import BuiltIn
from tilewright.experiments.experiment import Experiment
from tilewright.language.loader import base_of
from tilewright.reading.lineage import Lineage
from tilewright.reading.problems import TilewrightError
from tilewright.records.subject import Subject

NEW = "new"
WORSE = "worse"
INHERITED = "inherited"
UNSURE = "unsure"


@dataclass(frozen=True)
class Finding:
    """For a house rule, `origin` says whether its base has the fault too."""

    answer: Answer
    origin: str | None = None


@dataclass(frozen=True)
class BalanceReport:
    """The weightiest of the `findings` is first."""

    subject: Subject
    base: Subject | None
    experiment: Experiment
    studies: Sequence[Study]
    findings: Sequence[Finding]


def balance(subject: Subject, asked: Sequence[Questions], experiment: Experiment) -> BalanceReport:
    """Raises TilewrightError."""
    base = _base(subject)
    studies = [study(subject, questions, experiment, 1 / len(asked)) for questions in asked]
    findings = []
    for each in studies:
        found = [answer for answer in answers(each) if answer.message]
        if base and found and each.players in base.program.players:
            options = {answer.subject for answer in found if answer.kind in OF_AN_OPTION}
            questions = Questions(each.players, any(answer.kind == LUCK for answer in found), options)
            experiment.expect(questions.most_games(experiment.games))
            before = study(base, questions, experiment, 1 / len(asked), _without_style(each))
            findings += _with_origins(found, before)
        else:
            findings += [Finding(answer, NEW if base else None) for answer in found]
    findings.sort(key=lambda finding: -finding.answer.weight)
    return BalanceReport(subject, base, experiment, studies, findings)


def _without_style(own: Study) -> BuiltIn:
    """A style may name what only the house rule has."""
    return replace(own.bot, name=own.bot.kind, style=None) if own.bot.style else own.bot


def _base(subject: Subject) -> Subject | None:
    """The game that the files and the settings change, if they change one that can be played."""
    documents = base_of(subject.stack, subject.library)
    if list(documents) == list(subject.stack) and not subject.settings:
        return None
    with suppress(TilewrightError):
        lineage = Lineage(subject.library)
        lineage.add(documents)
        implied = set().union(*lineage.ancestors.values())  # left out, so that the title does not list them
        names = [each.builtin_name or str(each.path) for each in documents if each not in implied]
        return Subject.open(names, [], subject.library.afresh())
    return None


def _with_origins(found: Sequence[Answer], base: Study) -> list[Finding]:
    before = {(answer.kind, answer.subject): answer for answer in answers(base)}
    origins = [_origin(answer, before.get((answer.kind, answer.subject)), base) for answer in found]
    # The unfair seats are one fault. It is new if the base has no part of it, and worse if the base lacks some.
    of_seats = {origin for answer, origin in zip(found, origins, strict=True) if answer.kind == SEAT}
    if NEW in of_seats and of_seats & {WORSE, INHERITED}:
        of_seats = {WORSE}
    seats = next((origin for origin in (NEW, WORSE, INHERITED) if origin in of_seats), UNSURE)
    return [
        Finding(answer, seats if answer.kind == SEAT else origin) for answer, origin in zip(found, origins, strict=True)
    ]


def _origin(answer: Answer, before: Answer | None, base: Study) -> str:
    """That the base shows no such fault is not enough: the games may have been too few to show it."""
    if before is None:
        return NEW
    if answer.kind in OF_AN_OPTION:
        result = next(result for result in base.options or () if result.option.name == answer.subject)
        if result.fault == answer.kind:
            return INHERITED
        is_clear = result.verdict in SETTLED or (result.verdict == USEFUL and answer.kind == USELESS)
        return NEW if is_clear else UNSURE
    # The less a good player gains, the worse the fault. Any other is the worse the further it lies from zero.
    is_worse_upwards = answer.kind != LUCK and answer.effect.value > 0
    high, low = (answer.effect, before.effect) if is_worse_upwards else (before.effect, answer.effect)
    has_grown = answer.unit == before.unit and high.is_above(low)
    is_opposite = answer.kind != LUCK and answer.effect.value * before.effect.value < 0
    if before.message and not is_opposite:
        return WORSE if has_grown else INHERITED
    return NEW if has_grown else UNSURE
