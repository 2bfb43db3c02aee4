"""The named things of a rulebook, each checked when it is first used."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from tilewright.language import schema, tree
from tilewright.language.book import DEFAULTS, Book, Entry, Part
from tilewright.language.choices import check_moves
from tilewright.language.effects import check_block
from tilewright.language.events import read_event
from tilewright.language.fixed import check_bag, check_counter, check_parameter
from tilewright.language.formulas import check_as, check_formula
from tilewright.language.instances import Declaration, Instances
from tilewright.language.namespace import Namespace
from tilewright.language.program import Bag, CounterKind, Moves, OpenPile
from tilewright.language.scope import Local, StaticFrame, TypeScope, unknown
from tilewright.language.syntax import Syntax
from tilewright.language.syntax_faults import SHAPES
from tilewright.language.types import SYMBOL, TILE, TRUTH, UNKNOWN, Type
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span
from tilewright.reading.words import did_you_mean, fold
from tilewright.tileset.model import TileSet

T = TypeVar("T")
_NO_ROUTINE = tree.Routine(None, (), 0)
_LEVELS_A_CALL = 2


class Declarations:
    def __init__(self, book: Book, tileset: TileSet, namespace: Namespace, report: Report) -> None:
        self.book = book
        self.tileset = tileset
        self.namespace = namespace
        self.report = report
        self.instances = Instances(report)
        self.depth = 0
        self.parameters: dict[str, tree.Function] = {}
        self.dice: dict[str, None] = {}
        self.offered: set[str] = set()
        self._taking_it: dict[Part, Part] = {}
        self.checked_rules: set[Entry] = set()
        spellings = {fold(terrain): terrain for terrain in tileset.terrains}
        self.feature_kinds = {spellings.get(key, entry.name): entry for key, entry in book[schema.FEATURES].items()}
        self.menus: dict[str, list[Entry]] = {}
        for entry in book[schema.ACTIONS].values():
            if entry.words("menu"):
                self.menus.setdefault(fold(entry.words("menu")), []).append(entry)
        doable = [entry.name for section in (schema.ACTIONS, schema.PROCEDURES) for entry in book[section].values()]
        self.events = {
            rule: read_event(rule.parts["when"], book, [*doable, *self.menus], self.feature_kinds, report)
            for rule in book[schema.RULES].values()
        }

    def scope(self, part: Part, header: Iterable[tuple[str, Type]] = (), report: Report | None = None) -> TypeScope:
        """A new frame, with the header's variables in its first slots."""
        frame = StaticFrame(report or self.report, self.depth)
        variables = {fold(name): Local(frame.reserve(), type) for name, type in header}
        return TypeScope(self, frame, part, variables, {}).at(part)

    def _once(
        self, entry: Entry, key: str, span: Span, check: Callable[[Entry, TypeScope], T]
    ) -> tuple[T, StaticFrame] | None:
        def instance(_: Report) -> tuple[T, StaticFrame]:
            scope = self.scope(entry.parts[key])
            with scope.deeper(span, _LEVELS_A_CALL):
                return check(entry, scope), scope.frame

        return self.instances.once(Declaration((entry, check), entry.name, entry.parts[key]), span, instance)

    def parameter(self, entry: Entry, span: Span) -> tree.Function:
        checked = self._once(entry, "value", span, check_parameter)
        return self.parameters.setdefault(entry.name, checked[0]) if checked else tree.Function(unknown(span), 0)

    def counter(self, entry: Entry, span: Span) -> CounterKind:
        checked = self._once(entry, "start", span, check_counter)
        return (
            checked[0] if checked else CounterKind((UNKNOWN,) * len(entry.parameters), tree.Function(unknown(span), 0))
        )

    def bag(self, entry: Entry, span: Span) -> Bag:
        checked = self._once(entry, "holds", span, check_bag)
        broken = tree.Function(unknown(span), 0)
        return checked[0] if checked else Bag(UNKNOWN, broken, broken)

    def pile(self, entry: Entry) -> OpenPile:
        item = {"tiles": TILE, "tokens": SYMBOL}.get(entry.words("holds"), UNKNOWN)
        return OpenPile(item, entry in self.book[schema.HANDS].values(), entry.words("seen by"))

    def _typed(
        self,
        declaration: Declaration,
        header: Sequence[tuple[str, Type]],
        span: Span,
        user: TypeScope | None,
        check: Callable[[TypeScope], T],
    ) -> T | None:
        def instance(report: Report, types: tuple[Type, ...]) -> tuple[T, StaticFrame]:
            scope = self.scope(declaration.part, zip((name for name, _ in header), types, strict=True), report)
            with scope.deeper(span, _LEVELS_A_CALL):
                return check(scope), scope.frame

        checked = self.instances.typed(declaration, tuple(type for _, type in header), span, user, instance)
        if checked and user:
            user.include(checked[1], span)
        return checked[0] if checked else None

    def call(
        self, name: str, part: Part, arguments: Sequence[tree.Formula], span: Span, user: TypeScope | None
    ) -> tree.Formula:
        """A use of a definition."""

        def check(scope: TypeScope) -> tree.Function:
            body = check_formula(part.syntax, scope)
            return tree.Function(body, scope.frame.slots, name)

        function = self._typed(Declaration(part, name, part), _header(part.parameters, arguments), span, user, check)
        return tree.Call(function.body.type, span, function, tuple(arguments)) if function else unknown(span)

    def of_feature(self, entry: Entry, key: str, feature: tree.Formula, user: TypeScope) -> tree.Formula:
        """A key that has a feature as `it`, used as a definition is."""
        part = self._taking_it.setdefault(entry.parts[key], replace(entry.parts[key], parameters=("it",)))
        return self.call(f"{key} of {entry.name}", part, [feature], feature.span, user)

    def of_player(self, setting: Entry, player: tree.Formula, user: TypeScope) -> tree.Formula:
        """A setting that is worked out for each `player`, used as a definition is."""
        latest = setting.parts["value"]
        part = self._taking_it.setdefault(latest, replace(latest, parameters=("player",)))
        return self.call(setting.name, part, [player], player.span, user)

    def has_rules(self, kind: str) -> bool:
        return any(event.kind == kind for event in self.events.values())

    def is_in_rule(self, part: Part, kind: str) -> bool:
        """Whether it is the effect of a rule for such an event."""
        return any(event.kind == kind and part in rule.parts["do"].history for rule, event in self.events.items())

    def run(
        self, entry: Entry | None, part: Part, arguments: Sequence[tree.Formula], span: Span, user: TypeScope | None
    ) -> tree.Run:
        """A use of a procedure; or, with no entry, of the version that a procedure replaced."""

        def check(scope: TypeScope) -> tree.Routine:
            body = self._with_rules([entry.name], entry.parameters, scope) if entry else check_block(part.syntax, scope)
            return tree.Routine(None, body, scope.frame.slots)

        declaration = Declaration(part, entry.name if entry else "inherited", part)
        routine = self._typed(declaration, _header(part.parameters, arguments), span, user, check)
        return tree.Run(span, routine or _NO_ROUTINE, tuple(arguments))

    def _routine(
        self,
        entry: Entry,
        header: Sequence[tuple[str, Type]],
        span: Span,
        user: TypeScope | None,
        check: Callable[[TypeScope], tree.Block],
    ) -> tree.Routine:
        """A step's or an action's, which has only one set of types."""

        def instance(_: Report) -> tuple[tree.Routine, StaticFrame]:
            scope = self.scope(entry.parts["do"], header)
            with scope.deeper(span, _LEVELS_A_CALL):
                body = check(scope)
            return tree.Routine(entry.name, body, scope.frame.slots), scope.frame

        checked = self.instances.once(Declaration(entry, entry.name, entry.parts["do"]), span, instance)
        if checked and user:
            user.include(checked[1], span)
        return checked[0] if checked else _NO_ROUTINE

    def run_step(self, step: Entry, span: Span, user: TypeScope | None) -> tree.Run:
        routine = self._routine(step, (), span, user, lambda scope: check_block(scope.part.syntax, scope))
        return tree.Run(span, routine, ())

    def _with_rules(self, subjects: list[str], names: Sequence[str], scope: TypeScope) -> tree.Block:
        span = scope.part.span
        values = (tree.Variable(local.type, span, local.slot) for local in scope.header.values())
        variables = dict(zip(names, values, strict=False))
        return (
            *self.run_rules("before", subjects, variables, span, scope),
            *check_block(scope.part.syntax, scope),
            *self.run_rules("after", subjects, variables, span, scope),
        )

    def run_rules(
        self, kind: str, subjects: Sequence[str], variables: Mapping[str, tree.Formula], span: Span, user: TypeScope
    ) -> tree.Block:
        """The rules that follow an event, in order."""
        wanted = set(map(fold, subjects))
        rules = [
            r for r, event in self.events.items() if event.kind == kind and (not wanted or event.subjects & wanted)
        ]
        return tuple(self.run_rule(rule, variables, span, user) for rule in rules)

    def run_rule(
        self, rule: Entry, variables: Mapping[str, tree.Formula], span: Span, user: TypeScope | None
    ) -> tree.Run:
        def check(scope: TypeScope) -> tree.Routine:
            condition = check_as(rule.parts["if"].syntax, TRUTH, scope.at(rule.parts["if"]), "`if`")
            body = tree.If(condition.span, ((condition, check_block(scope.part.syntax, scope)),))
            return tree.Routine(rule.name, (body,), scope.frame.slots, is_rule=True)

        self.checked_rules.add(rule)
        # A rule is never at fault for the types that its event gives it, so its faults stay at its own lines.
        user = user and replace(user, part=replace(user.part, layer=DEFAULTS))
        declaration = Declaration((rule, tuple(variables)), rule.name, rule.parts["do"])
        routine = self._typed(declaration, _header(list(variables), list(variables.values())), span, user, check)
        return tree.Run(span, routine or _NO_ROUTINE, tuple(variables.values()))

    def moves(self, entry: Entry, span: Span, user: TypeScope | None) -> Moves:
        checked = self._once(entry, "do", span, check_moves)
        if checked and user:
            user.include(checked[1], span)
        return checked[0] if checked else Moves((), (), 0)

    def action_routine(self, entry: Entry, span: Span, user: TypeScope | None) -> tree.Routine:
        header = [(argument.name, argument.type) for argument in self.moves(entry, span, None).arguments]

        def check(scope: TypeScope) -> tree.Block:
            return self._with_rules([entry.name, entry.words("menu")], list(scope.header), scope)

        return self._routine(entry, header, span, user, check)

    def offer(self, action: str, span: Span, user: TypeScope) -> None:
        self.offered.add(action)
        self.action_routine(self.book[schema.ACTIONS][fold(action)], span, user)

    def actions_called(self, name: Syntax) -> list[Entry]:
        """An action, or those of a menu. One that a house rule removed is simply not on offer."""
        actions = self.book[schema.ACTIONS]
        word = fold(name.word)
        found = [actions[word]] if word in actions else self.menus.get(word, [])
        if not found and word not in self.book.removed and not self.book.has_gaps:
            mend = did_you_mean(name.word, [*(entry.name for entry in actions.values()), *self.menus])
            self.report.add(Code.UNKNOWN_NAME, name.span, f"no action or menu is called `{name.word}`", mend)
        return found

    def procedure_called(self, name: Syntax) -> Entry | None:
        procedures = self.book[schema.PROCEDURES]
        word = fold(name.word)
        if word in procedures or self.book.has_gaps:
            return procedures.get(word)
        if word in self.book[schema.ACTIONS] or word in self.menus:
            mend = f"to offer that action, write `player may {name.word}`"
        elif word in self.book[schema.TURN]:
            mend = f"for that step of the turn, write `run {name.word}`"
        elif word in self.book.removed:
            mend = f"it was removed at {self.book.removed[word].brief}"
        else:
            known = [*(entry.name for entry in procedures.values()), "inherited", "nothing"]
            mend = did_you_mean(name.word, known, f"an effect is a line such as `{SHAPES['scores']}`")
        self.report.add(Code.UNKNOWN_NAME, name.span, f"no procedure is called `{name.word}`", mend)
        return None


def _header(names: Sequence[str], arguments: Sequence[tree.Formula]) -> list[tuple[str, Type]]:
    return [(name, argument.type) for name, argument in zip(names, arguments, strict=True)]
