"""What `verify` prints for a person."""

from collections.abc import Iterator
from pathlib import Path

from tilewright.api.internal.text import Line, Styled, board
from tilewright.reading.commands import command_line
from tilewright.reading.documents import is_builtin_file
from tilewright.translation import Catalogue
from tilewright.verification import report_text
from tilewright.verification.findings import Failure
from tilewright.verification.report_text import Json
from tilewright.verification.verdict import Verdict

_ = Catalogue("verdicts").gettext

_TURNS_SHOWN = 12
_MOST_TILES_DRAWN = 40


def verdict_lines(verdict: Verdict) -> Iterator[Line]:
    fields = verdict.fields
    failures = verdict.findings.failures
    for failure, told in zip(failures, fields["failures"], strict=True):
        yield from _failure_lines(failure, told, is_alone=len(failures) == 1)
    yield Styled(f"{verdict.subject.program.title}: {report_text.headline(fields)}", "bold")
    yield from report_text.particulars(fields)
    if fields["coverage"] and fields["coverage"]["gaps"]:
        yield ""
        yield _("Not covered:")
        for gap in fields["coverage"]["gaps"]:
            text = f": {gap['text']}" if "this" in gap["message"] else ""
            yield f"  {report_text.place(gap)}  {gap['message']}{text}"
    yield from _claim_lines([each for each in fields["reachable"] if each["reached"] or not fields["inconclusive"]])
    if "stack" in fields:
        yield ""
        yield from report_text.about_the_stack(fields)
    if "mutants" in fields:
        yield from _mutant_lines(fields)


def _failure_lines(failure: Failure, told: Json, *, is_alone: bool) -> Iterator[Line]:
    """The headline says how often a failure that is alone is met."""
    heading, *rest = str(failure.problem).splitlines()
    yield Styled(f"{report_text.heading(failure.name)} ({failure.name}).", "bold red")
    yield from (heading, *rest, "")
    if told["random_play"] and not is_alone:
        yield report_text.how_often(told)
    if failure.record and not failure.evidence:
        yield _("The record is {record}.", record=failure.record)
        yield ""
    if failure.evidence:
        yield _("The shortest game found has {length}.", length=report_text.length(told))
        yield from _turn_lines(told["moves"])
        if 0 < len(failure.evidence.state.board.tiles) <= _MOST_TILES_DRAWN:
            yield from board(failure.evidence.state)
        if told.get("smallest_stack"):
            yield _("The smallest part of the stack that shows it is {stack}.", stack=told["smallest_stack"])
        if told["record"]:
            yield _("To see it again: {command}", command=command_line("replay", Path(told["record"])))
        if told["picture"]:
            yield _("Its picture is {file}.", file=told["picture"])
        yield ""


def _turn_lines(turns: list[str]) -> Iterator[Line]:
    for number, turn in list(enumerate(turns, 1))[-_TURNS_SHOWN:]:
        yield f"  {_('turn {number}', number=number):<8} {turn}"


def _claim_lines(claims: list[Json]) -> Iterator[Line]:
    if claims:
        yield ""
        yield _("Reachable:")
    for claim in claims:
        outcome = _("in {length}", length=report_text.length(claim)) if claim["reached"] else _("not reached")
        if not claim["reached"] and is_builtin_file(claim["file"]):
            outcome = _("not reached (a claim of the base game, so no failure)")
        if claim["record"]:
            outcome = _("{outcome}. See {record}", outcome=outcome, record=claim["record"])
        yield f"  {claim['name']}: {outcome}"
        if claim["reached"] and not is_builtin_file(claim["file"]):
            yield from _turn_lines(claim["moves"])


def _mutant_lines(fields: Json) -> Iterator[Line]:
    yield ""
    yield Styled(report_text.about_the_mutants(fields), "bold")
    missed = [each for each in fields["mutants"]["all"] if not each["caught_by"]]
    if missed:
        yield _("These were missed. To make a test of a game below, check its scores and delete its `shows` line.")
    for mutant in missed:
        yield f"  {report_text.place(mutant)}:{mutant['column']}  {mutant['change']}: {mutant['text']}"
        if difference := mutant["difference"]:
            yield "    " + _("A game that tells them apart: {game}", game=difference["record"] or difference["message"])
        else:
            yield "    " + _("No game was found that tells them apart, so it may change nothing.")
