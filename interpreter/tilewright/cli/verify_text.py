"""What `verify` prints for a person."""

from pathlib import Path

from tilewright.cli import output
from tilewright.cli.screen import Screen
from tilewright.reading.commands import command_line
from tilewright.reading.documents import is_builtin_file
from tilewright.verification import report_text
from tilewright.verification.findings import Failure
from tilewright.verification.report_text import Json
from tilewright.verification.verdict import Verdict

_TURNS_SHOWN = 12
_MOST_TILES_DRAWN = 40


def show_verdict(verdict: Verdict) -> None:
    fields = verdict.fields
    failures = verdict.findings.failures
    screen = Screen(aside=False)
    output.show_problems(each for each in verdict.problems if all(each is not f.problem for f in failures))
    for failure, told in zip(failures, fields["failures"], strict=True):
        _show_failure(failure, told, screen, is_alone=len(failures) == 1)
    screen.say(f"{verdict.subject.program.origin.title}: {report_text.headline(fields)}", "bold")
    for line in report_text.particulars(fields):
        screen.say(line)
    if fields["coverage"] and fields["coverage"]["gaps"]:
        screen.say()
        screen.say("Not covered:")
        for gap in fields["coverage"]["gaps"]:
            text = f": {gap['text']}" if "this" in gap["message"] else ""
            screen.say(f"  {report_text.place(gap)}  {gap['message']}{text}")
    _show_claims([each for each in fields["reachable"] if each["reached"] or not fields["inconclusive"]], screen)
    if "stack" in fields:
        screen.say()
        for line in report_text.about_the_stack(fields):
            screen.say(line)
    if "mutants" in fields:
        _show_mutants(fields, screen)


def _show_failure(failure: Failure, told: Json, screen: Screen, *, is_alone: bool) -> None:
    """The headline says how often a failure that is alone is met."""
    heading, *rest = str(failure.problem).splitlines()
    screen.say(f"{report_text.heading(failure.name)} ({failure.name}).", "bold red")
    for line in (heading, *rest, ""):
        screen.say(line)
    if told["random_play"] and not is_alone:
        screen.say(report_text.how_often(told))
    if failure.record and not failure.evidence:
        screen.say(f"The record is {failure.record}.")
        screen.say()
    if failure.evidence:
        screen.say(f"The shortest game found has {report_text.length(told)}.")
        _show_turns(told["moves"], screen)
        if 0 < len(failure.evidence.state.board.tiles) <= _MOST_TILES_DRAWN:
            screen.board(failure.evidence.state)
        if told.get("smallest_stack"):
            screen.say(f"The smallest part of the stack that shows it is {told['smallest_stack']}.")
        if told["record"]:
            screen.say(f"To see it again: {command_line('replay', Path(told['record']))}")
        if told["picture"]:
            screen.say(f"Its picture is {told['picture']}.")
        screen.say()


def _show_turns(turns: list[str], screen: Screen) -> None:
    for number, turn in list(enumerate(turns, 1))[-_TURNS_SHOWN:]:
        screen.say(f"  {f'turn {number}':<8} {turn}")


def _show_claims(claims: list[Json], screen: Screen) -> None:
    if claims:
        screen.say()
        screen.say("Reachable:")
    for claim in claims:
        outcome = f"in {report_text.length(claim)}" if claim["reached"] else "not reached"
        if not claim["reached"] and is_builtin_file(claim["file"]):
            outcome += " (a claim of the base game, so no failure)"
        if claim["record"]:
            outcome += f". See {claim['record']}"
        screen.say(f"  {claim['name']}: {outcome}")
        if claim["reached"] and not is_builtin_file(claim["file"]):
            _show_turns(claim["moves"], screen)


def _show_mutants(fields: Json, screen: Screen) -> None:
    screen.say()
    screen.say(report_text.about_the_mutants(fields), "bold")
    missed = [each for each in fields["mutants"]["all"] if not each["caught_by"]]
    if missed:
        screen.say("These were missed. To make a test of a game below, check its scores and delete its `shows` line.")
    for mutant in missed:
        screen.say(f"  {report_text.place(mutant)}:{mutant['column']}  {mutant['change']}: {mutant['text']}")
        if difference := mutant["difference"]:
            screen.say(f"    A game that tells them apart: {difference['record'] or difference['message']}")
        else:
            screen.say("    No game was found that tells them apart, so it may change nothing.")
