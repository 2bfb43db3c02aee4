"""The card of a house rule: what its sheet has that the base game's has not, in the order of the full rules."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from tilewright.language import schema
from tilewright.language.passage import PREFACE
from tilewright.reading.words import fold
from tilewright.render.sheets.box import tile_pictures
from tilewright.render.sheets.model import Change, Item, Sheet, Table
from tilewright.render.sheets.occasions import occasion_of
from tilewright.render.sheets.phrases import Phrase
from tilewright.render.sheets.supplies import LEGEND, legend
from tilewright.render.sheets.teller import ORDER, Teller, is_parameter, is_repeated
from tilewright.render.sheets.words import capitalised, paragraph, say
from tilewright.translation import ENGLISH, current_language

TILES_ADDED = "tiles added"
TILES_TAKEN_OUT = "tiles taken out"
_NUMBER = re.compile(r"\d+")
_NUMBER_AND_WHAT_IT_COUNTS = re.compile(r"\d+(?: [^\W\d]+){0,2}")
_LONGEST_AMOUNT = 22  # letters, of one that can stand in "5, not 3"
_MOST_FACES = 40
_QUOTED_WHEN_GONE = (schema.RULES.name, schema.TURN.name, schema.ACTIONS.name, schema.BAGS.name)


def card_of(house: Teller, base: Teller, base_title: str) -> Sheet:
    preface = {text: shows for text, shows in house.preface.items() if text not in base.preface}
    changed = {key: found for key, item in house.items.items() if (found := _difference(item, house, base))}
    changed = _without_repeated_numbers(changed, base, {name for shows in preface.values() for name in shows})
    reminders = _reminders(changed, house, base)
    items = [
        changed.get(key) or replace(item, change=Change.REMINDER)
        for key, item in house.items.items()
        if key in changed or key in reminders
    ]
    # Where a file has opening words, one note below them does for all of its gaps.
    opened = {passage.span.file for passage in house.program.passages if passage.section == PREFACE} if preface else ()
    items = [replace(item, is_shown=not _is_only_a_gap(item, opened)) for item in items]
    items += [*_tile_changes(house, base), *_removals(house, base)]
    return Sheet(house.program.title, base_title, tuple(preface), tuple(items), house.tables[0])


def _difference(item: Item, house: Teller, base: Teller) -> Item | None:
    earlier = base.items.get(item.key)
    if item.key == LEGEND:
        words = [word for word in house.box.words if word not in base.box.words]
        return replace(legend(words, house.index, house.vocabulary), change=Change.NEW) if words else None
    if item.key == ORDER:
        is_reordered = _is_reordered(list(house.program.features), list(base.program.features))
        return replace(item, change=Change.CHANGED) if is_reordered else None
    if earlier is None:
        return replace(item, change=Change.CHANGED if item.key in base.index.passages else Change.NEW)
    if is_parameter(item) and item.amount == earlier.amount:
        return None
    is_rule = item.key.startswith(f"{schema.RULES.name} ")
    if _content(item) == _content(earlier) and (item.heading == earlier.heading or not is_rule):
        return None
    conditions = [text for text in item.conditions if text not in earlier.conditions]
    conditions += [
        say(Phrase.NO_LONGER_NEEDED, condition=text) for text in earlier.conditions if text not in item.conditions
    ]
    return _against(replace(item, conditions=tuple(conditions), change=Change.CHANGED), earlier)


def _is_only_a_gap(item: Item, files: Collection[str]) -> bool:
    return item.text == say(Phrase.NOT_IN_WORDS) and not item.conditions and all(gap.file in files for gap in item.gaps)


def _is_reordered(now: list[str], before: list[str]) -> bool:
    return [name for name in now if name in before] != [name for name in before if name in now]


def _content(item: Item) -> tuple[object, ...]:
    is_action = item.key.startswith(f"{schema.ACTIONS.name} ")
    return item.text, item.conditions, item.table, item.pictures, item.code, is_action and item.chapter


def _differ_only_in_numbers(item: Item, earlier: Item) -> bool:
    """In other languages, the words after a number change with it."""
    numbers = _NUMBER if current_language() == ENGLISH else _NUMBER_AND_WHAT_IT_COUNTS
    return numbers.sub("", item.text) == numbers.sub("", earlier.text)


def _against(item: Item, earlier: Item) -> Item:
    """With what differs stressed, and what it was before."""
    if item.table and earlier.table and item.table.rows[0][:2] == earlier.table.rows[0][:2]:
        width = len(item.table.rows[0])
        before = (say(Phrase.BEFORE), *earlier.table.rows[1][1:], *[""] * width)[:width]
        return replace(item, table=Table((*item.table.rows, before)))
    if item.table or item.amount == earlier.amount:
        if not _differ_only_in_numbers(item, earlier):
            return item
        pairs = zip(_NUMBER.finditer(item.text), _NUMBER.findall(earlier.text), strict=False)
        return replace(item, stressed=tuple(now.span() for now, then in pairs if now[0] != then))
    # A parameter's value ends its text, and any other amount begins it.
    start = item.text.rfind(item.amount) if is_parameter(item) else 0
    end = start + len(item.amount)
    is_short = max(len(item.amount), len(earlier.amount)) <= _LONGEST_AMOUNT and "," not in item.amount + earlier.amount
    if is_short and start >= 0 and item.text[end : end + 1] == ".":
        both = say(Phrase.NOW_NOT_BEFORE, now=item.text[start:end], before=earlier.amount)
        return replace(item, text=item.text[:start] + both + item.text[end:], stressed=((start, end),))
    text = paragraph(item.text, say(Phrase.IT_WAS, before=earlier.amount))
    return replace(item, text=text, stressed=((start, end),) if start >= 0 else ())


def _without_repeated_numbers(changed: dict[str, Item], base: Teller, in_preface: set[str]) -> dict[str, Item]:
    """A parameter is left out where the house rule's own words give it, or an amount that says what it was."""

    def is_only_revalued(item: Item) -> bool:
        earlier = base.items.get(item.key)
        return earlier is not None and not item.amount and _differ_only_in_numbers(item, earlier)

    others = [item for item in changed.values() if not is_parameter(item)]
    given = in_preface.union(*(item.shows for item in others if not is_only_revalued(item)))
    return {key: item for key, item in changed.items() if not is_repeated(item, given)}


