"""A program told as rules for players."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from tilewright.engine.machine import Machine
from tilewright.engine.state import State
from tilewright.language import schema, types
from tilewright.language.events import COMPLETED
from tilewright.language.passage import PREFACE, Passage
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import is_builtin_file
from tilewright.reading.problems import Problem, problem
from tilewright.reading.words import fold
from tilewright.render.sheets import supplies
from tilewright.render.sheets.box import Box, token_pictures
from tilewright.render.sheets.entries import Entry
from tilewright.render.sheets.index import HELPERS, Index
from tilewright.render.sheets.model import Item, Picture, Sheet
from tilewright.render.sheets.occasions import Occasion, occasion_of
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.thing_words import Unsayable
from tilewright.render.sheets.values import Values, parameters_in
from tilewright.render.sheets.words import capitalised, listed, paragraph, say, sentence

ORDER = "order"
# By setting: its chapter, its heading, and its words where the rulebook leaves it alone.
_SETTINGS = {
    "first": (Phrase.SETUP, Phrase.WHO_STARTS, Phrase.FIRST_SEAT_STARTS),
    "next": (Phrase.TURN, Phrase.WHO_IS_NEXT, Phrase.NEXT_SEAT),
    "over": (Phrase.END, Phrase.WHEN_IT_ENDS, None),
    "winners": (Phrase.END, Phrase.WHO_WINS, None),
}
_CLOSING = ("game first", "game next", "game winners")
_NOUNS = {section.name: section.noun for section in (*schema.SECTIONS, schema.REQUIRE)}


class Teller:
    """`tables` are the game laid out for each number of players that is to be told."""

    def __init__(self, machine: Machine, tables: Sequence[State]) -> None:
        self.machine = machine
        self.program = machine.program
        self.tables = list(tables)
        self.vocabulary = self.program.vocabulary
        self.values = Values(machine, tables, self.vocabulary)
        self.index = Index(self.program)
        self.box = Box.of(tables)

    def sheet(self) -> Sheet:
        """A parameter has an item of its own only if no other gives its value."""
        others = [item for item in self.items.values() if not is_parameter(item)]
        shown = set[str]().union(*self.preface.values(), *(item.shows for item in others))
        items = [item for item in self.items.values() if not is_repeated(item, shown)]
        return Sheet(self.program.title, None, tuple(self.preface), tuple(items), self.tables[0])

    @cached_property
    def preface(self) -> dict[str, frozenset[str]]:
        """Each file's opening words, with the parameters that they give."""
        sentences = (each.says for each in self.program.passages if each.section == PREFACE and each.says)
        return {text: parameters_in(says) for says in sentences if (text := self.values.sentence(says))}

    @cached_property
    def items(self) -> dict[str, Item]:
        """All that can be told, by key."""
        items = [
            item for passage in self.index.passages.values() if not passage.is_hidden and (item := self.item(passage))
        ]
        items = [self.opening(), *items, *self.overviews()]
        items.sort(key=lambda item: (item.key in _CLOSING, is_parameter(item)))
        steps = [item.key for item in items if item.key.startswith(f"{schema.TURN.name} ")]
        needed = {key for item in items for key in item.needs}

        def headed(item: Item) -> Item:
            section, _, name = item.key.partition(" ")
            if item.key in steps:
                return replace(item, heading=say(Phrase.STEP, number=steps.index(item.key) + 1))
            if section == schema.DEFINE.name and item.key in needed and name not in self.index.adjusters:
                return replace(item, heading=capitalised(self.vocabulary.name(name)))
            return item

        # A definition is told after the steps that use it.
        items.sort(key=lambda item: item.chapter is Phrase.TURN and item.key not in steps)
        return {item.key: headed(item) for item in items}

    def opening(self) -> Item:
        text = say(Phrase.LAY_START, n=len(self.program.tileset.start))
        scene = supplies.opening_scene(self.machine, self.tables[0])
        return Item(Phrase.SETUP, "start", say(Phrase.THE_TABLE), text, pictures=(Picture(scene),))

    def overviews(self) -> Iterator[Item]:
        yield supplies.legend(self.box.words, self.index, self.vocabulary)
        if len(self.program.features) > 1:
            text = say(Phrase.SCORED_IN_ORDER, features=listed(map(self.vocabulary.thing, self.program.features)))
            yield Item(Phrase.SCORING, ORDER, say(Phrase.ORDER_OF_SCORING), text)

    def item(self, passage: Passage) -> Item | None:
        name = passage.name
        item = Item(Phrase.NEEDS, passage.key, capitalised(self.vocabulary.name(name)))
        match passage.section:
            case schema.GAME:
                return self.setting(passage, item)
            case schema.PARAMETERS.name if name in self.index.parameters_read and not self.is_switched_off(passage):
                return self.parameter(passage, item)
            case schema.PIECES.name:
                return self.piece(passage, item)
            case schema.BAGS.name:
                return self.bag(passage, item)
            case schema.HANDS.name | schema.ROWS.name:
                pile = self.program.piles[name]
                # Things that all can see need no word, but for those of the rules that put them there.
                if passage.is_changed or pile.seen_by != "everyone":
                    item = replace(item, text=supplies.pile_in_words(pile))
                return self.said(passage, item) if item.text or passage.says else None
            case schema.COUNTERS.name | schema.GROUPS.name if passage.says:
                return self.said(passage, replace(item, heading=""))
            case schema.FEATURES.name:
                heading = capitalised(self.vocabulary.thing(name))
                return self.told(passage, replace(item, chapter=Phrase.SCORING, heading=heading))
            case schema.TURN.name if not self.is_idle(passage):
                return self.told(passage, replace(item, chapter=Phrase.TURN))
            case schema.ACTIONS.name if name in self.index.offered and not self.is_idle(passage):
                return self.action(passage, item)
            case schema.RULES.name if name in self.index.rules and not self.is_idle(passage):
                occasion = occasion_of(passage, self.program)
                heading = occasion.heading(self.program, self.vocabulary)
                return self.told(passage, replace(item, chapter=occasion.chapter, heading=heading))
            case section if section in HELPERS and (passage.says or passage.is_outdated):
                return self.helper(passage, item)
        return None

    def is_idle(self, passage: Passage) -> bool:
        return all(self.entry(passage, table).is_idle() for table in self.tables)

    def is_switched_off(self, parameter: Passage) -> bool:
        """A variant that nobody has asked for needs no mention, nor does a built-in number that just follows others."""
        follows_others = is_builtin_file(parameter.span.file) and parameters_in(self.program.parameters[parameter.name])
        is_on = any(table.setup.parameters[parameter.name] for table in self.tables)
        return not parameter.is_changed and (bool(follows_others) or not is_on)

    def entry(self, passage: Passage, table: State) -> Entry:
        return Entry(passage, self.index, self.vocabulary, table)

    def said(self, passage: Passage, item: Item) -> Item:
        """With the entry's own sentences after its text."""
        sentences = [says for says in (*passage.also_says, passage.says) if says]
        text = paragraph(item.text, *map(self.values.sentence, sentences))
        shows = item.shows.union(*map(parameters_in, sentences))
        tables = {f"parameters {name}" for name in self.index.table_heads if fold(name) in passage.uses}
        return replace(item, text=text, shows=shows, needs=item.needs | tables)

    def told(self, passage: Passage, item: Item) -> Item:
        """In its own words, or else in those of its formulas, or else with a gap."""
        if passage.says and not passage.additions:
            return self.said(passage, item)
        if passage.says:
            said = self.said(passage, item)
            with suppress(Unsayable):
                return self.worded(passage, said, lambda entry: entry.with_additions(said.text))
        with suppress(Unsayable):
            return self.worded(passage, item, Entry.in_words)
        return self.with_gap(passage, item)

    def worded(self, passage: Passage, item: Item, tell: Callable[[Entry], str]) -> Item:
        entries = {table: self.entry(passage, table) for table in self.tables}
        texts = {table: tell(entry) for table, entry in entries.items()}
        return replace(
            item,
            text=self.values.by_players(texts.__getitem__, Phrase.IF_PLAYERS),
            needs=item.needs.union(*(entry.words.needs for entry in entries.values())),
            shows=item.shows.union(*(entry.simplifier.parameters_read for entry in entries.values())),
        )

    def with_gap(self, passage: Passage, item: Item) -> Item:
        text = paragraph(item.text, say(Phrase.NOT_IN_WORDS))
        helpers = (each for each in self.index.passages.values() if each.section in HELPERS and not each.says)
        code = [
            *passage.written,
            *(text for each in helpers if fold(each.name) in passage.uses for text in each.written),
        ]
        return replace(item, text=text, code=(*item.code, *code), gaps=(*item.gaps, _gap(passage)))

    def setting(self, passage: Passage, item: Item) -> Item | None:
        if passage.name == "players":
            least, most = self.program.players[0], self.program.players[-1]
            amount = str(least) if least == most else say(Phrase.RANGE, least=least, most=most)
            return self.said(passage, _with_amount(replace(item, heading=say(Phrase.PLAYERS)), amount))
        if passage.name == "team" and passage.written:
            amount = self.values.by_players(supplies.teams_in_words)
            text = paragraph(sentence(amount), say(Phrase.TEAMS_ADD_UP))
            return self.said(passage, replace(item, heading=say(Phrase.TEAMS), text=text))
        if passage.name not in _SETTINGS:
            return None
        chapter, heading, by_default = _SETTINGS[passage.name]
        item = replace(item, chapter=chapter, heading=say(heading))
        is_left_alone = not passage.written or is_builtin_file(passage.span.file)
        if by_default and is_left_alone and not passage.says:
            return replace(item, text=say(by_default))
        return self.told(passage, item)

    def parameter(self, passage: Passage, item: Item) -> Item | None:
        name = passage.name
        function = self.program.parameters[name]
        label = self.values.sentence(passage.says) if passage.says else item.heading
        item = replace(
            item, chapter=Phrase.NUMBERS, heading="", amount=self.values.of(function), shows=frozenset({name})
        )
        if passage.says and name in parameters_in(passage.says):
            return replace(item, text=sentence(label))
        label = label.removesuffix(".")
        values = {table.setup.parameters[name] for table in self.tables}
        if name in self.index.table_heads and len(values) == 1:
            head = self.index.table_heads[name]
            is_scored = name in self.index.scored
            row = say(Phrase.POINTS if is_scored else Phrase.HOW_MANY)
            if table := supplies.score_table(head, values.pop(), row, self.vocabulary):
                chapter = Phrase.SCORING if is_scored else Phrase.NUMBERS
                return replace(item, chapter=chapter, text=say(Phrase.CAPTION, label=label), table=table)
        return replace(item, text=sentence(say(Phrase.LABELLED, label=label, value=item.amount)))

    def piece(self, passage: Passage, item: Item) -> Item:
        name = passage.name
        amount = self.values.by_players(lambda table: supplies.pieces_in_words(table, name))
        kind = self.program.pieces[name]
        item = replace(
            _with_amount(item, amount),
            heading=capitalised(f"{self.vocabulary.thing(name):many}"),
            pictures=supplies.piece_picture(self.tables, name),
            shows=parameters_in(kind.each) | parameters_in(kind.shared),
        )
        strength = dict(passage.formulas).get("strength", "1")
        if passage.says or strength == "1":
            return self.said(passage, item)
        if strength.isdecimal():
            return replace(item, text=paragraph(item.text, say(Phrase.COUNTS_AS, number=int(strength))))
        return self.with_gap(passage, item)

    def bag(self, passage: Passage, item: Item) -> Item:
        name = passage.name
        bag = self.program.bags[name]
        item = _with_amount(item, self.values.by_players(lambda table: supplies.bag_in_words(table, name)))
        item = replace(item, shows=parameters_in(bag.holds))
        if bag.item == types.SYMBOL:
            contents = [table.setup.bag_contents[name] for table in self.tables]
            if len(set(contents)) == 1:
                item = replace(item, pictures=token_pictures(Counter(contents[0]), self.vocabulary))
        return self.said(passage, item) if passage.says or bag.order.is_zero else self.with_gap(passage, item)

    def action(self, passage: Passage, item: Item) -> Item:
        words = dict(passage.words)
        item = self.told(passage, replace(item, chapter=Phrase.ACTIONS if words.get("menu") else Phrase.MOVES))
        if self.program.actions[passage.name].is_secret:
            item = replace(item, text=paragraph(item.text, say(Phrase.IN_SECRET)))
        for each in self.program.passages:
            if each.within == passage.name and each.section == schema.REQUIRE.name and not each.is_hidden:
                try:
                    item = replace(item, conditions=(*item.conditions, *self.requirement(passage, each)))
                except Unsayable:
                    item = self.with_gap(each, item)
        return item

    def requirement(self, action: Passage, requirement: Passage) -> list[str]:
        """Its sentence, unless it always holds."""
        entries = [self.entry(action, table) for table in self.tables]
        terms = {entry: entry.requirement(requirement.name) for entry in entries}
        if all(term is True for term in terms.values()):
            return []
        if not requirement.is_outdated:
            return [say(Phrase.ONLY_IF, condition=self.vocabulary.text(requirement.name))]
        conditions = {entry.words.condition(term) for entry, term in terms.items()}
        if len(conditions) > 1:
            raise Unsayable
        return [say(Phrase.ONLY_IF, condition=conditions.pop())]

    def helper(self, passage: Passage, item: Item) -> Item | None:
        """A definition or procedure is told where it is used."""
        users = self.index.users(passage)
        occasions = [occasion_of(user, self.program) for user in users]
        chapters = [
            occasion.chapter if occasion.kind else _chapter_of(user)
            for user, occasion in zip(users, occasions, strict=True)
        ]
        chapter = next((each for each in (Phrase.SCORING, Phrase.TURN, *chapters) if each in chapters), Phrase.EVENTS)
        item = replace(item, chapter=chapter)
        if passage.says:
            return self.said(passage, replace(item, heading=""))
        if not users:
            return None
        if passage.section == schema.PROCEDURES.name or passage.name not in self.index.calls:
            return self.with_gap(passage, replace(item, heading=""))
        if passage.name in self.index.adjusters:
            kinds = tuple(dict.fromkeys(kind for occasion in occasions for kind in occasion.subjects))
            is_on_completing = all(occasion.kind == COMPLETED for occasion in occasions)
            item = replace(
                item,
                heading=Occasion(COMPLETED, kinds).heading(self.program, self.vocabulary) if is_on_completing else "",
            )
        return self.told(passage, item)


