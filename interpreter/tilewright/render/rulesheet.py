"""A program told as rules for players, and the card of what one program changes in another."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from tilewright.engine.machine import Machine
from tilewright.engine.match import laid_out
from tilewright.engine.notation import usage
from tilewright.engine.state import SHARED, State
from tilewright.engine.wording import in_words
from tilewright.language import schema, tree
from tilewright.language.passages import PREFACE
from tilewright.language.program import Passage, Program
from tilewright.reading.words import NAME_PATTERN, counted, fold, listed

NEEDS, SETUP, TURN, ACTIONS, EVENTS, SCORING, END, NUMBERS = CHAPTERS = (
    "What you need",
    "Setting up",
    "A turn",
    "Actions",
    "Along the way",
    "Scoring",
    "The end",
    "Numbers",
)
_GAME_CHAPTERS = {"players": NEEDS, "first": SETUP, "next": TURN, "over": END, "winners": END}
_GAME_HEADINGS = {"first": "Who starts", "next": "Who is next", "over": "When it ends", "winners": "Who wins"}
_UNCHANGED_GAME = {"first": "The player in the first seat.", "next": "The player in the next seat."}
_MOMENT_CHAPTERS = {"game starts": SETUP, "game ends": END}
_HELPERS = (schema.DEFINE.name, schema.PROCEDURES.name)
_SEEN_BY = {"everyone": "face up", "owner": "hidden from the others", "nobody": "face down"}
_NAME_OR_TEXT = re.compile(rf'\s+for "[^"]*"$|"[^"]*"|#.*|{NAME_PATTERN}', re.MULTILINE)


@dataclass(frozen=True)
class Item:
    """`code` stands in for a missing sentence. On a card, `change` is "new" or "changed"."""

    chapter: str
    key: str
    heading: str
    text: str = ""
    code: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    change: str = ""


@dataclass(frozen=True)
class Sheet:
    title: str
    base: str | None
    preface: tuple[str, ...]
    items: tuple[Item, ...]

    @property
    def chapters(self) -> list[tuple[str, list[Item]]]:
        found = [(chapter, [item for item in self.items if item.chapter == chapter]) for chapter in CHAPTERS]
        return [(chapter, items) for chapter, items in found if items]


def action_sentences(state: State, machine: Machine) -> dict[str, str]:
    passages = (passage for passage in machine.program.passages if passage.section == schema.ACTIONS.name)
    return {p.name: _one_line(machine.formulas.function(p.says)(state)) for p in passages if p.says}


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _heading(name: str) -> str:
    words = re.sub("[-_]", " ", name)
    return words[:1].upper() + words[1:]


class Teller:
    """`tables` are the game laid out for each number of players that is to be told."""

    def __init__(self, machine: Machine, tables: Sequence[State]) -> None:
        self.machine, self.program, self.tables = machine, machine.program, tables

    def sheet(self) -> Sheet:
        passages = self.program.passages
        preface = tuple(self.value(passage.says) for passage in passages if passage.section == PREFACE)
        order: tuple[Item, ...] = (
            Item(TURN, "steps", "The steps", listed(self.names(schema.TURN), "and then", 50) + "."),
        )
        if len(self.program.features) > 1:
            order += (Item(SCORING, "order", "Order of scoring", listed(self.program.features, "and then", 50) + "."),)
        items = [item for passage in _worth_telling(passages) if (item := self.item(passage))]
        # What the game's settings say closes the turn and the game, so those go last.
        items.sort(key=lambda item: item.key in (f"{schema.GAME} {name}" for name in ("first", "next", "winners")))
        return Sheet(self.program.origin.title, None, preface, (self.tiles(), *order, *items))

    def names(self, section: schema.Section) -> list[str]:
        return [passage.name for passage in self.program.passages if passage.section == section.name]

    def by_players(self, tell: Callable[[State], str]) -> str:
        told = {state.setup.players: tell(state) for state in self.tables}
        if len(set(told.values())) == 1:
            return next(iter(told.values()))
        return "; ".join(f"{text} with {counted(players, 'player')}" for players, text in told.items())

    def value(self, function: tree.Function | None) -> str:
        """Each formula in a sentence varies by itself, so that the words round it are said once."""
        if function is None:
            return ""
        if not isinstance(function.body, tree.Template):
            run, type = self.machine.formulas.function(function), function.body.type
            return self.by_players(lambda state: in_words(state, run(state), type))
        parts = (replace(function.body, parts=(part,)) for part in function.body.parts)
        runs = [self.machine.formulas.function(replace(function, body=part)) for part in parts]
        told = [(self.by_players(run), run(self.tables[0])) for run in runs]
        return _one_line("".join(text if text == first else f"({text})" for text, first in told))

    def code(self, passage: Passage) -> tuple[str, ...]:
        """As written, with the parameters' values in it, and without its comments and explanations."""
        parameters = {fold(name): f for name, f in self.program.parameters.items() if name not in passage.parameters}

        def replacement(match: re.Match[str]) -> str:
            function = parameters.get(fold(match[0]))
            if function is None:
                return "" if match[0].startswith("#") or match[0].lstrip().startswith('for "') else match[0]
            value = self.value(function)
            return match[0] if ";" in value else f"[{value}]" if function.body.type.is_list else value

        labels = {"value": "", "do": "", "if": "only if ", "complete": "complete when ", "order": "lowest first: "}
        return tuple(
            labels.get(key, f"{key} ") + _NAME_OR_TEXT.sub(replacement, text).rstrip() for key, text in passage.written
        )

    def tiles(self) -> Item:
        tileset = self.program.tileset
        start = "a start tile" if len(tileset.start) == 1 else f"a start piece of {len(tileset.start)} squares"
        return Item(NEEDS, "tiles", "Tile set", f"{counted(len(tileset.deck), 'tile')}, and {start}.")

    def item(self, passage: Passage) -> Item | None:
        says, code = self.value(passage.says), self.code(passage)
        item = Item(SCORING, f"{passage.section} {passage.name}", _heading(passage.name), says, code)
        words = dict(passage.words)
        match passage.section:
            case schema.GAME if passage.name == "players":
                return replace(item, chapter=NEEDS, text=f"{words['value']}. {says}".strip())
            case schema.GAME if passage.name in _GAME_CHAPTERS:
                text = says or ("" if code else _UNCHANGED_GAME.get(passage.name, ""))
                return replace(
                    item, chapter=_GAME_CHAPTERS[passage.name], heading=_GAME_HEADINGS[passage.name], text=text
                )
            case "parameters":
                value = self.value(self.program.parameters[passage.name])
                return replace(item, chapter=NUMBERS, heading=passage.name, text=f"{value}. {says}".strip())
            case "pieces" | "bags" | "hands" | "rows" | "counters":
                return replace(item, chapter=NEEDS, text=f"{self.supply(passage)}. {says}".strip())
            case "turn":
                return replace(item, chapter=TURN)
            case "actions":
                return self.action(passage, item)
            case "rules":
                when = words["when"].lower()
                chapter = SCORING if when.endswith("completed") else _MOMENT_CHAPTERS.get(when, EVENTS)
                return replace(
                    item, chapter=chapter, heading=item.heading if chapter in (SETUP, END) else _heading(when)
                )
            case "features":
                return item if says or code else None
            case "define" | "procedures":
                header = f"({', '.join(passage.parameters)})" if passage.parameters and code else ""
                chapter = self.chapter_of_user(passage)
                return replace(item, chapter=chapter, heading=item.heading + header)
        return None

    def chapter_of_user(self, helper: Passage) -> str:
        """A definition or procedure goes with scoring if a scoring rule uses it, and else with the turn."""
        names, waiting = set(), [helper]
        while waiting:
            passage = waiting.pop()
            if dict(passage.words).get("when", "").lower().endswith(("completed", "game ends")):
                return SCORING
            if passage.section in _HELPERS and passage.name not in names:
                names.add(passage.name)
                waiting += [user for user in self.program.passages if fold(passage.name) in user.mentions]
        return TURN

    def supply(self, passage: Passage) -> str:
        program, name = self.program, passage.name
        if passage.section == schema.PIECES.name:
            return self.by_players(lambda state: _pieces(state, name))
        if passage.section == schema.BAGS.name:
            return "A bag of " + self.by_players(lambda state: _bag(state, name))
        if passage.section == schema.COUNTERS.name:
            each = f" for each {listed(passage.parameters)}" if passage.parameters else ""
            return f"Keep a note of this{each}. It starts as {self.value(program.counters[name].start)}"
        pile, holds = program.piles[name], dict(passage.words)["holds"]
        return f"{'Each player has a hand' if pile.per_player else 'A row'} of {holds}, {_SEEN_BY[pile.seen_by]}"

    def action(self, passage: Passage, item: Item) -> Item:
        details = [detail for detail in self.program.passages if detail.within == passage.name]
        conditions = tuple(
            " ".join([detail.name, *(f"({text})" for text in self.code(detail))])
            for detail in details
            if detail.section == schema.REQUIRE.name or detail.written
        )
        menu = dict(passage.words).get("menu")
        heading = usage(self.program.actions[passage.name]) + (f" (one way to {menu})" if menu else "")
        return replace(item, chapter=ACTIONS, heading=heading, conditions=conditions)


