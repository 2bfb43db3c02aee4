"""Choosing an engine, and falling back to the reference where the native one cannot run."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from tilewright.bots.builtin import Bot, native_seats
from tilewright.engine.machine import Machine
from tilewright.engine.match import Match, laid_out, start_plainly
from tilewright.engine.state import Setup
from tilewright.language.program import Program
from tilewright.reading.problems import TilewrightError
from tilewright.simulation.notices import PassingNotice
from tilewright.translation import N_, Catalogue

_ = Catalogue("play").gettext

if TYPE_CHECKING:
    from tilewright.native.codegen.probes import Probes
    from tilewright.native.instance import NativeRules

Tell = Callable[[str], None]
_COMPILING = N_("Compiling the native engine for this machine. That happens once.")
_INSTEAD = "so the reference engine is used, which is much slower"


def compile_natively(
    program: Program, players: int | Sequence[int], tell: Tell, probes: "Probes | None" = None
) -> "NativeRules | None":
    """For one number of players, or several. `tell` is given what the user should know."""
    from tilewright.native.codegen.plan import Unfit
    from tilewright.native.instance import Instance, NativeRules, Seat
    from tilewright.native.jit import Unavailable

    counts = [players] if isinstance(players, int) else players
    machine = Machine(program)
    try:
        for count in counts:
            laid_out(machine, count)
    except TilewrightError:
        return None  # the reference engine will stop at the same fault, and leave a record of it
    try:
        rules = NativeRules(program, partial(tell, PassingNotice(_(_COMPILING))), probes)
        for count in counts:
            Instance(rules, [Seat()] * count)
    except Unavailable as reason:
        tell(f"Native code cannot run: {reason}; {_INSTEAD}.")
    except Unfit as reason:
        tell(f"The native engine cannot take these rules: {reason}; {_INSTEAD}.")
    else:
        return rules
    return None


def compile_with_measures(program: Program, players: int, tell: Tell) -> "NativeRules | None":
    """The rulebook's measures can then be asked, each by its number."""
    from tilewright.native.codegen.probes import Probes

    return compile_natively(program, players, tell, Probes(claims=[(each, None) for each in program.measures]))


def start_match(
    setup: Setup, tell: Tell, *, natively: bool, bots: Sequence[Bot | None] = (), compares: bool = True
) -> Match:
    """One of `bots` fills every seat. If it `compares`, the engines are held to each other. Raises GameStopped."""
    rules = compile_natively(setup.program, setup.players, tell) if natively else None
    if rules is None:
        return start_plainly(setup)
    from tilewright.native.lockstep import Lockstep

    outgrown = partial(tell, f"The game has outgrown the native engine, {_INSTEAD}.")
    every_seat = [*bots] * setup.players if len(bots) == 1 else bots
    match = Lockstep(rules, setup, native_seats(every_seat), outgrown, compares=compares)
    if not compares:
        match.checks_invariants = True
        match.check()
    return match
