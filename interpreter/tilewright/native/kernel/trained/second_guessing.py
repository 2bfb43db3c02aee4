"""What `review` asks of the trained bot: what else could have been played, and how a position tends to go on.

A *script* is a few moves in a row by the player who must decide. Python writes it at the start of `moves`, and sets
`moves_top` beyond it. Nothing here changes the game that it is given.
"""

from tilewright.engine.bot_settings import DEPTH
from tilewright.native.kernel.chance import STREAM_DRAWS, STREAM_WORDS, fresh_seed, mixed, seed_streams
from tilewright.native.kernel.flow import LOG_STOPS, answer, copy_game, run
from tilewright.native.kernel.hiding import hide
from tilewright.native.kernel.memory import (
    DECLINE,
    EVERY_MOVE,
    FAULT,
    HALTED,
    OVER,
    RUNNING,
    WAITING,
    GameMemory,
)
from tilewright.native.kernel.trained.choosing import hasty_move, shortlist, trained_move, try_move
from tilewright.native.kernel.trained.lessons import winners_by_score
from tilewright.native.kernel.trained.mind import EDGE_OF_A_WIN, EDGES
from tilewright.native.kernel.trained.surroundings import look_afresh
from tilewright.native.kernel.trained.valuing import FAILED, look_ahead, utility_of

# As the viewer: one who sees every hand, and only not the draws to come.
ONLOOKER = -1
# So many moves of one action are tried, which is nearly always all of them.
_WIDTH = 400
# A second look goes further into the turn, and tries only so many moves of each later action.
_NARROW_WIDTH = 3
# The moves of a decision share so many deals, where chance bears on them.
_SHARED_DEALS, _FEWEST_DEALS = 128, 2


def sightings(s: GameMemory, player: int) -> int:
    """A number that changes whenever something is drawn or rolled, or leaves a pile that the player cannot see."""
    digest = 0
    for index in range(s.streams_used):
        digest = mixed(digest + s.slots[s.streams_at + STREAM_WORDS * index + STREAM_DRAWS])
    for index in range(s.hidden_used):
        if s.hidden_seer[index] != player:
            digest = mixed(digest + s.pile_size[s.hidden_pile[index]])
    return digest


def take_step(s: GameMemory) -> None:
    """To the next decision or the end of a turn: by the script's first move, or by starting the next turn."""
    if s.status == HALTED:
        s.halt_turn = s.turn + 1
        run(s, 0)
    else:
        answer(s, 0)


def redraw(s: GameMemory, seed: int) -> None:
    """The spare takes the step, with other draws."""
    copy_game(s.spare, s)
    seed_streams(s.spare, seed)
    take_step(s.spare)


def _is_allowed(s: GameMemory, move: int) -> int:
    """It does not use `list_moves`, which leaves out a rotation that looks like another."""
    if s.moves[move] == DECLINE:
        return not s.is_required
    is_offered = 0
    for offer in range(s.offers_used):
        is_offered |= s.slots[s.offers_at + offer] == s.moves[move]
    if not is_offered:
        return 0
    s.status = RUNNING
    s.steps = 0
    s.skipped_steps = 0
    found = s.find_moves(s.moves[move], EVERY_MOVE)
    if s.status:
        return 0
    s.status = WAITING
    for index in range(found):
        at = 0
        while at < s.move_size and s.moves[s.moves_top + index * s.move_size + at] == s.moves[move + at]:
            at += 1
        if at == s.move_size:
            return 1
    return 0


def _follow_script(s: GameMemory, length: int) -> int:
    """Whether it could be played to its end. Where hidden things were dealt anew, it may not be."""
    player = s.decider
    for index in range(length):
        if s.status != WAITING or s.decider != player or not _is_allowed(s, index * s.move_size):
            return 0
        answer(s, index * s.move_size)
    return 1


def _deal_anew(s: GameMemory, viewer: int, seed: int) -> None:
    s.chance = seed
    if viewer == ONLOOKER:
        seed_streams(s, fresh_seed(s))
    else:
        hide(s, viewer)


