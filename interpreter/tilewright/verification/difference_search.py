"""The search for a game in which two rulebooks differ."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tilewright.engine.machine import Machine
from tilewright.engine.match import DECLINE, Match
from tilewright.engine.plot import Plot, Step, objection, step_of
from tilewright.engine.state import State
from tilewright.engine.transcript import GameStopped, Transcript
from tilewright.language.program import Program
from tilewright.native.codegen.probes import probes_for
from tilewright.native.kernel.search.workspace import DIFFERS
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Problem, Span, problem, span_of
from tilewright.reading.words import listed
from tilewright.simulation.engine_choice import compile_natively
from tilewright.verification.budget import NO_HURRY, Budget, OutOfTime
from tilewright.verification.failure_search import try_plots
from tilewright.verification.findings import DIFFERENCE, Evidence, Failure, Findings
from tilewright.verification.scheduler import Scheduler
from tilewright.verification.shrinking import PATIENCE, worth_shrinking


@dataclass(frozen=True)
class Side:
    """`name` is what the user calls these rules."""

    name: str
    program: Program


def find_difference(one: Side, other: Side, budget: Budget) -> Findings:
    findings = Findings(budget.counts(one.program, other.program))
    if one.program.players != other.program.players:
        extents = (f"{s.name} is for {s.program.players[0]} to {s.program.players[-1]}" for s in (one, other))
        note = f"{listed(extents)} players"
        if not findings.players:
            return replace(findings, failures=[Failure(DIFFERENCE, problem(Code.RULES_DIFFER, Span(one.name), note))])
        budget.tell(f"{note}. They are compared where both can be played.")
    pair = _Pair(one, other)
    budget.progress("Compiling", 0)
    rules = compile_natively(one.program, findings.players, budget.tell, probes_for(one.program))
    rival = rules and compile_natively(other.program, findings.players, budget.tell, probes_for(other.program))
    if rules and rival:
        scheduler = Scheduler(rules, findings.players, budget, rival)
        _search_natively(pair, scheduler, findings)
        if findings.failures or not scheduler.leads(DIFFERS):
            return findings
        # Native code took two spellings of one move for a difference, and so looked no further in those games.
        findings = Findings(findings.players)
    budget = budget.restarted()
    try_plots(pair.machines[0], budget, findings, lambda plot: pair.difference(plot, budget))
    findings.whole_games = pair.finished_games
    findings.has_reached_an_end = pair.finished_games > 0
    return findings


def _search_natively(pair: "_Pair", scheduler: Scheduler, findings: Findings) -> None:
    scheduler.search(findings, is_done=lambda _: bool(scheduler.leads(DIFFERS)))
    leads = worth_shrinking(scheduler.leads(DIFFERS))
    scheduler.budget.progress("Shrinking", 0)
    scheduler.shrink(leads, PATIENCE)
    findings.was_cut_short = scheduler.was_cut_short
    try:
        for lead in leads:
            findings.add(pair.difference(lead.plot(), scheduler.budget if findings.failures else NO_HURRY))
    except OutOfTime:
        findings.was_cut_short = True


@dataclass(frozen=True)
class _Difference:
    """The transcript passes under its own rules, and fails under the others."""

    span: Span
    fault: str
    transcript: Transcript
    state: State
    reason: str = ""


class _Pair:
    def __init__(self, one: Side, other: Side) -> None:
        self.names = one.name, other.name
        self.machines = Machine(one.program), Machine(other.program)
        self.finished_games = 0

    def difference(self, plot: Plot, budget: Budget) -> Failure | None:
        """Raises OutOfTime."""
        found = next(filter(None, self._along(plot, budget)), None)
        if found is None:
            return None
        fault = problem(Code.RULES_DIFFER, found.span, found.fault, found.reason)
        return Failure(DIFFERENCE, fault, Evidence(plot, found.transcript, found.state))

    def _along(self, plot: Plot, budget: Budget) -> Iterator[_Difference | None]:
        games = [_started(machine, plot) for machine in self.machines]
        for step in (*plot.steps, None):
            one, other = games
            if isinstance(one, GameStopped) or isinstance(other, GameStopped):
                yield self._of_faults(games)
                return
            budget.check(one.state.decisions)
            try:
                yield self._in_scores(one, other) or self._in_moves([one, other])
            except GameStopped as stopped:
                is_first = stopped.transcript.origin is self.machines[0].program.origin
                yield self._of_faults([stopped, other] if is_first else [one, stopped])
                return
            if step:
                games = [_after(match, step) for match in (one, other)]
            elif one.finished:
                self.finished_games += 1

    def _of_faults(self, games: list[Match | GameStopped]) -> _Difference | None:
        for stopped, match, name in ((games[0], games[1], self.names[0]), (games[1], games[0], self.names[1])):
            if isinstance(stopped, GameStopped) and isinstance(match, Match):
                fault: Problem = stopped.problems[0]
                is_draw = fault.code == Code.IMPOSSIBLE_DRAW.label
                span = Span(name) if is_draw else span_of(fault)
                return _Difference(span, f"only {name} stops here: {fault.message}", match.transcript(), match.state)
        return None

    def _in_scores(self, one: Match, other: Match) -> _Difference | None:
        lasts = [match.state if match.finished else match.state.at_last_line for match in (one, other)]
        if not lasts[0] or not lasts[1] or {last.decisions for last in lasts if last} != {one.state.decisions}:
            return None
        turns = len(lasts[0].line_scores)
        when = f"after turn {turns}" if turns else "at the start"
        states = lasts[0], lasts[1]
        if one.finished != other.finished:
            return None
        if states[0].scores == states[1].scores or not turns:
            states = one.ended(states[0]), other.ended(states[1])
            when = "at the end" if one.finished else f"if the game ended {when}"
        ending = one.ended(lasts[0])
        transcript = replace(one.transcript(), final=tuple(ending.scores), winners=tuple(p + 1 for p in ending.winners))
        if states[0].scores != states[1].scores:
            scores = (
                f"{' '.join(map(str, s.scores))} under {name}" for s, name in zip(states, self.names, strict=True)
            )
            span, reason = self._odd_events(*states)
            return _Difference(span, f"{when}, the scores are {listed(scores)}", transcript, lasts[0], reason)
        if states[0].winners != states[1].winners:
            seats = (listed(f"player {seat + 1}" for seat in state.winners) or "nobody" for state in states)
            winners = listed(f"{seat} under {name}" for seat, name in zip(seats, self.names, strict=True))
            return _Difference(
                one.machine.program.winners.body.span, f"{when}, the win goes to {winners}", transcript, lasts[0]
            )
        return None

    def _odd_events(self, one: State, other: State) -> tuple[Span, str]:
        """For the first player whose score differs: what each rulebook first pays them that the other does not."""
        seat = next(seat for seat, score in enumerate(one.scores) if score != other.scores[seat]) + 1
        paid = [[event for event in state.events if event.player == seat] for state in (one, other)]
        totals = [Counter((event.turn, event.rule, event.points) for event in events) for events in paid]
        odd = [
            (name, event)
            for name, events, own, rivals in zip(self.names, paid, totals, totals[::-1], strict=True)
            for event in [each for each in events if (own - rivals)[each.turn, each.rule, each.points]][:1]
        ]
        told = (f"under {name}, player {seat} gets {event.points} for {event.why or event.rule}" for name, event in odd)
        return Span(odd[0][1].file, odd[0][1].line), "; ".join(told)

    def _in_moves(self, games: list[Match]) -> _Difference | None:
        """The game that is further behind has a decision that the other lacks, so it is asked first."""
        steps = [{step_of(choice, match.state): choice for choice in match.choices()} for match in games]
        for side in sorted((0, 1), key=lambda side: (games[side].finished, games[side].state.line)):
            match = games[side]
            rival = games[1 - side]
            if (decision := match.state.decision) is None:
                continue
            is_alike = rival.state.decision is not None and rival.state.decision.player == decision.player
            options = {**steps[side], **({} if decision.required else {Step(None): DECLINE})}
            for step, choice in options.items():
                if not (is_alike and step in steps[1 - side]) and (refusal := objection(rival, step, decision.player)):
                    fault = f"turn {match.state.line}: `{match.text(choice)}` is legal under {self.names[side]}"
                    moved = _after(match.copy(), step)
                    transcript = moved.transcript if isinstance(moved, GameStopped) else moved.transcript()
                    transcript = transcript if is_alike else _with_last_move_marked(transcript, match)
                    span = refusal.span or (match.machine.program.actions[step.action].span if step.action else None)
                    state = moved.state if isinstance(moved, Match) else match.state
                    reason = f"under {self.names[1 - side]}, {refusal.reason}"
                    return _Difference(span or decision.span, fault, transcript, state, reason)
        return None


def _with_last_move_marked(transcript: Transcript, before: Match) -> Transcript:
    """A move with no mark would pass under the other rules too, as another player's."""
    decision = before.state.decision
    *earlier, last = transcript.lines
    if decision is None or decision.player != before.state.active:
        return transcript
    moves = (*last.moves[:-1], f"p{decision.player + 1} {last.moves[-1]}")
    return replace(transcript, lines=(*earlier, last._replace(moves=moves)))


def _started(machine: Machine, plot: Plot) -> Match | GameStopped:
    try:
        return Match(machine, plot.setup(machine.program), checks_invariants=False)
    except GameStopped as stopped:
        return stopped


def _after(match: Match, step: Step) -> Match | GameStopped:
    try:
        match.take(step.choice(match.state))
    except GameStopped as stopped:
        return stopped
    return match
