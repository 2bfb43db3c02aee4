"""What Hypothesis draws for `verify`: styles of play for native code, and whole games for the reference engine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, configuration
from hypothesis import strategies as st

from tilewright.engine.machine import Machine
from tilewright.engine.match import DECLINE, Choice, Match
from tilewright.engine.plot import Plot, Step, step_of
from tilewright.engine.state import Setup
from tilewright.engine.transcript import GameStopped
from tilewright.native.kernel.search.workspace import TASTES
from tilewright.native.search.explorer import Style
from tilewright.reading.cache import cache_folder
from tilewright.reading.limits import TURNS
from tilewright.verification.budget import Budget

T = TypeVar("T")

_SHORT_TURNS = 12


def styles(actions: int) -> st.SearchStrategy[Style]:
    """Each leaves some actions out and overdoes others, which gets further than an even mix does."""
    return st.builds(
        Style,
        weights=st.tuples(*[st.sampled_from([4, 0, 1, 32])] * (1 + actions)),
        tastes=st.tuples(*[st.sampled_from([0, 0, 0, 1, -1, 4, -4])] * TASTES),
        care=st.sampled_from([1, 1, 2, 4, 8]),
        favour=st.sampled_from([0, 0, 2, 16]),
        nearness=st.sampled_from([0, 8, 24]),
        whim=st.integers(0, 2**16),
    )


def draw_choice(draw: st.DrawFn, match: Match) -> Choice:
    """It shrinks towards declining, and towards an action's first move."""
    decision = match.state.decision
    assert decision is not None
    declining = [] if decision.required else [None]
    offer = draw(st.sampled_from([*declining, *decision.offers]))
    if offer is None:
        return DECLINE
    choices = match.choices(offer)
    return choices[draw(st.integers(0, len(choices) - 1))]


@st.composite
def plots(draw: st.DrawFn, machine: Machine, counts: list[int], budget: Budget) -> Plot:
    """One in which a rule fails stops there."""
    players = draw(st.sampled_from(counts))
    seed = draw(st.integers(0, 2**32))
    steps: list[Step] = []
    turns = draw(st.integers(1, _SHORT_TURNS) | st.just(TURNS))
    with suppress(GameStopped):
        match = Match(machine, Setup(machine.program, players, seed), checks_invariants=False)
        while match.state.decision and match.state.line <= turns:
            budget.check(len(steps))
            choice = draw_choice(draw, match)
            steps.append(step_of(choice, match.state))
            match.take(choice)
    return Plot(players, {}, tuple(steps), seed)


class _FoundError(Exception):
    pass


@contextmanager
def _out_of_sight() -> Iterator[None]:
    """Hypothesis would leave a folder wherever the user is."""
    configuration.set_hypothesis_home_dir(cache_folder() / "hypothesis")
    try:
        yield
    finally:
        configuration.set_hypothesis_home_dir(None)


def try_examples(strategy: st.SearchStrategy[T], number: int, seed: int, fails: Callable[[T], object]) -> None:
    """Once one fails, those that follow are attempts to shrink it. Raises OutOfTime."""

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=number,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        report_multiple_bugs=False,
    )
    @hypothesis.given(strategy)
    def attempt(example: T) -> None:
        if fails(example):
            raise _FoundError

    with _out_of_sight(), suppress(_FoundError, hypothesis.errors.Unsatisfiable):
        attempt()


def some_styles(actions: int, number: int, seed: int) -> list[Style]:
    found: list[Style] = []
    try_examples(styles(actions), number, seed, found.append)
    return found
