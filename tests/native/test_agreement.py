"""Both engines, decision by decision. `Lockstep` raises where they differ in moves, events, counters or winners."""

from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generated_rules import effects
from support import EXAMPLES, HOUSE_RULES, PONDS, house_rule, run_json
from tilewright.bots.builtin import built_in, native_seats, seat_streams
from tilewright.bots.reference import random_choice
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Setup
from tilewright.engine.transcript import GameStopped
from tilewright.language.builtins import BUILTINS
from tilewright.native.bridge import Bridge
from tilewright.native.codegen.scalars import SCALARS
from tilewright.native.codegen.sources import SOURCES
from tilewright.native.instance import NativeRules
from tilewright.native.kernel.memory import FAULT, FULL, GameMemory
from tilewright.native.lockstep import Disagreement, Lockstep
from tilewright.records.files import open_program

RULES = [
    *("safari", "safari-official", "classic", "classic-inns", "classic-river", "classic-river+classic-inns", PONDS),
    *map(str, sorted([*HOUSE_RULES.glob("*.yaml"), *(EXAMPLES / "bolder-rules").glob("*.yaml")])),
]


def compiled(rules):
    return NativeRules(open_program(rules))


def play_on_both(rules, players, seed, bot="random"):
    bots = [built_in(bot)] * players
    match, streams = (
        Lockstep(rules, Setup(rules.program, players, seed), native_seats(bots)),
        seat_streams(seed, players),
    )
    while decision := match.state.decision:
        if len(match.answers) % 16 == 0:
            match.ended(match.state)
        match.take(bots[0].choose(match, streams[decision.player]))
    assert match.is_followed
    return match


@pytest.mark.parametrize("name", RULES, ids=lambda name: Path(name).stem)
def test_every_rulebook_and_house_rule(name):
    """Half of the moves are greedy, since random play seldom completes or contests anything."""
    rules = compiled(name)

    @settings(max_examples=2)
    @given(st.sampled_from(rules.program.players), st.integers(0, 2**64 - 1))
    def agree(players, seed):
        assert play_on_both(rules, players, seed, "greedy:0.5").finished

    agree()


@pytest.mark.parametrize("path", sorted((EXAMPLES / "records").glob("*.yaml")), ids=lambda path: path.stem)
def test_every_record(path):
    native = run_json("replay", path, "--engine", "native")
    assert (native["problems"], native) == ([], run_json("replay", path))


@settings(max_examples=50)
@given(effects(), st.integers(0, 2**32))
def test_generated_rules(body, seed):
    """Where the reference engine stops at a fault, so does native code."""
    rules = compiled(house_rule(body, PONDS))
    match, chance = Lockstep(rules, Setup(rules.program, 3, seed)), Stream(seed)
    while match.state.decision and match.is_followed:
        choice = random_choice(match, chance)
        move = Bridge(rules.plan, match.state).move(choice)
        try:
            match.take(choice)
        except GameStopped as stopped:
            match._answer(move)
            assert (
                match.instance.game.get(GameMemory.status) in (FAULT, FULL) or stopped.problems[0].code == "step-budget"
            )
            return


@cache
def ponds():
    return compiled(PONDS)


@pytest.mark.parametrize(("field", "what"), [(GameMemory.score, "scores"), (GameMemory.frontier_used, "legal moves")])
def test_a_difference_would_be_noticed(field, what):
    match = Lockstep(ponds(), Setup(ponds().program, 2, 0))
    match.instance.game.set(field, 1)
    with pytest.raises(Disagreement, match=what):
        match.compare()


def test_every_built_in_has_native_code():
    assert sorted([*SCALARS, *SOURCES]) == sorted(builtin.key for builtin in BUILTINS)