def _reminders(changed: dict[str, Item], house: Teller, base: Teller) -> set[str]:
    """The keys of what the changes refer to. A new step, or a new order, brings the whole turn."""
    keys = {key for item in changed.values() for key in item.needs}
    now, before = ([key for key in teller.items if key.startswith(f"{schema.TURN.name} ")] for teller in (house, base))
    return keys | set(now) if set(now) - set(before) or _is_reordered(now, before) else keys


def _tile_changes(house: Teller, base: Teller) -> Iterator[Item]:
    for key, heading, box in (
        (TILES_ADDED, Phrase.TILES_ADDED, house.box.without(base.box)),
        (TILES_TAKEN_OUT, Phrase.TILES_TAKEN_OUT, base.box.without(house.box)),
    ):
        pictures = tile_pictures(box, house.vocabulary)
        if len(pictures) > _MOST_FACES:
            yield Item(Phrase.NEEDS, key, say(heading), say(Phrase.TOO_MANY_TO_SHOW, n=box.tile_count))
        elif pictures:
            yield Item(Phrase.NEEDS, key, say(heading), say(Phrase.IN_ALL, n=box.tile_count), pictures=pictures)


def _removals(house: Teller, base: Teller) -> Iterator[Item]:
    """What goes without saying, once a kind of piece or feature is gone, is left out."""
    hidden = {key for key, passage in house.index.passages.items() if passage.is_hidden}
    gone = [
        (base.index.passages[key], item)
        for key, item in base.items.items()
        if key in base.index.passages and key not in house.items and key not in hidden
    ]
    things = [passage for passage, _ in gone if passage.section in (schema.PIECES.name, schema.FEATURES.name)]
    names = {fold(thing.name) for thing in things}
    for thing in things:
        is_printed = thing.name in house.program.tileset.terrains
        phrase = Phrase.CANNOT_BE_CLAIMED if is_printed else Phrase.THERE_ARE_NONE
        text = capitalised(say(phrase, things=base.vocabulary.thing(thing.name)))
        earlier = base.items[thing.key]
        yield Item(earlier.chapter, thing.key, earlier.heading, text, change=Change.CHANGED)
    for passage, item in gone:
        is_about_them = names & {*passage.uses, *map(fold, occasion_of(passage, base.program).subjects)}
        if passage.section in _QUOTED_WHEN_GONE and not is_about_them:
            is_headed = item.heading and passage.section != schema.TURN.name
            words = say(Phrase.LABELLED, label=item.heading, value=item.text) if is_headed else item.text
            yield Item(item.chapter, item.key, say(Phrase.NO_LONGER), say(Phrase.QUOTED, words=words))
