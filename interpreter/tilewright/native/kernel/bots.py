"""Players that know no game. docs/bots.md describes them."""

from tilewright.engine.bot_settings import (
    CONTENDERS,
    DEPTH,
    FEW,
    HASTY_DEPTH,
    HASTY_WIDTH,
    MOST_TILES,
    OPTIONAL_WIDTH,
    WIDTH,
)
from tilewright.native.kernel.chance import below, fresh_seed
from tilewright.native.kernel.flow import (
    LOG_STOPS,
    answer,
    answer_idly,
    copy_game,
    copy_move,
    end_now,
    list_moves,
    random_move_of,
)
from tilewright.native.kernel.hiding import hide
from tilewright.native.kernel.memory import (
    ASK_HINT,
    CERTAIN,
    DECLINE,
    FAULT,
    FULL,
    INTERRUPTED,
    OVER,
    RUNNING,
    SCRATCH_SIZE,
    WAITING,
    GameMemory,
    inline,
)
from tilewright.native.kernel.tiers import (
    action_tier,
    best_tier,
    list_moves_of_tier,
    may_decline,
    random_move_in_style,
    style_points,
)
from tilewright.native.kernel.trained.choosing import trained_move, training_move
from tilewright.reading.limits import PLAYERS

RANDOM, GREEDY, MCTS, TRAINED = range(4)
SPARES = 8

_WORST = -(1 << 40)
_FAILED = _WORST + 1


def lead(s: GameMemory, player: int) -> int:
    """Over the nearest rival, if the game ended now, with each player's hint. It ends this game."""
    hints, status = s.moves_top, s.status
    if status >= FAULT:
        return _FAILED
    s.status = RUNNING
    for seat in range(s.players):
        s.moves[hints + seat] = 0 if status == OVER else s.ask(ASK_HINT, seat) + style_points(s, seat)
    if s.status:
        return _FAILED
    s.status, s.moves_top = status, hints + PLAYERS
    end_now(s)
    for seat in range(s.players):
        # A team goes by its first seat, where its total then gathers.
        s.moves[hints + seat] += s.score[seat]
        if s.team[seat] != seat:
            s.moves[hints + s.team[seat]] += s.moves[hints + seat]
    rival = _WORST
    for seat in range(s.players):
        if s.team[seat] == seat and seat != s.team[player]:
            rival = max(rival, s.moves[hints + seat])
    ahead = s.moves[hints + s.team[player]] - (0 if rival == _WORST else rival)
    return ahead if s.status == OVER else _FAILED


def _add_candidates(s: GameMemory, action: int, tier: int, width: int) -> None:
    """All of its moves of that tier, or so many at random, at `moves_top`, which moves on."""
    size = s.move_size
    if s.action_is_guessed[action] and width <= FEW and action_tier(s, action) == tier:
        for _ in range(width):
            if s.status == WAITING:
                copy_move(s, s.moves_top, random_move_of(s, action))
                s.moves_top += size
        return
    found = list_moves_of_tier(s, action, tier)
    tile = s.moves_top + s.action_tile[action]
    tiles = 1
    for index in range(1, found if width == WIDTH and s.action_tile[action] == 1 else 0):
        tiles += s.moves[tile + index * size] != s.moves[tile + (index - 1) * size]
    width *= min(tiles, MOST_TILES)
    for index in range(width if found > width else 0):
        one, other = s.moves_top + index * size, s.moves_top + (index + below(s, found - index)) * size
        for at in range(size):
            s.moves[one + at], s.moves[other + at] = s.moves[other + at], s.moves[one + at]
    s.moves_top += min(found, width) * size


def _list_candidates(s: GameMemory, wide: int) -> None:
    """`wide` moves of an action that has many."""
    first = s.moves_top
    if first + (s.offers_used * WIDTH * MOST_TILES + 1) * s.move_size > SCRATCH_SIZE // 2:
        s.status = FULL
    tier = best_tier(s)
    if may_decline(s, tier):
        s.moves[s.moves_top] = DECLINE
        s.moves_top += s.move_size
    for offer in range(s.offers_used):
        action = s.slots[s.offers_at + offer]
        if s.status == WAITING:
            _add_candidates(s, action, tier, wide if s.action_is_wide[action] else max(wide, FEW))
    if s.moves_top == first:
        s.status = max(s.status, FAULT)


