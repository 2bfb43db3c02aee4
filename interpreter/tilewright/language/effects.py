"""Type-checking effects."""

from collections.abc import Callable
from itertools import takewhile

from tilewright.language import builtins, schema, tree, watching
from tilewright.language.events import COMPLETED
from tilewright.language.fitting import apply, fit, fit_list
from tilewright.language.formulas import (
    as_template,
    check_as,
    check_formula,
    check_offer,
    comprehend,
    nothing_inherited,
    takes,
)
from tilewright.language.scope import TypeScope
from tilewright.language.syntax import BROKEN, Syntax
from tilewright.language.types import (
    FEATURE,
    KIND,
    NOTHING,
    NUMBER,
    PIECE,
    PLACE,
    PLAYER,
    ROTATION,
    SEGMENT,
    SIDE,
    SIMPLE,
    SQUARE,
    TERRAIN,
    THINGS,
    TILE,
    TRUTH,
    UNKNOWN,
    Type,
    is_same,
    list_of,
)
from tilewright.reading.catalogue import Code
from tilewright.reading.words import did_you_mean, fold, plural
from tilewright.tileset.model import PATH

Effects = list[tree.Effect]
_CONTINUATIONS = ("else_branch", "otherwise")


def check_block(node: Syntax, scope: TypeScope) -> tree.Block:
    scope = scope.inner()
    effects: Effects = []
    lines = list(node.children)[::-1]
    while lines:
        line = lines.pop()
        with scope.deeper(line.span):
            if line.kind in ("branch", BROKEN):
                rest = list(takewhile(lambda later: later.kind in _CONTINUATIONS, reversed(lines)))
                del lines[len(lines) - len(rest) :]
                effects += _branches([line, *rest], scope)
            else:
                effects += _CHECKS[line.kind](line, scope)
    return tuple(effects)


def _branches(lines: list[Syntax], scope: TypeScope) -> Effects:
    branches = []
    for line in lines:
        *header, body = line.children or (line,)
        condition: tree.Formula = tree.Constant(TRUTH, line.span, True)
        if line.kind == BROKEN:
            for name in header:
                scope.bind(name, UNKNOWN, changeable=True)
        elif header:
            condition = check_as(header[0], TRUTH, scope, "a condition")
        elif line is not lines[-1]:
            scope.fault(Code.SYNTAX, line.span, "`else` must be the last branch")
        branches.append((condition, check_block(body, scope)))
    return [tree.If(lines[0].span, tuple(branches))]


def _stray_branch(node: Syntax, scope: TypeScope) -> Effects:
    scope.fault(Code.SYNTAX, node.span, "no `if` comes before this", "line it up with its `if`")
    return []


def _loop(node: Syntax, scope: TypeScope) -> Effects:
    name, written, *condition, body = node.children
    if condition:
        source = comprehend(name, [Syntax("clause", node.span, (name, written, *condition))], node.span, scope)
    else:
        source = check_formula(written, scope)
    source, item = fit_list(source, scope, "what follows `in`")
    inner = scope.inner()
    slot = inner.bind(name, UNKNOWN if item == NOTHING else item, slots=tree.SLOTS_OF_A_LOOP)
    return [tree.For(node.span, slot, source, check_block(body, inner))]


def _repeat(node: Syntax, scope: TypeScope) -> Effects:
    written, *condition, body = node.children
    times = check_as(written, NUMBER, scope, "the number of times")
    until = check_as(condition[0], TRUTH, scope, "a condition") if condition else tree.Constant(TRUTH, node.span, False)
    return [tree.Repeat(node.span, scope.frame.reserve(), times, until, check_block(body, scope))]


def _let(node: Syntax, scope: TypeScope) -> Effects:
    name, written = node.children
    value = check_formula(written, scope)
    if (earlier := scope.locals.get(fold(name.word))) and earlier.changeable and earlier.type != UNKNOWN:
        scope.fault(Code.NAME_CLASH, name.span, f"`{name.word}` already has a value", "to change it, leave out `let`")
    return [tree.Assign(node.span, scope.bind(name, value.type, changeable=True), value)]


