"""Games, as Hypothesis draws them: a deal, a way of playing, and where to stop."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hypothesis import strategies as st

from tilewright.api.errors import public_errors
from tilewright.api.game import Game
from tilewright.api.internal import seats
from tilewright.api.internal.reporter import Reporter
from tilewright.api.rules import Rules
from tilewright.bots.builtin import GREEDY, Bot, any_thinks, built_in, check_styles, native_seats, seat_streams
from tilewright.engine.match import Choice, Match
from tilewright.engine.plot import objection
from tilewright.engine.state import Setup
from tilewright.native.codegen.probes import probes_for
from tilewright.native.instance import NativeRules
from tilewright.native.lockstep import Lockstep
from tilewright.native.search.explorer import Explorer
from tilewright.reading.limits import TURNS
from tilewright.simulation.engine_choice import compile_natively
from tilewright.verification.strategies import draw_choice, styles

VERIFY = "verify"


class _Play(NamedTuple):
    """A game at its start, and what makes its next move. `release` is called where the game is left."""

    match: Match
    choose: Callable[[], Choice]
    release: Callable[[], None] = lambda: None


# Given the number of players and the seed.
_Way = Callable[[st.DrawFn, int, int], _Play]


def played(
    rules: Rules, players: int | None, bots: seats.Bots | None, max_turns: int | None
) -> st.SearchStrategy[Game]:
    """With `max_turns` they wait at some decision, and without it they are finished."""
    is_named = bots is not None and bots != VERIFY
    seated = seats.read_bots(bots) if bots is not None and is_named else []
    program = rules._machine.program
    check_styles(seated, program)
    is_free = players is None and len(seated) <= 1
    counts = list(rules.players) if is_free else [seats.player_count([program], players, seated or [None])]

    def compiled() -> st.SearchStrategy[Game]:
        with public_errors():
            ways = [_by_bots(rules, counts, seated)] if is_named else _own_ways(rules, counts, with_greedy=bots is None)
        return _played(ways, counts, max_turns)

    # Deferred, so that compiling and training slow neither an import nor the draws, which Hypothesis times.
    return st.deferred(compiled)


def fired(game: Game) -> Counter[str]:
    match = game._match
    if match.is_view:
        raise ValueError("a view has no past, so nothing has fired in it")
    program = match.machine.program
    counts = Counter(dict.fromkeys([*program.rules, *program.actions], 0))
    counts.update(match.state.fired)
    counts.update(answer.action for answer in match.answers if answer.action)
    return counts


@st.composite
def _played(draw: st.DrawFn, ways: Sequence[_Way], counts: Sequence[int], max_turns: int | None) -> Game:
    way = ways[draw(st.integers(0, len(ways) - 1))]
    players = draw(st.sampled_from(counts))
    seed = draw(st.integers(0, 2**32))
    last = TURNS + 2 if max_turns is None else draw(st.integers(1, max_turns))
    with public_errors():
        match, choose, release = way(draw, players, seed)
        while match.state.decision and match.state.line <= last:
            if match.state.line == last and not draw(st.booleans()):
                break
            match.take(choose())
            if max_turns is not None and (match.finished or match.state.line > last):
                match.undo()
                break
    release()
    return Game(match.copy())


def _own_ways(rules: Rules, counts: Sequence[int], *, with_greedy: bool) -> list[_Way]:
    """Hypothesis tries the first way first, so even one example is a game in which things get completed."""
    program = rules._machine.program
    probed = compile_natively(program, counts, Reporter(None).tell, probes_for(program))
    by_hypothesis = partial(_by_hypothesis, rules)
    if probed is None:
        return [by_hypothesis]
    in_a_style = partial(_in_a_style, rules, probed)
    return [_by_bots(rules, counts, [built_in(GREEDY)]), in_a_style, by_hypothesis] if with_greedy else [in_a_style]


def _by_hypothesis(rules: Rules, draw: st.DrawFn, players: int, seed: int) -> _Play:
    match = Match(rules._machine, Setup(rules._machine.program, players, seed))
    return _Play(match, partial(draw_choice, draw, match))


def _by_bots(rules: Rules, counts: Sequence[int], seated: Sequence[Bot]) -> _Way:
    program = rules._machine.program
    reporter = Reporter(None)
    native = compile_natively(program, counts, reporter.tell) if any_thinks(seated) else None
    tables = {
        count: seats.trained(program, seats.every_seat(seated, count), reporter, natively=native is not None)
        for count in counts
    }

    def way(_: st.DrawFn, players: int, seed: int) -> _Play:
        bots = [bot for bot in tables[players] if bot]
        streams = seat_streams(seed, players)
        setup = Setup(program, players, seed)
        match = Lockstep(native, setup, native_seats(bots), compares=False) if native else Match(rules._machine, setup)
        match.checks_invariants = True
        match.check()

        def choose() -> Choice:
            assert match.state.decision is not None
            seat = match.state.decision.player
            return bots[seat].choose(match, streams[seat])

        return _Play(match, choose)

    return way


def _in_a_style(rules: Rules, probed: NativeRules, draw: st.DrawFn, players: int, seed: int) -> _Play:
    """Native code plays a whole game as `verify` would, and the reference engine follows it."""
    program = rules._machine.program
    explorer = Explorer(probed, players, seed)
    plot = explorer.plot(explorer.whole_course(draw(styles(len(program.actions)))))
    setup = plot.setup(program)
    dictated = dict(setup.dictated_draws)
    match = Match(rules._machine, replace(setup, seed=seed, dictated_draws=dictated, asks_every_claim=False))
    steps = iter(plot.steps)

    def choose() -> Choice:
        step = next(steps, None)  # none is left where the game outgrew native code
        return draw_choice(draw, match) if step is None or objection(match, step) else step.choice(match.state)

    def release() -> None:
        """A test may play on in another way, in which the plot's later draws could be impossible."""
        for bag, draws in dictated.items():
            dictated[bag] = draws[: len(match.state.draws.get(bag, ()))]

    return _Play(match, choose, release)
