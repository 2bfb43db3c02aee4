"""Well-typed house rules for the Ponds game, which use every built-in and effect."""

from hypothesis import strategies as st

from tilewright.language.builtins import BUILTINS

DECLARED = """
parameters:
  new die: [1, 2, 2, 5]
  new grid:
    - [1, 2]
    - [3]
pieces:
  new boat: {each: 3}
  new buoy: {shared: 2}
bags:
  new eggs: copies(6, duck)
hands:
  new nest: {holds: tokens, seen by: owner}
counters:
  new tally(player): 0
  new depth(feature): 0
  new keeper(feature, player): nobody
  new trodden(square, side): 1
  new home: none(feature)
features:
  grass: {complete: open_sides(it) == 0 or boat in it}
  jetty: {on: point, complete: tiles_around(it) > 2}
  raft: {on: square}
turn:
  new act: {do: player may act, after: lay}
actions:
  new sail:
    menu: act
    choose: {f: features}
    require: {a boat is left: boat of player in player}
    do: move boat of player from player to f
"""
LEAVES = {
    "number": ["0", "1", "2", "-3", "7", "tally(player)", "len(laid)"],
    "truth": ["true", "false", "(turn_number % 2 == 0)"],
    "player": ["player", "last(players)"],
    "square": ["last(laid)", "square(0, 0)", "first(frontier)"],
    "point": ["first(points)", "last(points(last(laid)))"],
    "side": ["N", "W"],
    "rotation": ["rotations[1]", "last(rotations)"],
    "feature": ["first(features(last(laid)))", "last(features)", "first(features(pond))"],
    "tile": ['tile("bay")', "tile(last(laid))"],
    "symbol": ["duck"],
    "terrain": ["pond", "grass", "jetty"],
    "kind": ["boat", "buoy"],
    "piece": ["(boat of player)"],
    "list of number": ["die", "grid[1]"],
}
ITEMS = [type for type in LEAVES if not type.startswith("list")]
PLACES = ("player", "feature", "square", "point")
# They fail too often to leave anything to compare. tests/native/test_faults.py has them.
LEFT_OUT = ("point_of_feature", "nobody", "owner", "box")


def named(type, generic):
    return f"list of {named(type.item, generic)}" if type.is_list else generic if type.name == "T" else type.name


def written(builtin, arguments):
    if builtin.name == "[]":
        return f"({arguments[0]} + {arguments[0]})[0]"
    if not builtin.name.isidentifier() or builtin.name in ("in", "of"):
        return f"({f' {builtin.name} '.join(arguments)})"
    return f"{builtin.name}({', '.join(arguments)})" if arguments else builtin.name


@st.composite
def formulas(draw, type, depth, variables=()):
    def inner(wanted, more=()):
        return draw(formulas(wanted, depth - 1, (*variables, *more)))

    item = type.removeprefix("list of ")
    if type == "place":
        kind = draw(st.sampled_from([*PLACES, "box", "either"]))
        either = kind == "either" and f"({inner('feature')} if {inner('truth')} else {inner('square')})"
        return either or ("box" if kind == "box" else inner(kind))
    own = [name for name, its in variables if its == type]
    form = draw(st.integers(0, 9)) if depth > 0 else 0
    if form == 0:
        options = own * 3 + LEAVES.get(type, [])
        return draw(st.sampled_from(options)) if options else f"[{inner(item)}, {inner(item)}]"
    if form == 1:
        return f"({inner(type)} if {inner('truth')} else {inner(type)})"
    other = draw(st.sampled_from(ITEMS))
    if form in (2, 3) and item != type:
        variable = f"v{depth}", draw(st.sampled_from([item, other]))
        element, condition = inner(item, [variable]), inner("truth", [variable])
        return f"[{element} for {variable[0]} in {inner(f'list of {variable[1]}')} if {condition}]"
    if form in (2, 3) and type == "truth":
        compared = draw(st.sampled_from([other, f"list of {other}"]))
        return f"({inner(compared)} == {inner(compared)})"
    if form == 2 and type == "number":
        thing = draw(st.sampled_from(["symbol", "kind", "piece", "tile"]))
        return f"(count({inner(thing)}, {inner('place')}) + depth({inner('feature')}) * trodden({inner('square')}, N))"
    fitting = [
        (builtin, generic)
        for builtin in BUILTINS
        for generic in dict.fromkeys([item, other])
        if named(builtin.result, generic) == type and builtin.key not in LEFT_OUT and generic != "rotation"
    ]
    if not fitting:
        return inner(type)
    builtin, generic = draw(st.sampled_from(fitting))
    return f"({written(builtin, [inner(named(parameter, generic)) for parameter in builtin.parameters])})"


EFFECTS = [
    ["{player} scores {number}"],
    ["player scores 1 if {truth} else 2"],
    ["tally({player}) += {number}", "player scores tally(active)"],
    ["depth({feature}) += {number}", "keeper({feature}, {player}) = {player}", "home = {feature}"],
    ["trodden({square}, {side}) = {number}"],
    ["for s in {list of square}:", "  player scores 100 * x(s) + y(s)"],
    ["for f in {list of feature}:", "  player scores 10 * position(f, features) + size(f)"],
    ["for n in {list of number}:", "  {player} scores n", "  player may act"],
    ["for p in {list of player}: p scores 1"],
    ["for k in {list of terrain}: player scores position(k, [pond, grass, jetty, raft]) + 1"],
    ["for t in {list of tile}: player scores position(t, deck + [t]) + 1"],
    ["let kept = {list of feature}", "player may act", "for f in kept: depth(f) += 1"],
    ["roll die as pips", "repeat pips times until {truth}: player scores pips"],
    ["draw {number} from eggs to nest({player})", "draw 1 from nest(player) to {place}"],
    ["move everything from {place} to {place}", "for m in pieces(box) if kind(m) == boat: move m from box to owner(m)"],
    ["move every boat from {place} to {place}"],
    ["if buoy in box: move buoy from box to {place}"],
    ["let at = {point}", "if len(features(at)) == 0: build jetty on at"],
    ["let at = {square}", "if raft not in [terrain(f) for f in features(at)]: build raft on at"],
    ["if {truth}: end turn"],
]


@st.composite
def effects(draw):
    """The body of a house rule. It has several effects, since each rule costs a compile."""

    class Filled(dict):
        def __missing__(self, type):
            return draw(formulas(type, 3))

    blocks = [[line.format_map(Filled()) for line in draw(st.sampled_from(EFFECTS))] for _ in range(5)]
    body = "".join("      if true:\n" + "".join(f"        {line}\n" for line in block) for block in blocks)
    return f"{DECLARED}rules:\n  new odd:\n    when: after place\n    do: |\n{body}"