def _assignment(node: Syntax, scope: TypeScope) -> Effects:
    written_target, operator, written = node.children
    target = check_formula(written_target, scope)
    value = check_formula(written, scope)
    if operator.word != "=":
        value = apply(builtins.BY_NAME[operator.word[0]], [target, value], node.span, scope)
    local = scope.locals.get(fold(written_target.word)) if written_target.kind == "name" else None
    if isinstance(target, tree.Counter) and "inherited" not in written_target.names():
        return [tree.SetCounter(node.span, target, fit(value, target.type, scope, "the new value"))]
    if local and local.changeable and not local.type.is_list:
        return [tree.Assign(node.span, local.slot, fit(value, local.type, scope, "the new value"))]
    if target.type != UNKNOWN:
        mend = "only a counter can, or a `let` that is not a list"
        if isinstance(target, tree.Apply) and target.key == "score":
            mend = "write `PLAYER scores NUMBER`"
        scope.fault(Code.WRONG_TYPE, target.span, "this cannot be given a new value", mend)
    return []


def _scores(node: Syntax, scope: TypeScope) -> Effects:
    who, points, *why = node.children
    player = check_as(who, PLAYER, scope, "whoever scores")
    amount = check_as(points, NUMBER, scope, "the points")
    reason = as_template(why, node.span, scope)
    return watching.watched_score(tree.Score(node.span, player, amount, reason), scope)


def _decide(node: Syntax, scope: TypeScope) -> Effects:
    who, *written = node.children
    player = check_as(who, PLAYER, scope, "whoever decides")
    offers = tuple(offer for each in written for offer in check_offer(each, scope))
    actions = [offer.action for offer in offers]
    for action in dict.fromkeys(actions):
        if actions.count(action) > 1:
            scope.fault(Code.REPEATED_KEY, node.span, f"`{action}` is offered twice in one decision")
        scope.declarations.offer(action, node.span, scope)
    return [tree.Decide(node.span, player, offers, node.kind == "must")]


def _place(node: Syntax, thing: Type | None, scope: TypeScope, *, may_be_a_segment: bool = False) -> tree.Formula:
    place = check_formula(node, scope)
    if place.type.present == SEGMENT:
        if may_be_a_segment:
            return fit(place, SEGMENT, scope)
        fault = "only pieces move to or from a segment, and one at a time"
        return scope.fault(Code.WRONG_TYPE, node.span, fault, "use `feature(...)`, or `for m in pieces(...):`")
    holds = place.type.item if place.type.name == "pile" else None
    if holds and thing and not is_same(thing, holds):
        fault = f"this holds only {plural(holds.name.replace('symbol', 'token'))}, so it cannot hold {thing}"
        return scope.fault(Code.WRONG_TYPE, node.span, fault)
    if place.type == TERRAIN or place.type.is_list:
        return scope.fault(Code.WRONG_TYPE, node.span, f"this must be one place, and is {place.type}")
    return fit(place, PLACE, scope)


def _move(node: Syntax, scope: TypeScope) -> Effects:
    written, source, target, *why = node.children
    what = check_formula(written, scope)
    thing = what.type.item or what.type.present
    if thing not in (*THINGS, UNKNOWN, NOTHING):
        scope.fault(Code.WRONG_TYPE, what.span, f"only tiles, tokens and pieces move, and this is {what.type}")
        thing = UNKNOWN
    elif what.type.item and node.kind == "move_one":
        scope.fault(Code.WRONG_TYPE, what.span, f"this must be one thing, and is {what.type}", "write `move every`")
    elif node.kind == "move_one":
        what = fit(what, thing, scope)
    elif what.type.item:
        what = fit(what, list_of(thing), scope)
    else:
        what = tree.ListOf(list_of(thing), what.span, (fit(what, thing, scope),))
    is_one_piece = node.kind == "move_one" and thing in (PIECE, KIND, UNKNOWN)
    origin = _place(source, thing, scope, may_be_a_segment=is_one_piece)
    destination = _place(target, thing, scope, may_be_a_segment=is_one_piece)
    if thing in (PIECE, KIND):
        destination = _box_for_nobody(destination)
    reason = _discard_reason(why, thing, destination, scope)
    return [tree.Transfer(node.span, what, origin, destination, reason)]


