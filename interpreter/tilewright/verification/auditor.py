"""A referee that also tests the properties that take too long to test in every game."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright.engine.machine import Machine
from tilewright.engine.match import Choice, Match
from tilewright.engine.plot import Plot
from tilewright.language.properties import Property
from tilewright.reading.problems import Report, TilewrightError
from tilewright.records.reader import reread
from tilewright.records.replay import play_record
from tilewright.records.writer import record_text
from tilewright.verification.budget import NO_HURRY, Budget
from tilewright.verification.referee import PropertyBroken, Referee
from tilewright.verification.rotation_check import TurnedTable

if TYPE_CHECKING:
    from tilewright.native.instance import NativeRules


class Auditor(Referee):
    def __init__(self, machine: Machine, native: "NativeRules | None", budget: Budget = NO_HURRY) -> None:
        super().__init__(machine, budget)
        self.native = None if Property.ENGINES_AGREE in self.program.waived else native
        self._turned: TurnedTable | None = None

    def start(self, plot: Plot) -> Match:
        from tilewright.native.lockstep import Lockstep

        if self.native:
            match: Match = Lockstep(self.native, plot.setup(self.program), compares=False)
            match.checks_invariants = True
            match.check()
        else:
            match = super().start(plot)
        self._turned = None if Property.SAME_WHEN_TURNED in self.program.waived else TurnedTable(match.state)
        return match

    def inspect(self, match: Match) -> None:
        from tilewright.native.lockstep import Disagreement, Lockstep

        super().inspect(match)
        try:
            if isinstance(match, Lockstep) and match.is_followed:
                match.compare()
        except Disagreement as disagreement:
            raise PropertyBroken(Property.ENGINES_AGREE, self.program.over.body.span, str(disagreement)) from None
        if self._turned and (found := self._turned.difference(match)):
            raise PropertyBroken(Property.SAME_WHEN_TURNED, *found)

    def conclude(self, match: Match) -> None:
        super().conclude(match.copy())
        if Property.SAME_WHEN_REPLAYED in self.program.waived:
            return
        written = match.transcript()
        report = Report()
        budget = self.budget

        class Timed(Match):
            def take(self, choice: Choice) -> None:
                budget.check(self.state.decisions)
                super().take(choice)

        try:
            record = reread(record_text(written, Path()), self.program)
            again = play_record(record, report, lambda setup: Timed(self.machine, setup), finish_last_turn=True)
            report.stop_on_errors()
        except TilewrightError as error:
            fault = f"its record does not replay: {error.problems[0].message}"
            raise PropertyBroken(Property.SAME_WHEN_REPLAYED, self.program.over.body.span, fault) from None
        if replace(again.transcript(), origin=written.origin) != written or again.state.events != match.state.events:
            raise PropertyBroken(
                Property.SAME_WHEN_REPLAYED, self.program.over.body.span, "its record gives another game"
            )
