"""Finding the faults in any kind of file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tilewright.engine.machine import Machine
from tilewright.engine.match import Match
from tilewright.engine.state import Setup
from tilewright.language.loader import Setting, check_other_games, load_program, open_rules
from tilewright.language.program import Program
from tilewright.language.styles import check_style, read_style
from tilewright.language.tile_fit import check_fit
from tilewright.language.translating import check_translation
from tilewright.language.types import TILE
from tilewright.reading.documents import KINDS, RECORD, RULEBOOK, STYLE, TRANSLATION, Document, Library
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.words import counted, listed
from tilewright.records.files import given_name, open_program, open_save
from tilewright.records.reader import read_record
from tilewright.records.replay import replay
from tilewright.tileset.doubts import check_art_names, check_tiles
from tilewright.tileset.loader import TileSetBuilder
from tilewright.tileset.model import TileSet


class Checked(NamedTuple):
    """A tile set by itself has no `program`, and a style or a translation has neither."""

    summary: str
    tileset: TileSet | None
    program: Program | None = None


def check_file(name: str, rules: str | None, settings: Sequence[Setting], library: Library) -> Checked:
    """Raises TilewrightError. Warnings go to the library's report."""
    save = None if library.fence else open_save(name, library.report)
    documents = [save] if save else library.open_stack(given_name(name), Path(), (*KINDS, STYLE, TRANSLATION))
    if [document.kind for document in documents] == [TRANSLATION]:
        check_translation(documents[0], library)
        return Checked("a translation", None)
    if [document.kind for document in documents] == [STYLE]:
        return _check_style(documents[0], rules, settings, library)
    if [document.kind for document in documents] == [RECORD]:
        record = read_record(documents[0], library, None if rules is None else given_name(rules), settings)
        replay(record, library.report)
        return Checked(f"a record of {counted(len(record.turns), 'turn')}", record.program.tileset, record.program)
    stack = open_rules([given_name(each) for each in (rules, name) if each is not None], Path(), library)
    if any(document.kind == RULEBOOK for document in stack):
        program = load_program(stack, settings, library)
        check_other_games(stack, library)
        setups = _try_opening(program, library.report)
        return Checked(f"rules for {_tiles_in_the_bags(program, setups)}", program.tileset, program)
    builder = TileSetBuilder(library)
    builder.add(stack)
    tileset = builder.finish()
    check_tiles(tileset, library.report)
    check_art_names(tileset, library.report)
    library.report.stop_on_errors()
    return Checked(f"a set of {counted(len(tileset.deck), 'tile')}", tileset)


def _check_style(document: Document, rules: str | None, settings: Sequence[Setting], library: Library) -> Checked:
    style = read_style(document, library.report)[0]
    library.report.stop_on_errors()
    if rules is None:
        return Checked("a style; --rules checks its names too", None)
    program = open_program(rules, settings, library)
    check_style(style, program)
    return Checked("a style", program.tileset, program)


def _tiles_in_the_bags(program: Program, setups: Sequence[Setup]) -> str:
    """Several bags are told apart, since one may hold spares that are never all played."""
    bags = [name for name, bag in program.bags.items() if bag.item == TILE]
    if len(bags) == 1:
        return _tiles_in(bags[0], setups)
    return listed(f"{_tiles_in(bag, setups)} in `{bag}`" for bag in bags) or "0 tiles"


def _tiles_in(bag: str, setups: Sequence[Setup]) -> str:
    """A range, where it depends on the number of players."""
    counts = [len(setup.bag_contents[bag]) for setup in setups]
    most = counted(max(counts), "tile")
    return most if min(counts) == max(counts) else f"{min(counts):,} to {most}"


def _try_opening(program: Program, report: Report) -> list[Setup]:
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
    if report.error_count:
        faults = TilewrightError(report.problems)
        raise program.blame.moving(faults) if program.blame else faults
    check_fit(program, [(setup.parameters, setup.bag_contents) for setup in setups], report)
    return setups
