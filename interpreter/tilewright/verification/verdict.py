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
from tilewright.verification.bounds import Bounds
from tilewright.verification.difference_search import Side, find_difference
from tilewright.verification.failure_search import search
from tilewright.verification.findings import DIFFERENCE, Evidence, Failure, Findings
from tilewright.verification.mutants import try_mutants
from tilewright.verification.saved_records import Shelf
from tilewright.verification.stacks import Stack

Json = dict[str, Any]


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
        return {"property": failure.name, **_located(failure.problem), **game}

    def sum_up(self, bounds: Bounds, *, saves_every_claim: bool = False) -> "Verdict":
        findings, program = self.findings, self.subject.program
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
            "seed": bounds.seed,
            "cut_short": findings.was_cut_short,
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

    def examine_stack(self, shelf: Shelf, bounds: Bounds) -> None:
        found = Stack(self.subject, shelf, bounds).examine(self.findings.failures)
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

    def mutate(self, shelf: Shelf, bounds: Bounds) -> None:
        fates = try_mutants(self.subject, shelf, bounds)
        self.fields["mutants"] = {
            "count": len(fates),
            "caught": sum(fate.caught_by is not None for fate in fates),
            "all": [
                {
                    "change": fate.mutant.change,
                    **_placed(fate.mutant.span),
                    "caught_by": fate.caught_by,
                    "difference": fate.difference and self.failure(fate.difference, f"mutant-{fate.mutant.span.line}"),
                }
                for fate in fates
            ],
        }


def _located(found: Problem) -> Json:
    return {"message": found.message, "file": found.file, "line": found.line, "column": found.column}


def _placed(span: Span) -> Json:
    return {"file": span.file, "line": span.line, "column": span.column, "text": span.excerpt.strip()}


def verify(
    subject: Subject,
    bounds: Bounds,
    folder: Path | None,
    *,
    record_folders: Sequence[Path] = (),
    mutates: bool = False,
    saves_every_claim: bool = False,
) -> Verdict:
    findings = Findings(bounds.counts(subject.program))
    shelf = Shelf(subject.library, [*filter(None, [folder]), *record_folders])
    bounds.progress("Replaying records", 0)
    shelf.replay_all(subject.stack, subject.program, findings)
    search(subject.program, bounds, findings)
    verdict = Verdict(subject, folder, findings).sum_up(bounds, saves_every_claim=saves_every_claim)
    if len(subject.stack) > 1:
        verdict.examine_stack(shelf, bounds)
    if mutates and not findings.failures:
        verdict.mutate(shelf, bounds)
    return verdict


def verify_against(subject: Subject, other: Subject, bounds: Bounds, folder: Path | None) -> Verdict:
    names = [each.name if subject.name != other.name else "+".join(each.layers) for each in (subject, other)]
    if settings := subject.program.origin.settings:
        names[0] += f" with {', '.join(map('='.join, settings))}"
    findings = find_difference(Side(names[0], subject.program), Side(names[1], other.program), bounds)
    return Verdict(subject, folder, findings, {"against": names[1]}).sum_up(bounds)