def _box_for_nobody(place: tree.Formula) -> tree.Formula:
    """A shared piece's owner is `nobody`, and its home is the box. So `move m from f to owner(m)` suits every piece."""
    match place:
        case tree.Convert(value=tree.Present(value=player)) if player.type.present == PLAYER:
            span = place.span
            is_nobody = tree.Equal(TRUTH, span, player, tree.Constant(player.type, span, None))
            return tree.Conditional(PLACE, span, is_nobody, tree.Apply(PLACE, span, "box", ()), place)
    return place


def _move_everything(node: Syntax, scope: TypeScope) -> Effects:
    written, target, *why = node.children
    source = check_formula(written, scope)
    thing = source.type.item if source.type.name == "pile" else None
    origin = fit(source, PLACE, scope)
    destination = _place(target, thing, scope)
    reason = _discard_reason(why, thing, destination, scope)
    return [tree.Transfer(node.span, None, origin, destination, reason)]


def _discard_reason(why: list[Syntax], thing: Type | None, target: tree.Formula, scope: TypeScope) -> tree.Formula:
    """Only discards are told, so a reason for any other move would never be seen."""
    is_box = isinstance(target, tree.Apply) and target.key == "box"
    is_discard = is_box and thing in (TILE, UNKNOWN, None)
    if why and not is_discard and not target.type.is_unknown:
        fault = "`for` explains only tiles that go to the `box`"
        scope.fault(Code.WRONG_TYPE, why[0].span, fault, "leave it out")
    return as_template(why, target.span, scope)


def _draw(node: Syntax, scope: TypeScope) -> Effects:
    number = check_as(node.children[0], NUMBER, scope, "how many to draw")
    source = check_formula(node.children[1], scope)
    if source.type.name not in ("pile", UNKNOWN.name):
        source = scope.fault(Code.WRONG_TYPE, source.span, f"draws come from a bag, hand or row, not {source.type}")
    item = source.type.item or UNKNOWN
    return [tree.Draw(node.span, item, number, fit(source, PLACE, scope), _place(node.children[2], item, scope))]


def _lay(node: Syntax, scope: TypeScope) -> Effects:
    tile, source, square, rotation = node.children
    lay = tree.Lay(
        node.span,
        check_as(tile, TILE, scope),
        _place(source, TILE, scope),
        check_as(square, SQUARE, scope),
        check_as(rotation, ROTATION, scope),
    )
    return watching.watched_lay(lay, scope)


def _lift(node: Syntax, scope: TypeScope) -> Effects:
    name, written, target, *why = node.children
    if fold(name.word) != TILE.name:
        mend = f"write `move tile on SQUARE to PLACE`, or `move {name.word} from PLACE to PLACE`"
        scope.fault(Code.SYNTAX, name.span, "`on` is only for lifting a tile that is laid", mend)
        return []
    square = check_as(written, SQUARE, scope)
    destination = _place(target, TILE, scope)
    return [tree.Lift(node.span, square, destination, _discard_reason(why, TILE, destination, scope))]


def _build_across(node: Syntax, scope: TypeScope) -> Effects:
    kind, written_square, written_side, *name = node.children
    declarations = scope.declarations
    paths = [terrain for terrain in declarations.feature_kinds if declarations.tileset.terrains.get(terrain) == PATH]
    terrain = next((path for path in paths if fold(path) == fold(kind.word)), "")
    if not terrain:
        fault = f"no path under `features` is called `{kind.word}`"
        scope.fault(Code.UNKNOWN_NAME, kind.span, fault, did_you_mean(kind.word, paths))
    square = check_as(written_square, SQUARE, scope)
    side = check_as(written_side, SIDE, scope)
    slot = scope.bind(name[0], FEATURE) if name else scope.frame.reserve()
    return watching.watched_build(tree.BuildAcross(node.span, terrain, square, slot, side), scope)


def _join(node: Syntax, scope: TypeScope) -> Effects:
    ends = (check_formula(child, scope) for child in node.children)
    one, other = (
        fit(end, SEGMENT if end.type.present == SEGMENT else FEATURE, scope, "each side of `joins`") for end in ends
    )
    return watching.watched_join(tree.Join(node.span, one, other), scope)


