"""`tilewright check`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from tilewright.cli import options, output
from tilewright.reading.documents import Library
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.words import counted
from tilewright.records.checking import check_file


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Rulebooks, tile sets or records.")],
    rules: options.OtherRules = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Find the faults in rulebooks, tile sets and records.

    With --rules, a tile set or house rule is checked on top of those rules, and a record is played by them.
    """
    changes = options.read_settings(settings)
    failed = False
    for name in files:
        report = Report()
        try:
            with _no_collecting():
                summary, _, program = check_file(name, rules, changes, Library(report))
            options.refuse_settings([] if program else changes)
        except TilewrightError as error:
            summary = ""
            problems = error.problems
        else:
            problems = report.problems
        errors = sum(problem.severity == "error" for problem in problems)
        failed |= bool(errors)
        if as_json:
            output.show_json({"file": name}, problems)
            continue
        output.show_problems(problems)
        numbers = {"error": errors, "warning": len(problems) - errors}
        counts = [counted(number, noun) for noun, number in numbers.items() if number]
        output.say(f"{name}: {', '.join(counts) or 'ok'}" + (f" ({summary})" if summary else ""))
    if failed:
        raise typer.Exit(1)


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Reading a file makes many objects and hardly any garbage, so a search for it is time lost."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