def teller_of(program: Program, players: int | None = None) -> Teller:
    """For that many players, or for all."""
    machine = Machine(program)
    counts = [count for count in program.players if count == players] or program.players
    return Teller(machine, [laid_out(machine, count) for count in counts])


def _worth_telling(passages: Sequence[Passage]) -> list[Passage]:
    """A definition or procedure with no sentence is told only if it was changed, or if formulas on show use it."""
    unsaid = {fold(p.name): p for p in passages if p.section in _HELPERS and not p.says and not p.is_changed}
    waiting = [passage for passage in passages if unsaid.get(fold(passage.name)) is not passage]
    while waiting:
        names = {fold(name) for _, text in waiting.pop().written for name in _NAME_OR_TEXT.findall(text)}
        waiting += [unsaid.pop(name) for name in names if name in unsaid]
    return [passage for passage in passages if unsaid.get(fold(passage.name)) is not passage]


def _pieces(state: State, kind: str) -> str:
    owners = Counter(piece.owner for there in state.held["piece"].values() for piece in there if piece.kind == kind)
    each = [owners[player] for player in range(state.setup.players)]
    usual = each[-1]
    parts = [f"{number} for player {seat}" for seat, number in enumerate(each, 1) if number != usual]
    parts += [f"{usual} for each {'other ' if parts else ''}player"] if usual else []
    parts += [f"{owners[SHARED]}, belonging to nobody"] if owners[SHARED] else []
    return listed(parts) or "None"