def _worth_of(s: GameMemory, move: int, depth: int) -> int:
    """The lead at the end of this turn, after the move and the player's best later ones."""
    trial, player = s.spare, s.decider
    copy_game(trial, s)
    trial.halt_turn = trial.turn
    answer(trial, move)
    while trial.status == WAITING:
        if trial.decider == player and depth:
            first, best = trial.moves_top, _FAILED
            _list_candidates(trial, 1)
            for index in range((trial.moves_top - first) // s.move_size if trial.status == WAITING else 0):
                best = max(best, _worth_of(trial, first + index * s.move_size, depth - 1))
            return best
        answer_idly(trial)
    return lead(trial, player)


def _best_move(s: GameMemory, wide: int, depth: int) -> int:
    first = s.moves_top
    _list_candidates(s, wide)
    count = (s.moves_top - first) // s.move_size if s.status == WAITING else 0
    best, best_worth, ties = first, _WORST, 0
    for index in range(count if count > 1 else 0):
        move = first + index * s.move_size
        worth = _worth_of(s, move, depth)
        ties = 1 if worth > best_worth else ties + (worth == best_worth)
        if worth > best_worth or (worth == best_worth and not below(s, ties)):
            best, best_worth = move, worth
    alike = 0
    for index in range(count):
        alike += s.moves[first + index * s.move_size] == s.moves[best]
    s.was_tied = ties > 1 and 2 * ties > alike
    s.moves_top = first
    return best


@inline
def _width(s: GameMemory) -> int:
    return WIDTH if s.is_required else OPTIONAL_WIDTH


def _playout(s: GameMemory, move: int, seed: int) -> int:
    """The lead after the move, the rest of the turn, and a round in which everyone is greedy in a hurry."""
    trial, player = s.spare, s.decider
    copy_game(trial, s)
    trial.chance, trial.halt_turn = seed, trial.turn + max(2, s.players)
    hide(trial, player)
    answer(trial, move)
    while trial.status == WAITING:
        hasty = _best_move(trial, HASTY_WIDTH if trial.is_required else 1, HASTY_DEPTH)
        if trial.status == WAITING:
            answer(trial, hasty)
    return lead(trial, player)


def _search(s: GameMemory, playouts: int) -> int:
    """Sequential halving among the moves that look best, all of which meet the same draws."""
    first = s.moves_top
    _list_candidates(s, _width(s))
    count = (s.moves_top - first) // s.move_size if s.status == WAITING else 0
    table = s.moves_top  # for each move: where it is, and its worth
    s.moves_top += 2 * count
    for index in range(count):
        move = first + index * s.move_size
        s.moves[table + 2 * index], s.moves[table + 2 * index + 1] = move, count > 1 and _worth_of(s, move, DEPTH)
    _rank(s, table, count)
    count, rounds = min(count, CONTENDERS), 0
    while 1 << rounds < count:
        rounds += 1
    while count > 1:
        for _ in range(max(1, playouts // (rounds * count))):
            seed = fresh_seed(s)
            for index in range(0 if s.log[LOG_STOPS] else count):
                s.moves[table + 2 * index + 1] += _playout(s, s.moves[table + 2 * index], seed)
        _rank(s, table, count)
        s.was_tied = s.moves[table + 1] == s.moves[table + 2 * count - 1]
        count = count + 1 >> 1
    return s.moves[table]


def _rank(s: GameMemory, table: int, count: int) -> None:
    for index in range(1, count):
        at = table + 2 * index
        while at > table and s.moves[at - 1] < s.moves[at + 1]:
            s.moves[at], s.moves[at - 2] = s.moves[at - 2], s.moves[at]
            s.moves[at + 1], s.moves[at - 1] = s.moves[at - 1], s.moves[at + 1]
            at -= 2


@inline
def _move_in_view(s: GameMemory, kind: int, strength: int) -> int:
    if kind == TRAINED:
        return training_move(s) if s.mind.is_learning else trained_move(s, strength)
    return _search(s, strength) if kind == MCTS else _best_move(s, _width(s), DEPTH)


def _think(s: GameMemory, kind: int, strength: int) -> int:
    """On a view, so that nothing hidden can sway it."""
    if kind != TRAINED:
        s.status = RUNNING
        s.ask(ASK_HINT, s.decider)  # a hint that fails must stop the game, not just weaken the bot
        s.status = s.status or WAITING
    best_tier(s)  # and so must a style that fails
    style_points(s, s.decider)
    view = s.spare
    copy_game(view, s)
    hide(view, s.decider)
    move = 0
    if view.status == WAITING:
        move = _move_in_view(view, kind, strength)
    s.chance = view.chance
    s.was_tied = view.was_tied
    if s.log[LOG_STOPS]:
        s.status = INTERRUPTED
    if view.status != WAITING or s.hidden_used:
        _rehearse_moves(s, max(move + s.move_size, s.moves_top), view.status != WAITING)
    if s.status != WAITING:
        return 0
    # Where the rules let hidden things decide what is legal, the view's move may not be.
    return move if view.status == WAITING and (not s.hidden_used or _is_legal(s, move)) else random_move_in_style(s)


def _rehearse_moves(s: GameMemory, scratch: int, lists_all: int) -> None:
    """Lists the real game's moves from `scratch` on, so that a requirement that fails there stops it."""
    top = s.moves_top
    s.moves_top = scratch
    for offer in range(s.offers_used):
        action = s.slots[s.offers_at + offer]
        if s.status == WAITING and (lists_all or not s.action_is_guessed[action]):
            list_moves(s, action)
    s.moves_top = top


def _is_legal(s: GameMemory, move: int) -> int:
    if s.moves[move] == DECLINE:
        return 1
    top = s.moves_top
    s.moves_top = move + s.move_size
    found, is_same = list_moves(s, s.moves[move]), 0
    for index in range(found):
        at = 0
        while at < s.move_size and s.moves[s.moves_top + index * s.move_size + at] == s.moves[move + at]:
            at += 1
        is_same |= at == s.move_size
    s.moves_top = top
    return is_same


def choose(s: GameMemory) -> int:
    """The move of the decider's bot, which draws on `chance`."""
    kind, strength = s.bot_kind[s.decider], s.bot_strength[s.decider]
    s.thinker = s.decider
    s.thinker_style = s.late_style[s.decider] if s.turn >= s.styled_from else s.bot_style[s.decider]
    s.was_tied = 0
    if kind == RANDOM or (kind == GREEDY and strength and below(s, CERTAIN) < strength):
        return random_move_in_style(s)
    return _think(s, kind, strength)
