"""The types of the rule language, and which can stand in for which."""

from dataclasses import dataclass, replace

from tilewright.reading.words import plural


@dataclass(frozen=True)
class Type:
    """A list or a pile has an `item`. An `optional` value may be `none`."""

    name: str
    item: "Type | None" = None
    optional: bool = False

    @property
    def present(self) -> "Type":
        return replace(self, optional=False) if self.optional else self

    @property
    def is_list(self) -> bool:
        return self.name == "list"

    @property
    def is_unknown(self) -> bool:
        return self == UNKNOWN or (self.item is not None and self.item.is_unknown)

    def __str__(self) -> str:
        return "true or false" if self.name == "truth" else f"a {self._noun(1)}"

    def _noun(self, number: int) -> str:
        noun = {"kind": "kind of piece", "truth": "condition", "T": "thing"}.get(self.name, self.name)
        head, _, tail = noun.partition(" ")
        noun = f"{head if number == 1 else plural(head)} {tail}".strip()
        return f"{noun} of {self.item._noun(2)}" if self.item and self.item not in (NOTHING, UNKNOWN, GENERIC) else noun


NUMBER = Type("number")
TRUTH = Type("truth")
TEXT = Type("text")
PLAYER = Type("player")
PIECE = Type("piece")
KIND = Type("kind")
SQUARE = Type("square")
POINT = Type("point")
SIDE = Type("side")
ROTATION = Type("rotation")
FEATURE = Type("feature")
SEGMENT = Type("segment")
TILE = Type("tile")
SYMBOL = Type("symbol")
TERRAIN = Type("terrain")
PLACE = Type("place")

UNKNOWN = Type("value")  # of something faulty, or of a definition's parameter before it is used; fits everywhere
NOTHING = Type("nothing")  # the item of the empty list
GENERIC = Type("T")

# What a move can name, a counter can keep and `none` can stand for.
SIMPLE = {
    type.name: type
    for type in (
        NUMBER,
        TRUTH,
        PLAYER,
        SQUARE,
        POINT,
        SIDE,
        ROTATION,
        FEATURE,
        SEGMENT,
        TILE,
        SYMBOL,
        TERRAIN,
        KIND,
        PIECE,
    )
}
THINGS = (TILE, SYMBOL, PIECE, KIND)
_PLACES = ("place", "pile", "player", "feature", "square", "point")


def list_of(item: Type) -> Type:
    return Type("list", item)


def pile_of(item: Type) -> Type:
    return Type("pile", item)


def is_place(type: Type) -> bool:
    return type.name in _PLACES


def is_same(source: Type, target: Type) -> bool:
    """Whether a value of `source` is one of `target` as it stands."""
    if source.name in (UNKNOWN.name, NOTHING.name) or target == UNKNOWN:
        return True
    if source.item and target.item:
        return source.name == target.name and is_same(source.item, target.item)
    return source.name == target.name or (source.name, target.name) == (ROTATION.name, NUMBER.name)


def converts(source: Type, target: Type) -> bool:
    """Whether a value of `source` can be made one of `target`. A place stands for the list of what is in it."""
    if is_same(source, target) or (source.name, target.name) == (NUMBER.name, ROTATION.name):
        return True
    if target.name == PLACE.name:
        return is_place(source)
    if not target.is_list or target.item is None:
        return False
    if source.name == "pile":
        return target.item in (source.item, UNKNOWN)
    if source.name == TILE.name:
        return target.item in (SYMBOL, UNKNOWN)
    if source.name == SEGMENT.name:
        return target.item in (SYMBOL, PIECE, KIND, UNKNOWN)
    return is_place(source) and target.item in (*THINGS, UNKNOWN)


def join(one: Type, other: Type) -> Type | None:
    """The type that covers both."""
    if UNKNOWN in (one, other):
        return UNKNOWN
    optional = one.optional or other.optional
    if one.is_list and other.is_list and one.item and other.item:
        item = join(one.item, other.item)
        return list_of(item) if item and is_same(one.item, item) and is_same(other.item, item) else None
    for source, target in ((one, other), (other, one)):
        if is_same(source, target):
            return replace(target, optional=optional)
        if source.name == "pile" and source.item and target.is_list:
            return join(list_of(source.item), target)
    return None
