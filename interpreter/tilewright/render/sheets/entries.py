"""An entry with no sentence of its own, put into words from its formulas. Each method may raise `Unsayable`."""

from collections.abc import Collection, Iterator, Sequence

from tilewright.engine.state import State
from tilewright.language import schema, tree, types
from tilewright.language.events import COMPLETED, OF_FEATURES, POINTS_SCORED
from tilewright.language.passage import Passage
from tilewright.language.types import Type
from tilewright.language.vocabulary import Vocabulary
from tilewright.render.sheets.effect_words import NOUNS_OF_TYPES, EffectWords
from tilewright.render.sheets.index import Index
from tilewright.render.sheets.occasions import Occasion, occasion_of
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.terms import Simplifier, Slots, Term, Unknown
from tilewright.render.sheets.thing_words import ACTIVE, YOU, Unsayable
from tilewright.render.sheets.words import listed, noun, paragraph, say, sentence


class Entry:
    """One entry, for the number of players at that `table`."""

    def __init__(self, passage: Passage, index: Index, vocabulary: Vocabulary, table: State) -> None:
        self.passage = passage
        self.index = index
        self.program = index.program
        self.simplifier = Simplifier(table, index.named)
        self.occasion = occasion_of(passage, index.program)
        self.arguments = [Unknown(type) for type in self._argument_types()]
        self.slots: Slots = dict(enumerate(self.arguments))
        self.words = EffectWords(index, vocabulary, dict(self._names()))
        if self.occasion.kind in OF_FEATURES:
            self._note_facts(self.occasion)

    def _argument_types(self) -> list[Type]:
        name = self.passage.name
        match self.passage.section:
            case schema.RULES.name:
                return [argument.type for argument in self.index.rules[name].arguments]
            case schema.ACTIONS.name:
                return [argument.type for argument in self.program.actions[name].moves.arguments]
            case schema.DEFINE.name:
                return [argument.type for argument in self.index.calls[name].arguments]
            case schema.FEATURES.name:
                return [types.FEATURE]
        return []

    def _names(self) -> Iterator[tuple[Term, str]]:
        """Who "you" is depends on the occasion. At the start and the end of the game it is nobody."""
        kind = self.occasion.kind
        is_move = self.passage.section == schema.ACTIONS.name or kind in schema.RELATIONS
        if is_move:
            yield from ((YOU, say(Phrase.YOU)), (ACTIVE, say(Phrase.ACTIVE_PLAYER)))
        elif self.passage.section == schema.TURN.name or kind.startswith("turn"):
            yield from ((YOU, say(Phrase.YOU)), (ACTIVE, say(Phrase.YOU)))
        elif kind in (*OF_FEATURES, POINTS_SCORED):
            yield from ((YOU, say(Phrase.ACTIVE_PLAYER)), (ACTIVE, say(Phrase.ACTIVE_PLAYER)))
        for argument in self.arguments:
            if kind in OF_FEATURES or self.passage.section == schema.FEATURES.name:
                yield argument, say(Phrase.IT)
            elif kind == POINTS_SCORED:
                yield argument, say(Phrase.THAT_PLAYER if argument.type == types.PLAYER else Phrase.THE_POINTS)
            elif argument.type == types.NUMBER and not is_move:
                if self.passage.name in self.index.adjusters:
                    yield argument, say(Phrase.THE_POINTS)
            elif argument.type.name in NOUNS_OF_TYPES:
                thing = noun(NOUNS_OF_TYPES[argument.type.name])
                yield argument, say(Phrase.THE_CHOSEN if is_move else Phrase.THE_ONE, thing=thing)

    def _note_facts(self, occasion: Occasion) -> None:
        (feature,) = self.arguments
        if occasion.kind == COMPLETED:
            self.simplifier.facts["completed", feature] = True
        if len(occasion.subjects) == 1:
            self.simplifier.facts["terrain_of_feature", feature] = ("terrain", occasion.subjects[0])

    def term(self, formula: tree.Formula) -> Term:
        return self.simplifier.formula(formula, self.slots)

    def effects(self, block: tree.Block) -> list[Term]:
        return self.simplifier.block(block, dict(self.slots))

    @property
    def body(self) -> tree.Block:
        name = self.passage.name
        if self.passage.section == schema.ACTIONS.name:
            return self.program.actions[name].routine.body
        return (self.index.rules if self.passage.section == schema.RULES.name else self.index.steps)[name].routine.body

    def is_idle(self) -> bool:
        """Whether the parameters have switched off this rule, step or action."""
        if self.passage.section != schema.ACTIONS.name:
            return not self.effects(self.body)
        requirements = self.program.actions[self.passage.name].moves.requirements
        return any(self.term(requirement.condition) is False for requirement in requirements)

    def in_words(self) -> str:
        name = self.passage.name
        match self.passage.section:
            case schema.RULES.name if self.occasion.kind in schema.RELATIONS and not self.occasion.subjects:
                raise Unsayable  # it follows a procedure, which no player knows of
            case schema.RULES.name | schema.TURN.name:
                return self.words.sentences(self.effects(self.body))
            case schema.ACTIONS.name:
                return paragraph(self._choices(), self.words.sentences(self.effects(self.body)))
            case schema.FEATURES.name if "on" not in dict(self.passage.words):
                term = self.term(self.program.features[name].complete.body)
                if term is False:
                    return say(Phrase.NEVER_COMPLETE)
                return say(Phrase.COMPLETE_WHEN, condition=self.words.condition(term))
            case schema.DEFINE.name:
                return self._definition(self.index.calls[name].function.body)
            case schema.GAME if name == "over":
                return say(Phrase.ENDS_IF, condition=self.words.condition(self.term(self.program.over.body)))
            case schema.GAME if name == "winners":
                return sentence(say(Phrase.WINS, players=self.words.each(self.term(self.program.winners.body))))
            case schema.GAME if name == "first":
                return sentence(self.words.name(self.term(self.program.first.body)))
        raise Unsayable

    def _choices(self) -> str:
        arguments = zip(self.arguments, self.program.actions[self.passage.name].moves.arguments, strict=True)
        choices = [self.words.choice(item, self.term(its.source), its.label) for item, its in arguments if its.source]
        return sentence(say(Phrase.CHOOSE, choices=listed(choices))) if choices else ""

    def _definition(self, body: tree.Formula) -> str:
        term = self.term(body)
        if self.passage.name in self.index.adjusters:
            return say(Phrase.IS_PAID, number=self.words.number(term))
        if self.passage.name in self.index.worths and [each.type for each in self.arguments] == [types.FEATURE]:
            self.words.rename(self.arguments[0], say(Phrase.IT))
            return say(Phrase.IS_WORTH, amount=self.words.points(term))
        if body.type == types.NUMBER:
            return sentence(self.words.number(term))
        if body.type == types.TRUTH:
            return sentence(say(Phrase.HOLDS_WHEN, condition=self.words.condition(term)))
        return sentence(self.words.each(term))

    def requirement(self, name: str) -> Term:
        requirements = self.program.actions[self.passage.name].moves.requirements
        return next(self.term(each.condition) for each in requirements if each.name == name)

    def with_additions(self, said: str) -> str:
        """The sentence, with the conditions and effects that later files have added to what it tells."""
        files = self.passage.additions
        block = self.body
        only_if = ""
        if self.passage.section == schema.RULES.name:
            assert isinstance(block[0], tree.If)
            ((condition, block),) = block[0].branches
            if tests := [self.term(test) for test in _added_tests(condition, files)]:
                only_if = say(Phrase.APPLIES_ONLY_IF, condition=self.words.condition(("and", *tests)))
        block = tuple(effect for effect in block if not (isinstance(effect, tree.Run) and effect.routine.is_rule))
        kept = [place for place, effect in enumerate(block) if effect.span.file not in files]
        if not kept:
            raise Unsayable
        # What was there may change anything, so a `let` from before it is not carried past it.
        first = self._added(Phrase.FIRST, block[: kept[0]])
        return paragraph(first, said, self._added(Phrase.AFTERWARDS, block[kept[-1] + 1 :]), only_if)

    def _added(self, phrase: Phrase, block: Sequence[tree.Effect]) -> str:
        effects = self.effects(tuple(block))
        return sentence(say(phrase, clause=self.words.clauses(effects))) if effects else ""


def _added_tests(condition: tree.Formula, files: Collection[str]) -> Iterator[tree.Formula]:
    match condition:
        case _ if condition.span.file not in files:
            pass
        case tree.Conditional(otherwise=tree.Constant(value=False)):
            yield from _added_tests(condition.condition, files)
            yield from _added_tests(condition.then, files)
        case _:
            yield condition
