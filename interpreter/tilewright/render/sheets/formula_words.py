"""Terms in words: numbers, points and conditions.

Words have no brackets. So whatever could be read in two ways, such as a product of sums, is `Unsayable`.
"""

from collections.abc import Iterator
from contextlib import suppress

from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.terms import Term, Unknown, chain, is_number
from tilewright.render.sheets.thing_words import ThingWords, Unsayable, extreme_score
from tilewright.render.sheets.words import joined, listed, noun, say

_OPERATIONS = {"add": Phrase.SUM, "subtract": Phrase.DIFFERENCE, "multiply": Phrase.PRODUCT, "divide": Phrase.QUOTIENT}
_COMPARISONS = {
    "at_least": Phrase.IS_AT_LEAST,
    "at_most": Phrase.IS_AT_MOST,
    "above": Phrase.IS_MORE,
    "below": Phrase.IS_LESS,
    "equal": Phrase.IS,
    "unequal": Phrase.IS_NOT,
}
_OPPOSITE = {"at_least": "below", "below": "at_least", "at_most": "above", "above": "at_most", "equal": "unequal"}
_MIRRORED = {"at_least": "at_most", "at_most": "at_least", "above": "below", "below": "above"}
_THERE_ARE = {
    "at_least": Phrase.THERE_ARE_AT_LEAST,
    "at_most": Phrase.THERE_ARE_AT_MOST,
    "equal": Phrase.THERE_ARE_EXACTLY,
}
_TURNS = {"at_least": Phrase.FROM_TURN, "at_most": Phrase.UNTIL_TURN, "equal": Phrase.ON_TURN}


def summands(term: Term, factor: int = 1) -> Iterator[tuple[int, Term]]:
    """Each with the number that it is multiplied by. A constant is that many times 1."""
    match term:
        case int():
            yield factor * term, 1
        case ("add" | "subtract" as word, one, other):
            yield from summands(one, factor)
            yield from summands(other, factor if word == "add" else -factor)
        case ("multiply", int(number), other) | ("multiply", other, int(number)):
            yield from summands(other, factor * number)
        case _:
            yield factor, term


