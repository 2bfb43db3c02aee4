"""Where each entry of a rulebook has ended up in its program, and how it is used there."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tilewright.language import schema, tree, types
from tilewright.language.passage import Passage
from tilewright.language.program import Program
from tilewright.language.walking import everything_in, parts_of
from tilewright.reading.documents import is_builtin_file
from tilewright.reading.words import fold

HELPERS = (schema.DEFINE.name, schema.PROCEDURES.name)


class Head(NamedTuple):
    """What picks a number from a list: a built-in's key, the symbol or group that it counts, and its first value."""

    key: str
    thing: str = ""
    first: int = 0


class Index:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.passages = {passage.key: passage for passage in program.passages if not passage.within}
        claims = {id(each) for each in (program.invariants, program.reachable, program.measures, program.hint)}
        self.nodes = list(everything_in(tuple(root for root in program.roots if id(root) not in claims)))
        runs = [node for node in self.nodes if isinstance(node, tree.Run)]
        self.rules = {run.routine.name: run for run in runs if run.routine.is_rule}
        self.steps = {run.routine.name: run for run in runs if run.routine.name and not run.routine.is_rule}
        decisions = (node for node in self.nodes if isinstance(node, tree.Decide))
        self.offered = {offer.action for decision in decisions for offer in decision.offers}
        self._owners = [node for node in self.nodes if isinstance(node, tree.Routine | tree.Function)]
        self.calls = {node.function.name: node for node in self.nodes if isinstance(node, tree.Call)}

    @cached_property
    def groups(self) -> dict[str, tuple[str, ...]]:
        """Of symbols, and of kinds of piece."""
        groups = dict(self.program.tileset.groups)
        for group in self.program.namespace.groups.values() if self.program.namespace else ():
            if group.constant and isinstance(members := group.constant[1], tuple):
                groups[group.spelling] = members
        return groups

    @cached_property
    def words_read(self) -> set[str]:
        """The terrains and symbols that mean something. A user's rule that reads `printed` may mean any symbol."""
        values = (node.value for node in self.nodes if isinstance(node, tree.Constant))
        words = {
            word
            for value in values
            for word in (value if isinstance(value, tuple) else (value,))
            if isinstance(word, str)
        }
        own = (node for node in self.nodes if isinstance(node, tree.Apply) and not is_builtin_file(node.span.file))
        if any(node.key.startswith("printed") for node in own):
            words |= set(self.program.tileset.symbols)
        return words | set(self.program.features)

    @cached_property
    def parameters_read(self) -> set[str]:
        return {node.name for node in self.nodes if isinstance(node, tree.Parameter)} | set(self.program.dice)

    def users(self, helper: Passage) -> list[Passage]:
        """The entries that lead to it, other than definitions and procedures."""
        found: dict[str, Passage] = {}
        waiting = [helper]
        while waiting:
            name = fold(waiting.pop().name)
            fresh = [each for key, each in self.passages.items() if name in each.uses and key not in found]
            found |= {each.key: each for each in fresh}
            waiting += [each for each in fresh if each.section in HELPERS]
        claims = [section.name for section in schema.CLAIMS]
        roots = (each for key, each in self.passages.items() if key in found and each.name != "hint")
        return [each for each in roots if each.section not in (*HELPERS, *claims)]

    def is_told(self, definition: str) -> bool:
        passage = self.passages.get(f"{schema.DEFINE.name} {definition}")
        return passage is not None and (passage.says is not None or passage.is_outdated)

    @cached_property
    def adjusters(self) -> dict[str, int]:
        """The told definitions that take points and give what is really scored, each with which argument that is."""
        found = {}
        for nodes, lets in self._bodies:
            for score in (node for node in nodes if isinstance(node, tree.Score)):
                call = _resolved(score.points, lets)
                if isinstance(call, tree.Call) and self.is_told(call.function.name):
                    numbers = [place for place, each in enumerate(call.arguments) if each.type == types.NUMBER]
                    if len(numbers) == 1:
                        found[call.function.name] = numbers[0]
        return found

    @cached_property
    def worths(self) -> set[str]:
        """The definitions whose value is scored as it stands, or handed to a procedure that scores."""
        points = [node.points for node in self.nodes if isinstance(node, tree.Score)]
        runs = (node for node in self.nodes if isinstance(node, tree.Run) and _gives_points(node.routine))
        points += [argument for run in runs for argument in run.arguments if argument.type == types.NUMBER]
        return {each.function.name for each in points if isinstance(each, tree.Call)}

    @cached_property
    def named(self) -> set[str]:
        """The definitions that other entries' words can leave to their own sentence."""
        players = types.list_of(types.PLAYER)
        return {
            *self.adjusters,
            *(name for name, call in self.calls.items() if call.type == players and self.is_told(name)),
        }

    @cached_property
    def table_heads(self) -> dict[str, Head]:
        """For the lists of numbers that are always looked up by the same thing."""
        heads: dict[str, set[Head | None]] = defaultdict(set)
        for nodes, lets in self._bodies:
            for node in nodes:
                match node:
                    case tree.Apply(key="item", arguments=(tree.Parameter() as table, position)):
                        if node.type == types.NUMBER and not isinstance(position, tree.Constant):
                            heads[table.name].add(self._head(position, lets))
        return {name: head for name, found in heads.items() if len(found) == 1 and (head := found.pop())}

    @cached_property
    def scored(self) -> set[str]:
        """The parameters that are read only by routines that give points."""
        readers = defaultdict(list)
        for owner, (nodes, _) in zip(self._owners, self._bodies, strict=True):
            for name in {node.name for node in nodes if isinstance(node, tree.Parameter)} & self.table_heads.keys():
                readers[name].append(_gives_points(owner))
        return {name for name, gives_points in readers.items() if all(gives_points)}

    def _head(self, position: tree.Formula, lets: dict[int, tree.Formula | None]) -> Head | None:
        match _resolved(position, lets):
            case tree.Apply(key="subtract", arguments=(counted, tree.Constant(value=int(offset)))):
                head = self._head(counted, lets)
                return head and head._replace(first=head.first + offset)
            case tree.Apply(key="size"):
                return Head("size")
            case tree.Apply(key="length", arguments=(tree.Apply(key="players" | "tokens" as key),)):
                return Head(key)
            case tree.Apply(key="count_one", arguments=(tree.Constant(type=types.SYMBOL, value=str(symbol)), _)):
                return Head("count", symbol)
            case tree.Apply(key="distinct" | "count_any" as key, arguments=(tree.Constant(value=members), _)):
                names = (name for name, group in self.groups.items() if group == members)
                return next((Head("distinct" if key == "distinct" else "count", name) for name in names), None)
        return None

    @cached_property
    def _bodies(self) -> list[tuple[list[object], dict[int, tree.Formula | None]]]:
        """Each routine's and function's own nodes, with the formula of each `let` that is never changed."""
        bodies = []
        for owner in self._owners:
            nodes = list(_own_nodes(owner.body))
            lets: dict[int, tree.Formula | None] = {}
            for assign in (node for node in nodes if isinstance(node, tree.Assign)):
                lets[assign.slot] = None if assign.slot in lets else assign.value
            bodies.append((nodes, lets))
        return bodies


def _gives_points(owner: object) -> bool:
    return any(isinstance(node, tree.Score) for node in everything_in(owner))


def _own_nodes(node: object) -> Iterator[object]:
    if not isinstance(node, tree.Routine | tree.Function):
        yield node
        for part in parts_of(node):
            yield from _own_nodes(part)


def _resolved(formula: tree.Formula, lets: dict[int, tree.Formula | None]) -> tree.Formula:
    while isinstance(formula, tree.Variable) and (value := lets.get(formula.slot)):
        formula = value
    return formula
