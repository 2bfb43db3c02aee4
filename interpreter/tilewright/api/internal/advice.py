"""A built-in bot's move in a game at which it does not sit."""

import threading

from tilewright.api.errors import ArgumentError
from tilewright.api.internal import seats
from tilewright.api.internal.reporter import Reporter
from tilewright.bots.builtin import Bot, any_thinks, is_trained
from tilewright.engine.match import Choice, Match
from tilewright.engine.randomness import Stream, stream
from tilewright.simulation.engine_choice import start_match

# Each thread keeps the native game that it last asked, since the next question is mostly about the next move.
_latest = threading.local()


def suggestion(match: Match, name: seats.BotName, seed: int, reporter: Reporter) -> Choice:
    """Raises TilewrightError."""
    bot, *others = seats.read_bots(name)
    if others:
        raise ArgumentError("bot", "name only one")
    chance = Stream(stream(seed, f"advice {match.state.decisions}"))
    if match.is_view and is_trained(bot):
        raise ArgumentError("bot", "a trained bot follows a game from its start, and a view has no past")
    if match.is_view or not any_thinks([bot]):
        return bot.choose(match.copy(), chance)
    ready, twin = _native_twin(match, bot, reporter)
    return ready.choose(twin, chance)


def _native_twin(match: Match, bot: Bot, reporter: Reporter) -> tuple[Bot, Match]:
    """Native code cannot be handed a position, so it plays the same moves."""
    setup = match.state.setup
    if getattr(_latest, "setup", None) is not setup or _latest.asked_for != bot:
        _latest.setup = None
        ready = seats.trained(setup.program, [bot] * setup.players, reporter, natively=True)
        _latest.twin = start_match(setup, reporter.tell, natively=True, bots=ready, compares=False)
        _latest.ready = ready[0]
        _latest.asked_for = bot
    _latest.setup = None  # until the twin has caught up, which Ctrl-C could cut short
    twin: Match = _latest.twin
    wanted = [Choice(answer.action, answer.move) for answer in match.answers]
    shared = 0
    for answer, choice in zip(twin.answers, wanted, strict=False):
        if (answer.action, answer.move) != choice:
            break
        shared += 1
    if shared < len(twin.answers):
        twin.undo(len(twin.answers) - shared)
    for choice in wanted[shared:]:
        twin.take(choice)
    _latest.setup = setup
    return _latest.ready, twin
