"""Well-typed house rules, made at random from the table of built-ins, for three base games."""

from typing import NamedTuple

from support import PONDS
from tilewright.language.builtins import BUILTINS


class Base(NamedTuple):
    """The words of a game that generated rules can use, and what it lacks of `DECLARED`."""

    rules: str
    area: str
    ground: str
    tile: str
    symbol: str
    turn: str = ""


BASES = {
    "ponds": Base(PONDS, "pond", "grass", "bay", "duck", "turn:\n  new act: {do: player may act, after: lay}\n"),
    "classic": Base("classic", "city", "road", "E", "pennant"),
    "safari": Base("safari", "bush", "savanna", "cap-end-baobab-ZZ", "lion"),
}
DECLARED = """
parameters:
  new die: [1, 2, 2, 5]
  new grid:
    - [1, 2]
    - [3]
pieces:
  new boat: {{each: 3}}
  new buoy: {{shared: 2}}
bags:
  tiles: t for t in deck if position(t, unique(deck)) % 2 == 0 or len(deck) < 20
  new eggs: copies(6, {base.symbol})
hands:
  new nest: {{holds: tokens, seen by: owner}}
counters:
  new tally(player): 0
  new depth(feature): 0
  new keeper(feature, player): nobody
  new trodden(square, side): 1
  new home: none(feature)
features:
  {base.ground}: {{complete: open_sides(it) == 0 or boat in it}}
  jetty: {{on: point, complete: tiles_around(it) > 2}}
  raft: {{on: square}}
{base.turn}actions:
  new sail:
    menu: act
    choose: {{f: features}}
    require: {{a boat is left: boat of player in player}}
    do: move boat of player from player to f
{action}rules:
  new moor:
    when: game starts
    do: build jetty on last(points)
  new odd:
    when: after place
    do: |
{effects}"""
LEAVES = {
    "number": ["1", "0", "2", "-3", "7", "tally(player)", "len(laid)"],
    "truth": ["true", "false", "(turn_number % 2 == 0)"],
    "player": ["player", "last(players)"],
    "square": ["last(laid)", "square(0, 0)", "first(frontier)"],
    "point": ["first(points)", "last(points(last(laid)))"],
    "side": ["N", "W"],
    "rotation": ["rotations[1]", "last(rotations)"],
    "feature": ["first(features(jetty))", "first(features(last(laid)))", "last(features)", "first(features({area}))"],
    "segment": ["last(segments(first(features(last(laid)))))", "first(segments(last(features)))"],
    "tile": ['tile("{tile}")', "tile(last(laid))"],
    "symbol": ["{symbol}"],
    "terrain": ["{area}", "{ground}", "jetty"],
    "kind": ["boat", "buoy"],
    "piece": ["(boat of player)"],
    "list of number": ["die", "grid[1]"],
}
ITEMS = [type for type in LEAVES if not type.startswith("list")]
PLACES = ("player", "feature", "square", "point")
# A number that tells a value of each type from most others, so that it can be scored and compared.
AS_NUMBER = {
    "number": "{0}",
    "truth": "(1 if {0} else 2)",
    "player": "(9 if {0} == nobody else seat({0}))",
    "place": "len(pieces({0}))",
    "square": "100 * x({0}) + y({0})",
    "point": "100 * x(last(squares({0}))) + y(last(squares({0})))",
    "side": "position({0}, sides)",
    "rotation": "{0}",
    "feature": "10 * position({0}, features) + size({0})",
    "segment": "100 * position(feature({0}), features) + position({0}, segments(feature({0})))",
    "tile": "position({0}, deck + [{0}])",
    "symbol": "position({0}, [s for t in deck for s in printed(t)] + [{0}])",
    "terrain": "position({0}, [k for t in deck for k in terrains(t)] + [jetty, raft, {0}])",
    "kind": "position({0}, [boat, buoy, {0}])",
    "piece": "position({0}, [boat of p for p in players] + [{0}])",
}
# Random arguments make these fail so often that a game would seldom get far.
SELDOM = ("point_of_feature", "nobody", "owner")
# And so these are mostly written in a way that cannot fail.
GUARDED = {
    "first": "first({0} + [{spare}])",
    "last": "last([{spare}] + {0})",
    "item": "({0} + [{spare}, {spare}])[{1} % 2]",
    "least": "min({0} + [9])",
    "most": "max({0} + [0])",
    "position": "position({0}, {1} + [{0}])",
    "copies": "copies({0} % 3, {1})",
    "copies_of_one": "copies({0} % 3, {1})",
    "divide": "({0} / (2 * {1} + 1))",
    "remainder": "({0} % (2 * {1} + 1))",
    "tile_on_square": "(tile({0}) if not empty({0}) else first(deck))",
    "terrain_on_side": "(jetty if empty({0}) else terrain({0}, {1}))",
}
EFFECTS = [
    ["{player} scores {number}"],
    ["player scores 1 if {truth} else 2"],
    ["tally({player}) += {number}", "player scores tally(active)"],
    ["depth({feature}) += {number}", "keeper({feature}, {player}) = {player}", "home = {feature}"],
    ["trodden({square}, {side}) = {number}"],
    ["for due in {list of number}:", "  {player} scores due", "  player may act"],
    ["for p in {list of player}: p scores 1"],
    ["let kept = {list of feature}", "player may act", "for f in kept: depth(f) += 1"],
    ["roll die as pips", "repeat pips times until {truth}: player scores pips"],
    ["draw {number} from eggs to nest({player})", "draw 1 from nest(player) to {place}"],
    ["move everything from {place} to {place}", "for m in pieces(box) if kind(m) == boat: move m from box to owner(m)"],
    ["move every boat from {place} to {place}"],
    ["move every {list of kind} from {place} to {place}"],
    ["if boat of player in player: move boat of player from player to {segment}"],
    ["for at in occupied if {truth}:", "  if boat in at: move boat from at to {segment}"],
    ["for at in occupied:", "  if {piece} in at: move first(pieces(at)) from at to {place}"],
    ["for f in claimed if boat in f: move boat from f to {segment}"],
    ["for f in features({terrain}) if terrain(f) == terrain(last(laid), N): f joins first(features(last(laid), N))"],
    ["let at = {square}", "if not empty(at) and len(laid) > 3 and {truth}: move tile on at to {place}"],
    [
        "let at = laid[{number} % len(laid)]",
        "let kept = {list of feature}",
        "let top = tile(at)",
        "move tile on at to at",
        "lay top from at on at turned {rotation}",
        "for f in kept: depth(f) += size(f)",
    ],
    ["if buoy in box: move buoy from box to {place}"],
    ["let at = {point}", "if len(features(at)) == 0: build jetty on at"],
    ["let at = {square}", "if raft not in [terrain(f) for f in features(at)]: build raft on at"],
    ["if can(try, {player}): player scores 1", "tally(player) += 1", "if can(try): player may try"],
    ["if {truth}: end turn"],
]
_DEPTH = 3
_BLOCKS = 4  # each rule costs a compile, so it has several effects


