"""What the rule builder can offer for a rulebook: each phrase in words, and as the formula that it stands for.

All are made from the rulebook's own terrains, symbols, pieces, actions and definitions, and only those that the type
checker accepts are kept. No formula here holds `and`, `or` or a colon, since a rule is parted there to be read back.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tilewright.api.internal.design import nouns
from tilewright.api.internal.design.design import Rulebook, called
from tilewright.language import schema
from tilewright.language.book import DEFAULTS, Layer, Part
from tilewright.language.declarations import Declarations
from tilewright.language.formulas import check_as
from tilewright.language.syntax import parse_formula
from tilewright.language.types import FEATURE, NUMBER, PLAYER, SQUARE, SYMBOL, TILE, TRUTH, Type, list_of
from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.words import fold
from tilewright.tileset.model import GROUND, SITE
from tilewright.translation import N_, Catalogue, current_language
from tilewright.translation.grammar import Noun

_ = Catalogue("studio-design").gettext

COMPARISONS = {
    ">=": N_("is at least"),
    "<=": N_("is at most"),
    "==": N_("is"),
    "!=": N_("is not"),
    ">": N_("is more than"),
    "<": N_("is less than"),
}
SCORES = "scores"
LOSES = "loses"
EACH_PLAYER = "for p in players"
_ABOVE_EVERY_FILE = Layer(1 << 30)


class Phrase(NamedTuple):
    code: str
    words: str


class Amount(NamedTuple):
    """`words` name the number, and `each` says "for each" of what it counts, if it counts something."""

    code: str
    words: str
    each: str = ""


class Subject(NamedTuple):
    """A variable that a rule can look at. A feature's `terrain` may be known."""

    code: str
    type: Type
    words: Noun
    terrain: str = ""


@dataclass(frozen=True)
class Occasion:
    """A rule's event, with any `loop` that its effect runs in; or with an `action`, the moment of choosing that."""

    words: str
    subjects: tuple[Subject, ...]
    when: str = ""
    loop: str = ""
    action: str = ""

    @property
    def id(self) -> str:
        return f"{self.when or self.action}: {self.loop}"


@dataclass(frozen=True)
class Offers:
    amounts: list[Amount]
    truths: list[Phrase]
    receivers: list[Phrase]
    verbs: list[Phrase]


def occasions(rules: Rulebook) -> Iterator[Occasion]:
    it = nouns.own(nouns.IT)
    active = Subject("player", PLAYER, nouns.own(nouns.THE_ACTIVE_PLAYER))
    actor = Subject("player", PLAYER, nouns.own(nouns.THE_PLAYER))
    each = Subject("p", PLAYER, nouns.own(nouns.THAT_PLAYER))
    kinds = list(rules.program.features)
    for kind in kinds:
        if rules.book[schema.FEATURES][fold(kind)].parts["complete"].layer is not DEFAULTS:
            words = _("{kind:a} is completed", kind=rules.thing(kind))
            yield Occasion(words, (Subject("it", FEATURE, it, kind),), f"{kind} completed")
    yield Occasion(_("any feature is completed"), (Subject("it", FEATURE, it),), "feature completed")
    for kind in (kind for kind in kinds if rules.program.tileset.terrains.get(kind, SITE) != SITE):
        words = _("{kind:a} grows", kind=rules.thing(kind))
        yield Occasion(words, (Subject("it", FEATURE, it, kind),), f"{kind} extended")
    for name in rules.program.actions:
        words = _("a player has done “{action}”", action=rules.heading(name))
        yield Occasion(words, (*_arguments(rules, name), actor), f"after {name}")
    yield Occasion(_("a turn starts"), (active,), "turn starts")
    yield Occasion(_("a turn ends"), (active,), "turn ends")
    yield Occasion(_("the game starts, for each player"), (each,), "game starts", EACH_PLAYER)
    yield Occasion(_("the game ends, for each player"), (each,), "game ends", EACH_PLAYER)
    for kind in kinds:
        words = _("the game ends, for each claimed {kind}", kind=rules.thing(kind))
        loop = f"for f in claimed if terrain(f) == {kind}"
        yield Occasion(words, (Subject("f", FEATURE, it, kind),), "game ends", loop)
    for name in rules.program.actions:
        yield Occasion(_("“{action}”", action=rules.heading(name)), (*_arguments(rules, name), actor), action=name)


def _arguments(rules: Rulebook, action: str) -> list[Subject]:
    arguments = rules.program.actions[action].moves.arguments
    vocabulary = rules.program.vocabulary
    return [Subject(each.name, each.type, nouns.argument(each.name, each.type, vocabulary)) for each in arguments]


def _counting(code: str, thing: Noun, where: str) -> Amount:
    number = _("the number of {thing:many} {where}", thing=thing, where=where)
    return Amount(code, number, _("for each {thing} {where}", thing=thing, where=where))


