"""The rules that watch an effect: for points, and for features that grow or join.

They are written out round the effect, so no engine knows these events, and a game without such rules pays nothing.
"""

from dataclasses import replace

from tilewright.language import tree
from tilewright.language.derived import is_of_terrain
from tilewright.language.events import EXTENDED, JOINED, POINTS_SCORED, VARIABLES
from tilewright.language.scope import TypeScope
from tilewright.language.types import FEATURE, NUMBER, SEGMENT, SQUARE, TRUTH, list_of
from tilewright.reading.problems import Span

_FEATURES = list_of(FEATURE)
# How many earlier features must have become part of one.
_PARTS_NEEDED = {EXTENDED: 1, JOINED: 2}


def rules_by_terrain(event: str, it: tree.Formula, scope: TypeScope) -> tree.If:
    branches = tuple(
        (is_of_terrain(it, terrain), rules)
        for terrain in scope.declarations.feature_kinds
        if (rules := scope.declarations.run_rules(event, [terrain], {"it": it}, it.span, scope))
    )
    return tree.If(it.span, branches)


def watched_score(score: tree.Score, scope: TypeScope) -> list[tree.Effect]:
    """Points that such a rule itself gives set off no more of them."""
    declarations = scope.declarations
    if not declarations.has_rules(POINTS_SCORED) or declarations.is_in_rule(scope.part, POINTS_SCORED):
        return [score]
    span = score.span
    effects: list[tree.Effect] = []
    scorer = _kept(score.player, effects, scope)
    amount = _kept(score.points, effects, scope)
    variables = dict(zip(VARIABLES[POINTS_SCORED], (scorer, amount), strict=True))
    rules = declarations.run_rules(POINTS_SCORED, [], variables, span, scope)
    is_any = tree.Not(TRUTH, span, tree.Equal(TRUTH, span, amount, tree.Constant(NUMBER, span, 0)))
    return [*effects, replace(score, player=scorer, points=amount), tree.If(span, ((is_any, rules),))]


def watched_lay(lay: tree.Lay, scope: TypeScope) -> list[tree.Effect]:
    if not _watches_growth(scope):
        return [lay]
    effects: list[tree.Effect] = []
    square = _kept(lay.square, effects, scope)
    earlier = _kept(_features_beside(square, scope), effects, scope)
    grown = tree.Apply(_FEATURES, lay.span, "features_on_square", (square,))
    return [*effects, replace(lay, square=square), _growth(earlier, grown, lay.span, scope)]


def watched_build(build: tree.BuildAcross, scope: TypeScope) -> list[tree.Effect]:
    if not _watches_growth(scope):
        return [build]
    effects: list[tree.Effect] = []
    square = _kept(build.where, effects, scope)
    earlier = _kept(_features_beside(square, scope), effects, scope)
    grown = tree.ListOf(_FEATURES, build.span, (tree.Variable(FEATURE, build.span, build.slot),))
    return [*effects, replace(build, where=square), _growth(earlier, grown, build.span, scope)]


def watched_join(join: tree.Join, scope: TypeScope) -> list[tree.Effect]:
    if not _watches_growth(scope):
        return [join]
    span = join.span
    effects: list[tree.Effect] = []
    one = _kept(join.one, effects, scope)
    other = _kept(join.other, effects, scope)
    both = (_feature_of(one), _feature_of(other))
    were_two = _kept(tree.Not(TRUTH, span, tree.Equal(TRUTH, span, *both)), effects, scope)
    growth = _growth(tree.ListOf(_FEATURES, span, both), tree.ListOf(_FEATURES, span, both[:1]), span, scope)
    return [*effects, tree.Join(span, one, other), tree.If(span, ((were_two, (growth,)),))]


def _feature_of(end: tree.Formula) -> tree.Formula:
    return tree.Apply(FEATURE, end.span, "feature_of_segment", (end,)) if end.type == SEGMENT else end


def _watches_growth(scope: TypeScope) -> bool:
    return any(map(scope.declarations.has_rules, _PARTS_NEEDED))


def _kept(value: tree.Formula, effects: list[tree.Effect], scope: TypeScope) -> tree.Variable:
    """Adds a `let` of it to the effects."""
    slot = scope.frame.reserve()
    effects.append(tree.Assign(value.span, slot, value))
    return tree.Variable(value.type, value.span, slot)


def _features_beside(square: tree.Formula, scope: TypeScope) -> tree.Formula:
    span = square.span
    beside = tree.Variable(SQUARE, span, scope.frame.reserve())
    feature = tree.Variable(FEATURE, span, scope.frame.reserve())
    there = tree.Apply(_FEATURES, span, "features_on_square", (beside,))
    inner = tree.Comprehension(_FEATURES, span, feature.slot, there, None, feature)
    neighbours = tree.Apply(list_of(SQUARE), span, "neighbours", (square,))
    every = tree.Comprehension(_FEATURES, span, beside.slot, neighbours, None, inner, flatten=True)
    return tree.Apply(_FEATURES, span, "unique", (every,))


def _growth(earlier: tree.Formula, grown: tree.Formula, span: Span, scope: TypeScope) -> tree.Effect:
    """A kept feature follows its merges, so one that was made of several is in the `earlier` list several times."""
    it = tree.Variable(FEATURE, span, scope.frame.reserve(tree.SLOTS_OF_A_LOOP))
    parts = tree.Apply(NUMBER, span, "count_one", (it, earlier))
    body = []
    for event, least in _PARTS_NEEDED.items():
        has_happened = tree.Apply(TRUTH, span, "at_least", (parts, tree.Constant(NUMBER, span, least)))
        body.append(tree.If(span, ((has_happened, (rules_by_terrain(event, it, scope),)),)))
    return tree.For(span, it.slot, grown, tuple(body))
