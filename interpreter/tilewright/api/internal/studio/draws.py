"""In a game from a real table: asking what was drawn."""

from tilewright.api.internal.studio.art import Json
from tilewright.api.internal.studio.journal import Journal
from tilewright.api.internal.studio.mentions import capitalised
from tilewright.api.internal.studio.rich_text import RichText
from tilewright.language.vocabulary import Vocabulary
from tilewright.tileset.model import GROUND, Face
from tilewright.translation import N_, Catalogue

_ = Catalogue("studio-play").gettext

# By what is drawn: the question with a player, and without.
_QUESTIONS = {
    "tile": (N_("Which tile did {player} draw?"), N_("Which tile was drawn?")),
    "symbol": (N_("Which token did {player} draw?"), N_("Which token was drawn?")),
    "number": (N_("What did {player} roll?"), N_("What was rolled?")),
}


def awaited_draw(journal: Journal, rich: RichText) -> Json | None:
    """Each tile has the `traits` by which a long list can be narrowed down."""
    unknown = journal.awaited
    if unknown is None:
        return None
    program = journal.machine.program
    sort = "number" if unknown.bag in program.dice else program.bags[unknown.bag].item.name
    receiver = journal.state.player if sort == "number" else journal.receiver()
    for_one, for_none = _QUESTIONS[sort]
    question = _(for_none) if receiver is None else _(for_one, player=journal.mentions.player(receiver))

    def option(value: str) -> Json:
        look = {"label": value} if sort == "number" else rich.picture(sort, value)
        traits = _traits(program.tileset.every_tile[value].face, program.vocabulary) if sort == "tile" else []
        return {"value": value, "traits": traits, **look}

    options = list(map(option, dict.fromkeys(unknown.candidates)))
    return {"bag": unknown.bag, "question": rich.parts(question), "options": options}


def _traits(face: Face, vocabulary: Vocabulary) -> list[str]:
    terrains = (segment.terrain for segment in face.segments if segment.role != GROUND)
    return [capitalised(str(vocabulary.thing(name))) for name in dict.fromkeys([*terrains, *face.symbols])]
