"""Checking a whole book, which gives the program."""

import re
from collections.abc import Iterable

from tilewright.language import schema, tree
from tilewright.language.book import Entry, Part
from tilewright.language.claims import check_claims, check_measures, check_waivers
from tilewright.language.declarations import Declarations
from tilewright.language.events import VARIABLES
from tilewright.language.fixed import fixed_function
from tilewright.language.formulas import check_as
from tilewright.language.program import Action, FeatureKind, Origin, PieceKind, Program
from tilewright.language.properties import Property
from tilewright.language.scope import unknown
from tilewright.language.syntax import BROKEN
from tilewright.language.types import FEATURE, NUMBER, PLAYER, TRUTH, Type, list_of
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.look_alikes import mixed_word_mend
from tilewright.reading.words import did_you_mean, fold

_PLAYERS = re.compile(r"([0-9]{1,9})(?: ?(?:to|-|\.\.) ?([0-9]{1,9}))?", re.IGNORECASE)
_PASS = "pass"


class Checker:
    def __init__(self, declarations: Declarations) -> None:
        self.declarations = declarations
        self.book = declarations.book
        self.report = declarations.report

    def entries(self, *sections: schema.Section) -> list[Entry]:
        return [entry for section in sections for entry in self.book[section].values()]

    def program(self, origin: Origin) -> Program:
        declarations = self.declarations
        game = self.book.game
        waivers = list(check_waivers(declarations))
        self.check_names()
        for entry in self.entries(schema.PARAMETERS):
            declarations.parameter(entry, entry.span)
        steps = tuple(declarations.run_step(entry, entry.span, None) for entry in self.entries(schema.TURN))
        return Program(
            origin=origin,
            tileset=declarations.tileset,
            players=self.players(game["players"].parts["value"]),
            parameters=declarations.parameters,
            pieces={entry.name: self.piece(entry) for entry in self.entries(schema.PIECES)},
            bags={entry.name: declarations.bag(entry, entry.span) for entry in self.entries(schema.BAGS)},
            piles={entry.name: declarations.pile(entry) for entry in self.entries(schema.HANDS, schema.ROWS)},
            counters={entry.name: declarations.counter(entry, entry.span) for entry in self.entries(schema.COUNTERS)},
            features={name: self.feature(name, entry) for name, entry in declarations.feature_kinds.items()},
            setup=self.moment("game starts"),
            turn=self.moment("turn starts", steps),
            turn_end=self.moment("turn ends"),
            ending=self.moment("game ends"),
            actions={entry.name: self.action(entry) for entry in self.entries(schema.ACTIONS)},
            team=self.team(game["team"]),
            first=self.function(game["first"], "value", PLAYER),
            next=self.function(game["next"], "value", PLAYER),
            over=self.function(game["over"], "value", TRUTH),
            winners=self.function(game["winners"], "value", list_of(PLAYER)),
            hint=self.function(game["hint"], "value", NUMBER),
            rules={entry.name: entry.span for entry in self.entries(schema.RULES)},
            invariants=tuple(check_claims(schema.INVARIANTS, declarations)),
            reachable=tuple(check_claims(schema.REACHABLE, declarations)),
            measures=tuple(check_measures(declarations)),
            waived=frozenset(each for each in waivers if isinstance(each, Property)),
            waived_warnings=frozenset(each.label for each in waivers if isinstance(each, Code)),
            dice=tuple(declarations.dice),
            namespace=declarations.namespace,
        )

    def function(self, entry: Entry, key: str, wanted: Type, header: Iterable[tuple[str, Type]] = ()) -> tree.Function:
        scope = self.declarations.scope(entry.parts[key], header)
        body = check_as(scope.part.syntax, wanted, scope, f"`{entry.name if key == 'value' else key}`")
        return tree.Function(body, scope.frame.slots)

    def players(self, part: Part) -> range:
        match = _PLAYERS.fullmatch(part.words)
        players = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if players and players[-1] > limits.PLAYERS:
            self.report.add(Code.LIMIT, part.span, f"more players than the limit of {limits.PLAYERS}")
        elif (not players or players[0] < 1) and part.syntax.kind != BROKEN:
            mend = mixed_word_mend(part.words) or "write `2 to 5`"
            self.report.add(Code.BAD_VALUE, part.span, f"`{part.words}` is not a number of players", mend)
        return players

    def team(self, entry: Entry) -> tree.Function:
        scope = self.declarations.scope(entry.parts["value"], [("player", PLAYER)])
        return fixed_function(check_as(scope.part.syntax, NUMBER, scope, "`team`"), scope, "a player's team")

    def piece(self, entry: Entry) -> PieceKind:
        numbers = []
        for key in ("each", "shared"):
            scope = self.declarations.scope(entry.parts[key])
            body = check_as(scope.part.syntax, NUMBER, scope, f"`{key}`")
            numbers.append(fixed_function(body, scope, "the number of pieces", per_player=key == "each"))
        self.function(entry, "strength", NUMBER, [("it", FEATURE)])
        return PieceKind(*numbers)

    def feature(self, name: str, entry: Entry) -> FeatureKind:
        terrains = self.declarations.tileset.terrains
        if name not in terrains and "on" not in entry.parts:
            mend = did_you_mean(name, terrains, "add it to a tile set, or give it `on: point` to let rules build it")
            self.report.add(Code.UNKNOWN_TERRAIN, entry.span, f"no terrain is called `{name}`", mend)
        return FeatureKind(self.function(entry, "complete", TRUTH, [("it", FEATURE)]))

    def moment(self, event: str, then: tree.Block = ()) -> tree.Routine:
        scope = self.declarations.scope(self.book.game["over"].parts["value"])
        return tree.Routine(None, (*self.declarations.run_rules(event, [], {}, scope.part.span, scope), *then), 0)

    def action(self, entry: Entry) -> Action:
        moves = self.declarations.moves(entry, entry.span, None)
        routine = self.declarations.action_routine(entry, entry.span, None)
        return Action(entry.name, moves, routine, is_secret=entry.words("seen by") == "owner", span=entry.span)

    def check_names(self) -> None:
        for key, entry in self.book[schema.ACTIONS].items():
            if key == _PASS or re.fullmatch(r"p[0-9]+", key):
                self.report.add(Code.BAD_NAME, entry.span, f"records use `{key}`, so an action cannot be called that")
            elif key in self.book[schema.PROCEDURES] or key in self.declarations.menus:
                self.report.add(Code.NAME_CLASH, entry.span, f"`{entry.name}` is also a procedure or a menu")
        for entry in self.entries(schema.DEFINE, schema.PROCEDURES):
            for part in entry.parts.values():
                if len(set(part.parameters)) < len(part.parameters):
                    self.report.stop(Code.NAME_CLASH, part.span, f"two parameters of `{entry.name}` have one name")

    def check_unused(self) -> None:
        """What no step reaches is still checked, as far as that can be done without its types."""
        declarations = self.declarations
        for entry in self.entries(schema.DEFINE):
            arguments = [unknown(entry.span) for _ in entry.parameters]
            declarations.call(entry.name, entry.parts["value"], arguments, entry.span, None)
        for entry in self.entries(schema.PROCEDURES):
            declarations.run(
                entry, entry.parts["do"], [unknown(entry.span) for _ in entry.parameters], entry.span, None
            )
        for rule, event in declarations.events.items():
            if rule not in declarations.checked_rules and event.kind in VARIABLES:
                declarations.run_rule(rule, dict.fromkeys(VARIABLES[event.kind], unknown(rule.span)), rule.span, None)
        for entry in self.entries(schema.ACTIONS):
            if entry.name not in declarations.offered and not self.report.error_count and self.is_latest(entry):
                mend = self.offer_mend(entry)
                self.report.add(Code.NEVER_OFFERED, entry.span, f"nothing offers the action `{entry.name}`", mend)

    def is_latest(self, action: Entry) -> bool:
        """An inherited action that a house rule has stopped offering is no oversight."""
        return not self.book.removed or any(part.layer.rank > 0 for part in action.parts.values())

    def offer_mend(self, action: Entry) -> str:
        menus = [menu for menu in self.declarations.menus if menu != fold(action.words("menu"))]
        in_a_step = f"write `player may {action.name}` in a step or rule"
        return f"give it `menu: {menus[0]}`, or {in_a_step}" if menus else in_a_step
