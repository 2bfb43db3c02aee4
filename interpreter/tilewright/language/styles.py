"""A style: one seat's way of playing, as bans, duties and a preference. docs/styles.md describes the file.

It is read with no rules at hand, and then checked against whichever rules are played.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache

from tilewright.language import tree
from tilewright.language.book import Layer, Part
from tilewright.language.bot_names import TRAINED, BotName, read_bot_name
from tilewright.language.declarations import Declarations
from tilewright.language.formulas import check_as
from tilewright.language.program import Program
from tilewright.language.syntax import Syntax, check_lists, parse_formula
from tilewright.language.types import NUMBER, TRUTH, Type
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import STYLE, Document, common_keys
from tilewright.reading.nodes import ItemList, Node, Pairs, Text, loose_text, outline
from tilewright.reading.problems import Report
from tilewright.reading.shapes import as_fields, as_pairs, as_text, excerpt, is_empty, split

KEYS = {
    **common_keys(STYLE),
    "bot": "The bot that plays this way: `trained`, unless it names another, such as `greedy` or `mcts:300`.",
    "never": "Moves that it makes only when it has no other: `ACTION`, or `ACTION: CONDITION`, or a list of them.",
    "always": "Moves that it makes whenever it can, written likewise. `never` goes before `always`.",
    "values": "What a position is worth to the `player`, in points, beyond what the bot makes of it.",
}
# It sees every name of the rules, as their last house rule does.
_LAYER = Layer(1 << 30)


class Tier(IntEnum):
    """At each decision, a seat chooses among the moves of the highest tier that has any. Declining is FREE."""

    NEVER = 0
    FREE = 1
    ALWAYS = 2


@dataclass(frozen=True)
class Habit:
    """`action` may be a menu. With no `condition`, it covers every move."""

    tier: Tier
    action: Text
    condition: Part | None = None


@dataclass(frozen=True)
class Style:
    """Two with one `content` are equal, so that they share their machine code."""

    content: str
    habits: tuple[Habit, ...] = field(default=(), compare=False)
    values: Part | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Test:
    """A move is of this tier if the `condition` holds of its arguments."""

    tier: Tier
    condition: tree.Function | None


@dataclass(frozen=True)
class CheckedStyle:
    """By action, the `tests` in order. The first that holds decides, and a move that meets none is FREE."""

    tests: Mapping[str, tuple[Test, ...]]
    values: tree.Function | None

    @property
    def formulas(self) -> list[tree.Function]:
        conditions = (test.condition for tests in self.tests.values() for test in tests)
        return [function for function in (*conditions, self.values) if function]

    def fixed_tier(self, action: str) -> Tier | None:
        """None if it depends on the move."""
        tests = self.tests.get(action)
        if not tests:
            return Tier.FREE
        return None if tests[0].condition else tests[0].tier


def read_style(document: Document, report: Report) -> tuple[Style, BotName]:
    """The style, and the bot that it names. Faults go to the report."""
    fields = as_fields(document.root, "a style", KEYS, report)
    habits = [
        habit
        for key, tier in (("never", Tier.NEVER), ("always", Tier.ALWAYS))
        if key in fields
        for habit in _habits(fields[key], tier, report)
    ]
    values = _formula(fields["values"], "`values`", report) if "values" in fields else None
    bot = _bot(fields.get("bot"), report)
    return Style(outline(document.root), tuple(habits), values), bot


def written_habit(tier: Tier, action: str, condition: str = "") -> Habit:
    """One that comes from no file."""
    return Habit(tier, loose_text("", action), _formula(loose_text("", condition), "a condition", Report()))


def _bot(node: Node | None, report: Report) -> BotName:
    if node and not is_empty(node) and (text := as_text(node, "`bot`", report)):
        try:
            return read_bot_name(text.value)
        except ValueError as error:
            fault, _, mend = str(error).partition("; ")
            report.add(Code.BAD_VALUE, text.span, fault, mend)
    return read_bot_name(TRAINED)


def _habits(node: Node, tier: Tier, report: Report) -> Iterator[Habit]:
    what = f"`{tier.name.lower()}`"
    if isinstance(node, ItemList):
        for item in node.items:
            yield from _habits(item, tier, report)
    elif isinstance(node, Pairs):
        for action, condition in as_pairs(node, what, report):
            yield Habit(tier, action, _formula(condition, f"the condition on `{action.value}`", report))
    elif isinstance(node, Text) and not is_empty(node):
        for action in split(node, ",\n"):
            name, *rest = action.value.split()
            if rest:
                more = excerpt(action, len(name), len(action.value))
                mend = f"write a condition after a colon, as in `- {name}: CONDITION`, and a comma between actions"
                report.add(Code.BAD_VALUE, more.span, f"{what} takes an action's name, and more follows it", mend)
            else:
                yield Habit(tier, action)


def _formula(node: Node, what: str, report: Report) -> Part | None:
    text = None if is_empty(node) else as_text(node, what, report)
    if text is None:
        return None
    syntax = parse_formula(text, report)
    check_lists(syntax, report)
    return Part(text, syntax, _LAYER)


@lru_cache(maxsize=256)
def check_style(style: Style, program: Program) -> CheckedStyle:
    """Raises TilewrightError."""
    assert program.namespace is not None
    report = Report()
    namespace = program.namespace.reporting_to(report)
    declarations = Declarations(namespace.book, program.tileset, namespace, report)

    def checked(part: Part, wanted: Type, what: str, header: list[tuple[str, Type]]) -> tree.Function:
        scope = declarations.scope(part, header)
        return tree.Function(check_as(part.syntax, wanted, scope, what), scope.frame.slots)

    tests: dict[str, tuple[Test, ...]] = {}
    for habit in style.habits:
        for action in declarations.actions_called(Syntax("name", habit.action.span, word=habit.action.value.strip())):
            header = [(argument.name, argument.type) for argument in program.actions[action.name].moves.arguments]
            condition = checked(habit.condition, TRUTH, "a condition", header) if habit.condition else None
            tests[action.name] = (*tests.get(action.name, ()), Test(habit.tier, condition))
    values = checked(style.values, NUMBER, "`values`", []) if style.values else None
    report.stop_on_errors()
    return CheckedStyle(tests, values)
