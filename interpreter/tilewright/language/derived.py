"""Built-ins that stand for formulas of the rulebook's own. They are written out here, so no engine knows them."""

from functools import reduce

from tilewright.language import schema, tree
from tilewright.language.book import DEFAULTS, Entry
from tilewright.language.fitting import fit
from tilewright.language.scope import TypeScope
from tilewright.language.types import FEATURE, KIND, NUMBER, PIECE, PLAYER, TERRAIN, TRUTH, list_of
from tilewright.reading.problems import Span


def written_out(formula: tree.Formula, scope: TypeScope) -> tree.Formula:
    """Any other formula is left as it is."""
    if not isinstance(formula, tree.Apply) or formula.key not in _BODIES:
        return formula
    if formula.key == "score" and scope.declarations.book.game["team"].parts["value"].layer is DEFAULTS:
        return formula
    function = tree.Function(_BODIES[formula.key](formula.span, scope), len(formula.arguments) + 1)
    return tree.Call(formula.type, formula.span, function, formula.arguments)


def is_of_terrain(feature: tree.Formula, terrain: str) -> tree.Formula:
    span = feature.span
    own = tree.Apply(TERRAIN, span, "terrain_of_feature", (feature,))
    return tree.Equal(TRUTH, span, own, tree.Constant(TERRAIN, span, terrain))


def _is_complete(span: Span, scope: TypeScope) -> tree.Formula:
    feature = tree.Variable(FEATURE, span, 0)
    found: tree.Formula = tree.Constant(TRUTH, span, False)
    for terrain, entry in scope.declarations.feature_kinds.items():
        if entry.parts["complete"].layer is not DEFAULTS:
            test = fit(scope.declarations.of_feature(entry, "complete", feature, scope), TRUTH, scope, "`complete`")
            found = tree.Conditional(TRUTH, span, is_of_terrain(feature, terrain), test, found)
    return found


def _total_strength(span: Span, scope: TypeScope) -> tree.Formula:
    kinds = scope.declarations.book[schema.PIECES].values()
    terms = [_strength(kind, span, scope) for kind in kinds if kind.parts["strength"].layer is not DEFAULTS]
    if not terms:
        return tree.Constant(NUMBER, span, 0)
    return reduce(lambda one, other: tree.Apply(NUMBER, span, "add", (one, other)), terms)


def _strength(kind: Entry, span: Span, scope: TypeScope) -> tree.Formula:
    """Of the player's pieces of one kind. Its formula is asked only where there is such a piece."""
    player = tree.Variable(PLAYER, span, 0)
    feature = tree.Variable(FEATURE, span, 1)
    piece = tree.Apply(PIECE, span, "owned", (tree.Constant(KIND, span, kind.name), player))
    number = tree.Apply(NUMBER, span, "count_one", (piece, tree.Convert(list_of(PIECE), span, feature)))
    written = kind.parts["strength"].syntax
    if (written.kind, written.word) == ("number", "1"):
        return number
    each = fit(scope.declarations.of_feature(kind, "strength", feature, scope), NUMBER, scope, "`strength`")
    zero = tree.Constant(NUMBER, span, 0)
    total = tree.Apply(NUMBER, span, "multiply", (number, each))
    return tree.Conditional(NUMBER, span, tree.Equal(TRUTH, span, number, zero), zero, total)


def _for_the_team(element: tree.Formula, scope: TypeScope) -> tree.Formula:
    """A list, with each member of the team of the player in slot 0 in slot 1."""
    span = element.span
    setting = scope.declarations.book.game["team"]
    numbers = (scope.declarations.of_player(setting, tree.Variable(PLAYER, span, slot), scope) for slot in (0, 1))
    everyone = tree.Apply(list_of(PLAYER), span, "players", ())
    return tree.Comprehension(list_of(element.type), span, 1, everyone, tree.Equal(TRUTH, span, *numbers), element)


def _team(span: Span, scope: TypeScope) -> tree.Formula:
    return _for_the_team(tree.Variable(PLAYER, span, 1), scope)


def _team_score(span: Span, scope: TypeScope) -> tree.Formula:
    """The engines keep what each player has earned, so that every point is traced to one of them."""
    earned = tree.Apply(NUMBER, span, "score", (tree.Variable(PLAYER, span, 1),))
    return tree.Apply(NUMBER, span, "total", (_for_the_team(earned, scope),))


_BODIES = {"is_complete": _is_complete, "total_strength": _total_strength, "team": _team, "score": _team_score}
