"""Which of a file's tiles are taken, and how many copies of each."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span
from tilewright.reading.words import did_you_mean, listed, whole_number
from tilewright.tileset.jcloisterzone.import_attributes import CAPS, SUPPLY, is_true
from tilewright.tileset.jcloisterzone.import_xml import Element


class Selection:
    """What the chosen sets add up to.

    `counts` has 0 for a tile that is kept outside the deck. `undefined` are the `<ref>`s to tiles of other files.
    """

    def __init__(self, root: Element, tiles: Mapping[str, Element], wanted: Sequence[str], report: Report) -> None:
        self.root = root
        self.tiles = tiles
        self.report = report
        self.sets = self._chosen_sets(wanted)
        self.removals = {_tile_of(each): each for each in self._in_sets("remove")}
        self.undefined: list[Element] = []
        self.counts: Counter[str] = Counter()
        self._check_sets()
        self._count_refs()
        self._count_loose_tiles()
        self._cap()

    def _warn(self, element: Element, fault: str, mend: str = "") -> None:
        self.report.add(Code.NOT_IMPORTED, element.span, fault, mend)

    def _in_sets(self, tag: str) -> list[Element]:
        return [element for each in self.sets for element in each.find(tag)]

    def _chosen_sets(self, wanted: Sequence[str]) -> list[Element]:
        sets = {each.attributes.get("id", ""): each for each in self.root.find("tile-set")}
        for id in wanted:
            if id not in sets:
                fault = f"the file has no set `{id}`"
                self.report.stop(Code.UNKNOWN_NAME, Span("--tile-set"), fault, did_you_mean(id, sets))
        if wanted:
            return [sets[id] for id in dict.fromkeys(wanted)]
        chosen = sorted(sets.values(), key=_is_supply)[:1]
        taken = {_tile_of(ref) for each in chosen for ref in each.find("ref")}
        for id, other in sets.items():
            if other not in chosen:
                own = [f"`{tile}`" for tile in map(_tile_of, other.find("ref")) if tile not in taken]
                which = f", and with it {listed(own, most=100)}" if own else ""
                self._warn(other, f"the set `{id}` is left out{which}", f"ask for it with --tile-set {id}")
        return chosen

    def _check_sets(self) -> None:
        for each in self.sets:
            self._check_attributes(each, f"the set `{each.attributes.get('id', '')}`", ("id", SUPPLY))
            for child in each.children:
                if child.tag == "ref":
                    self._check_attributes(child, f"tile `{_tile_of(child)}`", ("tile", "count", SUPPLY))
                elif child.tag == "remove":
                    self._check_attributes(child, f"the removal of `{_tile_of(child)}`", ("tile",))
                else:
                    self._warn(child, f"`<{child.tag}>` in a set cannot be carried over")

    def _check_attributes(self, element: Element, what: str, known: Sequence[str]) -> None:
        if others := [key for key in element.attributes if key not in known]:
            self._warn(element, f"{what}: {_words(others)} cannot be carried over", f"what is read is {_words(known)}")

    def _count_refs(self) -> None:
        for each in self.sets:
            for ref in each.find("ref"):
                id = _tile_of(ref)
                if id in self.tiles:
                    self._add(id, ref, in_supply=_is_supply(each))
                elif id not in self.removals:
                    self.undefined.append(ref)

    def _count_loose_tiles(self) -> None:
        in_a_set = set(map(_tile_of, self.root.find("ref")))
        for id, tile in self.tiles.items():
            if id in in_a_set or id in self.removals:
                continue
            if "count" in tile.attributes or not self.sets:
                self._add(id, tile)
            else:
                self._warn(tile, f"tile `{id}` is left out: it is in no set, and has no `count`")

    def _add(self, id: str, element: Element, *, in_supply: bool = False) -> None:
        """A `<remove>` holds for every set, whichever comes first."""
        number = self.count_of(element, id)
        if id in self.removals or not number:
            return
        if in_supply or _is_supply(element) or _is_supply(self.tiles[id]):
            fault = f"tile `{id}` is kept out of the deck: it belongs to a `{SUPPLY}`, and is not drawn"
            self._warn(element, fault, "a rulebook can put copies of it in a bag of their own")
            number = 0
        self.counts[id] += number

    def _cap(self) -> None:
        for id in self.counts:
            tile = self.tiles[id]
            for key in CAPS:
                if key in tile.attributes and (most := self._number(tile, id, key, "it is ignored")) is not None:
                    self.counts[id] = min(self.counts[id], most)

    def count_of(self, element: Element, id: str) -> int:
        number = self._number(element, id, "count", "1 is taken") if "count" in element.attributes else None
        return 1 if number is None else number

    def _number(self, element: Element, id: str, key: str, instead: str) -> int | None:
        written = element.attributes[key]
        number = whole_number(written)
        if number is None or number < 0:
            self.report.add(Code.SOURCE_MISTAKE, element.span, f"tile `{id}`: `{written}` is no count", instead)
            return None
        return number


def _tile_of(element: Element) -> str:
    return element.attributes.get("tile", "")


def _is_supply(element: Element) -> bool:
    return is_true(element.attributes.get(SUPPLY, "false"))


def _words(names: Iterable[str]) -> str:
    return listed([f"`{name}`" for name in names])
