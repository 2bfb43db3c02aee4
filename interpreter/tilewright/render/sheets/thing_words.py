"""Terms in words: players, places, and what can be counted there."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from tilewright.language import types
from tilewright.language.vocabulary import Vocabulary
from tilewright.render.sheets.index import Index
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.terms import Term, Unknown, chain, is_number
from tilewright.render.sheets.words import noun, say
from tilewright.translation.grammar import Noun

YOU = ("player",)
ACTIVE = ("active",)
PLAYERS = ("players",)
NEW_SQUARE = ("last", ("laid",))
_UNEVEN = ""  # among kinds of piece: one of them does not always count
SORTS = {"tile": Phrase.TILE, "symbol": Phrase.TOKEN, "piece": Phrase.PIECE, "kind": Phrase.PIECE}


class Unsayable(Exception):
    """There are no words for it that are sure to be right."""


class Counted(NamedTuple):
    """As in "tiles" and "around it"."""

    thing: Noun
    where: str


class ThingWords:
    """`names` are the words for what only the game will tell, and for `YOU` and `ACTIVE` where those mean anyone.

    It notes in `needs` the keys of the other entries that its words refer to.
    """

    def __init__(self, index: Index, vocabulary: Vocabulary, names: Mapping[Term, str]) -> None:
        self.index = index
        self.program = index.program
        self.vocabulary = vocabulary
        uses = Counter(words for term, words in names.items() if isinstance(term, Unknown))
        self.names = {term: words for term, words in names.items() if uses[words] < 2}
        self.needs: set[str] = set()

    def is_you(self, player: Term) -> bool:
        return self.names.get(player) == say(Phrase.YOU)

    def name(self, term: Term) -> str:
        """Of one player, feature, square, tile or the like."""
        if term in self.names:
            return self.names[term]
        match term:
            case ("after", player) if player in (YOU, ACTIVE) and player in self.names:
                return say(Phrase.NEXT_PLAYER)
            case ("after", Unknown() as player):
                return say(Phrase.PLAYER_AFTER, player=self.name(player))
            case ("first", ("players",)):
                return say(Phrase.FIRST_PLAYER)
            case ("last", ("players",)):
                return say(Phrase.LAST_PLAYER)
            case ("last", ("laid",)):
                return say(Phrase.NEW_TILE)
            case ("tile_on_square", square) if square == NEW_SQUARE:
                return say(Phrase.NEW_TILE)
            case ("box",):
                return say(Phrase.THE_BOX)
            case ("pile", name, None) if self.is_only_bag(name):
                return say(Phrase.THE_BAG)
            case ("pile", name, None) if name in self.program.piles:
                return say(Phrase.THE_ROW, name=self.vocabulary.name(name))
            case ("pile", _, owner) if sum(pile.per_player for pile in self.program.piles.values()) == 1:
                return say(Phrase.YOUR_HAND) if self.is_you(owner) else say(Phrase.HAND_OF, player=self.name(owner))
        raise Unsayable

    def is_only_bag(self, name: str) -> bool:
        bags = self.program.bags
        return name in bags and [bag.item for bag in bags.values()].count(bags[name].item) == 1

    def is_player(self, term: Term) -> bool:
        match term:
            case Unknown():
                return term.type.present == types.PLAYER
            case ("player" | "active",) | ("after", _) | ("first" | "last", ("players",)):
                return True
        return False

    def place(self, place: Term) -> str:
        """That things come from or go to."""
        if not self.is_player(place):
            return self.name(place)
        return say(Phrase.YOUR_SUPPLY) if self.is_you(place) else say(Phrase.SUPPLY_OF, player=self.name(place))

    def where(self, place: Term) -> str:
        if self.is_player(place):
            is_yours = self.is_you(place)
            return say(Phrase.IN_YOUR_SUPPLY) if is_yours else say(Phrase.IN_SUPPLY_OF, player=self.name(place))
        match place:
            case ("pile", name, None) if self.is_only_bag(name):
                return say(Phrase.LEFT_TO_DRAW)
            case Unknown(types.FEATURE) | ("pile", _, _) | ("box",):
                return say(Phrase.IN, place=self.name(place))
        return say(Phrase.ON, place=self.name(place))

    def thing(self, term: Term) -> Noun:
        """A symbol, terrain or kind of piece, or a group of them."""
        match term:
            case ("symbol" | "terrain" | "kind", name) | ("list", ("symbol" | "terrain" | "kind", name)):
                return self.vocabulary.thing(name)
            case ("list", *members):
                names = {member[1] if isinstance(member, tuple) and len(member) == 2 else None for member in members}
                for name, symbols in self.index.groups.items():
                    if symbols and names == set(symbols):
                        return self.vocabulary.thing(name)
        raise Unsayable

    def counted(self, term: Term) -> Counted:
        match term:
            case ("size", feature):
                return Counted(noun(Phrase.TILE), self.where(feature))
            case ("tiles_around", feature):
                return Counted(noun(Phrase.TILE), say(Phrase.AROUND, place=self.name(feature)))
            case ("count_one" | "count_any", what, things):
                return self.among(what, things)
            case ("distinct", what, things):
                thing, where = self.among(what, things)
                return Counted(noun(Phrase.KIND_OF, thing=thing), where)
            case ("length", things):
                return self.members(things)
            case ("count_true", ("each", item, source, True, condition)):
                return self.members(("each", item, source, condition, item))
            case ("counter", name, *indices):
                return Counted(noun(Phrase.MARK), self.tally(name, indices))
        raise Unsayable

    def among(self, what: Term, things: Term) -> Counted:
        match what:
            case ("owned" | "owned_each", kind, owner):
                thing, where = self.among(kind, things)
                if self.is_you(owner):
                    return Counted(thing, say(Phrase.OF_YOURS, where=where))
                return Counted(thing, say(Phrase.OF_PLAYER, player=self.name(owner), where=where))
        match things:
            case ("contents", "symbol", place) if self.is_player(place):
                return Counted(noun(Phrase.TOKEN_OF, thing=self.thing(what)), self.where(place))
            case ("contents", _, place) | ("printed" | "printed_on_tile" | "terrains", place):
                return Counted(self.thing(what), self.where(place))
            case ("printed_on_feature", feature):
                return Counted(self.thing(what), say(Phrase.PRINTED_IN, place=self.name(feature)))
            case ("tokens", place):
                return Counted(noun(Phrase.TOKEN_OF, thing=self.thing(what)), self.where(place))
        raise Unsayable

    def members(self, things: Term) -> Counted:
        """What a list holds."""
        match things:
            case ("contents", sort, ("pile", _, _) as pile):
                return Counted(noun(SORTS[sort]), self.where(pile))
            case ("tokens" | "pieces" | "tiles" as word, place):
                sort = {"tokens": Phrase.TOKEN, "pieces": Phrase.PIECE, "tiles": Phrase.TILE}[word]
                return Counted(noun(sort), self.where(place))
            case ("printed_on_feature", feature):
                return Counted(noun(Phrase.SYMBOL), say(Phrase.PRINTED_IN, place=self.name(feature)))
            case ("players",):
                return Counted(noun(Phrase.PLAYER), say(Phrase.IN_THE_GAME))
            case ("owners", Unknown(types.FEATURE) as feature):
                return Counted(noun(Phrase.PLAYER), say(Phrase.WITH_A_PIECE_IN, feature=self.name(feature)))
            case ("all_features",):
                return Counted(noun(Phrase.FEATURE), say(Phrase.ON_THE_TABLE))
            case ("claimed",):
                return Counted(noun(Phrase.FEATURE), say(Phrase.WITH_A_PIECE_ON_IT))
            case ("features_of_terrain", terrain):
                return Counted(self.thing(terrain), say(Phrase.ON_THE_TABLE))
            case ("features_on_square", square):
                return Counted(noun(Phrase.FEATURE), self.where(square))
            case ("named", name, arguments, body):
                return self.named_players(name, arguments, body)
            case ("each", item, source, condition, element) if element is item:
                return self.members(source) if condition is True else self.selection(item, source, condition)
        raise Unsayable

    def named_players(self, name: str, arguments: tuple[Term, ...], body: Term) -> Counted:
        """A definition that has a sentence can go by its name."""
        try:
            return self.members(body)
        except Unsayable:
            if len(arguments) != 1:
                raise
            where = say(Phrase.AMONG, name=self.vocabulary.name(name), feature=self.name(arguments[0]))
            self.needs.add(f"define {name}")
            return Counted(noun(Phrase.PLAYER), where)

    def selection(self, item: Unknown, source: Term, condition: Term) -> Counted:
        if item.type == types.PLAYER:
            return Counted(noun(Phrase.PLAYER), self.which_players(item, source, condition))
        thing, where = self.members(source)
        adjectives = []
        for test in chain("and", condition):
            match test:
                case ("equal", ("terrain_of_feature", one), kind) if one is item and thing == noun(Phrase.FEATURE):
                    thing = self.thing(kind)
                case ("completed", one) if one is item:
                    adjectives.append(Phrase.COMPLETED_ONE)
                case ("not", ("completed", one)) if one is item:
                    adjectives.append(Phrase.UNFINISHED_ONE)
                case _:
                    raise Unsayable
        for adjective in adjectives:
            thing = noun(adjective, thing=thing)
        return Counted(thing, where)

    def which_players(self, player: Unknown, source: Term, condition: Term) -> str:
        match source, *chain("and", condition):
            case ("players",), ("not", ("equal", one, other)) if one is player and self.is_you(other):
                return say(Phrase.OTHER_THAN_YOU)
            case ("players",), ("equal", ("score", one), best) if one is player and (end := extreme_score(best)):
                return say(Phrase.WITH_HIGHEST_SCORE if end == "most" else Phrase.WITH_LOWEST_SCORE)
            case ("owners", feature), ("above", held, 0) if len(kinds := self.pieces_in(held, player, feature)) == 1:
                return say(Phrase.WITH_ONE_IN, thing=self.vocabulary.thing(kinds[0]), feature=self.name(feature))
            case ("owners", feature), ("above", held, 0), (
                "equal",
                same,
                ("most", ("each", rival, everyone, True, its)),
            ):
                kinds = self.pieces_in(held, player, feature)
                if kinds and same == held and everyone == PLAYERS and kinds == self.pieces_in(its, rival, feature):
                    if len(kinds) > 1:
                        return say(Phrase.WITH_MAJORITY_IN, feature=self.name(feature))
                    return say(Phrase.WITH_MOST_IN, things=self.vocabulary.thing(kinds[0]), feature=self.name(feature))
        raise Unsayable

    def pieces_in(self, term: Term, player: Unknown, feature: Term) -> list[str]:
        """The kinds that it adds up, if it is a sum of that player's pieces in the feature, each with a weight."""
        kinds = []
        for part in chain("add", term):
            match part:
                case ("if", ("equal", count, 0), 0, ("multiply", _, weight)):
                    kinds += [] if is_number(weight) and weight > 0 else [_UNEVEN]
                    part = count
                case ("multiply", int(weight), count) if weight > 0:
                    part = count
            match part:
                case ("count_one", ("owned", ("kind", kind), owner), ("contents", _, place)):
                    if owner is not player or place != feature:
                        return []
                    kinds.append(kind)
                case _:
                    return []
        return kinds

    def tally(self, name: str, indices: list[Term]) -> str:
        """Only a counter that starts at 0 is a tally that needs no more words."""
        counter = self.program.counters[name]
        words = self.vocabulary.name(name)
        if counter.start.is_zero and counter.start.body.type == types.NUMBER:
            if not indices:
                return say(Phrase.ON_TALLY, name=words)
            if counter.indices == (types.PLAYER,) and self.is_you(indices[0]):
                return say(Phrase.ON_YOUR_TALLY, name=words)
            if counter.indices == (types.PLAYER,):
                return say(Phrase.ON_TALLY_OF, name=words, player=self.name(indices[0]))
        raise Unsayable

    def each(self, things: Term) -> str:
        if things == PLAYERS:
            return say(Phrase.EACH, thing=noun(Phrase.PLAYER))
        if things == ("list",):
            return say(Phrase.NOBODY)
        if isinstance(things, tuple) and things[0] == "players_from":
            thing, where = noun(Phrase.PLAYER), say(Phrase.IN_TURN_FROM, player=self.name(things[1]))
        else:
            thing, where = self.members(things)
        return say(Phrase.EACH_WHERE, thing=thing, where=where)

    def actions(self, names: tuple[str, ...]) -> list[str]:
        self.needs |= {f"actions {name}" for name in names}
        return [say(Phrase.ACTION, name=self.vocabulary.name(name)) for name in names]


def extreme_score(term: Term) -> str:
    """The key of `max` or `min`, if the term is that of everyone's scores."""
    match term:
        case ("most" | "least" as end, ("each", player, ("players",), True, ("score", one))) if one is player:
            return str(end)
    return ""
