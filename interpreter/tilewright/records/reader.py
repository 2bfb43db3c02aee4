"""A record file, read together with the rules that it names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from tilewright.engine.match import check_players
from tilewright.engine.notation import WrittenMove, read_move
from tilewright.language.loader import Setting, load_program, open_rules
from tilewright.language.program import Program
from tilewright.reading import limits, waivers
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import RECORD, Document, Library, common_keys, parse_document
from tilewright.reading.nodes import ItemList, Node, Pairs, Text, as_written
from tilewright.reading.numbers import check_commas, number_mend
from tilewright.reading.problems import Report, Span, TilewrightError
from tilewright.reading.shapes import (
    as_fields,
    as_number,
    as_pairs,
    as_parts,
    as_text,
    as_texts,
    excerpt,
    is_empty,
    split,
)
from tilewright.reading.source import make_source
from tilewright.reading.words import counted, did_you_mean, fold, whole_number
from tilewright.records.inference import with_inferred_draws
from tilewright.records.names import marked_seat, read_names, seat_named
from tilewright.records.record import BREAKS as BREAKS
from tilewright.records.record import Record as Record
from tilewright.records.record import Scores, Turn

KEYS = {
    **common_keys(RECORD),
    "rules": "The rulebook, or a list that is stacked.",
    "fingerprint": "A digest of the rules and tiles when the record was written. A change draws a warning.",
    "shows": "In a game that was saved as evidence, what it shows. `verify` does not take it for a test.",
    "players": "How many play, or a list of their names in seat order. 2 if left out.",
    "seed": "Decides the draws that are neither listed nor shown by the moves. 0 if left out.",
    "set": "Parameters to change.",
    "draws": "For each bag, what comes out of it, in order, discards included. For each die, its rolls. Optional.",
    "turns": "One line of moves for each turn.",
    "expect": "What the record should come to.",
    **waivers.KEYS,
}
EXPECTED = {
    "scores": "The scores where the record stops; with final scoring if the game is over.",
    "final": "The scores as if the game ended there.",
    "winners": "The winning seats as if the game ended there, from 1.",
}
GOES_ON = "..."
_NOT = re.compile(r"not\s+", re.IGNORECASE)
_ARROW = re.compile("=>|⇒|→|⟹|\uf0e8")


def read_record(
    document: Document, library: Library, rules: Text | None = None, settings: Sequence[Setting] = ()
) -> Record:
    """`rules` stands in for those that the record names, and `settings` win over its own. Raises TilewrightError."""
    report = library.report
    fields = as_fields(document.root, "a record", KEYS, report)
    if "waive" in fields:
        waivers.read_waivers(fields["waive"], report)
    names = [rules] if rules else as_texts(fields["rules"], "`rules`", report) if "rules" in fields else []
    if not names:
        if "rules" in fields and not is_empty(fields["rules"]):
            report.stop_on_errors()
        report.stop(Code.MISSING_KEY, document.span, "this record names no rules", "add a line such as `rules: safari`")
    own_settings = as_pairs(fields["set"], "`set`", report) if "set" in fields else []
    # Faults in the record so far do not hide those further down, unless its rules are faulty too.
    rules_library = library.afresh()
    try:
        stack = open_rules(names, Path() if rules else document.path.parent, rules_library)
        program = load_program(stack, [*own_settings, *settings], rules_library)
    except TilewrightError as error:
        raise TilewrightError([*report.problems, *error.problems]) from None
    report.extend(program.warnings)
    if rules is None and "fingerprint" in fields:
        _check_fingerprint(fields["fingerprint"], program, report)
    record = _Reader(program, fields, document.span, report).record()
    report.stop_on_errors()
    return with_inferred_draws(record, report)


def reread(text: str, program: Program) -> Record:
    """A record that was written for this program. Raises TilewrightError."""
    report = Report()
    document = parse_document(make_source("record", text, report), Path(), report)
    record = _Reader(program, as_fields(document.root, "a record", KEYS, report), document.span, report).record()
    report.stop_on_errors()
    return record


def _check_fingerprint(node: Node, program: Program, report: Report) -> None:
    text = as_text(node, "`fingerprint`", report)
    if text and fold(text.value) != program.origin.fingerprint:
        fault = "the rules or tiles have changed since this record was written"
        report.add(Code.RULES_CHANGED, text.span, fault, "if that is as you meant, delete this line")


class _Reader:
    def __init__(self, program: Program, fields: dict[str, Node], span: Span, report: Report) -> None:
        self.program = program
        self.fields = {key: node for key, node in fields.items() if not is_empty(node)}
        self.report = report
        self.names = read_names(self.fields["players"], report) if "players" in self.fields else ()
        self.players = self.read_players(span)

    def record(self) -> Record:
        expect = self.fields.get("expect")
        written = as_fields(expect, "`expect`", EXPECTED, self.report) if expect else {}
        expected = {
            key: self.winners(node)
            if key == "winners"
            else self.scores(as_parts(node, "a number", self.report), node.span)
            for key, node in written.items()
        }
        return Record(
            self.program,
            self.players,
            self.seed(),
            self.read_draws(),
            self.turns(),
            expected,
            as_written(self.fields["shows"]) if "shows" in self.fields else "",
            self.names,
        )

    def read_players(self, span: Span) -> int:
        node = self.fields.get("players")
        players = len(self.names) or (as_number(node, "`players`", self.report) if node else 2)
        try:
            if players is not None:
                check_players(self.program, players, node.span if node else span)
                return players
        except TilewrightError as error:
            self.report.extend(error.problems)
        return 0  # unknown

    def seed(self) -> int:
        node = self.fields.get("seed")
        seed = as_number(node, "`seed`", self.report) if node else 0
        if node and seed is not None and not 0 <= seed <= limits.LARGEST_SEED:
            self.report.add(Code.BAD_VALUE, node.span, f"a seed runs from 0 to {limits.LARGEST_SEED}")
        return seed or 0

    def read_draws(self) -> dict[str, tuple[tuple[str, Span], ...]]:
        if "draws" not in self.fields:
            return {}
        bags = as_fields(self.fields["draws"], "`draws`", [*self.program.bags, *self.program.dice], self.report)
        for die in bags.keys() & self.program.dice:
            check_commas([roll.span for roll in self.draws(bags[die])], self.report)
        return {bag: tuple(self.draw(bag, text) for text in self.draws(node)) for bag, node in bags.items()}

    def draws(self, node: Node) -> list[Text]:
        """An id may hold a comma, so only what is no id is split."""
        texts = as_texts(node, "a draw", self.report)
        is_id = self.program.tileset.find_id
        return [part for text in texts for part in ([text] if is_id(text.value) else split(text, ", \n"))]

    def draw(self, bag: str, text: Text) -> tuple[str, Span]:
        tileset = self.program.tileset
        if bag in self.program.dice:
            return str(as_number(text, "a roll", self.report)), text.span
        if self.program.bags[bag].item.name == "tile":
            found = tileset.find_id(text.value)
            known = tuple(tileset.tiles)
            code = Code.UNKNOWN_TILE
            noun = "tile"
        else:
            found = next((symbol for symbol in tileset.symbols if fold(symbol) == fold(text.value)), None)
            known = tileset.symbols
            code = Code.UNKNOWN_SYMBOL
            noun = "symbol"
        if found is None:
            self.report.add(code, text.span, f"no {noun} is called `{text.value}`", did_you_mean(text.value, known))
        return found or "", text.span

    def turns(self) -> tuple[Turn, ...]:
        node = self.fields.get("turns")
        if node is None:
            return ()
        if isinstance(node, Text):
            lines: list[Node] = [*split(node, "\n")]
            if len(lines) == 1 and (node.end[0] > node.start[0] + 1 or re.match(r"-\S", node.value)):
                self.report.add(Code.BAD_VALUE, node.span, "`turns` must be a list", "start each turn with `- `")
                return ()
        else:
            lines = node.items if isinstance(node, ItemList) else [node]
        if isinstance(node, ItemList) and self.is_split_at_commas(node):
            return ()
        turns = [self.turn(line, number, number == len(lines)) for number, line in enumerate(lines, 1)]
        return tuple(turn for turn in turns if turn)

    def is_split_at_commas(self, node: ItemList) -> bool:
        texts = [item for item in node.items if isinstance(item, Text)]
        for text, following in pairwise(texts):
            if text.end[0] == following.start[0] and re.match(r"-?[0-9]", following.value):
                fault = "inside `[ ]`, YAML splits this move at the comma"
                self.report.add(Code.SPLIT_AT_COMMA, text.span, fault, "give each turn a line that starts with `- `")
                return True
        return False

    def turn(self, node: Node, number: int, is_last: bool) -> Turn | None:
        if isinstance(node, Pairs) and len(node.pairs) > 1:
            self.report.add(Code.BAD_VALUE, node.span, "`turns` must be a list", "start each turn with `- `")
            return None
        text = as_text(node, f"turn {number}", self.report)
        if text is None:
            return None
        arrow = _ARROW.search(text.value)
        parts = split(excerpt(text, 0, arrow.start()) if arrow else text, ";")
        goes_on = bool(parts) and parts[-1].value in (GOES_ON, "…")
        if goes_on and (arrow or not is_last):
            fault = f"turn {number}: only the last turn can be unfinished, and then it has no scores"
            self.report.add(Code.BAD_MOVE, parts[-1].span, fault)
        scores = None
        if arrow:
            written = excerpt(text, arrow.end(), len(text.value))
            scores = self.scores(split(written, ", \n[];"), written.span)
        moves: dict[bool, list[WrittenMove]] = {True: [], False: []}
        for part in parts[: len(parts) - goes_on]:
            denial = _NOT.match(part.value)
            if move := self.move(excerpt(part, denial.end(), len(part.value)) if denial else part, number):
                moves[bool(denial)].append(move)
        return Turn(text.span, tuple(moves[False]), tuple(moves[True]), scores, goes_on)

    def move(self, text: Text, turn: int) -> WrittenMove | None:
        seat, text = marked_seat(text, self.names, self.program.actions)
        try:
            move = read_move(text, self.program, self.players or limits.PLAYERS, f"turn {turn}: ")
            return move if seat is None else replace(move, player=seat)
        except TilewrightError as error:
            self.report.extend(error.problems)
            return None

    def scores(self, parts: list[Text], span: Span) -> Scores:
        errors_before = self.report.error_count
        check_commas([part.span for part in parts], self.report, any_length=len(parts) != self.players)
        is_explained = self.report.error_count > errors_before
        for part in parts:
            if whole_number(part.value) is None:
                self.report.add(
                    Code.BAD_VALUE, part.span, f"a score is a whole number, not `{part.value}`", number_mend(part.value)
                )
        if self.players and len(parts) != self.players and not is_explained:
            fault = f"there {'is' if len(parts) == 1 else 'are'} {counted(len(parts), 'score')} here"
            self.report.add(Code.BAD_VALUE, span, f"{fault} for {counted(self.players, 'player')}")
        return Scores(tuple(whole_number(part.value) or 0 for part in parts), span)

    def winners(self, node: Node) -> Scores:
        """A name may hold a space, so only what is no name is split."""
        texts = as_texts(node, "a number", self.report)
        parts = [
            part for text in texts for part in ([text] if seat_named(text.value, self.names) else split(text, ", \n"))
        ]
        seats = [seat_named(part.value, self.names) or whole_number(part.value.lstrip("pP")) or 0 for part in parts]
        for part, seat in zip(parts, seats, strict=True):
            if not 1 <= seat <= (self.players or limits.PLAYERS):
                self.report.add(Code.BAD_VALUE, part.span, f"`{part.value}` is not a seat in this game")
        return Scores(tuple(sorted(seats)), node.span)
