"""The base game, which an expansion's file refers to without defining it."""

from pathlib import Path

from tilewright.reading.documents import TILESET, Library
from tilewright.reading.nodes import loose_text
from tilewright.reading.problems import Report
from tilewright.tileset.loader import load_tileset
from tilewright.tileset.model import TileSet

BASE = "classic"
USUAL_START = "BA/RCr"  # the files leave it to the program

# JCloisterZone's ids for the base game's faces, and ours.
BASE_IDS = {
    "BA/LR": "A",
    "BA/L": "B",
    "BA/Cccc+": "C",
    "BA/RCr": "D",
    "BA/C": "E",
    "BA/CFc+": "F",
    "BA/CFc.1": "G",
    "BA/CFC.2": "H",
    "BA/CC.2": "I",
    "BA/CRr": "J",
    "BA/RrC": "K",
    "BA/CRRR": "L",
    "BA/Cc+": "M",
    "BA/Cc.1": "N",
    "BA/CcRr+": "O",
    "BA/CcRr": "P",
    "BA/Ccc+": "Q",
    "BA/Ccc": "R",
    "BA/CccR+": "S",
    "BA/CccR": "T",
    "BA/RFr": "U",
    "BA/Rr": "V",
    "BA/RRR": "W",
    "BA/RRRR": "X",
}


def base_tiles() -> TileSet:
    library = Library(Report())
    return load_tileset([library.open(loose_text("", BASE), Path(), (TILESET,))], library)
