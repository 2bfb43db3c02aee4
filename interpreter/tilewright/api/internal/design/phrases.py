"""What the rule builder can offer for a rulebook: each phrase in words, and as the formula that it stands for.

All are made from the rulebook's own terrains, symbols, pieces, actions and definitions, and only those that the type
checker accepts are kept. No formula here holds `and`, `or` or a colon, since a rule is parted there to be read back.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tilewright.api.internal.design.design import Rulebook, as_heading, as_words
from tilewright.language import schema
from tilewright.language.book import DEFAULTS, Layer, Part
from tilewright.language.declarations import Declarations
from tilewright.language.formulas import check_as
from tilewright.language.syntax import parse_formula
from tilewright.language.types import FEATURE, NUMBER, PLAYER, SQUARE, SYMBOL, TILE, TRUTH, Type, list_of
from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import Report, TilewrightError
from tilewright.reading.words import fold, plural
from tilewright.tileset.model import GROUND, SITE

COMPARISONS = {
    ">=": "is at least",
    "<=": "is at most",
    "==": "is",
    "!=": "is not",
    ">": "is more than",
    "<": "is less than",
}
SCORES = "scores"
LOSES = "loses"
EACH_PLAYER = "for p in players"
_ABOVE_EVERY_FILE = Layer(1 << 30)


class Phrase(NamedTuple):
    code: str
    words: str


class Amount(NamedTuple):
    """`words` name the number, and `each` one of what it counts, if it counts something."""

    code: str
    words: str
    each: str = ""


class Subject(NamedTuple):
    """A variable that a rule can look at. A feature's `terrain` may be known."""

    code: str
    type: Type
    words: str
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


def _one(name: str) -> str:
    return f"an {as_words(name)}" if name[0] in "aeiou" else f"a {as_words(name)}"


def occasions(rules: Rulebook) -> Iterator[Occasion]:
    active = Subject("player", PLAYER, "the active player")
    each = Subject("p", PLAYER, "that player")
    kinds = list(rules.program.features)
    for kind in kinds:
        if rules.book[schema.FEATURES][fold(kind)].parts["complete"].layer is not DEFAULTS:
            yield Occasion(f"{_one(kind)} is completed", (Subject("it", FEATURE, "it", kind),), f"{kind} completed")
    yield Occasion("any feature is completed", (Subject("it", FEATURE, "it"),), "feature completed")
    for kind in (kind for kind in kinds if rules.program.tileset.terrains.get(kind, SITE) != SITE):
        yield Occasion(f"{_one(kind)} grows", (Subject("it", FEATURE, "it", kind),), f"{kind} extended")
    for name in rules.program.actions:
        subjects = (*_arguments(rules, name), active._replace(words="the player"))
        yield Occasion(f"a player has done “{as_heading(name)}”", subjects, f"after {name}")
    yield Occasion("a turn starts", (active,), "turn starts")
    yield Occasion("a turn ends", (active,), "turn ends")
    yield Occasion("the game starts, for each player", (each,), "game starts", EACH_PLAYER)
    yield Occasion("the game ends, for each player", (each,), "game ends", EACH_PLAYER)
    for kind in kinds:
        words = f"the game ends, for each claimed {as_words(kind)}"
        loop = f"for f in claimed if terrain(f) == {kind}"
        yield Occasion(words, (Subject("f", FEATURE, "it", kind),), "game ends", loop)
    for name in rules.program.actions:
        subjects = (*_arguments(rules, name), active._replace(words="the player"))
        yield Occasion(f"“{as_heading(name)}”", subjects, action=name)


def _arguments(rules: Rulebook, action: str) -> list[Subject]:
    arguments = rules.program.actions[action].moves.arguments
    return [Subject(each.name, each.type, f"the {as_words(each.name)}") for each in arguments]


def _counting(code: str, noun: str, where: str) -> Amount:
    noun = as_words(noun)
    return Amount(code, f"the number of {plural(noun)} {where}", f"{noun} {where}")


def _symbols(rules: Rulebook, place: str, where: str) -> Iterator[Amount]:
    tileset = rules.program.tileset
    for group in (name for name, members in tileset.groups.items() if len(members) > 1):
        yield _counting(f"count({group}, {place})", group, where)
        yield _counting(f"distinct({group}, {place})", f"different {group}", where)
    for symbol in tileset.symbols:
        yield _counting(f"count({symbol}, {place})", symbol, where)


def _of_a_feature(rules: Rulebook, feature: Subject) -> Iterator[Amount]:
    code, _, words, terrain = feature
    role = rules.program.tileset.terrains.get(terrain)
    yield _counting(f"size({code})", "tile", f"in {words}")
    if role == SITE:
        yield _counting(f"tiles_around({code})", "tile", f"around {words}")
    if role == GROUND:
        yield _counting(f"count(completed(b) for b in borders({code}))", "completed feature", f"beside {words}")
    yield from _symbols(rules, code, f"in {words}")
    yield _counting(f"len(pieces({code}))", "piece", f"in {words}")
    yield _counting(f"len(owners({code}))", "player", f"with a piece in {words}")
    yield _counting(f"open_sides({code})", "open side", f"of {words}")


def _of_a_square(rules: Rulebook, square: Subject) -> Iterator[Amount]:
    code, _, words, _ = square
    yield _counting(f"count(not empty(s) for s in neighbours({code}))", "tile", f"beside {words}")
    yield _counting(f"count(not empty(s) for s in around({code}))", "tile", f"on the eight squares around {words}")
    yield _counting(f"distance({code}, first(laid))", "step", f"from the first start tile to {words}")
    for symbol in rules.program.tileset.symbols:
        yield _counting(f"sum(count({symbol}, s) for s in neighbours({code}))", symbol, f"beside {words}")