class FormulaWords(ThingWords):
    def number(self, term: Term) -> str:
        match term:
            case ("if", condition, then, otherwise) if not _is_choice(then):
                parts = {"one": self.number(then), "other": self.number(otherwise)}
                return say(Phrase.IF_ELSE, condition=self.condition(condition), **parts)
            case (word, one, other) if word in _OPERATIONS:
                return say(_OPERATIONS[word], one=self.plain_number(one), other=self.plain_number(other))
        return self.plain_number(term)

    def plain_number(self, term: Term) -> str:
        match term:
            case int() if is_number(term):
                return str(term)
            case Unknown():
                return self.name(term)
            case ("score", player):
                return say(Phrase.YOUR_SCORE) if self.is_you(player) else say(Phrase.SCORE_OF, player=self.name(player))
        if end := extreme_score(term):
            return say(Phrase.HIGHEST_SCORE if end == "most" else Phrase.LOWEST_SCORE)
        things, where = self.counted(term)
        return say(Phrase.NUMBER_OF, things=things, where=where)

    def points(self, term: Term) -> str:
        match term:
            case ("if", condition, then, otherwise) if not _is_choice(then):
                parts = {"one": self.points(then), "other": self.points(otherwise)}
                return say(Phrase.IF_ELSE, condition=self.condition(condition), **parts)
            case (word, ("list", int(limit), amount) | ("list", amount, int(limit))) if word in ("most", "least"):
                phrase = Phrase.AT_LEAST_IN_ALL if word == "most" else Phrase.AT_MOST_IN_ALL
                return say(phrase, amount=self.sum_of_points(amount), n=limit)
            case ("add", sure, ("if", condition, further, 0)) | ("add", ("if", condition, further, 0), sure):
                parts = {"one": self.sum_of_points(sure), "other": self.points_for(*_single(further))}
                return say(Phrase.PLUS_IF, condition=self.condition(condition), **parts)
        return self.sum_of_points(term)

    def sum_of_points(self, term: Term) -> str:
        (factor, first), *others = sorted(summands(term), key=lambda summand: summand[0] < 0)
        if factor < 0:
            raise Unsayable
        words = self.points_for(factor, first)
        for factor, part in others:
            words = say(
                Phrase.PLUS if factor > 0 else Phrase.MINUS, one=words, other=self.points_for(abs(factor), part)
            )
        return words

    def points_for(self, factor: int, term: Term) -> str:
        points = noun(Phrase.POINT).times(factor)
        match term:
            case 1:
                return f"{points:acc}"
            case ("divide", counted, int(every)) if every > 0:
                things, where = self.counted(counted)
                return say(Phrase.POINTS_FOR_EVERY, points=points, things=things.times(every), where=where)
            case ("item", ("table", name, _), ("size" | "distinct" | "count_one" | "count_any", *_) as index):
                if factor != 1 or name not in self.index.table_heads:
                    raise Unsayable
                self.needs.add(f"parameters {name}")
                return say(Phrase.POINTS_BY_TABLE, number=self.plain_number(index))
            case Unknown() | ("score", _) if factor == 1:
                return say(Phrase.AS_MANY_POINTS, number=self.plain_number(term))
        thing, where = self.counted(term)
        return say(Phrase.POINTS_FOR_EACH, points=points, thing=thing, where=where)

    def condition(self, term: Term) -> str:
        alternatives = chain("or", _negations_inward(term))
        return joined(map(self.conjunction, alternatives), Phrase.OR_IF)

    def conjunction(self, term: Term) -> str:
        """An `or` within it comes last, so that nothing after it can be taken for a part of it."""
        tests = chain("and", term)
        words = [self.test(test) for test in tests if len(chain("or", test)) == 1]
        match [chain("or", test) for test in tests if len(chain("or", test)) > 1]:
            case []:
                return listed(words)
            case [[one, other]]:
                return listed([*words, say(Phrase.EITHER, one=self.test(one), other=self.test(other))])
        raise Unsayable

    def test(self, term: Term, *, holds: bool = True) -> str:
        match term:
            case ("not", inner):
                return self.test(inner, holds=not holds)
            case ("completed", feature):
                return say(Phrase.IS_COMPLETED if holds else Phrase.IS_UNFINISHED, feature=self.name(feature))
            case ("equal", ("terrain_of_feature", feature), kind):
                return say(Phrase.IS_A if holds else Phrase.IS_NOT_A, feature=self.name(feature), kind=self.thing(kind))
            case ("is_among", ("terrain_of_feature", feature), ("list", *kinds)) if holds and len(kinds) == 2:
                one, other = (self.test(("equal", ("terrain_of_feature", feature), kind)) for kind in kinds)
                return say(Phrase.EITHER, one=one, other=other)
            case ("is_among" | "any_among", what, things):
                return self.comparison("at_least" if holds else "below", ("count_any", what, things), 1)
            case ("can", player, actions) if self.is_you(player) and actions:
                return say(Phrase.YOU_CAN if holds else Phrase.YOU_CANNOT, actions=listed(self.actions(actions), "or"))
            case ("all_true", ("each", rival, ("players",), others, ("above", ("score", you), theirs))) if holds:
                if self.is_you(you) and theirs == ("score", rival) and others == ("not", ("equal", rival, you)):
                    return say(Phrase.YOU_LEAD)
            case ("any_true", ("each", player, ("players",), True, (word, ("score", one), int(least)))) if holds:
                if one is player and word in ("at_least", "above"):
                    points = noun(Phrase.POINT).times(least if word == "at_least" else least + 1)
                    return say(Phrase.SOMEONE_HAS, points=points)
            case (word, one, other) if word in _COMPARISONS:
                return self.comparison(word if holds else _OPPOSITE[word], one, other)
        raise Unsayable

    def comparison(self, word: str, one: Term, other: Term) -> str:
        if is_number(one):
            return self.comparison(_MIRRORED.get(word, word), other, one)
        if is_number(other):
            with suppress(Unsayable):
                return self.comparison_with(word, one, other)
        return say(_COMPARISONS[word], one=self.plain_number(one), other=self.plain_number(other))

    def comparison_with(self, word: str, term: Term, number: int) -> str:
        """Of something that is never below 0."""
        if word == "above" or (word, number) == ("unequal", 0):
            return self.comparison_with("at_least", term, number + 1)
        if word == "below":
            return self.comparison_with("at_most", term, number - 1)
        is_none = word in ("at_most", "equal") and number == 0
        is_any = (word, number) == ("at_least", 1)
        match term:
            case ("turn_number",) if word in _TURNS:
                return say(_TURNS[word], n=number)
            case ("open_sides", feature) if is_none or is_any:
                return say(Phrase.IS_CLOSED if is_none else Phrase.IS_OPEN, feature=self.name(feature))
        thing, where = self.counted(term)
        if is_none or is_any:
            return say(Phrase.THERE_IS_NONE if is_none else Phrase.THERE_IS_ONE, thing=thing, where=where)
        if word not in _THERE_ARE:
            raise Unsayable
        return say(_THERE_ARE[word], n=number, things=thing.times(number), where=where)


def _single(term: Term) -> tuple[int, Term]:
    first, *others = summands(term)
    if others or first[0] < 0:
        raise Unsayable
    return first


def _is_choice(term: Term) -> bool:
    """Whether its words would have an "if" of their own."""
    return any(isinstance(part, tuple) and part[:1] == ("if",) for part in chain("add", term))


def _negations_inward(term: Term) -> Term:
    match term:
        case ("not", ("not", inner)):
            return _negations_inward(inner)
        case ("not", ("and" | "or" as word, one, other)):
            return _negations_inward(("or" if word == "and" else "and", ("not", one), ("not", other)))
        case ("and" | "or" as word, *parts):
            return (word, *map(_negations_inward, parts))
    return term
