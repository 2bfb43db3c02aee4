"""The search for a game that breaks one rulebook."""

from collections.abc import Iterator
from contextlib import suppress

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
from tilewright.verification import coverage
from tilewright.verification.auditor import Auditor
from tilewright.verification.bounds import Bounds
from tilewright.verification.findings import Evidence, Failure, Findings
from tilewright.verification.referee import Broken, Referee, Strayed, lasting_completions
from tilewright.verification.scheduler import Hunt, Hunter, worth_shrinking
from tilewright.verification.strategies import Enough, plots, try_examples

PATIENCE = 60
REFERENCE_GAMES = 100
# What is played on both engines and turned: the shortest games to each goal up to so many turns, and whole games.
_AUDITED_TURNS, _GAMES_FOR_A_TURN = 400, 100
_EDITS_IN_A_ROW = 150
# With a failure as short as this, the search stops once it has had that share of its games to find others.
_SHORT_ENOUGH, _LEAST_SEARCHED = 5, 0.3


def search(program: Program, bounds: Bounds, findings: Findings, *, audits: bool = True) -> None:
    """Adds to the findings. Without `audits`, it stops at the first failure that native code can see."""
    referee = Referee(Machine(program))
    for players in findings.players:
        findings.add(referee.failure(Plot(players, {}, ())))
    if any(failure.evidence and not failure.evidence.turns for failure in findings.failures):
        return
    bounds.progress("Compiling", 0)
    rules = compile_natively(program, findings.players, bounds.tell, failure_probes(program))
    if rules is None:
        _search_by_reference(Auditor(referee.machine, None), bounds, findings)
    else:
        _Search(referee, Hunt(rules, findings.players, bounds, None), findings).run(audits=audits)
    if not findings.failures:
        _note_what_was_missed(program, findings)


def failure_probes(program: Program) -> Probes:
    claims: list[tuple[Claim, bool | None]] = [(c, False) for c in (*program.invariants, *lasting_completions(program))]
    claims += [*((claim, True) for claim in program.reachable), *((measure, None) for measure in program.measures)]
    return probes_for(program, claims, minds_regrowth=Property.COMPLETES_ONCE not in program.waived)


def _search_by_reference(auditor: Auditor, bounds: Bounds, findings: Findings) -> None:
    games = min(bounds.games, REFERENCE_GAMES)

    def fails(plot: Plot) -> Failure | None:
        if findings.games and bounds.has_passed():
            findings.was_cut_short = True
            raise Enough
        findings.games += not findings.failures
        bounds.progress("Searching", findings.games / games)
        findings.add(failure := auditor.failure(plot))
        for claim in auditor.program.reachable:
            found, known = auditor.witness(plot, claim), findings.reached.get(claim)
            findings.reached[claim] = min(filter(None, (known, found)), key=lambda each: each.turns, default=None)
        return failure

    try_examples(plots(auditor.machine, findings.players), games, bounds.seed, fails)


def _note_what_was_missed(program: Program, findings: Findings) -> None:
    """A house rule may well rule out what a built-in game can reach, so that is no failure."""
    games = counted(findings.games, "game")
    for claim in program.reachable:
        if findings.reached.setdefault(claim, None) is None and not claim.is_built_in:
            fault, mend = f'"{claim.name}" was not reached in {games}', "if it is only rare, try more --games"
            mend += ", or leave out --players" * (len(findings.players) < len(program.players))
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