def named(type, generic):
    if type.is_list:
        return f"list of {named(type.item, generic)}"
    return generic if type.name == "T" else type.name


class Generator:
    """`chance` is a `random.Random`. The first of any options is the plainest."""

    def __init__(self, base, chance):
        self.base = base
        self.chance = chance

    def house_rule(self):
        blocks = [self.effect() for _ in range(_BLOCKS)]
        return self.body(blocks, self.action())

    def using(self, builtins):
        """A rule that scores what each of these gives for plain arguments."""
        blocks = [self.scoring(self.call(each, "number", 0), named(each.result, "number")) for each in builtins]
        return self.body(blocks, "")

    def body(self, blocks, action):
        effects = "".join("      if true:\n" + "".join(f"        {line}\n" for line in block) for block in blocks)
        return DECLARED.format(base=self.base, action=action, effects=effects)

    def effect(self):
        if self.chance.randrange(3) == 2:
            type = self.chance.choice([*ITEMS, *(f"list of {item}" for item in ITEMS)])
            return self.scoring(self.formula(type, _DEPTH), type)
        formulas = _Blanks(lambda type: self.formula(type, _DEPTH))
        return [line.format_map(formulas) for line in self.chance.choice(EFFECTS)]

    def scoring(self, formula, type):
        item = type.removeprefix("list of ")
        score = f"player scores 1 + {AS_NUMBER[item].format('got')}"
        return [f"let got = {formula}", score] if item == type else [f"for got in {formula}: {score}"]

    def action(self):
        """With up to three choices, each of which may use the earlier ones, and two requirements."""
        lines = ["new try:", "  menu: act", "  choose:"]
        chosen = []
        for number in range(self.chance.randint(1, 3)):
            type = self.chance.choice(ITEMS)
            lines.append(f"    c{number}: |\n        {self.formula(f'list of {type}', 2, chosen)}")
            chosen.append((f"c{number}", type))
        lines.append("  require:")
        for name in ("one", "other"):
            lines.append(f"    {name}: |\n        {self.formula('truth', _DEPTH, chosen)}")
        lines.append("  do: player scores 1")
        return "".join(f"  {line}\n" for line in lines)

    def formula(self, type, depth, variables=()):
        def inner(wanted, *more):
            return self.formula(wanted, depth - 1, (*variables, *more))

        if type == "place":
            return self.place(inner)
        item = type.removeprefix("list of ")
        other = self.chance.choice(ITEMS)
        form = self.chance.randrange(10) if depth > 0 else 0
        if form == 0:
            own = [name for name, its in variables if its == type]
            options = own * 4 + [leaf.format(**self.base._asdict()) for leaf in LEAVES.get(type, [])]
            return self.chance.choice(options) if options else f"[{inner(item)}, {inner(item)}]"
        if form == 1:
            return f"({inner(type)} if {inner('truth')} else {inner(type)})"
        if form in (2, 3) and item != type:
            return f"[{self.comprehension(item, depth, inner)}]"
        if form == 2 and type == "truth":
            compared = self.chance.choice([other, f"list of {other}"])
            return f"({inner(compared)} == {inner(compared)})"
        if form in (3, 4) and type == "truth":
            return f"{self.chance.choice(['any', 'all'])}({self.comprehension('truth', depth, inner)})"
        if form == 2 and type == "number":
            counted = f"count({inner(self.chance.choice(['symbol', 'kind', 'piece', 'tile']))}, {inner('place')})"
            return f"({counted} + depth({inner('feature')}) * trodden({inner('square')}, N))"
        if form == 3 and type == "number" and self.chance.randrange(4) == 3:
            return f"({inner('number')} * 400000000 / 400000000)"  # it overflows from 6 on
        options = self.giving(type, [item, other])
        if not options:
            return inner(type)
        builtin, generic = self.chance.choice(options)
        return self.call(builtin, generic, depth - 1, variables)

    def giving(self, type, generics):
        allows_seldom = self.chance.randrange(10) == 9
        return [
            (builtin, generic)
            for builtin in BUILTINS
            for generic in dict.fromkeys(generics)
            if named(builtin.result, generic) == type and generic != "rotation"
            if allows_seldom or builtin.key not in SELDOM
        ]

    def place(self, inner):
        kind = self.chance.choice([*PLACES, "box", "either"])
        if kind == "either":
            return f"({inner('feature')} if {inner('truth')} else {inner('square')})"
        return "box" if kind == "box" else inner(kind)

    def comprehension(self, item, depth, inner):
        variables = []
        clauses = []
        for letter in "vw"[: self.chance.choice([1, 1, 2])]:
            type = self.chance.choice([item, *ITEMS[:4], self.chance.choice(ITEMS)])
            source = inner(f"list of {type}", *variables)
            variables.append((f"{letter}{depth}", type))
            condition = f" if {inner('truth', *variables)}" if self.chance.randrange(2) else ""
            clauses.append(f"for {letter}{depth} in {source}{condition}")
        return f"{inner(item, *variables)} {' '.join(clauses)}"

    def call(self, builtin, generic, depth, variables=()):
        arguments = [self.formula(named(parameter, generic), depth, variables) for parameter in builtin.parameters]
        if builtin.key in GUARDED and self.chance.choice([True] * 15 + [False]):
            return GUARDED[builtin.key].format(*arguments, spare=self.formula(generic, 0))
        if builtin.name == "[]":
            return f"({arguments[0]})[{arguments[1]}]"
        if not builtin.name.isidentifier() or builtin.name in ("in", "of"):
            return f"({f' {builtin.name} '.join(arguments)})"
        return f"{builtin.name}({', '.join(arguments)})" if arguments else builtin.name


class _Blanks(dict):
    def __init__(self, fill):
        self.fill = fill

    def __missing__(self, type):
        return self.fill(type)
