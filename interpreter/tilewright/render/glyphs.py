"""A character and a colour for each terrain, symbol and piece, chosen from the names alone."""

import string
from itertools import cycle
from typing import NamedTuple

from tilewright.engine.state import SHARED, Piece
from tilewright.language.program import Program
from tilewright.tileset.model import AREA, GROUND, PATH, SITE

SEAT_COLOURS = ("red", "blue", "magenta", "cyan", "green", "yellow", "bright_black", "white")

# Indexed by the sides that a line leaves by: N is 1, E 2, S 4 and W 8.
_LINES = (" │─└││┌├─┘─┴┐┤┬┼", " ║═╚║║╔╠═╝═╩╗╣╦╬", " ┃━┗┃┃┏┣━┛━┻┓┫┳╋")
_LOOKS = {
    GROUND: [(".", "dim"), (",", "dim"), ("'", "dim")],
    AREA: [("▒", "green"), ("▓", "cyan"), ("░", "magenta")],
    PATH: [(lines[2], colour) for lines, colour in zip(_LINES, ("yellow", "blue", "red"), strict=True)],
    SITE: [("♣", "green"), ("▲", "magenta"), ("■", "cyan")],
}
_BUILT = [("○", "bold blue"), ("◊", "bold magenta"), ("□", "bold cyan")]
_SEAT_DIGITS = ("12345678", "¹²³⁴⁵⁶⁷⁸", "₁₂₃₄₅₆₇₈")  # for each kind of piece that players own
_TO_ASCII = str.maketrans(
    dict.fromkeys("".join(_LINES).replace(" ", ""), "+")
    | dict(zip("│║┃─═━▒▓░♣▲■○◊□╱╲", "|||-==#%:Y^*oO0/\\", strict=True))
    | dict(zip("".join(_SEAT_DIGITS[1:]), "abcdefghstuvwxyz", strict=True))
)


class Cell(NamedTuple):
    character: str
    style: str = ""


def to_ascii(text: str) -> str:
    return text.translate(_TO_ASCII)


class Glyphs:
    def __init__(self, program: Program) -> None:
        tileset = program.tileset
        looks = {role: cycle(options) for role, options in _LOOKS.items()}
        self.terrains = {name: Cell(*next(looks[role])) for name, role in tileset.terrains.items()}
        built = (name for name in program.features if name not in tileset.terrains)
        self.terrains |= {name: Cell(*look) for name, look in zip(built, cycle(_BUILT))}
        self.symbols: dict[str, Cell] = {}
        for name in tileset.symbols:
            taken = {cell.character for cell in self.symbols.values()}
            letters = [c for c in name.upper() if c.isalpha() and ord(c) < 0x530] + list(string.ascii_letters)
            self.symbols[name] = Cell(next((letter for letter in letters if letter not in taken), "?"), "bold")
        self.shared = dict(zip(program.pieces, cycle("&@$%")))
        owned = [kind for kind, number in program.pieces.items() if not number.each.is_zero]
        self.digits = dict(zip(owned, cycle(_SEAT_DIGITS)))

    def piece(self, piece: Piece) -> Cell:
        if piece.owner == SHARED:
            return Cell(self.shared[piece.kind], "bold reverse")
        return Cell(self.digits[piece.kind][piece.owner], f"bold reverse {SEAT_COLOURS[piece.owner]}")

    def line(self, terrain: str, sides: int) -> Cell:
        straight, style = self.terrains[terrain]
        return Cell(next(lines for lines in _LINES if lines[2] == straight)[sides], style)