def _groups(rules: Rulebook) -> list[str]:
    return [name for name, members in rules.program.tileset.groups.items() if len(members) > 1]


def _symbols(rules: Rulebook, place: str, where: str) -> Iterator[Amount]:
    for group in _groups(rules):
        yield _counting(f"count({group}, {place})", rules.thing(group), where)
        yield _counting(f"distinct({group}, {place})", nouns.different(rules.thing(group)), where)
    for symbol in rules.program.tileset.symbols:
        yield _counting(f"count({symbol}, {place})", rules.thing(symbol), where)


def _of_a_feature(rules: Rulebook, feature: Subject) -> Iterator[Amount]:
    code, place = feature.code, feature.words
    role = rules.program.tileset.terrains.get(feature.terrain)
    tile = nouns.own(nouns.TILES)
    inside = _("in {place}", place=place)
    yield _counting(f"size({code})", tile, inside)
    if role == SITE:
        yield _counting(f"tiles_around({code})", tile, _("around {place}", place=place))
    if role == GROUND:
        beside = _("beside {place}", place=place)
        yield _counting(f"count(completed(b) for b in borders({code}))", nouns.own(nouns.COMPLETED_FEATURES), beside)
    yield from _symbols(rules, code, inside)
    yield _counting(f"len(pieces({code}))", nouns.own(nouns.PIECES), inside)
    yield _counting(f"len(owners({code}))", nouns.own(nouns.PLAYERS), _("with a piece in {place}", place=place))
    yield _counting(f"open_sides({code})", nouns.own(nouns.OPEN_SIDES), _("of {place}", place=place))


def _of_a_square(rules: Rulebook, square: Subject) -> Iterator[Amount]:
    code, place = square.code, square.words
    tile = nouns.own(nouns.TILES)
    beside = _("beside {place}", place=place)
    around = _("on the eight squares around {place}", place=place)
    way = _("from the first start tile to {place}", place=place)
    yield _counting(f"count(not empty(s) for s in neighbours({code}))", tile, beside)
    yield _counting(f"count(not empty(s) for s in around({code}))", tile, around)
    yield _counting(f"distance({code}, first(laid))", nouns.own(nouns.STEPS), way)
    for symbol in rules.program.tileset.symbols:
        yield _counting(f"sum(count({symbol}, s) for s in neighbours({code}))", rules.thing(symbol), beside)


def _of_a_tile(rules: Rulebook, tile: Subject) -> Iterator[Amount]:
    where = _("on {place}", place=tile.words)
    yield from _symbols(rules, f"printed({tile.code})", where)
    for terrain, role in rules.program.tileset.terrains.items():
        if role != GROUND:
            yield _counting(f"count({terrain}, terrains({tile.code}))", rules.thing(terrain), where)


def _token_bags(rules: Rulebook) -> list[str]:
    return [name for name, bag in rules.program.bags.items() if bag.item == SYMBOL]


def _holdings(rules: Rulebook, player: Subject) -> Iterator[Amount]:
    code, who = player.code, player.words
    claimed = _("in which {who} has a piece", who=who)
    yield _counting(f"count({code} in owners(c) for c in claimed)", nouns.own(nouns.FEATURES), claimed)
    for kind in rules.program.pieces:
        yield _counting(f"count({kind}, {code})", rules.thing(kind), _("in {who}'s supply", who=who))
    if _token_bags(rules):
        yield _counting(f"len(tokens({code}))", nouns.own(nouns.TOKENS), _("that {who} holds", who=who))
        for group in _groups(rules):
            kinds = nouns.different(rules.thing(group))
            yield _counting(f"distinct({group}, tokens({code}))", kinds, _("among {who}'s tokens", who=who))


def _of_a_player(rules: Rulebook, player: Subject) -> Iterator[Amount]:
    yield from _holdings(rules, player)
    yield Amount(f"score({player.code})", _("{who}'s score", who=player.words))
    yield Amount(f"seat({player.code})", _("{who}'s seat", who=player.words))


def _amounts(rules: Rulebook, occasion: Occasion) -> Iterator[Amount]:
    makers = {FEATURE: _of_a_feature, SQUARE: _of_a_square, TILE: _of_a_tile, PLAYER: _of_a_player}
    for subject in occasion.subjects:
        if subject.type in makers:
            yield from makers[subject.type](rules, subject)
    yield Amount("turn_number", _("the turn's number"))
    yield Amount("len(players)", _("the number of players"))
    for name in rules.program.bags:
        yield Amount(f"len({name})", _("the number left in the bag “{bag}”", bag=rules.heading(name)))


