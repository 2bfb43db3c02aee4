"""A colour, style and icon for every name: the tile set's own, or else a default that tells it from the others."""

import math
from collections.abc import Iterable

from tilewright.reading.words import fold, singulars
from tilewright.tileset.art import BUILT, WATER, WILD, Icon, builtin_icon, builtin_shapes
from tilewright.tileset.model import AREA, GROUND, PATH, SITE, TileSet

# Okabe and Ito's colours, which stay apart for colour-blind eyes.
SEAT_COLOURS = ("#d55e00", "#0072b2", "#f0e442", "#222222", "#cc79a7", "#009e73", "#56b4e9", "#ffffff")
_MAIN_RADIUS, _LESSER_RADIUS = 14.0, 10.0
_BADGE_COLOURS = ("#9c3d54", "#31639c", "#7a5195", "#2e7d6b", "#a85a1c", "#555555")
_FAR_ENOUGH = 70.0
USUAL_SHAPE = "figure"
_SPARE_SHAPES = (USUAL_SHAPE, "pawn", "cube", "triangle", "disc", "diamond", "star", "cross")
_WATERS = ("#6db4e0", "#5fa39a", "#4b7fc4")
_COLOURS = {
    GROUND: ("#b5d47f", "#e6d59a", "#c9c2b2"),
    AREA: ("#5c9c48", "#c98f5a", "#9a7fb8", "#8a8f98", "#c9675a", "#3f7060"),
    PATH: ("#b5733c", "#e9e4d6", "#70707a", "#c75b8a"),
    SITE: ("#c98f5a", "#5c9c48", "#9a7fb8"),
}


class Looks:
    def __init__(self, tileset: TileSet) -> None:
        self.tileset, self.art = tileset, tileset.art
        self.styles: dict[str, str] = {}
        self.colours: dict[str, str] = {}
        for terrain, role in tileset.terrains.items():
            style = self.styles[terrain] = self.art.styles.get(fold(terrain)) or self._spare_style(role)
            is_badge = role == SITE and fold(terrain) not in self.art.styles
            palette = _BADGE_COLOURS if is_badge else _WATERS if style == WATER else _COLOURS[role]
            self.colours[terrain] = self.art.colours.get(fold(terrain)) or max(palette, key=self._novelty)
        # Symbols that come in several kinds must be told apart, so they get the most room.
        main = {symbol for group in tileset.groups.values() if len(group) > 1 for symbol in group} or tileset.symbols
        self.radii = {name: _MAIN_RADIUS if name in main else _LESSER_RADIUS for name in tileset.symbols}
        self._badges: dict[str, tuple[int, str]] = {}
        for name in tileset.spans:  # in the order declared, so that an expansion changes no badge of its base
            if (name in tileset.symbols or tileset.terrains.get(name) == SITE) and self.icon(name) is None:
                self.badge(name)

    def _novelty(self, colour: str) -> float:
        """How far it is from the terrains' colours so far, up to what is far enough."""
        others = (other for name, other in self.colours.items() if self.tileset.terrains[name] != SITE)
        return min([_FAR_ENOUGH, *(math.dist(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:])) for other in others)])

    def _spare_style(self, role: str) -> str:
        """So that terrains of one role differ without their colours."""
        used = [style for terrain, style in self.styles.items() if self.tileset.terrains[terrain] == role]
        return min((WILD, WATER, BUILT) if role == AREA else (WILD, BUILT, WATER), key=used.count)

    def colour(self, name: str, otherwise: str) -> str:
        return self.art.colours.get(fold(name), otherwise)

    def icon(self, name: str) -> Icon | None:
        named = (builtin_icon(word) for word in singulars(fold(name)))
        return self.art.icons.get(fold(name)) or next(filter(None, named), None)

    def shape(self, kind: str) -> str | None:
        """The one that the tile set gives it, or else the built-in one of its name."""
        named = (word for word in singulars(fold(kind)) if word in builtin_shapes())
        return self.art.shapes.get(fold(kind)) or next(named, None)

    def shapes(self, kinds: Iterable[str]) -> dict[str, str | None]:
        """For the kinds of piece that players own in one game. Each gets a spare shape of its own, while those last."""
        named = {kind: self.shape(kind) for kind in kinds}
        spare = (shape for shape in _SPARE_SHAPES if shape not in named.values())
        return {kind: shape or next(spare, None) for kind, shape in named.items()}

    def badge(self, name: str) -> tuple[int, str, str]:
        """For a name with no icon: its number among such names, letters that no other has, and a colour."""
        if name not in self._badges:
            taken = {letters for _, letters in self._badges.values()}
            initials = [name[0].upper() + letter for letter in name[1:] if letter.isalnum()] or [name.upper()]
            letters = next((each for each in initials if each not in taken), f"{name[0].upper()}{len(taken)}")
            self._badges[name] = len(self._badges), letters
        ordinal, letters = self._badges[name]
        return ordinal, letters, self.colour(name, _BADGE_COLOURS[ordinal % len(_BADGE_COLOURS)])
