"""The search for a game that breaks one rulebook."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from tilewright.engine.machine import Machine
from tilewright.engine.match import laid_out
from tilewright.engine.plot import Plot
from tilewright.language.program import Claim, Program
from tilewright.language.properties import Property
from tilewright.native.codegen.probes import Probes, probes_for
from tilewright.native.kernel.search import workspace as w
from tilewright.native.search.explorer import WHOLE, Course, Explorer
from tilewright.reading.catalogue import Code
from tilewright.reading.documents import is_builtin_file
from tilewright.reading.problems import problem
from tilewright.reading.words import counted
from tilewright.simulation.engine_choice import compile_natively
from tilewright.verification import coverage, frequency
from tilewright.verification.auditor import Auditor
from tilewright.verification.budget import NO_HURRY, Budget, OutOfTime
from tilewright.verification.findings import Evidence, Failure, Findings, Identity
from tilewright.verification.referee import IllegalGame, PropertyBroken, Referee, lasting_completions
from tilewright.verification.scheduler import Scheduler
from tilewright.verification.searcher import Lead, Searcher
from tilewright.verification.shrinking import PATIENCE, shrink_by_reference, shrink_natively, worth_shrinking
from tilewright.verification.strategies import plots, try_examples

_REFERENCE_GAMES = 100
_PATIENCE_FOR_BUILT_IN_CLAIMS = 6
# What is played on both engines and turned: the shortest games to each goal, up to so many turns in all.
_MOST_AUDITED_TURNS = 400
_FEWEST_AUDITED_TURNS = 10
_GAMES_FOR_A_TURN = 100
# And whole games: one, and another for so many that were searched.
_GAMES_FOR_A_WHOLE_ONE = 40_000
# With a failure as short as this, the search stops once it has had that share of its games to find others.
_SHORT_ENOUGH = 5
_LEAST_SEARCHED = 0.3
_CLAIM = "claim"


def search(program: Program, budget: Budget, findings: Findings, *, audits: bool = True) -> None:
    """Adds to the findings. Without `audits`, it stops at the first failure that native code can see."""
    machine = Machine(program)
    for players in findings.players:
        findings.add(Referee(machine).failure(Plot(players, {}, ())))
    if any(failure.evidence and not failure.evidence.turns for failure in findings.failures):
        return
    budget.progress("Compiling", 0)
    rules = compile_natively(program, findings.players, budget.tell, failure_probes(program))
    if rules is None:
        _search_by_reference(Auditor(machine, None, budget.restarted()), findings)
    else:
        _NativeSearch(machine, Scheduler(rules, findings.players, budget, None), findings).run(audits=audits)
    if not findings.failures:
        _note_what_was_missed(program, findings)


def failure_probes(program: Program) -> Probes:
    claims: list[tuple[Claim, bool | None]] = [(c, False) for c in (*program.invariants, *lasting_completions(program))]
    claims += [*((claim, True) for claim in program.reachable), *((measure, None) for measure in program.measures)]
    return probes_for(program, claims, minds_regrowth=Property.COMPLETES_ONCE not in program.waived)


def try_plots(machine: Machine, budget: Budget, findings: Findings, fails: Callable[[Plot], Failure | None]) -> None:
    """Without native code, Hypothesis draws the games, and shrinks one that fails."""
    games = min(budget.games, _REFERENCE_GAMES)

    def attempt(plot: Plot) -> Failure | None:
        if findings.games and budget.has_passed():
            raise OutOfTime
        if not findings.failures:
            findings.games += 1
        budget.progress("Searching", findings.games / games)
        failure = fails(plot)
        findings.add(failure)
        return failure

    try:
        try_examples(plots(machine, findings.players, budget), games, budget.seed, attempt)
    except OutOfTime:
        findings.was_cut_short = True
        findings.is_inconclusive = True


def _search_by_reference(auditor: Auditor, findings: Findings) -> None:
    def fails(plot: Plot) -> Failure | None:
        if failure := auditor.failure(plot):
            return failure
        for claim in auditor.program.reachable:
            known = filter(None, (findings.reached.get(claim), auditor.witness(plot, claim)))
            findings.reached[claim] = min(known, key=lambda each: each.turns, default=None)
        return None

    try_plots(auditor.machine, auditor.budget, findings, fails)
    findings.whole_games = auditor.finished_games
    findings.has_reached_an_end = auditor.finished_games > 0


def _note_what_was_missed(program: Program, findings: Findings) -> None:
    """A house rule may well rule out what a built-in game can reach, so that is no failure."""
    missed = [claim for claim in program.reachable if findings.reached.setdefault(claim, None) is None]
    if findings.is_inconclusive:
        return
    games = counted(findings.games, "game")
    mend = "if it is only rare, try more --games"
    if len(findings.players) < len(program.players):
        mend += ", or leave out --players"
    for claim in missed:
        if not claim.is_built_in and not findings.untried[_CLAIM]:
            fault = f'"{claim.name}" was not reached in {games}'
            findings.add(Failure(claim.name, problem(Code.NOT_REACHED, claim.span, fault, mend)))
    for gap in findings.coverage.gaps if findings.coverage else ():
        if gap.kind in (coverage.RULES, coverage.ACTIONS) and not is_builtin_file(gap.span.file):
            findings.warnings.append(problem(Code.NEVER_USED, gap.span, f"{gap.message} in {games}"))


def _is_failure(explorer: Explorer, goal: int) -> bool:
    if goal >= explorer.sites_at:
        return (goal - explorer.sites_at) % w.SITE_GOALS >= w.NO_MOVE
    if goal >= w.FIRST_CLAIM:
        return not explorer.rules.probes.claims[goal - w.FIRST_CLAIM][1]
    return goal in (w.ENDLESS, w.REGROWN, w.FAILS_IF_ENDED)


class _NativeSearch:
    """Native code finds leads, and the reference engine confirms them."""

    def __init__(self, machine: Machine, scheduler: Scheduler, findings: Findings) -> None:
        self.machine = machine
        self.program = machine.program
        self.scheduler = scheduler
        self.budget = scheduler.budget
        self.findings = findings
        self.rules = scheduler.searchers[0].explorer.rules
        self.referee = Referee(machine, self.budget)
        self._verdicts: dict[Lead, Failure | None] = {}

    def run(self, *, audits: bool) -> None:
        findings = self.findings

        def is_done(share: float) -> bool:
            if audits:
                return share >= _LEAST_SEARCHED and self.has_a_failure(_SHORT_ENOUGH)
            return self.has_a_failure(WHOLE)

        self.scheduler.search(findings, is_done)
        self.budget.progress("Shrinking", 0)
        faults = self.confirm_failures()
        if audits:
            self.measure_frequencies(faults)
        self.shrink_failures(faults, PATIENCE if audits else 1)
        if not findings.failures:
            self.find_witnesses(shrinks=audits)
        if audits and not findings.failures:
            self.audit()
        if audits and not findings.failures:
            self.measure_coverage()
        findings.was_cut_short |= self.scheduler.was_cut_short
        if self.scheduler.leads(w.OUTGROWN):
            self.budget.tell("Some games outgrew the native engine, and were not played to their end.")

    def has_a_failure(self, most_turns: int) -> bool:
        leads = self.scheduler.leads(_is_failure)
        return any(self.first_verdict(lead) for lead in leads if lead.course.turns <= most_turns)

    def first_verdict(self, lead: Lead) -> Failure | None:
        """Until there is one failure to report, the clock does not stop it. Raises OutOfTime."""
        if lead not in self._verdicts:
            self._verdicts[lead] = self.verdict(lead, self.budget if self.findings.failures else NO_HURRY)
        return self._verdicts[lead]

    def verdict(self, lead: Lead, budget: Budget) -> Failure | None:
        if lead.goal == w.ENDLESS and Property.GAME_ENDS in self.program.waived:
            return None
        plot = lead.plot()
        with suppress(IllegalGame):
            failure = Referee(self.machine, budget).failure(plot)
            # Final scoring may have decisions, which the engines make apart. A waiver hides the rest.
            if failure or lead.goal == w.FAILS_IF_ENDED or self.program.waived:
                return failure
        return self.auditor(budget).failure(plot) or self.disagreement(plot)

    def disagreement(self, plot: Plot) -> Failure | None:
        match = self.referee.start(plot)
        span = self.program.over.body.span
        broken = PropertyBroken(Property.ENGINES_AGREE, span, "only native code fails in this game")
        for step in plot.steps:
            match.take(step.choice(match.state))
        return self.referee.of_property(broken, Evidence(plot, match.transcript(), match.state))

    def confirm_failures(self) -> dict[Identity, list[Lead]]:
        """The leads to each fault, with the shortest first."""
        faults: dict[Identity, list[Lead]] = {}
        try:
            for lead in self.scheduler.leads(_is_failure):
                if faults and self.budget.has_passed():
                    raise OutOfTime
                is_known = faults and lead.goal == w.ENDLESS and any(each.goal == w.ENDLESS for each in self._verdicts)
                if not is_known and (failure := self.first_verdict(lead)):
                    self.findings.add(failure)
                    faults.setdefault(failure.identity, []).append(lead)
        except OutOfTime:
            self.findings.was_cut_short = True
        return faults

    def measure_frequencies(self, faults: Mapping[Identity, Sequence[Lead]]) -> None:
        # A game that would fail if it ended early goes on, so players do not meet that.
        goals = {
            lead.goal: identity for identity, leads in faults.items() for lead in leads if lead.goal != w.FAILS_IF_ENDED
        }
        if goals:
            self.findings.frequencies = frequency.in_random_play(self.rules, self.findings.players, goals, self.budget)

    def shrink_failures(self, faults: Mapping[Identity, Sequence[Lead]], patience: int) -> None:
        chosen = [lead for leads in faults.values() for lead in worth_shrinking(leads) if lead.goal != w.ENDLESS]
        self.scheduler.shrink(chosen, patience)
        for lead in chosen:
            try:
                self.findings.add(self.verdict(lead, self.budget))
            except OutOfTime:
                self.findings.was_cut_short = True

    def find_witnesses(self, *, shrinks: bool) -> None:
        for claim in self.program.reachable:
            self.findings.reached[claim] = None
            leads = self.scheduler.leads(w.FIRST_CLAIM + self.rules.probes.claims.index((claim, True)))
            if not leads:
                continue
            if shrinks:
                shrink_natively(leads[0], _PATIENCE_FOR_BUILT_IN_CLAIMS if claim.is_built_in else PATIENCE)
            try:
                self.findings.reached[claim] = self.referee.witness(leads[0].plot(), claim)
            except OutOfTime:
                self.findings.skip(_CLAIM)

    def measure_coverage(self) -> None:
        findings = self.findings
        setups = [laid_out(self.machine, players).setup for players in findings.players]
        found = coverage.coverage(self.program, [each.explorer for each in self.scheduler.searchers], setups)
        gaps_mean_something = findings.has_reached_an_end and not findings.is_inconclusive
        findings.coverage = found if gaps_mean_something else replace(found, gaps=())

    def auditor(self, budget: Budget) -> Auditor:
        return Auditor(self.machine, compile_natively(self.program, self.findings.players, self.budget.tell), budget)

    def audit(self) -> None:
        try:
            if self.budget.has_passed():
                raise OutOfTime
            auditor = self.auditor(self.budget)
            games = list(self.games_to_audit())
            for number, (searcher, course) in enumerate(games):
                self.budget.progress("Checking on both engines", number / len(games))
                if number and self.budget.has_passed():
                    raise OutOfTime
                failure = auditor.failure(searcher.explorer.plot(course))
                if auditor.native:
                    self.findings.games_on_both_engines += 1
                if failure:
                    self.findings.add(shrink_by_reference(failure, searcher, course, auditor))
                    return
        except OutOfTime:
            self.findings.was_cut_short = True

    def games_to_audit(self) -> Iterator[tuple[Searcher, Course]]:
        """Short ones in which something first happens; then a whole game for each number of players."""
        turns_left = min(_MOST_AUDITED_TURNS, _FEWEST_AUDITED_TURNS + self.budget.games // _GAMES_FOR_A_TURN)
        first = self.scheduler.searchers[0]
        explorer = first.explorer
        seen = set()
        truths = (explorer.sites_at + site + value for site in self.rules.probes.sites.values() for value in (0, 1))
        for course in sorted(explorer.courses[goal] for goal in truths if goal in explorer.courses):
            steps = tuple(course.numbers[: course.length])
            if steps not in seen and turns_left > 0:
                seen.add(steps)
                turns_left -= course.turns + 1
                yield first, course
        whole_games = 1 + self.budget.games // _GAMES_FOR_A_WHOLE_ONE
        for searcher, _ in self.scheduler.leads(w.WHOLE_GAME)[:whole_games]:
            yield searcher, searcher.explorer.whole_course(searcher.style())
