"""`tilewright check`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from tilewright.cli import options, output
from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.state import Setup
from tilewright.language.loader import Setting, load_program, open_rules
from tilewright.language.program import Program
from tilewright.language.tile_fit import check_fit
from tilewright.reading.documents import KINDS, RECORD, RULEBOOK, Document, Library
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.words import counted
from tilewright.records.files import given_name
from tilewright.records.reader import read_record
from tilewright.records.replay import replay
from tilewright.tileset.doubts import check_art_names, check_tiles
from tilewright.tileset.loader import TileSetBuilder


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Rulebooks, tile sets or records.")],
    rules: options.OtherRules = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Find the faults in rulebooks, tile sets and records.

    With --rules, a tile set or house rule is checked on top of those rules, and a record is played by them.
    """
    changes, failed = options.read_settings(settings), False
    for name in files:
        report = Report()
        try:
            summary = _check(name, rules, changes, Library(report))
        except TilewrightError as error:
            summary = None
            problems = error.problems
        else:
            problems = report.problems
        errors = sum(problem.severity == "error" for problem in problems)
        failed |= bool(errors)
        if as_json:
            output.show_json({"file": name}, problems)
            continue
        output.show_problems(problems)
        counts = [counted(n, noun) for n, noun in ((errors, "error"), (len(problems) - errors, "warning")) if n]
        output.say(f"{name}: {', '.join(counts) or 'ok'}" + (f" ({summary})" if summary else ""))
    if failed:
        raise typer.Exit(1)


def _check(name: str, rules: str | None, settings: Sequence[Setting], library: Library) -> str:
    documents = library.open_stack(given_name(name), Path(), KINDS)
    if [document.kind for document in documents] == [RECORD]:
        record = read_record(documents[0], library, None if rules is None else given_name(rules), settings)
        replay(record, library.report)
        return f"a record of {counted(len(record.turns), 'turn')}"
    stack = open_rules([given_name(each) for each in (rules, name) if each is not None], Path(), library)
    if all(document.kind != RULEBOOK for document in stack):
        return _check_tileset(stack, settings, library)
    program = load_program(stack, settings, library)
    _try_opening(program, library.report)
    return f"rules for {counted(len(program.tileset.deck), 'tile')}"


def _check_tileset(stack: list[Document], settings: Sequence[Setting], library: Library) -> str:
    options.refuse_settings(settings)
    builder = TileSetBuilder(library)
    builder.add(stack)
    tileset = builder.finish()
    check_tiles(tileset, library.report)
    check_art_names(tileset, library.report)
    library.report.stop_on_errors()
    return f"a set of {counted(len(tileset.deck), 'tile')}"


def _try_opening(program: Program, report: Report) -> None:
    """Parameters may depend on the number of players, so set-up runs for each."""
    machine = Machine(program)
    setups = [Setup(program, players, seed=0) for players in program.players]
    for setup in setups:
        try:
            match = Match(machine, setup)
            if match.state.decision:
                match.rehearse()
        except TilewrightError as error:
            report.extend(error.problems)
    report.stop_on_errors()
    check_fit(program, [(setup.parameters, setup.bag_contents) for setup in setups], report)
