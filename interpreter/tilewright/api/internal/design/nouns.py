"""The rule builder's own nouns, in the cases that its phrases ask for. A translation is `singular; plural; gender`."""

from tilewright.api.internal.design.design import called
from tilewright.language.types import FEATURE, PLAYER, SQUARE, SYMBOL, TILE, Type
from tilewright.language.vocabulary import Vocabulary
from tilewright.translation import N_, Catalogue
from tilewright.translation.grammar import Noun

_ = Catalogue("studio-design").gettext
pgettext = Catalogue("studio-design").pgettext

IT = N_("it")
THE_PLAYER = N_("the player")
THAT_PLAYER = N_("that player")
THE_ACTIVE_PLAYER = N_("the active player")

TILES = N_("tile; tiles")
FEATURES = N_("feature; features")
COMPLETED_FEATURES = N_("completed feature; completed features")
OPEN_SIDES = N_("open side; open sides")
PIECES = N_("piece; pieces")
PLAYERS = N_("player; players")
STEPS = N_("step; steps")
TOKENS = N_("token; tokens")

_USUAL_ARGUMENTS = {
    "tile": N_("the tile"),
    "square": N_("the square"),
    "feature": N_("the feature"),
    "token": N_("the token"),
}


def own(message: str) -> Noun:
    return Noun.parsed(_(message))


def different(group: Noun) -> Noun:
    return Noun.parsed(_("different {group}; different {group:many}"), group=group)


def argument(name: str, type: Type, vocabulary: Vocabulary) -> Noun:
    """An action's. Its name has no cases, so a translation puts the word for its type before it, and declines that."""
    if name in _USUAL_ARGUMENTS:
        return own(_USUAL_ARGUMENTS[name])
    by_type = {
        FEATURE: pgettext("a feature", "the {name}"),
        PLAYER: pgettext("a player", "the {name}"),
        SQUARE: pgettext("a square", "the {name}"),
        SYMBOL: pgettext("a token", "the {name}"),
        TILE: pgettext("a tile", "the {name}"),
    }
    return Noun.parsed(by_type.get(type, "{name}"), name=called(name, vocabulary))
