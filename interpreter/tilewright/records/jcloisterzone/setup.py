"""A saved game's set-up as our rules: which rulebooks to stack, their parameters, and the tiles in the bag."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from string import Template

from tilewright.language.loader import load_program, open_rules
from tilewright.language.program import Program
from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import Library
from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import Report, TilewrightError, moved, printable
from tilewright.reading.words import listed
from tilewright.records.jcloisterzone.located_json import Json
from tilewright.records.jcloisterzone.names import Table, names

_MOST_OF_AN_ELEMENT = 100


@dataclass(frozen=True)
class Rules:
    """`tile_ids` turns the save's ids into ours."""

    program: Program
    tile_ids: dict[str, str]

    def tile(self, id: Json) -> str:
        if id.text() not in self.tile_ids:
            id.refuse(f"the tile `{id.value}` is in none of this game's sets", code=Code.UNKNOWN_TILE)
        return self.tile_ids[id.value]


class GameSetup:
    """Raises TilewrightError, with every expansion of the save that we lack."""

    def __init__(self, setup: Json, players: int, report: Report) -> None:
        self.setup = setup
        self.players = players
        self.report = report
        self.stack = [names()["base"]]
        self.settings: dict[str, str] = {}
        self.tile_ids: dict[str, str] = {}
        self.pack: Counter[str] = Counter()
        self.sets = self._in_play("sets", "the tile set")
        self.elements = self._in_play("elements", "the piece or rule")
        report.stop_on_errors()
        self._set_elements()
        self._set_rules()
        self._fill_pack()

    def _in_play(self, key: str, noun: str) -> dict[str, int]:
        """How many there are of each set or element, in the order of names.yaml. Their rulebooks join the stack."""
        known: Table = names()[key]
        counts = {}
        for name, value in self.setup.need(key).fields().items():
            if value.value in (0, "off"):
                continue
            if name in known:
                counts[name] = 1 if value.value is True else value.number(0, _MOST_OF_AN_ELEMENT)
            else:
                fault = f"this game has {noun} `{printable(name)}`, which Tilewright does not have"
                self.report.add(Code.UNKNOWN_EXPANSION, value.span, fault)
        rulebooks = [_entry(known, name).get("rules", names()["base"]) for name in known if name in counts]
        self.stack = list(dict.fromkeys([*self.stack, *rulebooks]))
        return {name: counts[name] for name in known if name in counts}

    def _set_elements(self) -> None:
        for rulebook in self.stack:
            self.settings |= names()["rulebooks"].get(rulebook, {}).get("set", {})
        for name, element in names()["elements"].items():
            count = self.elements.get(name, 0)
            if element.get("rules", names()["base"]) in self.stack and count != int(element.get("usual", 1)):
                words = {"count": count, "on": "true" if count else "false"}
                self.settings |= {key: Template(value).substitute(words) for key, value in element["set"].items()}

    def _set_rules(self) -> None:
        given = rules.fields() if (rules := self.setup.get("rules")) else {}
        for name, rule in names()["rules"].items():
            if rule.get("rules", names()["base"]) not in self.stack:
                continue
            value = str(given[name].value).lower() if name in given else next(iter(rule["values"]))
            if value not in rule["values"]:
                known = listed(f"`{each}`" for each in rule["values"])
                fault = f"Tilewright does not have the rule `{name}` as `{value}`"
                given[name].refuse(fault, f"it has {known}", Code.UNKNOWN_EXPANSION)
            self.settings |= rule["values"][value]
        for name in sorted(given.keys() - names()["rules"].keys() - set(names()["rules of other expansions"])):
            fault = f"Tilewright does not know the rule `{printable(name)}`, and plays without it"
            self.report.add(Code.NOT_IMPORTED, given[name].span, fault)

    def _fill_pack(self) -> None:
        start = names()["start"]
        for name, copies in self.sets.items():
            tile_set = _entry(names()["sets"], name)
            start = tile_set.get("start", start)
            for id, line in tile_set["tiles"].items():
                count, _, ours = line.split()
                self.tile_ids[id] = ours
                self.pack[ours] += int(count) * copies
            for id, (plain, reprint) in tile_set.get("reprints", {}).items():
                self.tile_ids[id] = reprint if names()["reprints need"] in self.elements else plain
                self.pack[plain] -= copies
                self.pack[self.tile_ids[id]] += copies
        for id in self.pack.keys() & set(names()["only once"]):
            self.pack[id] = 1
        self._check_start(start)
        self.pack -= Counter([self.tile_ids[start]] if start in self.tile_ids else [])
        if self.pack.total() > limits.DECK_TILES:
            fault = f"these sets have more than the limit of {limits.DECK_TILES:,} tiles"
            self.setup.need("sets").refuse(fault, code=Code.LIMIT)

    def _check_start(self, id: str) -> None:
        start = self.setup.get("start")
        if start is None:
            return
        plain = {"tile": id, "x": 0, "y": 0, "rotation": 0}
        if [{key: tile.need(key).value for key in plain} for tile in start.items()] != [plain]:
            fault = f"Tilewright starts a game of these sets only with `{id}`, unturned, at 0,0"
            start.refuse(fault, code=Code.UNKNOWN_EXPANSION)

    def alternatives(self) -> Iterator[dict[str, str]]:
        """Settings for the other ways in which some versions play these rules. A save does not say which it took."""
        entries = [names()["rulebooks"].get(rulebook, {}) for rulebook in self.stack]
        changes = {key: value for entry in entries for key, value in entry.get("or", {}).items()}
        for count in range(1, len(changes) + 1):
            yield from map(dict, combinations(changes.items(), count))

    def rules(self, further_settings: dict[str, str]) -> Rules:
        """The adapter joins the stack only where the built-in rules cannot play this game as they are."""
        adapter = names()["adapter"]
        settings = self.settings | further_settings
        own = {key: value for key, value in settings.items() if key not in adapter["parameters"]}
        stack = self.stack[1:] or self.stack
        program = self._load(stack, own)
        settings |= _pack_settings(Counter(program.tileset.deck), self.pack)
        if settings != own or self.players not in program.players:
            program = self._load([*stack, adapter["rules"]], settings)
        return Rules(program, self.tile_ids)

    def _load(self, stack: list[str], settings: dict[str, str]) -> Program:
        library = Library(Report())
        texts = [(loose_text(key, key), loose_text(key, value)) for key, value in settings.items()]
        try:
            return load_program(open_rules([loose_text(name, name) for name in stack], Path(), library), texts, library)
        except TilewrightError as error:
            faults = [found for found in error.problems if found.severity == "error"]
            raise TilewrightError(moved(found, self.setup.span, found.message) for found in faults) from None


def _entry(table: Table, name: str) -> Table:
    entry: Table = table[name]
    return {**table[entry["like"]], **entry} if "like" in entry else entry


def _pack_settings(ours: Counter[str], theirs: Counter[str]) -> dict[str, str]:
    """A tile of which we have too many is left out altogether, and added as often as they have it."""
    left_out = sorted(ours - theirs)
    kept = Counter({id: count for id, count in ours.items() if id not in left_out})
    lists = {"left_out": left_out, "added": sorted((theirs - kept).elements())}
    return {key: _tile_list(ids) for key, ids in lists.items() if ids}


def _tile_list(ids: list[str]) -> str:
    return "[" + ", ".join(f'tile("{id}")' for id in ids) + "]"
