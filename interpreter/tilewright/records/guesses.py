"""The draws that no move shows: choosing them to fit the written scores, and saying when a score depends on them."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

from tilewright.engine.transcript import GameStopped
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report
from tilewright.records.attempts import Attempt, Attempts, changed

# The most work, in plays of the whole record.
_MOST_PLAYS = 30


class _Scoring(NamedTuple):
    """`agreed` is how many of the record's written scores come out right, up to the first line with a wrong one."""

    agreed: int
    scores: tuple[tuple[int, ...], ...]


class _Variant(NamedTuple):
    """It fits the moves too, with other draws from that bag."""

    bag: str
    attempt: Attempt


def best_guess(attempts: Attempts, attempt: Attempt, report: Report) -> Attempt:
    """Warns if other draws fit the record as well, and give other scores."""
    most_lines = attempts.allowance(_MOST_PLAYS)
    scoring = _scoring(attempts, attempt)
    doubted = None
    variants = _variants(attempts, attempt)
    while attempts.lines_played <= most_lines and (batch := next(variants, None)) is not None:
        for variant in batch:
            other = _scoring(attempts, variant.attempt)
            if other.agreed > scoring.agreed:
                attempt = variant.attempt
                scoring = other
                doubted = None
                variants = _variants(attempts, attempt)
            elif other.agreed == scoring.agreed and other.scores != scoring.scores:
                doubted = doubted or variant.bag
    if doubted:
        fault = f"the scores rest on a guess: the moves do not show just what came from `{doubted}`, or when"
        guess = ", ".join(attempts.stop(attempt).draws[doubted])
        mend = f"list `{doubted}` under `draws`; the guess was [{guess}]"
        report.add(Code.GUESSED_DRAWS, attempts.record.turns[0].span, fault, mend)
    return attempt


def _variants(attempts: Attempts, attempt: Attempt) -> Iterator[list[_Variant]]:
    """A list for each try, which is empty if it failed. Every draw gets one try before any gets a second."""
    drawn = attempts.stop(attempt).draws
    bags = sorted(attempts.unlisted, key=lambda bag: attempts.item_of(bag) == "tile")
    tries = [_tries(attempts, attempt, bag, index) for bag in bags for index in reversed(range(len(drawn[bag])))]
    return chain.from_iterable(zip_longest(*tries, fillvalue=[]))


def _tries(attempts: Attempts, attempt: Attempt, bag: str, index: int) -> Iterator[list[_Variant]]:
    """With that draw changed, and then with it made later."""
    stop = attempts.stop(attempt)
    drawn = stop.draws[bag]

    def tried(changes: dict[int, str]) -> list[_Variant]:
        other = attempts.play(changed(stop.draws, bag, changes), attempt)
        return [_Variant(bag, other)] if other and not other.problems else []

    for thing in attempts.others(stop, bag, index):
        found = tried({index: thing})
        yield found
        if not found and bag in attempts.record.program.bags:
            break  # a move shows this draw
    failures = 0
    for later in range(index + 1, len(drawn)):
        if drawn[later] != drawn[index] and failures < attempts.record.players:
            found = tried({index: drawn[later], later: drawn[index]})
            failures += not found
            yield found


def _scoring(attempts: Attempts, attempt: Attempt) -> _Scoring:
    record = attempts.record
    stop = attempts.stop(attempt)
    try:
        final = tuple(attempt.match.ended(stop).scores)
    except GameStopped:
        final = ()
    written = [turn.scores for turn in record.turns[: len(stop.line_scores)]]
    written += [record.expected.get("scores"), record.expected.get("final")]
    scores = (*stop.line_scores, tuple(stop.scores), final)
    agreed = 0
    for said, found in zip(written, scores, strict=False):
        if said:
            agreed += sum(map(int.__eq__, said.points, found))
            if said.points != found:
                break
    return _Scoring(agreed, scores)