def _of_a_tile(rules: Rulebook, tile: Subject) -> Iterator[Amount]:
    yield from _symbols(rules, f"printed({tile.code})", f"on {tile.words}")
    for terrain, role in rules.program.tileset.terrains.items():
        if role != GROUND:
            yield _counting(f"count({terrain}, terrains({tile.code}))", terrain, f"on {tile.words}")


def _token_bags(rules: Rulebook) -> list[str]:
    return [name for name, bag in rules.program.bags.items() if bag.item == SYMBOL]


def _holdings(rules: Rulebook, player: str) -> Iterator[tuple[str, str, str]]:
    """The code, the noun, and the words that follow it, with `{}` for the player."""
    yield f"count({player} in owners(c) for c in claimed)", "feature", "in which {} has a piece"
    for kind in rules.program.pieces:
        yield f"count({kind}, {player})", kind, "in {}'s supply"
    if _token_bags(rules):
        yield f"len(tokens({player}))", "token", "that {} holds"
        for group in (name for name, members in rules.program.tileset.groups.items() if len(members) > 1):
            yield f"distinct({group}, tokens({player}))", f"different {group}", "among {}'s tokens"


def _of_a_player(rules: Rulebook, player: Subject) -> Iterator[Amount]:
    for code, noun, where in _holdings(rules, player.code):
        yield _counting(code, noun, where.format(player.words))
    yield Amount(f"score({player.code})", f"{player.words}'s score")
    yield Amount(f"seat({player.code})", f"{player.words}'s seat")


def _amounts(rules: Rulebook, occasion: Occasion) -> Iterator[Amount]:
    makers = {FEATURE: _of_a_feature, SQUARE: _of_a_square, TILE: _of_a_tile, PLAYER: _of_a_player}
    for subject in occasion.subjects:
        if subject.type in makers:
            yield from makers[subject.type](rules, subject)
    yield Amount("turn_number", "the turn's number")
    yield Amount("len(players)", "the number of players")
    for name in rules.program.bags:
        yield Amount(f"len({name})", f"the number left in the bag “{as_heading(name)}”")


def _truths(rules: Rulebook, occasion: Occasion) -> Iterator[Phrase]:
    for code, type, words, terrain in occasion.subjects:
        if type == FEATURE and not terrain:
            for kind in rules.program.features:
                yield Phrase(f"terrain({code}) == {kind}", f"{words} is {_one(kind)}")
                yield Phrase(f"terrain({code}) != {kind}", f"{words} is not {_one(kind)}")
        if type == FEATURE and not occasion.when.endswith("completed"):
            yield Phrase(f"is_complete({code})", f"{words} is complete")
            yield Phrase(f"not is_complete({code})", f"{words} is not complete")
        if type == SYMBOL:
            for symbol in rules.program.tileset.symbols:
                yield Phrase(f"{code} == {symbol}", f"{words} is {_one(symbol)}")
                yield Phrase(f"{code} != {symbol}", f"{words} is not {_one(symbol)}")
        if type == PLAYER:
            yield from _standing(rules, code, words)


def _standing(rules: Rulebook, code: str, words: str) -> Iterator[Phrase]:
    if code == "player":  # in a loop over the players, paying one would change who is ahead for the next
        yield Phrase(f"score({code}) == min(score(q) for q in players)", f"nobody has fewer points than {words}")
        yield Phrase(f"score({code}) == max(score(q) for q in players)", f"nobody has more points than {words}")
    for (own, noun, where), (others, _, _) in zip(_holdings(rules, code), _holdings(rules, "q"), strict=True):
        number = _counting(own, noun, where.format(words)).words
        yield Phrase(f"{own} >= max(1, max({others} for q in players))", f"{number} is the highest, or tied for it")


def _receivers(rules: Rulebook, occasion: Occasion) -> Iterator[tuple[Phrase, str]]:
    """Each with a list of those players, to check."""
    if occasion.loop == EACH_PLAYER:
        yield Phrase("p", "that player"), "[p]"
        return
    has_a_turn = not occasion.loop
    is_own_move = occasion.subjects[-1].code == "player"
    if is_own_move:
        yield Phrase("player", occasion.subjects[-1].words), "[player]"
    for code, _, words, _ in (subject for subject in occasion.subjects if subject.type == FEATURE):
        whose = "its" if words == "it" else f"{words}'s"
        # A definition's name reads well here only if it is one word.
        for entry in rules.book[schema.DEFINE].values():
            if len(entry.parameters) == 1 and entry.name.isalpha():
                yield Phrase(f"{entry.name}({code})", f"each of {whose} {entry.name}"), f"{entry.name}({code})"
        yield Phrase(f"owners({code})", f"each player with a piece in {words}"), f"owners({code})"
    if has_a_turn and not is_own_move:
        yield Phrase("player", "the active player"), "[player]"
    if has_a_turn:
        others = "every other player" if is_own_move else "everyone but the active player"
        yield Phrase("players if p != player", others), "players"
    yield Phrase("players", "every player"), "players"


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


@lru_cache(maxsize=64)
def offers(rules: Rulebook, occasion: Occasion) -> Offers:
    bags = _token_bags(rules)
    draws = [Phrase(bag, f"draws from “{as_heading(bag)}”") for bag in bags]
    return Offers(
        [each for each in _amounts(rules, occasion) if _checks(rules, occasion, each.code, NUMBER)],
        [each for each in _truths(rules, occasion) if _checks(rules, occasion, each.code, TRUTH)],
        [each for each, code in _receivers(rules, occasion) if _checks(rules, occasion, code, list_of(PLAYER))],
        [Phrase(SCORES, "scores"), Phrase(LOSES, "loses"), *draws],
    )