def _bag(state: State, bag: str) -> str:
    contents = state.setup.bag_contents[bag]
    if state.setup.program.bags[bag].item.name == "tile" or not contents:
        return counted(len(contents), state.setup.program.bags[bag].item.name.replace("symbol", "token"))
    kinds = listed(counted(number, symbol) for symbol, number in Counter(contents).items())
    return f"{counted(len(contents), 'token')}: {kinds}"


def card(house: Teller, base: Teller) -> Sheet:
    """What differs, in the order of the full rules."""
    new, old = house.sheet(), base.sheet()
    before, after = ({item.key: item for item in sheet.items} for sheet in (old, new))
    items = list(_tile_changes(house.program, base.program))
    # A definition of the base that only now comes into view is no change.
    untold = {f"{p.section} {p.name}" for p in base.program.passages} - {item.key for item in old.items}
    changed = {f"{p.section} {p.name}" for p in house.program.passages if p.is_changed}
    items += [
        _changed(item, before.get(key), item.key in untold)
        for key, item in after.items()
        if not (key in before and replace(before[key], chapter=item.chapter) == item)
        and item.key not in untold - changed
    ]
    # Nor is one that only goes out of view.
    kept = {*after, *(f"{p.section} {p.name}" for p in house.program.passages if p.section in _HELPERS)}
    for chapter in CHAPTERS:
        if gone := [
            key.partition(" ")[2] or key for key in before if key not in kept and before[key].chapter == chapter
        ]:
            items.append(Item(chapter, "removed", "Removed", listed(gone, most=100) + "."))
    preface = tuple(text for text in new.preface if text not in old.preface)
    return Sheet(new.title, old.title, preface, tuple(items))


def _changed(item: Item, earlier: Item | None, was_untold: bool) -> Item:
    if earlier is None:
        return replace(item, change="changed" if was_untold else "new")
    conditions = [text for text in item.conditions if text not in earlier.conditions]
    names = [text.partition(" (changed to")[0] for text in item.conditions]
    conditions += [f"no longer needed: {text}" for text in earlier.conditions if text not in (*item.conditions, *names)]
    was = f" It was {earlier.text.partition('. ')[0].rstrip('.')}." if item.chapter == NUMBERS else ""
    return replace(item, text=item.text + was, conditions=tuple(conditions), change="changed")


def _tile_changes(house: Program, base: Program) -> Iterator[Item]:
    new, old = house.tileset.every_tile, base.tileset.every_tile
    changes: dict[str, list[str]] = {"Tiles added": [], "Tiles taken out": [], "Tiles with a new face": []}
    for id in dict.fromkeys([*new, *old]):
        more = (new[id].count if id in new else 0) - (old[id].count if id in old else 0)
        if more:
            changes["Tiles added" if more > 0 else "Tiles taken out"].append(
                id if abs(more) == 1 else f"{abs(more)} × {id}"
            )
        if id in new and id in old and new[id].face.look != old[id].face.look:
            changes["Tiles with a new face"].append(id)
    yield from (Item(NEEDS, heading, heading, listed(ids, most=40) + ".") for heading, ids in changes.items() if ids)