class _Search:
    def __init__(self, referee: Referee, hunt: Hunt, findings: Findings) -> None:
        self.referee, self.program, self.hunt, self.findings = referee, referee.program, hunt, findings
        self.bounds = hunt.bounds
        self._verdicts: dict[tuple[Hunter, int], Failure | None] = {}

    def run(self, *, audits: bool) -> None:
        hunt, findings = self.hunt, self.findings
        hunt.search(is_done=lambda share: self.has_a_failure(_SHORT_ENOUGH, share) if audits else self.has_a_failure())
        findings.games = sum(hunter.games for hunter in hunt.hunters)
        findings.whole_games = sum(hunter.whole_games for hunter in hunt.hunters)
        self.bounds.progress("Shrinking", 0)
        self.confirm_failures(PATIENCE if audits else 1)
        for claim in self.program.reachable if not findings.failures else ():
            findings.reached[claim] = self.witness(claim, shrinks=audits)
        if audits and not findings.failures:
            self.audit()
        if audits and not findings.failures:
            setups = [laid_out(self.referee.machine, players).setup for players in findings.players]
            findings.coverage = coverage.coverage(self.program, [hunter.explorer for hunter in hunt.hunters], setups)
        findings.was_cut_short |= hunt.was_cut_short
        if hunt.leads(lambda _, goal: goal == w.OUTGROWN):
            self.bounds.tell("Some games outgrew the native engine, and were not played to their end.")

    def has_a_failure(self, most_turns: int = WHOLE, share_searched: float = 1) -> bool:
        leads = self.hunt.leads(_is_failure) if share_searched >= _LEAST_SEARCHED else []
        return any(self.first_verdict(lead) for lead in leads if lead[0].explorer.courses[lead[1]].turns <= most_turns)

    def first_verdict(self, lead: tuple[Hunter, int]) -> Failure | None:
        if lead not in self._verdicts:
            self._verdicts[lead] = self.verdict(*lead)
        return self._verdicts[lead]

    def verdict(self, hunter: Hunter, goal: int) -> Failure | None:
        plot = hunter.explorer.plot(hunter.explorer.courses[goal])
        if goal == w.ENDLESS and Property.GAME_ENDS in self.program.waived:
            return None
        with suppress(Strayed):
            failure = self.referee.failure(plot)
            # Final scoring may have decisions, which the engines make apart. A waiver hides the rest.
            if failure or goal == w.FAILS_IF_ENDED or self.program.waived:
                return failure
        return self.auditor().failure(plot) or self.disagreement(plot)

    def disagreement(self, plot: Plot) -> Failure | None:
        match = self.referee.start(plot)
        broken = Broken(Property.ENGINES_AGREE, self.program.over.body.span, "only native code fails in this game")
        for step in plot.steps:
            match.take(step.choice(match.state))
        return self.referee.of_property(broken, Evidence(plot, match.transcript(), match.state))

    def confirm_failures(self, patience: int) -> None:
        faults: dict[object, list[tuple[Hunter, int]]] = {}
        for lead in self.hunt.leads(_is_failure):
            is_known = lead[1] == w.ENDLESS and any(goal == w.ENDLESS for _, goal in self._verdicts) and faults
            if not (faults and self.bounds.has_passed()) and not is_known and (failure := self.first_verdict(lead)):
                self.findings.add(failure)
                faults.setdefault(failure.identity, []).append(lead)
        chosen = [lead for leads in faults.values() for lead in worth_shrinking(leads) if lead[1] != w.ENDLESS]
        self.hunt.shrink(chosen, patience)
        for lead in chosen:
            self.findings.add(self.verdict(*lead))

    def witness(self, claim: Claim, *, shrinks: bool) -> Evidence | None:
        goal = w.FIRST_CLAIM + self.hunt.hunters[0].explorer.rules.probes.claims.index((claim, True))
        for hunter, _ in self.hunt.leads(lambda _, reached: reached == goal)[:1]:
            hunter.shrink(goal, 0 if not shrinks else PATIENCE // 10 if claim.is_built_in else PATIENCE)
            return self.referee.witness(hunter.explorer.plot(hunter.explorer.courses[goal]), claim)
        return None

    def auditor(self) -> Auditor:
        return Auditor(self.referee.machine, compile_natively(self.program, self.findings.players, self.bounds.tell))

    def audit(self) -> None:
        auditor, games = self.auditor(), list(self.games_to_audit())
        for number, (hunter, course) in enumerate(games):
            self.bounds.progress("Checking on both engines", number / len(games))
            if number and self.bounds.has_passed():
                self.findings.was_cut_short = True
                return
            self.findings.games_on_both_engines += auditor.native is not None
            if failure := auditor.failure(hunter.explorer.plot(course)):
                self.findings.add(self.shrunk(failure, hunter, course, auditor))
                return

    def games_to_audit(self) -> Iterator[tuple[Hunter, Course]]:
        """Short ones in which something first happens; then a whole game for each number of players."""
        left, first = min(_AUDITED_TURNS, self.bounds.games // _GAMES_FOR_A_TURN + 10), self.hunt.hunters[0]
        explorer, seen = first.explorer, set()
        truths = (explorer.sites_at + site + value for site in explorer.rules.probes.sites.values() for value in (0, 1))
        for course in sorted(explorer.courses[goal] for goal in truths if goal in explorer.courses):
            if (key := tuple(course.numbers[: course.length])) not in seen and left > 0:
                seen.add(key)
                left -= course.turns + 1
                yield first, course
        leads = self.hunt.leads(lambda _, goal: goal == w.WHOLE_GAME)
        for hunter, _ in leads[: 1 + self.bounds.games // (_AUDITED_TURNS * _GAMES_FOR_A_TURN)]:
            yield hunter, hunter.explorer.whole_course(hunter.style())

    def shrunk(self, failure: Failure, hunter: Hunter, course: Course, auditor: Auditor) -> Failure:
        """Native code cannot see this kind of failure. It edits the game, and the reference engine tries each edit."""
        idle = 0
        while idle < _EDITS_IN_A_ROW and failure.evidence and failure.evidence.turns and not self.bounds.has_passed():
            course = hunter.explorer.first_turns(course, failure.evidence.turns + 1)
            edited, idle = hunter.explorer.edited(course, hunter.style()), idle + 1
            found = auditor.failure(hunter.explorer.plot(edited)) if edited.turns <= failure.evidence.turns else None
            if found and found.identity == failure.identity and found.length < failure.length:
                failure, course, idle = found, edited, 0
        return failure
