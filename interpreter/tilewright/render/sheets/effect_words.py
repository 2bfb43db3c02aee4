"""Terms in words: effects, and what an action lets a player choose."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from tilewright.language import types
from tilewright.render.sheets.formula_words import FormulaWords, summands
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.terms import Term, Unknown, is_number
from tilewright.render.sheets.thing_words import SORTS, Unsayable
from tilewright.render.sheets.words import joined, listed, noun, paragraph, say, sentence

NOUNS_OF_TYPES = {
    **SORTS,
    "player": Phrase.PLAYER,
    "feature": Phrase.FEATURE,
    "square": Phrase.SQUARE,
    "point": Phrase.CORNER,
    "number": Phrase.NUMBER,
}
_LONGEST_SENTENCE = 65  # words
_WITH_A_SCOPE = ("branches", "loops")


class EffectWords(FormulaWords):
    def sentences(self, effects: Sequence[Term]) -> str:
        clauses = [self.clause(effect) for effect in effects] or [say(Phrase.NOTHING_HAPPENS)]
        if any(len(clause.split()) > _LONGEST_SENTENCE for clause in clauses):
            raise Unsayable
        return paragraph(*map(sentence, clauses))

    def clauses(self, effects: Sequence[Term], subject: tuple[Term, str] | None = None) -> str:
        """Within one sentence. Only the last may have clauses of its own, or nobody could tell where those end."""
        if any(effect[0] in _WITH_A_SCOPE for effect in effects[:-1]):
            raise Unsayable
        words = [self.clause(effect, None if position else subject) for position, effect in enumerate(effects)]
        return joined(words, Phrase.THEN) or say(Phrase.NOTHING_HAPPENS)

    def clause(self, effect: Term, subject: tuple[Term, str] | None = None) -> str:
        """`subject` is the player of a loop, with the words that introduce them."""

        def by(player: Term, of_you: Phrase, of_another: Phrase, **values: object) -> str:
            if subject and subject[0] is player:
                return say(of_another, player=subject[1], **values)
            return say(of_you, **values) if self.is_you(player) else say(of_another, player=self.name(player), **values)

        match effect:
            case ("branches", *branches):
                return self.branches(branches)
            case ("loops", item, source, body):
                return self.loop(item, source, body)
            case ("scores", player, amount):
                amount = self.before_adjusting(amount)
                if all(factor < 0 for factor, _ in summands(amount)):
                    lost = self.sum_of_points(("multiply", -1, amount))
                    return by(player, Phrase.YOU_LOSE, Phrase.PLAYER_LOSES, amount=lost)
                return by(player, Phrase.YOU_SCORE, Phrase.SCORES, amount=self.points(amount))
            case ("decides", player, is_required, actions):
                phrases = (Phrase.YOU_MUST, Phrase.MUST) if is_required else (Phrase.YOU_MAY, Phrase.MAY)
                return by(player, *phrases, actions=listed(self.actions(actions), "or"))
            case ("draws", sort, number, ("pile", bag, None), target) if is_number(number) and self.is_only_bag(bag):
                things = noun(SORTS[sort]).times(number)
                if self.is_player(target):
                    return by(target, Phrase.YOU_DRAW, Phrase.DRAWS, things=things)
                return say(Phrase.DRAW_INTO, things=things, place=self.name(target))
            case ("moves", what, source, target):
                parts = {"thing": self.moved(what), "source": self.place(source)}
                if self.is_player(target):
                    return by(target, Phrase.YOU_TAKE, Phrase.TAKES, **parts)
                if target == ("box",):
                    return say(Phrase.PUT_IN_BOX, **parts)
                return say(Phrase.MOVE, target=self.place(target), **parts)
            case ("sets", counter, ("add", same, int(number))) if same == counter and number > 0:
                marks, where = self.counted(counter)
                return say(Phrase.ADD_MARKS, marks=marks.times(number), where=where)
            case ("lays", tile, square, Unknown()):
                return say(Phrase.LAY, tile=self.name(tile), square=self.name(square))
            case ("rolls", roll, faces):
                self.rename(roll, say(Phrase.THE_ROLL))
                return say(Phrase.ROLL, faces=listed(faces))
            case ("completes",):
                return say(Phrase.SCORE_COMPLETED)
            case ("ends turn",):
                return say(Phrase.TURN_IS_OVER)
        raise Unsayable

    def before_adjusting(self, amount: Term) -> Term:
        """Points that pass through a definition with a sentence, such as a rule for ties, leave the rest to that."""
        match amount:
            case ("named", name, arguments, _):
                self.needs.add(f"define {name}")
                return arguments[self.index.adjusters[name]]
        return amount

    def moved(self, what: Term) -> str:
        match what:
            case None:
                return say(Phrase.EVERYTHING)
            case Unknown():
                return self.name(what)
            case ("owned", kind, owner) if self.is_you(owner):
                return say(Phrase.ONE_OF_YOURS, thing=self.thing(kind))
            case ("kind", _):
                return say(Phrase.ONE_THING, thing=self.thing(what))
            case ("symbol", _):
                return say(Phrase.ONE_THING, thing=noun(Phrase.TOKEN_OF, thing=self.thing(what)))
            case ("list", ("symbol", _), *_):
                return say(Phrase.EVERY, thing=noun(Phrase.TOKEN_OF, thing=self.thing(what)))
            case ("list", *_):
                return say(Phrase.EVERY, thing=self.thing(what))
        raise Unsayable

    def branches(self, branches: Sequence[tuple[Term, Sequence[Term]]]) -> str:
        match branches:
            case [(outer, [("branches", (inner, body))])]:
                return self.branches([(("and", outer, inner), body)])
        words = []
        for condition, body in branches:
            # An `otherwise` must have only one `if` that it can belong to.
            if any(effect[0] == "branches" or (effect[0] == "loops" and len(branches) > 1) for effect in body):
                raise Unsayable
            clause = self.clauses(body)
            words.append(
                clause if condition is True else say(Phrase.IF, condition=self.condition(condition), clause=clause)
            )
        return joined(words, Phrase.OTHERWISE)

    def loop(self, item: Unknown, source: Term, body: Sequence[Term]) -> str:
        try:
            each = self.each(source)
        except Unsayable:
            match source:
                case ("each", inner, whole, condition, element) if element is inner:
                    return self.loop(item, whole, [("branches", (_with(condition, inner, item), body))])
            raise
        if item.type not in (types.PLAYER, types.FEATURE):
            raise Unsayable
        with self.naming(item, say(Phrase.THAT_PLAYER if item.type == types.PLAYER else Phrase.IT)):
            if _subject_of(body[0]) is item:
                return self.clauses(body, (item, each))
            return say(Phrase.FOR_EACH, each=each, clause=self.clauses(body))

    def rename(self, item: Unknown, words: str) -> None:
        """Whatever had those words loses them."""
        self.names = {**{term: its for term, its in self.names.items() if its != words}, item: words}

    @contextmanager
    def naming(self, item: Unknown, words: str) -> Iterator[None]:
        outer = self.names
        self.rename(item, words)
        try:
            yield
        finally:
            self.names = outer

    def choice(self, item: Unknown, source: Term, label: str) -> str:
        match source:
            case ("frontier",):
                return say(Phrase.FREE_SQUARE)
            case ("rotations",):
                return say(Phrase.WAY_TO_TURN)
            case ("span", int(least), int(most)):
                return say(Phrase.A_NUMBER, least=least, most=most)
        with suppress(Unsayable):
            thing, where = self.members(source)
            return say(Phrase.CHOICE_WHERE, thing=thing, where=where)
        if not label or item.type.name not in NOUNS_OF_TYPES:
            raise Unsayable
        return say(
            Phrase.CHOICE_LABELLED, thing=noun(NOUNS_OF_TYPES[item.type.name]), label=self.vocabulary.text(label)
        )


def _subject_of(effect: Term) -> Term:
    match effect:
        case ("scores" | "decides", player, *_) | ("draws" | "moves", *_, player):
            return player
    return None


def _with(term: Term, old: Unknown, new: Unknown) -> Term:
    if isinstance(term, tuple):
        return tuple(_with(part, old, new) for part in term)
    return new if term is old else term
