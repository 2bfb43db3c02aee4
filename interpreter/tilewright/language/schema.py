"""The sections and keys of a rulebook. The loader, the JSON Schema and docs/keys.md all read this table."""

from dataclasses import dataclass
from enum import Enum, auto

from tilewright.reading.documents import RULEBOOK, common_keys

RELATIONS = ("before", "after")


class ValueForm(Enum):
    FORMULA = auto()
    EFFECT = auto()
    WORDS = auto()
    PROSE = auto()  # words, with formulas in { }


class Header(Enum):
    """How an entry's key is written."""

    NAME = auto()
    PARAMETERS = auto()  # leaders(f)
    LABEL = auto()  # square (an empty square)
    SENTENCE = auto()


class Addition(Enum):
    """What shows that a house rule means to add an entry, and has not misspelt an inherited one."""

    MARKED = auto()  # `new` before the name
    MENTIONED = auto()  # `new`, or a use elsewhere in the same file
    FREE = auto()


@dataclass(frozen=True)
class FieldSpec:
    """`default` is written as a rulebook would write it. With none, the field is required unless `optional`."""

    name: str
    form: ValueForm
    says: str
    default: str | None = None
    optional: bool = False
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    """`name: value` is short for an entry with the first of its `fields`."""

    name: str
    noun: str
    says: str
    fields: tuple[FieldSpec, ...]
    tables: tuple["Section", ...] = ()
    header: Header = Header.NAME
    addition: Addition = Addition.MENTIONED
    ordered: bool = False

    @property
    def keys(self) -> list[str]:
        order = RELATIONS if self.ordered else ()
        return [*(field.name for field in self.fields), *(table.name for table in self.tables), *order]


SAYS = FieldSpec("says", ValueForm.PROSE, "The rule in the players' words, for `tilewright rules`.", optional=True)
_HOLDS = FieldSpec("holds", ValueForm.WORDS, "What it can hold.", options=("tiles", "tokens"))
_VALUE = FieldSpec("value", ValueForm.FORMULA, "The formula.")
_DO = FieldSpec("do", ValueForm.EFFECT, "What happens.")


def _game_setting(name: str, says: str, default: str | None = None, form: ValueForm = ValueForm.FORMULA) -> Section:
    return Section(name, "setting", says, (FieldSpec("value", form, says, default), SAYS))