def _rate(s: GameMemory, move: int, seed: int, deals: int) -> int:
    """A wide look at the next decision, and a narrow one at the rest of the turn. A gamble gets that on many deals."""
    _deal_anew(s, s.decider, seed)
    wide = try_move(s, move, 1, _WIDTH)
    narrow = try_move(s, move, DEPTH, _NARROW_WIDTH)
    is_a_gamble = s.hidden_used or sightings(s.spare, s.decider) != sightings(s, s.decider)
    if narrow == FAILED or not is_a_gamble:
        return max(wide, narrow)
    total = 0
    for deal in range(deals):
        _deal_anew(s, s.decider, mixed(seed + deal))
        worth = try_move(s, move, DEPTH, _NARROW_WIDTH)
        total += narrow if worth == FAILED else worth
    return total // deals + max(0, wide - narrow)


def rate_moves(s: GameMemory, seed: int, length: int) -> int:
    """Lists at `moves_top` the moves that could follow the script, each with its worth, and says how many.

    There are none once another must decide, or the player has seen something new.
    """
    view = s.spare
    player = s.decider
    copy_game(view, s)
    _deal_anew(view, player, seed)
    if not _follow_script(view, length) or view.status != WAITING:
        return 0
    if view.decider != player or sightings(view, player) != sightings(s, player):
        return 0
    look_afresh(view, player)
    count = shortlist(view, _WIDTH, _WIDTH, 0)
    for index in range(count):
        if s.log[LOG_STOPS]:
            return 0
        entry = s.moves_top + index * (s.move_size + 1)
        s.moves[entry + s.move_size] = _rate(view, entry, seed, max(_FEWEST_DEALS, _SHARED_DEALS // count))
    return count


def _reply(s: GameMemory, is_careful: int) -> int:
    """It is chosen on a copy with other draws to come, or the bot would know what its own turn is about to bring."""
    view = s.spare
    copy_game(view, s)
    seed_streams(view, fresh_seed(view))
    move = trained_move(view, 0) if is_careful else hasty_move(view)
    s.chance = view.chance
    s.status = view.status
    return move


def play_on(s: GameMemory, viewer: int, seed: int, length: int, careful_until: int, halt_turn: int) -> int:
    """The spare plays the script, and then the bot's moves until `halt_turn` is over. The result is its status.

    After the turn `careful_until` the bot is in a hurry. One seed gives the same draws, whatever the script.
    """
    trial = s.spare
    copy_game(trial, s)
    trial.halt_turn = halt_turn
    _deal_anew(trial, viewer, seed)
    if trial.status == HALTED:
        run(trial, 0)
    _follow_script(trial, length)
    while trial.status == WAITING and not s.log[LOG_STOPS]:
        move = _reply(trial, trial.turn <= careful_until)
        if trial.status == WAITING:
            answer(trial, move)
    return trial.status


def _share(s: GameMemory, winners: int, seat: int, whole: int) -> int:
    count = 0
    for each in range(s.players):
        count += winners >> each & 1
    return whole // count if winners >> seat & 1 else 0


def _add_last_edges(s: GameMemory, opening: GameMemory) -> None:
    """The part of a finished game's result that its scores do not explain, as training counts it."""
    bare = s.spare
    copy_game(bare, opening)
    for seat in range(s.players):
        bare.score[seat] = s.score[seat]
    by_score = winners_by_score(bare)
    whole = EDGE_OF_A_WIN * s.mind.point_spread
    for seat in range(s.players):
        s.mind.outlook[EDGES + seat] = _share(s, s.winners, seat, whole) - _share(s, by_score, seat, whole)


def appraise(s: GameMemory, opening: GameMemory, viewer: int) -> int:
    """Of the game that `play_on` left: writes its worth to each seat at `moves_top`, and says whether it could."""
    trial = s.spare
    if trial.status != HALTED and trial.status != OVER:
        return 0
    look_afresh(trial, trial.active if viewer == ONLOOKER else viewer)
    goes_on = look_ahead(trial)
    if trial.status >= FAULT:
        return 0
    if not goes_on:
        _add_last_edges(trial, opening)
    for seat in range(s.players):
        s.moves[s.moves_top + seat] = utility_of(trial, seat)
    return 1
