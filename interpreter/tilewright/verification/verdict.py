"""One whole run of `verify`, with its games saved, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tilewright.reading.problems import Problem, Span, TilewrightError
from tilewright.records.reader import BREAKS
from tilewright.records.subject import Subject
from tilewright.records.writer import record_text, turn_text
from tilewright.verification import counterexamples
from tilewright.verification.budget import Budget
from tilewright.verification.difference_search import Side, find_difference
from tilewright.verification.failure_search import search
from tilewright.verification.findings import DIFFERENCE, Evidence, Failure, Findings
from tilewright.verification.mutants import try_mutants
from tilewright.verification.saved_records import SavedRecords
from tilewright.verification.stacks import StackCheck

Json = dict[str, Any]
_TIME_FOR_FURTHER_SEARCHES = 0.5


@dataclass
class Verdict:
    """`fields` are as docs/verify.md lists them. With no `folder`, nothing is saved."""

    subject: Subject
    folder: Path | None
    findings: Findings
    fields: Json = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def game(self, evidence: Evidence | None, stem: str, notes: dict[str, str], known: Path | None = None) -> Json:
        """With no `stem` it is not saved."""
        if evidence is None:
            return {
                "record": known and str(known),
                "picture": None,
                "players": None,
                "turns": None,
                "moves": None,
                "game": None,
            }
        path = known
        try:
            if self.folder and stem and not known:
                path = counterexamples.keep(evidence, self.folder, [self.subject.name, stem], notes)
        except TilewrightError as error:
            self.problems += error.problems
        picture = counterexamples.picture_beside(path, evidence) if path and self.folder else None
        return {
            "record": path and str(path),
            "picture": picture and str(picture),
            "players": evidence.plot.players,
            "turns": evidence.turns,
            "moves": list(map(turn_text, evidence.transcript.lines)),
            "game": record_text(evidence.transcript, None, notes),
        }

    def failure(self, failure: Failure, stem: str = "") -> Json:
        shows = "a difference" if failure.name == DIFFERENCE else f"{BREAKS}{failure.name}"
        notes = {"says": failure.problem.message, "shows": shows}
        game = self.game(failure.evidence, stem or failure.name, notes, failure.record)
        random_play = [each._asdict() for each in self.findings.frequencies.get(failure.identity, [])]
        return {"property": failure.name, **_located(failure.problem), **game, "random_play": random_play}

    def sum_up(self, budget: Budget, *, saves_every_claim: bool = False) -> "Verdict":
        findings = self.findings
        program = self.subject.program
        warnings = [each for each in findings.warnings if each.code not in program.waived_warnings]
        self.problems += [*program.warnings, *warnings, *(failure.problem for failure in findings.failures)]
        reached = []
        for claim, evidence in findings.reached.items():
            stem = claim.name if saves_every_claim or not claim.is_built_in else ""
            game = self.game(evidence, stem, {"shows": f"a game in which {claim.name}"})
            reached.append({"name": claim.name, "reached": bool(evidence), **_placed(claim.span), **game})
        self.fields |= {
            "failures": list(map(self.failure, findings.failures)),
            "games": findings.games,
            "whole_games": findings.whole_games,
            "games_on_both_engines": findings.games_on_both_engines,
            "players": findings.players,
            "seed": budget.seed,
            **self.about_the_time(),
            "inconclusive": not findings.failures and (findings.is_inconclusive or not findings.has_reached_an_end),
            "records": findings.records,
            "mended": list(map(str, findings.mended)),
            "waived": sorted(each.label for each in program.waived),
            "reachable": reached,
            "coverage": findings.coverage
            and {
                "counts": {kind: {"reached": n, "of": of} for kind, (n, of) in findings.coverage.counts.items()},
                "gaps": [{"kind": g.kind, "message": g.message, **_placed(g.span)} for g in findings.coverage.gaps],
            },
        }
        return self

    def about_the_time(self) -> Json:
        return {"cut_short": self.findings.was_cut_short, "untried": dict(self.findings.untried)}

    def examine_stack(self, saved: SavedRecords, budget: Budget) -> None:
        found = StackCheck(self.subject, saved, budget, self.findings).examine()
        for failure, told in zip(self.findings.failures, self.fields["failures"], strict=True):
            told["smallest_stack"] = found.subsets.get(failure.identity)
        self.fields["stack"] = {
            "orders_tried": found.orders_tried,
            "order_matters": bool(found.order or found.impossible_orders),
            "other_order": found.order and {"order": found.order[0], **self.failure(found.order[1], "other-order")},
            "impossible_orders": [{"order": order, **_located(fault)} for order, fault in found.impossible_orders],
            "idle_layers": found.idle_layers,
            "failing_records": [
                {"layer": layer, "record": str(path), **_located(fault)} for layer, path, fault in found.failing_records
            ],
        }

    def mutate(self, saved: SavedRecords, budget: Budget) -> None:
        results = try_mutants(self.subject, saved, budget, self.findings)
        self.fields["mutants"] = {
            "count": len(results),
            "caught": sum(result.caught_by is not None for result in results),
            "all": [
                {
                    "change": result.mutant.change,
                    **_placed(result.mutant.span),
                    "caught_by": result.caught_by,
                    "difference": result.difference
                    and self.failure(result.difference, f"mutant-{result.mutant.span.line}"),
                }
                for result in results
            ],
        }


def _located(found: Problem) -> Json:
    return {"message": found.message, "file": found.file, "line": found.line, "column": found.column}


def _placed(span: Span) -> Json:
    return {"file": span.file, "line": span.line, "column": span.column, "text": span.excerpt.strip()}


def verify(
    subject: Subject,
    budget: Budget,
    folder: Path | None,
    *,
    record_folders: Sequence[Path] = (),
    mutates: bool = False,
    saves_every_claim: bool = False,
) -> Verdict:
    findings = Findings(budget.counts(subject.program))
    saved = SavedRecords(subject.library, [*filter(None, [folder]), *record_folders])
    budget.progress("Replaying records", 0)
    is_a_stack = len(subject.stack) > 1
    saved.replay_all(subject.stack, subject.program, findings, budget)
    search(subject.program, budget.sparing(_TIME_FOR_FURTHER_SEARCHES) if is_a_stack or mutates else budget, findings)
    verdict = Verdict(subject, folder, findings).sum_up(budget, saves_every_claim=saves_every_claim)
    if is_a_stack:
        verdict.examine_stack(saved, budget)
    if mutates and not findings.failures:
        verdict.mutate(saved, budget)
    verdict.fields |= verdict.about_the_time()
    return verdict


def verify_against(subject: Subject, other: Subject, budget: Budget, folder: Path | None) -> Verdict:
    names = [each.name if subject.name != other.name else "+".join(each.layers) for each in (subject, other)]
    if settings := subject.program.origin.settings:
        names[0] += f" with {', '.join(map('='.join, settings))}"
    findings = find_difference(Side(names[0], subject.program), Side(names[1], other.program), budget)
    return Verdict(subject, folder, findings, {"against": names[1]}).sum_up(budget)