def is_parameter(item: Item) -> bool:
    return item.key.startswith(f"{schema.PARAMETERS.name} ")


def is_repeated(item: Item, shown: set[str]) -> bool:
    """Whether it only gives a parameter that is `shown` elsewhere."""
    return is_parameter(item) and not item.table and item.shows <= shown


def _with_amount(item: Item, amount: str) -> Item:
    return replace(item, amount=amount, text=sentence(amount))


def _chapter_of(user: Passage) -> Phrase:
    if user.section == schema.GAME and user.name in _SETTINGS:
        return _SETTINGS[user.name][0]
    if user.section == schema.ACTIONS.name:
        return Phrase.ACTIONS if dict(user.words).get("menu") else Phrase.MOVES
    return {schema.TURN.name: Phrase.TURN, schema.FEATURES.name: Phrase.SCORING}.get(user.section, Phrase.EVENTS)


def _gap(passage: Passage) -> Problem:
    what = f"the {_NOUNS.get(passage.section, 'setting')} `{passage.name}`"
    if passage.within:
        fault = f"this changes {what}, and cannot be put into players' words"
        return problem(Code.NO_WORDS, passage.span, fault, f"give the action `{passage.within}` a new `says`")
    if passage.is_outdated or passage.additions:
        fault = f"this outdates the sentence of {what}, and cannot be put into players' words"
        return problem(Code.NO_WORDS, passage.span, fault, f"give `{passage.name}` a new `says`")
    mend = 'give it a `says`, or `says: ""` if the other sentences cover it'
    return problem(Code.NO_WORDS, passage.span, f"{what} cannot be put into players' words", mend)