GAME = "game"
GAME_SETTINGS = (
    _game_setting("players", "How many can play, as in `2 to 5`.", form=ValueForm.WORDS),
    _game_setting(
        "team", "A number for each `player`, fixed before play. Those with the same are a team.", "seat(player)"
    ),
    _game_setting("first", "The player who starts.", "first(players)"),
    _game_setting("next", "The player of the next turn.", "after(player)"),
    _game_setting("over", "Whether the game has ended. Asked after each turn."),
    _game_setting("winners", "The list of winners, after final scoring. It may be empty."),
    _game_setting("hint", "For bots: what the `player` can hope for beyond final scoring, in points.", "0"),
)
PARAMETERS = Section("parameters", "parameter", "Values fixed before play, which `--set` can change.", (_VALUE, SAYS))
DEFINE = Section(
    "define", "definition", "Named formulas, worked out at each use.", (_VALUE, SAYS), header=Header.PARAMETERS
)
PROCEDURES = Section("procedures", "procedure", "Named effects.", (_DO, SAYS), header=Header.PARAMETERS)
PIECES = Section(
    "pieces",
    "piece",
    "Kinds of piece.",
    (
        FieldSpec("each", ValueForm.FORMULA, "How many each `player` owns and starts with.", "0"),
        FieldSpec("shared", ValueForm.FORMULA, "How many belong to nobody. They start in the box.", "0"),
        FieldSpec("strength", ValueForm.FORMULA, "What one counts for in the feature, `it`, that it stands in.", "0"),
        SAYS,
    ),
)
GROUPS = Section(
    "groups",
    "group",
    "Lists of kinds of piece. Each file adds to a group that it inherits.",
    (FieldSpec("kinds", ValueForm.FORMULA, "The kinds to add, by name.", "[]"), SAYS),
)
BAGS = Section(
    "bags",
    "bag",
    "Tiles or tokens that are drawn at random.",
    (
        FieldSpec("holds", ValueForm.FORMULA, "The list of tiles or symbols that it starts with."),
        FieldSpec(
            "order",
            ValueForm.FORMULA,
            "A number for each thing, `it`, fixed before play. A draw is at random among the lowest that are left.",
            "0",
        ),
        SAYS,
    ),
)
HANDS = Section(
    "hands",
    "hand",
    "A pile for each player, empty at the start.",
    (
        _HOLDS,
        FieldSpec("seen by", ValueForm.WORDS, "Who sees it.", "everyone", options=("everyone", "owner", "nobody")),
        SAYS,
    ),
)
ROWS = Section(
    "rows",
    "row",
    "A pile on the table, empty at the start.",
    (_HOLDS, FieldSpec("seen by", ValueForm.WORDS, "Who sees it.", "everyone", options=("everyone", "nobody")), SAYS),
)
COUNTERS = Section(
    "counters",
    "counter",
    "Values that effects change. `visits(player, feature)` keeps one for each player and feature.",
    (FieldSpec("start", ValueForm.FORMULA, "The value at the start, which also fixes its type."), SAYS),
    header=Header.PARAMETERS,
)
FEATURES = Section(
    "features",
    "feature",
    "The terrains that join into features, and kinds that rules build. Their order is the order of scoring.",
    (
        FieldSpec("complete", ValueForm.FORMULA, "Whether the feature, `it`, is complete.", "false"),
        FieldSpec("on", ValueForm.WORDS, "Where `build` puts one. Not for terrains.", None, True, ("point", "square")),
        SAYS,
    ),
    addition=Addition.FREE,
    ordered=True,
)
TURN = Section("turn", "step", "The steps of a turn, in order.", (_DO, SAYS), addition=Addition.MARKED, ordered=True)
GIVEN = Section(
    "given",
    "given value",
    "Values that the offer supplies, each with its type.",
    (FieldSpec("type", ValueForm.WORDS, "A type that a move can name."),),
    addition=Addition.MARKED,
)
CHOOSE = Section(
    "choose",
    "choice",
    "What the player picks, in order, each from a list.",
    (FieldSpec("from", ValueForm.FORMULA, "The list to pick from."),),
    header=Header.LABEL,
    addition=Addition.MARKED,
)
REQUIRE = Section(
    "require",
    "requirement",
    "Conditions, each under the sentence that a refusal shows.",
    (_VALUE,),
    header=Header.SENTENCE,
    addition=Addition.MARKED,
)
ASKS = FieldSpec("asks", ValueForm.PROSE, "The prompt. Its formulas see the game and the given values.", optional=True)
PREVIEWS = FieldSpec("previews", ValueForm.PROSE, "What one move would come to, such as its price.", optional=True)
TELLS = FieldSpec("tells", ValueForm.PROSE, "The log's sentence, worked out just before the move.", optional=True)
PHRASES = (ASKS, PREVIEWS, TELLS)
PROSE_KEYS = frozenset(field.name for field in (SAYS, *PHRASES))
ACTIONS = Section(
    "actions",
    "action",
    "What players can do when it is offered.",
    (
        _DO,
        FieldSpec("menu", ValueForm.WORDS, "A name under which several actions are offered together.", optional=True),
        FieldSpec("seen by", ValueForm.WORDS, "Who sees what was chosen.", "everyone", options=("everyone", "owner")),
        SAYS,
        *PHRASES,
    ),
    tables=(GIVEN, CHOOSE, REQUIRE),
    addition=Addition.MARKED,
)
RULES = Section(
    "rules",
    "rule",
    "Effects that follow an event, in order.",
    (
        _DO,
        FieldSpec("when", ValueForm.WORDS, "The event."),
        FieldSpec("if", ValueForm.FORMULA, "A further condition.", "true"),
        SAYS,
    ),
    addition=Addition.MARKED,
    ordered=True,
)
INVARIANTS = Section(
    "invariants",
    "invariant",
    "Claims that hold in every game. `verify` looks for one that breaks them.",
    (
        FieldSpec(
            "always", ValueForm.FORMULA, "Holds whenever the game waits for a decision, and at the end.", optional=True
        ),
        FieldSpec("after turn", ValueForm.FORMULA, "Holds after each turn.", optional=True),
        FieldSpec("at end", ValueForm.FORMULA, "Holds after final scoring.", optional=True),
        SAYS,
    ),
    header=Header.SENTENCE,
    addition=Addition.FREE,
)
REACHABLE = Section(
    "reachable",
    "claim",
    "Claims that hold in some game. `verify` looks for one, and shows it.",
    (
        FieldSpec("ever", ValueForm.FORMULA, "Holds at some decision, or at the end.", optional=True),
        FieldSpec("after turn", ValueForm.FORMULA, "Holds after some turn.", optional=True),
        FieldSpec("at end", ValueForm.FORMULA, "Holds after final scoring.", optional=True),
        SAYS,
    ),
    header=Header.SENTENCE,
    addition=Addition.FREE,
)
WAIVE = Section(
    "waive",
    "waiver",
    "Properties that `verify` is not to test, and warnings not to show: a list of names, or each with a reason.",
    (FieldSpec("because", ValueForm.WORDS, "Why these rules break it on purpose.", ""),),
    header=Header.SENTENCE,
    addition=Addition.FREE,
)
MEASURES = Section(
    "measures",
    "measure",
    "What `compare` and `sweep` should also report.",
    (FieldSpec("at end", ValueForm.FORMULA, "A number or a truth, after final scoring."), SAYS),
    header=Header.SENTENCE,
    addition=Addition.FREE,
)
# These say things of the game, and are no part of it.
CLAIMS = (INVARIANTS, REACHABLE, WAIVE, MEASURES)

SECTIONS = (
    PARAMETERS,
    PIECES,
    GROUPS,
    BAGS,
    HANDS,
    ROWS,
    COUNTERS,
    FEATURES,
    DEFINE,
    TURN,
    ACTIONS,
    PROCEDURES,
    RULES,
    *CLAIMS,
)
TOP_KEYS = {
    **common_keys(RULEBOOK),
    "says": "What it changes, in the players' words. It heads the card that `tilewright rules` makes.",
    "extends": "The rulebook that this one changes, or a list of them, applied in order. `a or b` is for either.",
    "tiles": "A tile set, a list of them, or lines of `ID: COUNT` and `ID: COUNT x FACE`.",
    GAME: "Who plays, in what order, until when, and who wins.",
    **{section.name: section.says for section in SECTIONS},
}