def _build(node: Syntax, scope: TypeScope) -> Effects:
    kind, written, *name = node.children
    built = {key: entry for key, entry in scope.declarations.book[schema.FEATURES].items() if "on" in entry.parts}
    entry = built.get(fold(kind.word))
    if entry is None:
        mend = did_you_mean(kind.word, built, "list it under `features:` with `on: point` or `on: square`")
        scope.fault(Code.UNKNOWN_NAME, kind.span, f"no feature that can be built is called `{kind.word}`", mend)
    where = check_as(written, SIMPLE.get(entry.words("on"), UNKNOWN) if entry else UNKNOWN, scope)
    slot = scope.bind(name[0], FEATURE) if name else scope.frame.reserve()
    return [tree.Build(node.span, entry.name if entry else "", where, slot)]


def _roll(node: Syntax, scope: TypeScope) -> Effects:
    written, name = node.children
    die = check_formula(written, scope)
    slot = scope.bind(name, NUMBER, changeable=True)
    if isinstance(die, tree.Parameter) and die.type == list_of(NUMBER):
        scope.declarations.dice[die.name] = None
        return [tree.Roll(node.span, die.name, slot)]
    if not die.type.is_unknown:
        fault = "a die is a parameter that lists numbers"
        scope.fault(Code.WRONG_TYPE, written.span, fault, "under `parameters`, write `die: range(1, 6)`")
    return []


def _run_step(node: Syntax, scope: TypeScope) -> Effects:
    (name,) = node.children
    book = scope.declarations.book
    steps = book[schema.TURN]
    word = fold(name.word)
    if word in steps:
        return [scope.declarations.run_step(steps[word], node.span, scope)]
    if word not in book.removed and not book.has_gaps:
        mend = f"write just `{name.word}`" if word in book[schema.PROCEDURES] else did_you_mean(name.word, steps)
        scope.fault(Code.UNKNOWN_NAME, name.span, f"no step of the turn is called `{name.word}`", mend)
    return []


def _complete(node: Syntax, scope: TypeScope) -> Effects:
    found = scope.frame.reserve()
    slot = scope.frame.reserve(tree.SLOTS_OF_A_LOOP)
    rules = watching.rules_by_terrain(COMPLETED, tree.Variable(FEATURE, node.span, slot), scope)
    completed = tree.Variable(list_of(FEATURE), node.span, found)
    return [tree.MarkCompleted(node.span, found), tree.For(node.span, slot, completed, (rules,))]


def _run(node: Syntax, scope: TypeScope) -> Effects:
    (written,) = node.children
    name, *values = written.children if written.kind == "call" else (written,)
    if name.kind != "name":
        scope.fault(Code.SYNTAX, node.span, "this is a value, and an effect is needed", "write `player scores ...`")
        return []
    arguments = [check_formula(value, scope) for value in values]
    if fold(name.word) == "inherited":
        return _inherited(arguments, node, scope)
    entry = scope.declarations.procedure_called(name)
    if entry is None or not takes(entry.name, entry.parameters, len(arguments), node.span, scope):
        return []
    return [scope.declarations.run(entry, entry.parts["do"], arguments, node.span, scope)]


def _inherited(arguments: list[tree.Formula], node: Syntax, scope: TypeScope) -> Effects:
    previous = scope.part.previous
    if previous is None:
        nothing_inherited(node.span, scope)
    elif not arguments:
        return list(check_block(previous.syntax, scope.at(previous)))
    elif takes("inherited", previous.parameters, len(arguments), node.span, scope):
        return [scope.declarations.run(None, previous, arguments, node.span, scope)]
    return []


_CHECKS: dict[str, Callable[[Syntax, TypeScope], Effects]] = {
    "else_branch": _stray_branch,
    "otherwise": _stray_branch,
    "loop": _loop,
    "repeat": _repeat,
    "let": _let,
    "assignment": _assignment,
    "scores": _scores,
    "may": _decide,
    "must": _decide,
    "move_one": _move,
    "move_every": _move,
    "move_everything": _move_everything,
    "draw": _draw,
    "lay": _lay,
    "lift": _lift,
    "build": _build,
    "build_across": _build_across,
    "join": _join,
    "roll": _roll,
    "run_step": _run_step,
    "complete": _complete,
    "end_turn": lambda node, _: [tree.EndTurn(node.span)],
    "nothing": lambda _, __: [],
    "run": _run,
}
