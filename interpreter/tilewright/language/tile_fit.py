"""Warnings about tiles that do not fit the rules that they are played with."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tilewright.language import tree
from tilewright.language.placing import sides_must_match, terrains_that_must_close
from tilewright.language.program import Program
from tilewright.language.types import SYMBOL, TERRAIN
from tilewright.language.walking import everything_in, parts_of
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import RULEBOOK, builtin_files
from tilewright.reading.problems import Report
from tilewright.reading.words import counted, listed
from tilewright.tileset.doubts import check_art_names, check_tiles
from tilewright.tileset.model import GROUND

# The parameters' values and the bags' contents, for one number of players.
Opening = tuple[Mapping[str, object], Mapping[str, Sequence[str]]]


def check_tiles_in_play(program: Program, report: Report) -> None:
    """The tile set's own warnings, as far as they hold under these rules."""
    check_tiles(program.tileset, report, terrains_that_must_close(program), sides_match=sides_must_match(program))


def check_fit(program: Program, openings: Sequence[Opening], report: Report) -> None:
    tileset = program.tileset
    check_tiles_in_play(program, report)
    check_art_names(tileset, report, [*program.pieces, *program.features])
    faces = [tile.face for tile in (*tileset.in_deck, *tileset.start.values())]
    printed = {symbol for face in faces for symbol in face.symbols}
    token_bags = [name for name, bag in program.bags.items() if bag.item == SYMBOL]
    tokens = {token for _, contents in openings for name in token_bags for token in contents[name]}
    _check_looked_at(program, printed, {segment.terrain for face in faces for segment in face.segments}, report)
    for group, members in tileset.groups.items():
        for symbol in (symbol for symbol in members if symbol in printed - tokens and tokens & {*members}):
            fault = f"there are no `{symbol}` tokens, though others of the group `{group}` have them"
            report.add(
                Code.NO_TOKENS, tileset.spans[symbol], fault, f"fill the bag from the group: `copies(N, {group})`"
            )
    _TableLengths(program, [parameters for parameters, _ in openings], printed | tokens, report).check()


def _check_looked_at(program: Program, symbols: set[str], terrains: set[str], report: Report) -> None:
    named = set(program.features)
    for node in everything_in(program.roots):
        if isinstance(node, tree.Constant) and (node.type.item or node.type) in (SYMBOL, TERRAIN):
            named.update(node.value if isinstance(node.value, tuple) else [str(node.value)])
    tileset = program.tileset
    for symbol in sorted(symbols - named):
        groups = listed(
            (f"`{group}`" for group, members in tileset.groups.items() if len(members) > 1 and {*members} <= named),
            "or",
        )
        mend = "write a rule that counts it" + (f", or put it in the group {groups}" if groups else "")
        report.add(Code.UNUSED_WORD, tileset.spans[symbol], f"no rule looks at the symbol `{symbol}`", mend)
    for terrain in sorted(terrain for terrain in terrains - named if tileset.terrains[terrain] != GROUND):
        mend = "to let it be claimed and scored, list it under `features` in a house rule"
        report.add(Code.UNUSED_WORD, tileset.spans[terrain], f"no rule looks at the terrain `{terrain}`", mend)


class _Reach(NamedTuple):
    """The highest that a number can be, since it counts different ones of these symbols."""

    most: int
    symbols: tuple[str, ...]


Known = dict[int, _Reach]


class _TableLengths:
    """Follows `distinct(GROUP, ...)` through sums, variables and calls, to where it picks from a parameter's list.

    A number that a condition has looked at is trusted from then on.
    """

    def __init__(
        self, program: Program, parameters: Sequence[Mapping[str, object]], in_play: Collection[str], report: Report
    ) -> None:
        self.program = program
        self.parameters = parameters
        self.in_play = in_play
        self.report = report
        self.results: dict[object, _Reach | None] = {}

    def check(self) -> None:
        self.visit(self.program.roots, {})

    def visit(self, node: object, known: Known) -> _Reach | None:
        match node:
            case tree.Variable():
                return known.get(node.slot)
            case tree.Apply():
                return self.apply(node, [self.visit(argument, known) for argument in node.arguments])
            case tree.Call(function=callee) | tree.Run(routine=callee):
                return self.enter(callee, [self.visit(argument, known) for argument in node.arguments])
            case tree.Function() | tree.Routine():
                return self.enter(node, [])
            case tree.Assign():
                reach = self.visit(node.value, known)
                known.pop(node.slot, None)
                known |= {node.slot: reach} if reach else {}
            case tree.Conditional():
                self.branches([(node.condition, (node.then, node.otherwise))], known)
            case tree.If():
                self.branches(node.branches, known)
            case _:
                for part in parts_of(node):
                    self.visit(part, known)
        return None

    def enter(self, callee: tree.Function | tree.Routine, arguments: list[_Reach | None]) -> _Reach | None:
        known = {slot: reach for slot, reach in enumerate(arguments) if reach}
        if (key := (callee, *known.items())) not in self.results:
            self.results[key] = self.visit(callee.body, known)
        return self.results[key]

    def branches(self, branches: Sequence[tuple[tree.Formula, object]], known: Known) -> None:
        for condition, body in branches:
            self.visit(condition, known)
            looked_at = list(everything_in(condition))
            if any(isinstance(node, tree.Apply) and node.key == "distinct" for node in looked_at):
                return
            for variable in (node for node in looked_at if isinstance(node, tree.Variable)):
                known.pop(variable.slot, None)
            self.visit(body, known)

    def apply(self, node: tree.Apply, reaches: list[_Reach | None]) -> _Reach | None:
        match node.key, node.arguments, reaches:
            case "distinct", (tree.Constant(value=tuple(group)), _), _:
                symbols = tuple(symbol for symbol in group if symbol in self.in_play)
                return _Reach(len(symbols), symbols)
            case "add" | "subtract", (_, tree.Constant(value=int(step))), (_Reach() as reach, _):
                return reach._replace(most=reach.most + (step if node.key == "add" else -step))
            case "item", (tree.Parameter(name=name), _), (_, _Reach() as reach):
                self.check_length(name, reach)
        return None

    def check_length(self, name: str, reach: _Reach) -> None:
        table = min((table for each in self.parameters if isinstance(table := each[name], tuple)), key=len)
        if reach.most < len(table) or not reach.symbols:
            return
        declared = self.program.parameters[name].body.span
        newest = max(reach.symbols, key=list(self.program.tileset.spans).index)
        is_built_in = Path(declared.file) in builtin_files(RULEBOOK).values()
        fault = (
            f"{len(reach.symbols)} different symbols can now meet ({listed(reach.symbols)}), "
            f"and `{name}` ({declared.brief}) is {counted(reach.most + 1 - len(table), 'entry')} too short for that"
        )
        more = ", ".join(["POINTS"] * (reach.most + 1 - len(table)))
        mend = f"under `parameters` in a house rule, write `{name}: inherited + [{more}]`"
        span = self.program.tileset.spans[newest] if is_built_in else declared
        self.report.add(
            Code.SHORT_TABLE,
            span,
            fault,
            mend if is_built_in else f"it needs an entry for each number from 0 to {reach.most}",
        )