def _being(rules: Rulebook, code: str, what: Noun, kinds: Iterable[str]) -> Iterator[Phrase]:
    for kind in kinds:
        yield Phrase(f"{code} == {kind}", _("{what} is {kind:a}", what=what, kind=rules.thing(kind)))
        yield Phrase(f"{code} != {kind}", _("{what} is not {kind:a}", what=what, kind=rules.thing(kind)))


def _truths(rules: Rulebook, occasion: Occasion) -> Iterator[Phrase]:
    for subject in occasion.subjects:
        code, type, what, terrain = subject
        if type == FEATURE and not terrain:
            yield from _being(rules, f"terrain({code})", what, rules.program.features)
        if type == FEATURE and not occasion.when.endswith("completed"):
            yield Phrase(f"is_complete({code})", _("{what} is complete", what=what))
            yield Phrase(f"not is_complete({code})", _("{what} is not complete", what=what))
        if type == SYMBOL:
            yield from _being(rules, code, what, rules.program.tileset.symbols)
        if type == PLAYER:
            yield from _standing(rules, subject)


def _standing(rules: Rulebook, player: Subject) -> Iterator[Phrase]:
    code, who = player.code, player.words
    if code == "player":  # in a loop over the players, paying one would change who is ahead for the next
        is_last = _("nobody has fewer points than {who}", who=who)
        is_first = _("nobody has more points than {who}", who=who)
        yield Phrase(f"score({code}) == min(score(q) for q in players)", is_last)
        yield Phrase(f"score({code}) == max(score(q) for q in players)", is_first)
    for own, others in zip(_holdings(rules, player), _holdings(rules, player._replace(code="q")), strict=True):
        words = _("{amount} is the highest, or tied for it", amount=own.words)
        yield Phrase(f"{own.code} >= max(1, max({others.code} for q in players))", words)


def _players_of(rules: Rulebook, feature: Subject) -> Iterator[Phrase]:
    # A definition's name reads well here only if it is one word.
    for entry in rules.book[schema.DEFINE].values():
        if len(entry.parameters) == 1 and entry.name.isalpha():
            is_it = feature.words == nouns.own(nouns.IT)
            message = N_("each of its {players}") if is_it else N_("each of {place}'s {players}")
            players = called(entry.name, rules.program.vocabulary)
            yield Phrase(f"{entry.name}({feature.code})", _(message, place=feature.words, players=players))
    yield Phrase(f"owners({feature.code})", _("each player with a piece in {place}", place=feature.words))


def _receivers(rules: Rulebook, occasion: Occasion) -> Iterator[tuple[Phrase, str]]:
    """Each with a list of those players, to check."""
    last = occasion.subjects[-1]
    if occasion.loop == EACH_PLAYER:
        yield Phrase("p", str(last.words)), "[p]"
        return
    has_a_turn = not occasion.loop
    is_own_move = last.code == "player"
    if is_own_move:
        yield Phrase("player", str(last.words)), "[player]"
    for feature in (subject for subject in occasion.subjects if subject.type == FEATURE):
        yield from ((players, players.code) for players in _players_of(rules, feature))
    if has_a_turn and not is_own_move:
        yield Phrase("player", str(nouns.own(nouns.THE_ACTIVE_PLAYER))), "[player]"
    if has_a_turn:
        others = _("every other player") if is_own_move else _("everyone but the active player")
        yield Phrase("players if p != player", others), "players"
    yield Phrase("players", _("every player")), "players"


def _checks(rules: Rulebook, occasion: Occasion, code: str, wanted: Type) -> bool:
    assert rules.program.namespace is not None
    report = Report()
    declarations = Declarations(rules.book, rules.program.tileset, rules.program.namespace.reporting_to(report), report)
    text = loose_text("", code)
    part = Part(text, parse_formula(text, report), _ABOVE_EVERY_FILE)
    variables = [(each.code, each.type) for each in occasion.subjects if each.code != "player"]
    try:
        check_as(part.syntax, wanted, declarations.scope(part, variables))
    except TilewrightError:
        return False
    return not report.error_count


def offers(rules: Rulebook, occasion: Occasion) -> Offers:
    return _offers(rules, occasion, current_language())


@lru_cache(maxsize=64)
def _offers(rules: Rulebook, occasion: Occasion, _language: str) -> Offers:
    draws = [Phrase(bag, _("draws from “{bag}”", bag=rules.heading(bag))) for bag in _token_bags(rules)]
    return Offers(
        [each for each in _amounts(rules, occasion) if _checks(rules, occasion, each.code, NUMBER)],
        [each for each in _truths(rules, occasion) if _checks(rules, occasion, each.code, TRUTH)],
        [each for each, code in _receivers(rules, occasion) if _checks(rules, occasion, code, list_of(PLAYER))],
        [Phrase(SCORES, _("scores")), Phrase(LOSES, _("loses")), *draws],
    )
