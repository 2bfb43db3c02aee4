"""The memory of a search for rare games.

A *course* is a game written as steps of one width: a move, a draw, or the start of a turn. Set-up is turn 0. Unlike a
move in play, a step names a feature by a square and a segment of the tile there, so it keeps its sense in another game.
A *goal* is something that can happen, such as a fault, or one formula having one value. The search keeps the shortest
course to each.

One *attempt* plays one game. It follows a *script*, which is made by editing a *parent* course, and leaves to its
*style* whatever the script does not decide. What was really played is the new course. editing.py tells how that
shrinks a game.

In a kernel, `q` is the search and `s` is a game.
"""

from tilewright.native.fields import array, lay_out, number, numbers, setting, sparse
from tilewright.native.kernel.memory import LAYOUT, SCRATCH_SIZE, GameMemory
from tilewright.native.kernel.trained.mind import MIND_LAYOUT

# A step's first number, where it is no action. DECLINE is -1.
DRAW = -2
NEW_TURN = -3
# Where in a step its parts are. A move has its arguments after its action.
DRAWN_FROM = 1
DRAWN = 2
TURN_MANNER = 1
SHORTEST_STEP = 3
# The manner of a turn: whether the steps that follow decide the turn, or the style does.
SCRIPTED, FREE = range(2)
# The sorts of argument. Those from TILE on are names, whose numbers differ between rulebooks.
PLAIN, SQUARE, POINT, ROTATION, SIDE, FEATURE, SEGMENT, TILE, SYMBOL, TERRAIN, KIND, PIECE = range(12)
# A segment, or a feature by its newest, is
# `SEGMENTS * square + index - BUILT_ON_POINT`. One that was built has an index below 0.
SEGMENTS = 64
BUILT_ON_SQUARE = -1
BUILT_ON_POINT = -2
BUILT_ACROSS = SEGMENTS + BUILT_ON_POINT - 1  # the highest

# A site is a formula or effect, and has so many goals: one for each range of values, then two for its faults.
SITE_GOALS = 64
EXACT_VALUES = 24
NO_MOVE = 62
FAILED = 63
ENDLESS, REGROWN, FAILS_IF_ENDED, DIFFERS, WHOLE_GAME, OUTGROWN = range(6)
# Large and shared features take many steps to arise, and no formula need look at the steps. So for each of the first
# kinds of feature, a site's worth of goals is for its crowds, one for those that a tile could bring together, and
# three for its sizes, by how open it is.
KINDS_FOLLOWED = 8
DEGREES_OF_OPENNESS = 3
FIRST_CROWD = SITE_GOALS
FIRST_MEETING = FIRST_CROWD + KINDS_FOLLOWED * SITE_GOALS
FIRST_SIZE = FIRST_MEETING + KINDS_FOLLOWED * SITE_GOALS
# Likewise for how often a feature has each of the first symbols that the designer's own files name.
SYMBOLS_FOLLOWED = 4
FIRST_COUNT = FIRST_SIZE + DEGREES_OF_OPENNESS * KINDS_FOLLOWED * SITE_GOALS
FIRST_CLAIM = FIRST_COUNT + DEGREES_OF_OPENNESS * KINDS_FOLLOWED * SYMBOLS_FOLLOWED * SITE_GOALS

# A course's merit is BEST, less A_TURN for each turn with a decision, less 1 for each move.
BEST = 1 << 50
A_TURN = 1 << 20
# What a style can like or dislike in a position.
OPEN_SQUARES, CROWDING, OPEN_SIDES, SIZES, POINTS, LEAD, SUPPLIES, TASTES = range(8)
# What follows when a scripted tile has to go elsewhere: nothing, or the rest of the script moves with it.
STAYS, MOVES_ONCE, MOVES_ALWAYS = range(3)
NO_TARGET = -1


class Search:
    game: GameMemory = setting()
    opening: GameMemory = setting()
    fork: GameMemory = setting()  # a position from which many games go on
    rival: GameMemory = setting()  # other rules, which play the same course
    rival_opening: GameMemory = setting()
    rival_fork: GameMemory = setting()
    width: int = setting()
    claims_used: int = setting()
    cursors_used: int = setting()
    minds_regrowth: int = setting()
    ends_early: int = setting()
    followed_used: int = setting()
    followed = array(8)  # symbols
    claim_moment = array(8)
    claim_is_wanted = array(8)
    claim_may_fail = array(8)

    luck = number()
    work = number()  # decisions so far
    attempt = number()

    care = number()  # how many moves it tries
    favour = number()  # how many draws
    nearness = number()  # how many moves it passes over for one near the newest tile
    whim = number()  # decides which tiles, symbols and terrains it likes
    taste = numbers(TASTES)
    weight = array(8)  # of declining, then of each action

    parent_used = number()
    parent = sparse(SCRATCH_SIZE)
    turn_starts = sparse(SCRATCH_SIZE)
    turn_order = sparse(SCRATCH_SIZE)

    script_used = number()
    script = sparse(SCRATCH_SIZE)
    used_in = sparse(SCRATCH_SIZE)  # the attempt that took each step
    turn_start = number()
    turn_end = number()
    is_free = number()
    last_turn = number()
    relocates = number()
    quarters = number()  # the script is turned by so many, then shifted
    shift = number()
    repairs = number()
    lacking = number()  # 1 + the sort of thing that the script needs, and the player does not hold
    needed = number()
    instead = number()
    wanted = array(8)

    course_used = number()
    course = sparse(SCRATCH_SIZE)
    cursor = array(8)  # for each bag and game: where in the course its next draw may be
    turns = number()
    has_decided = number()
    merit = number()
    last_effect = number()

    goal_merit = array(8)
    improved_used = number()
    improved = array(8)  # pairs: a goal, and the steps to it
    target = number()
    target_merit = number()
    target_steps = number()


SEARCH_LAYOUT = lay_out(Search)
_LAYOUTS = LAYOUT, SEARCH_LAYOUT, MIND_LAYOUT
FIELDS = {name: field for layout in _LAYOUTS for name, field in layout.fields.items()}
assert len(FIELDS) == sum(len(layout.fields) for layout in _LAYOUTS), "a kernel finds a field by its name alone"
