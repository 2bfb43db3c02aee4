"""What each word of the languages means, for the editor's help. Keys and built-ins have their sentences already."""

from collections.abc import Iterator

from tilewright.language import schema
from tilewright.language.program import Program
from tilewright.reading.nodes import Text

# By the section of the manual that tells more.
_KEYWORDS = {
    "language/formulas": {
        "and": "Both are true.",
        "or": "At least one is true. After `may`, `must` or `when`, it lists several.",
        "not": "The opposite.",
        "if": "Only when the condition holds.",
        "elif": "Otherwise, when this condition holds.",
        "else": "When no condition before it holds.",
        "for": "`for x in LIST` goes through a list. After `scores`, it gives the reason that players read.",
        "in": "Whether it is in the list or place. After `for`, the list to go through.",
        "of": "`KIND of PLAYER` is that player's piece.",
        "can": "Whether an action or a menu has a legal move.",
        "none": "`none(TYPE)` is no value of that type.",
        "true": "Yes.",
        "false": "No.",
    },
    "language/effects": {
        "scores": "`PLAYER scores N` gives points, or with a negative number takes them.",
        "may": "`PLAYER may ACTION` lets that player take it, or pass.",
        "must": "`PLAYER must ACTION` makes that player take it.",
        "move": "`move X from A to B` moves a tile, token or piece.",
        "every": "`move every X` moves all that match.",
        "everything": "`move everything` empties a place.",
        "from": "Where it is taken from.",
        "to": "Where it goes. On a tile, what a path ends at.",
        "draw": "`draw N from A to B` takes at random from a bag, or from the front of a hand or row.",
        "lay": "`lay TILE from A on SQUARE turned R` lays a tile.",
        "on": "The square or point where it lies.",
        "turned": "How far it is turned, clockwise.",
        "build": "`build KIND on WHERE as NAME` makes a feature that no tile shows.",
        "across": "The side from which a built path runs to the opposite one.",
        "as": "Names the result, for the lines that follow.",
        "joins": "`F joins G` makes one feature of two.",
        "roll": "`roll DIE as NAME` picks a number at random.",
        "complete": "`complete features` marks those that are now complete, and runs their rules.",
        "end": "`end turn` skips the rest of the turn's steps.",
        "let": "`let NAME = VALUE` names a value until the end of the block.",
        "run": "`run STEP` runs a step of the turn once more.",
        "nothing": "Does nothing.",
        "repeat": "`repeat N times` does what follows at most that often.",
        "times": "`repeat N times` does what follows at most that often.",
        "until": "Stops repeating as soon as this holds.",
    },
    "language/rules-and-events": {
        "it": "The feature that this is about.",
        "before": "Just before that action or procedure.",
        "after": "Just after that action or procedure.",
        "extended": "As soon as a feature grows.",
        "joined": "As soon as several features become one.",
        "starts": "At the start of the game, or of each turn.",
        "ends": "At the end of each turn, or of the game as final scoring.",
    },
    "language/house-rules": {
        "new": "Adds an entry. Without it, the name must be one that is inherited.",
        "inherited": "What this was before the file changed it.",
        "remove": "Takes the inherited entry out of the game.",
    },
    "tile-sets/faces": {
        "with": "The symbols that lie on this segment.",
        "over": "A bridge over that terrain.",
        "junction": "Where paths meet and end.",
        "beside": "The areas that this ground borders.",
        "sharing": "A side that another area of this terrain also has.",
        "like": "The face of an earlier tile, and more.",
    },
    "tile-sets/terrains": {
        "ground": "A terrain that lies wherever nothing else does.",
        "area": "A terrain that covers whole sides.",
        "path": "A terrain that crosses the middle of a side.",
        "site": "A terrain that stands inside the tile.",
    },
}


def keywords() -> dict[str, dict[str, str]]:
    return {word: {"info": info, "page": page} for page, words in _KEYWORDS.items() for word, info in words.items()}


def names(program: Program) -> Iterator[dict[str, object]]:
    """A rulebook's own, each with its sentence and its formula as they are written."""
    assert program.namespace is not None
    for section in (section for section in schema.SECTIONS if section not in schema.CLAIMS):
        for entry in program.namespace.book[section].values():
            says = entry.parts.get(schema.SAYS.name)
            first = entry.parts.get(section.fields[0].name)
            has_formula = first and section in (schema.PARAMETERS, schema.DEFINE)
            yield {
                "label": entry.name,
                "noun": section.noun,
                "info": _one_line(says.text) if says else "",
                "formula": _one_line(first.text) if first and has_formula else "",
                "file": entry.span.file,
                "line": entry.span.line,
            }


def _one_line(text: Text) -> str:
    return " ".join(text.value.split())
