"""Both engines, decision by decision. `Lockstep` raises where they differ in any part of the game."""

import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from generated_rules import BASES, ITEMS, Generator
from support import EXAMPLES, HOUSE_RULES, PONDS, house_rule, run_json
from tilewright.bots.builtin import built_in, native_seats, seat_streams
from tilewright.bots.reference import random_choice
from tilewright.engine.functions import FUNCTIONS
from tilewright.engine.machine import Machine
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Setup
from tilewright.engine.transcript import GameStopped
from tilewright.language import tree
from tilewright.language.builtins import BUILTINS, BY_KEY
from tilewright.native.bridge import Bridge
from tilewright.native.codegen.compiler import Compiler
from tilewright.native.codegen.probes import Probes
from tilewright.native.codegen.scalars import SCALARS
from tilewright.native.codegen.sources import SOURCES
from tilewright.native.instance import NativeRules
from tilewright.native.kernel import flow
from tilewright.native.kernel.memory import BOX, FAULT, FULL, TILES, GameMemory, pile_of
from tilewright.native.lockstep import Disagreement, Lockstep
from tilewright.records.files import open_program

RULES = [
    *("safari", "safari-official", "classic", "classic-inns", "classic-river", "classic-river+classic-inns", PONDS),
    *map(str, sorted([*HOUSE_RULES.glob("*.yaml"), *(EXAMPLES / "bolder-rules").glob("*.yaml")])),
]
MOST_EVENTS = 500  # a generated rule can score once for each point scored so far
RECORDS = sorted((EXAMPLES / "records").glob("*.yaml"))


def stem(path):
    return Path(path).stem


def slow_but(cases, *quick):
    return [pytest.param(case, marks=() if stem(case) in quick else pytest.mark.slow) for case in cases]


def compiled(rules):
    return NativeRules(open_program(rules))


def play_on_both(rules, players, seed, bot="random"):
    bots = [built_in(bot)] * players
    match = Lockstep(rules, Setup(rules.program, players, seed), native_seats(bots))
    streams = seat_streams(seed, players)
    while decision := match.state.decision:
        if len(match.answers) % 16 == 0:
            match.ended(match.state)
        match.take(bots[0].choose(match, streams[decision.player]))
    assert match.is_followed
    return match


@pytest.mark.parametrize("name", slow_but(RULES, "safari", "classic", "dragon"), ids=stem)
def test_every_rulebook_and_house_rule(name):
    """Half of the moves are greedy, since random play seldom completes or contests anything."""
    rules = compiled(name)

    @settings(max_examples=settings().max_examples // 50)
    @given(st.sampled_from(rules.program.players), st.integers(0, 2**64 - 1))
    def agree(players, seed):
        assert play_on_both(rules, players, seed, "greedy:0.5").finished

    agree()


@pytest.mark.parametrize("path", slow_but(RECORDS, "auction", "hand-of-three"), ids=stem)
def test_every_record(path):
    native = run_json("replay", path, "--engine", "native")
    assert (native["problems"], native) == ([], run_json("replay", path))


def assert_stops(match):
    assert match.instance.game.get(GameMemory.status) in (FAULT, FULL)


def assert_steps_agree(match):
    """Native code's count is never too high, and with what it skipped, never too low."""
    counted = match.instance.game.get(GameMemory.steps)
    assert counted <= match.state.steps <= counted + match.instance.game.get(GameMemory.skipped_steps)


def play_to_a_fault(rules, seed, decisions=60):
    """At random, and says whether a rule failed. Where the reference engine stops, native code must."""
    match = Lockstep(rules, Setup(rules.program, 3, seed), compares=False)
    chance = Stream(seed)
    while match.is_followed and len(match.answers) < decisions and len(match.state.events) < MOST_EVENTS:
        assert_steps_agree(match)
        for offer in match.state.decision.offers if match.state.decision else ():
            try:
                match.choices(offer)
            except GameStopped:
                match.instance.call(flow.random_move_of, rules.plan.actions[offer.action])
                assert_stops(match)
                return True
        match.compare()
        if match.finished or not match.is_followed:
            break
        choice = random_choice(match, chance)
        move = Bridge(rules.plan, match.state).move(choice)
        try:
            match.take(choice)
        except GameStopped:
            match._answer(move)
            assert_stops(match)
            return True
    return False


@pytest.mark.parametrize("base", slow_but(BASES))
@settings(max_examples=settings().max_examples // 8)
@given(st.randoms(use_true_random=True), st.integers(0, 2**32))
def test_generated_rules(base, chance, seed):
    body = Generator(BASES[base], chance).house_rule()
    note(body)
    play_to_a_fault(compiled(house_rule(body, BASES[base].rules)), seed)


class Plainest:
    """In place of a `random.Random`."""

    def choice(self, options):
        return options[0]


@pytest.mark.parametrize("base", slow_but(BASES, "ponds"))
def test_generated_rules_run_every_built_in(base, monkeypatch):
    ran = set()

    def noting(key, function):
        return lambda *arguments: (function(*arguments), ran.add(key))[0]

    for key, function in FUNCTIONS.items():
        monkeypatch.setitem(FUNCTIONS, key, noting(key, function))
    body = Generator(BASES[base], Plainest()).using(BUILTINS)
    assert not play_to_a_fault(compiled(house_rule(body, BASES[base].rules)), seed=1, decisions=8)
    assert ran == set(BY_KEY)


def test_random_rules_can_use_every_built_in():
    """`box` is written wherever a place is wanted."""
    generator = Generator(BASES["ponds"], random.Random(0))
    types = [*ITEMS, *(f"list of {item}" for item in ITEMS)] * 40
    offered = {builtin.key for type in types for builtin, _ in generator.giving(type, ["number"])}
    assert offered | {"box"} == set(BY_KEY)


@cache
def ponds():
    return compiled(PONDS)


@pytest.mark.parametrize(
    ("field", "index", "what"),
    [
        (GameMemory.score, 0, "scores"),
        (GameMemory.frontier_used, 0, "legal moves"),
        (GameMemory.node_value, 1, "tiles in"),
        (GameMemory.pile_size, pile_of(BOX, TILES), "how many tiles"),
        (GameMemory.cell_face, 1, "tiles that are laid"),
    ],
)
def test_a_difference_would_be_noticed(field, index, what):
    match = Lockstep(ponds(), Setup(ponds().program, 2, 0))
    match.instance.game.set(field, 1, index)
    with pytest.raises(Disagreement, match=what):
        match.compare()


def test_every_built_in_is_on_both_engines():
    assert sorted([*SCALARS, *SOURCES]) == sorted(FUNCTIONS) == sorted(BY_KEY)


@pytest.mark.parametrize("engine", [Machine, lambda program: Compiler(program, Probes())])
def test_an_effect_that_an_engine_does_not_know_is_an_error(engine):
    class Shuffle(tree.Effect):
        pass

    program = ponds().program
    setup = replace(program.setup, body=(Shuffle(program.over.body.span),))
    with pytest.raises(NotImplementedError, match="Shuffle"):
        engine(replace(program, setup=setup))
