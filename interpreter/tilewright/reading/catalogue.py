"""Every diagnostic that Tilewright can give. docs/diagnostics.md is made from this table."""

from enum import Enum, unique


@unique
class Code(Enum):
    """A kind of fault: its severity and what it means."""

    # Files
    FILE_NOT_FOUND = "error", "The name is neither a built-in nor a file that can be read."
    OUTSIDE_FOLDER = "error", "In the studio: the file is outside its folder, or is not YAML."
    ICON_NOT_READ = "warning", "In the studio, an icon that is no SVG or PNG inside its folder is drawn as a badge."
    FILE_EXISTS = "error", "Writing would replace a file of yours."
    CANNOT_WRITE = "error", "The file or folder could not be written."
    NOT_TEXT = "error", "The file is not plain text, or holds a control character."
    GUESSED_ENCODING = "warning", "The file is not Unicode, so its letters were guessed."
    UNKNOWN_KIND = "error", "The file does not have exactly one of `rulebook`, `tileset` and `record`."
    WRONG_KIND = "error", "A rulebook, tile set or record stands where another kind of file is needed."
    NEWER_FORMAT = "error", "The file was written for a later version of Tilewright."
    LIMIT = "error", "Something is larger than a stated limit."
    OTHER_GAME = "error", "A stack, or an `extends`, puts one game or its house rule on top of another game."
    EXTENDS_CYCLE = "error", "Files extend each other in a circle."

    # YAML
    YAML_SYNTAX = "error", "The text is not YAML."
    TAB_INDENT = "error", "A line is indented with a tab."
    STRAY_COLON = "error", "A colon and a space inside a value, which YAML takes for a key."
    CUT_AT_HASH = "error", "A `#` began a comment in the middle of a formula, a quotation or a key."
    SPLIT_AT_COMMA = "error", "A comma inside `{ }` or `[ ]` split a formula in two."
    YAML_TAG = "error", "A value begins with `!`, which YAML takes for a tag."
    YAML_ALIAS = "error", "A value begins with `&` or `*`, which YAML takes for an anchor or alias."
    REPEATED_KEY = "error", "A key or id is given twice in one place."
    UNKNOWN_KEY = "error", "The key has no meaning here."
    MISSING_KEY = "error", "A key that is needed is absent."
    BAD_VALUE = "error", "The value has the wrong shape, or is not one of those allowed."
    BAD_NAME = "error", "The text cannot be a name or an id."
    UNKNOWN_NAME = "error", "Nothing has this name."
    LOOK_ALIKE = (
        "warning",
        "A new name differs from another only by a letter of another alphabet.",
    )
    COMMA_IN_NUMBER = (
        "error",
        "In a list, the comma of `1,000` would make two numbers of it.",
    )
    DOUBTFUL_COMMA = "warning", "Two numbers in a list may have been meant as one, as in `[1, 2,5, 4]`."
    PERCENTAGE = "error", "A `%` is written as a percentage, and it means the remainder."
    DOUBTFUL_HASH = "warning", "A title or sentence ends at a `#` that seems to belong to it, as in `Rule #2`."

    # Tile sets
    BAD_FACE = "error", "The face is not written as `TERRAIN [SIDES] [to ...] [over ...] [beside ...] [with ...]`."
    BAD_COUNT = "error", "A count of tiles or symbols is not a whole number in range."
    UNKNOWN_TERRAIN = "error", "The tile set has no such terrain."
    UNKNOWN_SYMBOL = "error", "The tile set has no such symbol."
    UNKNOWN_TILE = "error", "The tile set has no such tile."
    SIDE_TAKEN = "error", "Two segments lie on one side."
    CROSSING = "error", "Paths or areas cross without a bridge."
    BAD_TARGET = "error", "A path ends at, or bridges, something that the tile lacks or has twice."
    BAD_GROUND = "error", "Spelled-out ground overlaps, leaves a gap or borders nothing real."
    START_MISMATCH = "error", "Start squares do not fit together."
    BAD_PICTURE = "error", "An icon's file is not a sound SVG or PNG."
    FACE_REPLACED = "warning", "An inherited id has a new face."
    SAME_FACE = "warning", "Two ids have one face, perhaps turned."
    NEVER_FITS = "warning", "A tile matches nothing that can lie on the table."
    NEVER_COMPLETE = "warning", "The tiles cannot close any feature of a terrain."
    UNUSED_WORD = "warning", "No rule looks at a symbol or terrain, or a colour or icon is for nothing."
    NO_TOKENS = "warning", "A symbol on the tiles has no tokens, though others of its group do."
    SHORT_TABLE = "warning", "A list of points is too short for the different symbols that can meet."

    # Importing
    NOT_XML = "error", "The file is not XML, or holds no tiles that can be imported."
    NOT_A_SAVE = "error", "The file is not a game that JCloisterZone 5 or later saved."
    UNKNOWN_EXPANSION = "error", "A saved game has tiles, pieces or rules that Tilewright lacks."
    NOT_IMPORTED = "warning", "Something in an imported file could not be carried over as it was."
    SOURCE_MISTAKE = "warning", "The imported file seems to have a mistake."

    # Rulebooks
    SYNTAX = "error", "A formula or effect cannot be read."
    WRONG_TYPE = "error", "A value is of the wrong type, such as a player where a number is needed."
    WRONG_ARGUMENTS = "error", "A function, procedure or action is given values that it cannot take."
    NOT_INHERITED = "error", "A house rule changes something that its base does not have, and does not say `new`."
    NAME_CLASH = "error", "Two things have one name."
    HIDES_BUILTIN = "warning", "A name hides a built-in from this file and those that extend it."
    OVERLAY_CONFLICT = "warning", "Two house rules in a stack change the same thing, and the later one wins."
    CYCLE = "error", "Definitions, rules or actions lead back to themselves."
    NOT_CONSTANT = "error", "A value that is fixed before play looks at the game."
    UNUSED_TRANSLATION = "warning", "A translation is of a name or sentence that its rulebook does not have."
    NO_WORDS = "warning", "In `rules` and `kit`: a line cannot be put into players' words, and needs a `says`."
    NEVER_OFFERED = "warning", "No step or rule offers the action."

    # Records
    BAD_MOVE = "error", "The move is not written as its action needs."
    ILLEGAL_MOVE = "error", "The rules refuse the move."
    NOT_REFUSED = "error", "The rules allow a move that the record marks with `not`."
    MISSING_MOVE = "error", "The turn lacks a move for a required decision."
    IMPOSSIBLE_DRAW = "error", "The bag cannot give what the record says was drawn."
    WRONG_SCORE = "error", "The scores or winners differ from those written in the record."
    PLAYER_COUNT = "error", "The rules are not for this many players."
    GUESSED_DRAWS = "warning", "The moves do not show every draw, and the result depends on one that was guessed."
    RULES_CHANGED = "warning", "The rules or tiles have changed since the record was written."

    # During play
    DIVISION_BY_ZERO = "error", "A rule divided by zero."
    INDEX_OUT_OF_RANGE = "error", "A rule looked past the end of a list, or into an empty one."
    OVERFLOW = "error", "A number left the range of 32 bits."
    MISSING_VALUE = "error", "A rule used `nobody` or another `none`, or asked about a tile that is not there."
    NONE_LEFT = "error", "A rule took a tile, token or piece from a place that has none."
    IMPOSSIBLE_EFFECT = "error", "A rule laid, built or moved where that cannot be done."
    NO_LEGAL_MOVE = "error", "A player must decide and has no legal move."
    STEP_BUDGET = "error", "Rules ran past the step budget."
    ENDLESS_GAME = "error", "The game ran past the limit on turns or decisions."
    BOT_FAILED = "error", "A bot written in Python cannot be loaded, raised an exception, or chose an illegal move."
    INVARIANT_BROKEN = "error", "One of the rulebook's `invariants` does not hold."
    MACHINE = "error", "This computer ran out of memory or disk space, or a worker process was stopped."
    CLUSTER = "error", "The Dask cluster cannot be reached, has failed, or runs another version of Tilewright."

    # Verifying
    PROPERTY_BROKEN = "error", "A property that should hold for any game does not, and is not waived."
    NOT_REACHED = "error", "No game got to something under `reachable`."
    RULES_DIFFER = "error", "With `--against`: the two rulebooks differ in a legal move, a score or the winners."
    NEVER_USED = "warning", "No game fired one of your rules or took one of your actions."

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")

    @property
    def severity(self) -> str:
        return self.value[0]

    @property
    def meaning(self) -> str:
        return self.value[1]
